use std::time::Duration;

use dwindle::grid::{
    Cell, Clues, Difficulty, GenerateError, Generator, Grid, Kept, Pattern, Puzzle, PuzzleSolver, Symmetry,
};
use dwindle::notation::Genre;
use dwindle::puzzles::Futoshiki;
use dwindle::sudoku::{Board, Shape};
use dwindle::{Cancel, Limits, Model, Rng, Var};

use super::Latin;

fn all_given(solution: &Grid<i32>, _: &mut Rng) -> Latin {
    Latin::new(solution.map(|&value| Some(value)), Vec::new())
}

fn givens_only(generator: &mut Generator, size: usize, index: u64) -> Result<Kept, GenerateError> {
    Ok(generator.generate(index, &Latin::blank(size), all_given)?.1)
}

fn with_inequalities(generator: &mut Generator, index: u64) -> Latin {
    let (full, kept) = generator.generate(index, &Latin::blank(4), |grid, _| Latin::with_every_clue(grid)).unwrap();
    let names = full.clue_names();
    full.only(|name| kept.contains(names.iter().position(|known| known == name).unwrap()))
}

#[test]
fn puzzles_are_unique_and_minimal() {
    let (mut generator, mut solver) = (Generator::new(1), PuzzleSolver::new());
    for index in 0..6 {
        let square = Latin::new(givens_only(&mut generator, 6, index).unwrap().givens(), Vec::new());
        for puzzle in [square, with_inequalities(&mut generator, index)] {
            assert_eq!(solver.count(&puzzle), Ok(1));
            for clue in puzzle.clue_names() {
                assert!(!solver.verdict(&puzzle.only(|name| name != clue)).unwrap().is_unique());
            }
        }
    }
}

#[test]
fn puzzles_that_are_made_together_are_those_made_alone() {
    let (shape, plain) = (Shape::of_size(6).unwrap(), Generator::new(3));
    let generators = [
        plain.clone(),
        plain.clone().symmetry(Symmetry::HalfTurn),
        plain.clone().min_clues(14),
        plain.clone().limit(Limits::new().time(Duration::ZERO)),
    ];
    for mut generator in generators {
        let alone: Vec<_> = (5..25).map(|index| Board::generate(shape, &mut generator, index)).collect();
        let was_minimal = generator.was_minimal();
        assert_eq!(Board::generate_each(shape, &mut generator, 5..25), alone);
        assert_eq!(generator.was_minimal(), was_minimal);
    }
    let with_signs = |grid: &Grid<i32>, _: &mut Rng| Latin::with_every_clue(grid);
    let together = plain.clone().generate_each(0..16, &Latin::blank(3), with_signs);
    for (index, made) in (0..).zip(together) {
        assert_eq!(made.unwrap().1, plain.clone().generate(index, &Latin::blank(3), with_signs).unwrap().1);
    }
}

#[test]
fn a_puzzle_depends_only_on_its_seed_and_index() {
    let mut used = Generator::new(1);
    let earlier = givens_only(&mut used, 5, 0).unwrap();
    let later = givens_only(&mut used, 5, 1).unwrap();
    assert_eq!(givens_only(&mut Generator::new(1), 5, 1).unwrap(), later);
    assert_ne!(earlier, later);
    assert_ne!(givens_only(&mut Generator::new(0), 5, 0).unwrap(), later);
}

#[test]
fn explain_reports_the_grade_that_was_asked_for() {
    for &grade in Difficulty::ALL {
        let puzzle = Futoshiki::generate(5, &mut Generator::new(2).difficulty(grade), 0).unwrap();
        assert_eq!(PuzzleSolver::new().explain(&puzzle).unwrap().difficulty(), Some(grade));
    }
}

#[test]
fn a_large_kenken_can_be_easy() {
    let puzzle =
        dwindle::puzzles::KenKen::generate(12, &mut Generator::new(1).difficulty(Difficulty::Easy), 0).unwrap();
    assert_eq!(PuzzleSolver::new().difficulty(&puzzle), Ok(Some(Difficulty::Easy)));
}

#[test]
fn a_latin_square_with_no_boxes_can_be_medium() {
    let givens = givens_only(&mut Generator::new(42).difficulty(Difficulty::Medium), 6, 0).unwrap().givens();
    assert_eq!(PuzzleSolver::new().difficulty(&Latin::new(givens, Vec::new())), Ok(Some(Difficulty::Medium)));
}

#[test]
fn explain_reports_a_rating_in_the_range_that_was_asked_for() {
    let generate = |generator: Generator| Board::generate(Shape::CLASSIC, &mut { generator }, 0);
    for range in [1.5..1.6, 3.0..4.5] {
        let puzzle = generate(Generator::new(2).rating(range.clone())).unwrap();
        assert!(range.contains(&PuzzleSolver::new().explain(&puzzle).unwrap().rating().unwrap()));
    }
    assert_eq!(generate(Generator::new(2).rating(4.21..4.29)), Err(GenerateError::Rating));
}

#[test]
fn givens_have_the_symmetry_that_was_asked_for() {
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [Image; 4] = [|r, c| (4 - r, 4 - c), |r, c| (c, 4 - r), |r, c| (r, 4 - c), |r, c| (c, r)];
    for (&symmetry, image) in Symmetry::ALL[1..].iter().zip(images) {
        let kept = givens_only(&mut Generator::new(3).symmetry(symmetry), 5, 0).unwrap();
        let matches = |cell: Cell| kept.has_given(cell) == kept.has_given(image(cell.row(), cell.column()).into());
        assert!(kept.givens().cells().all(matches), "{symmetry}");
        assert_eq!(PuzzleSolver::new().count(&Latin::new(kept.givens(), Vec::new())), Ok(1));
        assert_eq!(symmetry.to_string().parse(), Ok(symmetry));
    }
}

#[test]
fn clues_can_be_held_back() {
    let mut generator = Generator::new(4).min_clues(20);
    let kept = givens_only(&mut generator, 5, 0).unwrap();
    assert_eq!((kept.givens().values().flatten().count(), generator.was_minimal()), (20, false));
    generator = generator.min_clues(0);
    dwindle::puzzles::KenKen::generate(4, &mut generator, 0).unwrap();
    assert!(generator.was_minimal());
    assert_eq!(with_inequalities(&mut Generator::new(4).keep_constraints(true), 0).less.len(), 24);
}

/// Counts how often it is rated, for each rating asks for its patterns.
struct Watched<'a>(Latin, &'a std::cell::Cell<usize>);

impl Puzzle for Watched<'_> {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        self.0.rules(model)
    }

    fn clues(&self, clues: &mut Clues) {
        self.0.clues(clues);
    }

    fn patterns(&self) -> Vec<Pattern> {
        self.1.set(self.1.get() + 1);
        Vec::new()
    }
}

#[test]
fn a_grade_that_a_small_grid_cannot_reach_is_refused_with_one_rating_for_each_attempt() {
    let (mut attempts, ratings) = (0, std::cell::Cell::new(0));
    let refusal = Generator::new(5).difficulty(Difficulty::Hard).generate(0, &Latin::blank(2), |grid, _| {
        attempts += 1;
        Watched(Latin::with_every_clue(grid), &ratings)
    });
    assert_eq!(refusal.err(), Some(GenerateError::Difficulty(Difficulty::Hard)));
    assert!(attempts < 100 && ratings.get() == attempts, "{attempts} attempts, {} ratings", ratings.get());
}

#[test]
fn a_request_that_cannot_be_met_is_an_error() {
    let mut expert = Generator::new(5).difficulty(Difficulty::Expert);
    assert_eq!(givens_only(&mut expert, 2, 0), Err(GenerateError::Difficulty(Difficulty::Expert)));
    let no_clues = Generator::new(5).generate(0, &Latin::blank(2), |_, _| Latin::blank(2));
    assert_eq!(no_clues.unwrap_err(), GenerateError::NotUnique);
    let impossible = Latin::new(Grid::filled(2, 2, Some(1)), Vec::new());
    assert_eq!(Generator::new(5).generate(0, &impossible, all_given).unwrap_err(), GenerateError::NoSolution);

    let mut hasty = Generator::new(5).limit(Limits::new().failures(1));
    assert_eq!(givens_only(&mut hasty, 9, 0), Err(GenerateError::TooHard));
    let cancel = Cancel::new();
    cancel.cancel();
    let mut cancelled = Generator::new(5).limit(Limits::new().cancel(&cancel));
    assert!(matches!(givens_only(&mut cancelled, 4, 0), Err(GenerateError::Stopped(_))));
}

#[test]
fn no_model_is_built_if_the_limit_is_reached_while_a_solution_is_drawn() {
    #[derive(Debug)]
    struct Huge;

    impl Puzzle for Huge {
        fn rules(&self, _: &mut Model) -> Grid<Var> {
            panic!("the model was built");
        }

        fn clues(&self, _: &mut Clues) {}
    }

    let cancel = Cancel::new();
    let made = Generator::new(5).limit(Limits::new().cancel(&cancel)).generate_from(0, |_| {
        cancel.cancel();
        Huge
    });
    assert!(matches!(made, Err(GenerateError::Stopped(_))));
}
