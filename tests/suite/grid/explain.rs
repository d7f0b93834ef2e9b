use dwindle::grid::{
    self, Cell, Clues, Difficulty, Direction, Finding, Generator, Grid, Group, Pattern, Picture, Place, Puzzle,
    PuzzleSolver, Step, Violation,
};
use dwindle::puzzles::{Binairo, Slitherlink};
use dwindle::sudoku::{Board, Rule, Shape, Variant};
use dwindle::{Domain, Model, Rng, Strength, Var};

use super::{Latin, random_latin};

fn placed_cells(step: &Step) -> impl Iterator<Item = (Cell, i32)> {
    step.placed().iter().map(|&(place, value)| match place {
        Place::Cell(cell) => (cell, value),
        line => panic!("{line} is no cell"),
    })
}

#[test]
fn a_conflict_has_no_solution_but_each_smaller_set_has() {
    let (mut solver, mut rng, mut conflicts) = (PuzzleSolver::new(), Rng::new(2), 0);
    for _ in 0..60 {
        let puzzle = random_latin(&mut rng);
        let conflict = solver.conflict(&puzzle).unwrap();
        assert_eq!(conflict.is_none(), solver.solve(&puzzle).unwrap().is_some());
        let Some(conflict) = conflict else { continue };
        let guilty = puzzle.only(|name| conflict.clues().iter().any(|clue| clue == name));
        assert_eq!(solver.solve(&guilty), Ok(None));
        for clue in conflict.clues() {
            assert!(solver.solve(&guilty.only(|name| name != clue)).unwrap().is_some(), "{conflict}");
        }
        conflicts += 1;
    }
    assert!(conflicts > 10);
}

#[test]
fn a_clue_is_spare_exactly_if_the_solution_is_unique_without_it() {
    let (mut solver, mut rng, mut counts) = (PuzzleSolver::new(), Rng::new(6), [0; 2]);
    let full = Latin::with_every_clue(&grid::solve(&Latin::blank(4)).unwrap().unwrap());
    for _ in 0..10 {
        let kept: Vec<String> = full.clue_names().into_iter().filter(|_| rng.below(3) == 0).collect();
        let puzzle = full.only(|name| kept.iter().any(|clue| clue == name));
        let spare = solver.spare_clues(&puzzle).unwrap();
        assert_eq!(spare.is_some(), solver.count(&puzzle) == Ok(1));
        for (spare, clue) in spare.iter().flat_map(|spare| kept.iter().map(move |clue| (spare, clue))) {
            assert_eq!(spare.contains(clue), solver.count(&puzzle.only(|name| name != clue)) == Ok(1), "{clue}");
            counts[usize::from(spare.contains(clue))] += 1;
        }
    }
    assert!(counts.iter().all(|&count| count > 0), "{counts:?}");
}

#[test]
fn a_repeated_given_is_preferred_to_any_other_conflict() {
    let board: Board = "1214341221434321".parse().unwrap();
    let explanation = PuzzleSolver::new().explain(&board).unwrap();
    let expected = "No solution, because these cannot all hold: r1c1 = 1; r1c3 = 1; the rule for row 1\n";
    assert_eq!(explanation.to_string(), expected);
    assert_eq!(explanation.difficulty(), None);
}

#[test]
fn the_steps_fill_each_blank_once_and_reach_the_solution() {
    let (mut solver, mut rng) = (PuzzleSolver::new(), Rng::new(3));
    for _ in 0..40 {
        let puzzle = random_latin(&mut rng);
        let explanation = solver.explain(&puzzle).unwrap();
        let Some(solution) = explanation.verdict().first() else { continue };
        let mut grid = puzzle.givens.clone();
        for (cell, value) in explanation.steps().iter().flat_map(placed_cells) {
            assert_eq!(grid[cell].replace(value), None, "{explanation}");
        }
        assert_eq!(grid.map(|value| value.unwrap()), *solution);
        assert_eq!(puzzle.check(solution), Ok(()));
        assert!(explanation.verdict().is_unique() || explanation.steps().iter().any(|step| step.is_guess()));
    }
}

/// The values that no cell in the same row or column has yet.
fn open_values(grid: &Grid<Option<i32>>, cell: Cell) -> Vec<i32> {
    let (row, column) = (grid.row(cell.row()), grid.column(cell.column()));
    let is_taken = |value: i32| row.iter().chain(&column).any(|&other| other == Some(value));
    (1..=grid.width() as i32).filter(|&value| grid[cell].is_none() && !is_taken(value)).collect()
}

#[test]
fn each_single_is_true_when_it_is_told_and_the_easiest_there_is() {
    let mut generator = Generator::new(4).difficulty(Difficulty::Medium);
    for index in 0..2 {
        let full = |solution: &Grid<i32>, _: &mut Rng| Latin::new(solution.map(|&value| Some(value)), Vec::new());
        let mut grid = generator.generate(index, &Latin::blank(7), full).unwrap().1.givens();
        for step in PuzzleSolver::new().explain(&Latin::new(grid.clone(), Vec::new())).unwrap().steps() {
            let &[(Place::Cell(cell), value)] = step.placed() else { panic!("{step} is not a single") };
            let places = |line: &Group<'_, _>, value| {
                Vec::from_iter(line.cells().iter().copied().filter(|&cell| open_values(&grid, cell).contains(&value)))
            };
            if step.difficulty() == Difficulty::Easy {
                let line = grid.lines().find(|line| step.rules() == [line.name()]).unwrap();
                assert_eq!(places(&line, value), [cell]);
            } else {
                let has_hidden_single = grid.lines().any(|line| (1..=7).any(|value| places(&line, value).len() == 1));
                assert!(!has_hidden_single, "{step} comes too soon");
                assert!(step.technique_name() != "naked single" || open_values(&grid, cell) == [value]);
            }
            grid[cell] = Some(value);
        }
    }
}

#[test]
fn a_set_is_named_with_its_cells() {
    // In row 1, the first two cells can only be 1 or 2.
    let rows = [[0; 5], [3, 4, 0, 0, 0], [4, 5, 0, 0, 0], [5, 3, 0, 0, 0], [0; 5]];
    let givens = Grid::from_rows(rows).unwrap().map(|&value| (value > 0).then_some(value));
    let explanation = PuzzleSolver::new().explain(&Latin::new(givens, Vec::new())).unwrap();
    let expected = "r1c3, r1c4 and r1c5 are not 1 or 2: in row 1, r1c1 and r1c2 use up 1 and 2";
    assert!(explanation.steps().iter().any(|step| step.to_string() == expected), "{explanation}");
}

#[test]
fn the_search_tree_speaks_of_cells() {
    let mut givens = Grid::filled(3, 3, None);
    givens[(0, 0)] = Some(1);
    let dot = PuzzleSolver::new().search_tree(&Latin::new(givens, Vec::new()), 100).unwrap();
    let edges: Vec<&str> = dot.lines().filter(|line| line.contains("->")).collect();
    assert!(!edges.is_empty() && edges.iter().all(|edge| edge.contains("label=\"r")), "{dot}");
}

/// A 6x6 killer with no givens, whose cages are cut at random from a solution's rows and columns.
fn killer(rng: &mut Rng) -> Variant {
    let blank = Board::blank(Shape::of_size(6).unwrap());
    let solution = grid::solve(&Board::generate(blank.shape(), &mut Generator::new(rng.next_u64()), 0).unwrap());
    let mut left = solution.unwrap().unwrap();
    let mut puzzle = Variant::new(blank);
    while let Some(first) = { left.cells().next() } {
        let ray = left.ray(first, [Direction::Right, Direction::Down][rng.below(2) as usize]);
        let cells: Vec<Cell> = ray.cells().iter().copied().take(2 + rng.below(2) as usize).collect();
        let sum = Some(left.at(&cells).iter().sum());
        left = left.filter_map(|cell, &value| (!cells.contains(&cell)).then_some(value));
        puzzle.add(Rule::Cage { cells, sum }).unwrap();
    }
    puzzle
}

#[test]
fn killers_are_explained_by_combinations_and_totals() {
    let (mut solver, mut rng, mut told) = (PuzzleSolver::new(), Rng::new(5), String::new());
    for _ in 0..12 {
        let explanation = solver.explain(&killer(&mut rng)).unwrap();
        let solution = explanation.verdict().first().unwrap();
        let mut placed: Vec<_> = explanation.steps().iter().flat_map(placed_cells).collect();
        placed.sort_unstable();
        assert!(placed.into_iter().eq(solution.iter().map(|(cell, &value)| (cell, value))), "{explanation}");
        let has_guess = explanation.steps().iter().any(|step| step.is_guess());
        assert_eq!(has_guess, !explanation.verdict().is_unique(), "{explanation}");
        told += &explanation.to_string();
    }
    for reason in ["the combinations left for", "the cages inside make", "the cages that reach in make"] {
        assert!(told.contains(reason), "{reason}");
    }
}

#[test]
fn the_one_cell_that_the_cages_miss_is_told_with_its_sum() {
    let mut puzzle = Variant::new(Board::blank(Shape::CLASSIC));
    for (columns, sum) in [(0..4, 20), (4..8, 20)] {
        puzzle.add(Rule::Cage { cells: columns.map(|column| Cell::new(0, column)).collect(), sum: Some(sum) }).unwrap();
    }
    let explanation = PuzzleSolver::new().explain(&puzzle).unwrap();
    let expected = "r1c9 = 5: row 1 must add up to 45, and the cages inside make 40";
    assert_eq!(explanation.steps()[0].to_string(), expected);
}

/// A Latin square whose lines have a strength of their own, and whose first column is shown again at the right.
struct Tuned<'a>(&'a Latin, Strength);

impl Puzzle for Tuned<'_> {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let size = self.0.givens.width();
        let cells = self.0.givens.map(|_| model.var(1..=size as i32));
        cells.lines().for_each(|line| _ = model.all_different(&line).named(line.name()).strength(self.1));
        Grid::from_fn(size, size + 1, |cell| cells[(cell.row(), cell.column() % size)])
    }

    fn clues(&self, clues: &mut Clues) {
        self.0.clues(clues);
    }

    fn check(&self, _: &Grid<i32>) -> Result<(), Violation> {
        unreachable!("explaining does not check")
    }

    fn picture(&self, _: Option<&Grid<i32>>) -> Picture {
        unreachable!("explaining does not draw")
    }
}

#[test]
fn a_grade_owes_nothing_to_a_rules_strength_and_a_shared_variable_fills_all_its_cells() {
    let square = |solution: &Grid<i32>, _: &mut Rng| Latin::new(solution.map(|&value| Some(value)), Vec::new());
    let (_, kept) = Generator::new(1).difficulty(Difficulty::Medium).generate(0, &Latin::blank(7), square).unwrap();
    let puzzle = Latin::new(kept.givens(), Vec::new());
    let is_blank = |row, column| puzzle.givens[(row, column % 7)].is_none();
    for strength in [Strength::Singleton, Strength::Domain] {
        let explanation = PuzzleSolver::new().explain(&Tuned(&puzzle, strength)).unwrap();
        assert_eq!(explanation.difficulty(), Some(Difficulty::Medium), "{strength}");
        let filled: usize = explanation.steps().iter().map(|step| step.placed().len()).sum();
        assert_eq!(filled, (0..56).filter(|place| is_blank(place / 8, place % 8)).count());
    }
}

#[test]
fn a_short_refutation_is_preferred_to_an_implied_constraint() {
    let regions = Grid::from_rows(["bdeea", "bddaa", "dddaa", "daaaa", "dcaaa"].map(str::chars)).unwrap();
    let explanation = PuzzleSolver::new().explain(&dwindle::puzzles::StarBattle::new(&regions, 1).unwrap()).unwrap();
    let is_of_several_rules = |step: &&Step| step.difficulty() > Difficulty::Easy;
    assert_eq!(
        explanation.steps().iter().find(is_of_several_rules).unwrap().technique_name(),
        "refutation",
        "{explanation}"
    );
}

#[test]
fn a_thermometer_is_one_step() {
    let mut puzzle = Variant::new(Board::blank(Shape::CLASSIC));
    puzzle.add(Rule::Thermometer((0..9).map(|column| Cell::new(0, column)).collect())).unwrap();
    let hint = PuzzleSolver::new().hint(&puzzle, &[]).unwrap();
    let [step] = hint.steps() else { panic!("{hint}") };
    assert!(step.placed().iter().map(|placed| placed.1).eq(1..=9), "{hint}");
    assert_eq!(step.rules(), ["the thermometer from r1c1 to r1c9"]);
}

#[test]
fn a_grade_is_a_range_of_the_rating() {
    let mut solver = PuzzleSolver::new();
    let ratings = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert].map(|grade| {
        let puzzle = Board::generate(Shape::CLASSIC, &mut Generator::new(7).difficulty(grade), 0).unwrap();
        let explanation = solver.explain(&puzzle).unwrap();
        assert_eq!(explanation.steps().iter().map(Step::difficulty).max(), Some(grade));
        assert_eq!(solver.difficulty(&puzzle), Ok(Some(grade)));
        explanation.rating().unwrap()
    });
    let ranges = [1.0..1.5, 1.5..2.5, 2.5..5.0, 5.0..12.0];
    assert!(ranges.iter().zip(&ratings).all(|(range, rating)| range.contains(rating)), "{ratings:?}");
    assert_eq!(solver.explain(&Latin::blank(3)).unwrap().rating(), None);
}

#[test]
fn hints_fill_the_grid_and_each_ends_at_its_first_cell() {
    let puzzle = Board::generate(Shape::CLASSIC, &mut Generator::new(1).difficulty(Difficulty::Expert), 0).unwrap();
    let (mut solver, mut entries) = (PuzzleSolver::new(), Vec::new());
    let solution = solver.solve(&puzzle).unwrap().unwrap();
    loop {
        let hint = solver.hint(&puzzle, &entries).unwrap();
        let candidates = hint.candidates().unwrap();
        let Some((last, earlier)) = hint.steps().split_last() else { break assert_eq!(candidates.cells().count(), 0) };
        assert!(earlier.iter().all(|step| step.placed().is_empty()) && !last.placed().is_empty(), "{hint}");
        assert!(placed_cells(last).all(|(cell, value)| solution[cell] == value && candidates[cell].contains(value)));
        entries.extend(placed_cells(last));
    }
}

#[test]
fn a_hint_names_the_wrong_entries() {
    let hint = |board: &str, entries: &[(usize, usize, i32)]| {
        let entries: Vec<_> = entries.iter().map(|&(row, column, value)| (Cell::new(row, column), value)).collect();
        PuzzleSolver::new().hint(&board.parse::<Board>().unwrap(), &entries).unwrap().to_string()
    };
    assert_eq!(
        hint("1.....2..3.....4", &[(0, 1, 4), (0, 2, 4), (1, 0, 2)]),
        "The entries in r1c2 and r2c1 are wrong.\n"
    );
    assert_eq!(hint("12..34..21..43..", &[(0, 2, 3), (1, 2, 3)]), "The entry in r2c3 is wrong.\n");
    let each_possible = [(0, 2, 3), (1, 2, 1), (0, 3, 3)];
    assert_eq!(hint("12..34..21..43..", &each_possible), "The entries in r1c3 and r1c4 cannot all be right.\n");
    assert!(hint("11..............", &[(3, 3, 1)]).starts_with("No solution, because these cannot all hold: r1c1 = 1"));
}

#[test]
fn a_nonogram_whose_totals_differ_is_refuted_without_search() {
    let mut columns = vec![vec![1]; 12];
    columns[0].clear();
    let puzzle = dwindle::puzzles::Nonogram::new(vec![vec![1]; 12], columns).unwrap();
    let conflict = PuzzleSolver::new().limit(dwindle::Limits::new().decisions(1000)).conflict(&puzzle).unwrap();
    assert_eq!(conflict.unwrap().clues(), ["the rows shade 12 cells, and the columns 11"]);
}

/// Three cells over `0..=2`, of which the first two are given as 1, under a rule that is a function.
struct Three(fn(&mut Model, [Var; 3]));

impl Puzzle for Three {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let cells = [(); 3].map(|()| model.var(0..=2));
        self.0(model, cells);
        Grid::from_rows([cells]).unwrap()
    }

    fn clues(&self, clues: &mut Clues) {
        (0..2).for_each(|column| clues.given(Cell::new(0, column), 1));
    }

    fn check(&self, _: &Grid<i32>) -> Result<(), Violation> {
        unreachable!("explaining does not check")
    }

    fn picture(&self, _: Option<&Grid<i32>>) -> Picture {
        unreachable!("explaining does not draw")
    }
}

#[test]
fn rules_for_which_the_solver_adds_variables_are_explained() {
    let cases = [
        (Three(|model, [a, b, c]| _ = model.iff(a.equals(b), b.equals(c)).named("the rule")), 1),
        (Three(|model, [a, b, c]| _ = model.clause([a.less_than(b), b.less_than(c)]).named("the rule")), 2),
        (Three(|model, [_, b, c]| _ = model.disjunctive([(b, 2), (c, 1)]).named("the rule")), 0),
    ];
    for (puzzle, value) in cases {
        let expected = format!("r1c3 = {value}: the rule");
        assert_eq!(PuzzleSolver::new().explain(&puzzle).unwrap().steps()[0].to_string(), expected);
        assert_eq!(PuzzleSolver::new().hint(&puzzle, &[]).unwrap().steps()[0].to_string(), expected);
    }
}

#[test]
fn a_step_names_the_rule_behind_a_helper_variable() {
    let puzzle = Three(|model, [a, _, c]| {
        let (before, after) = (model.define(a + 0), model.define(c + c));
        model.require(after.equals(before + before)).named("the echo");
    });
    let explanation = PuzzleSolver::new().explain(&puzzle).unwrap();
    let [step] = explanation.steps() else { panic!("{explanation}") };
    assert_eq!(step.to_string(), "r1c3 = 1: the echo");
    assert_eq!(step.premises(), [(Cell::new(0, 0).into(), 1.into())]);
}

#[test]
fn a_loop_is_explained_by_its_lines_alone() {
    let rows = ["-12--", "3---3", "--2--", "-31--", "-233-"];
    let numbers = Grid::from_rows(rows.map(|row| row.chars().map(|c| c.to_digit(10).map(|number| number as i32))));
    let (puzzle, mut solver) = (Slitherlink::new(numbers.unwrap()).unwrap(), PuzzleSolver::new());
    let explanation = solver.explain(&puzzle).unwrap();
    assert_eq!(explanation.steps().iter().map(|step| step.placed().len()).sum::<usize>(), 60);
    assert!(explanation.steps().iter().all(|step| matches!(step.placed(), [(Place::Border(_), _), ..])));

    let (line, value) = solver.hint(&puzzle, &[]).unwrap().steps().last().unwrap().placed()[0];
    let next = solver.hint_at(&puzzle, &[(line, value.into())]).unwrap();
    assert!(next.steps().last().unwrap().placed().iter().all(|placed| placed.0 != line), "{next}");
    assert_eq!(solver.hint_at(&puzzle, &[(line, (1 - value).into())]).unwrap().mistakes(), [line]);
}

#[test]
fn a_cell_that_a_player_has_left_one_candidate_is_still_to_be_filled() {
    let board: Board = "1... ..2. .3.. ...4".parse().unwrap();
    let (cell, mut solver) = (Cell::new(0, 1), PuzzleSolver::new());
    let mut crossing_out =
        |value: i32| solver.hint_at(&board, &[(cell.into(), Domain::from(value).complement())]).unwrap();
    assert_eq!(crossing_out(4).candidates().unwrap()[cell], 2.into());
    assert_eq!(crossing_out(2).mistakes(), [cell.into()]);
}

/// A sudoku with a technique of its own.
struct Taught(Board, Pattern);

impl Puzzle for Taught {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        self.0.rules(model)
    }

    fn clues(&self, clues: &mut Clues) {
        self.0.clues(clues);
    }

    fn patterns(&self) -> Vec<Pattern> {
        vec![self.1]
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        self.0.check(solution)
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        self.0.picture(solution)
    }
}

#[test]
fn a_kinds_own_pattern_is_used_and_an_unsound_one_is_an_error() {
    let explain =
        |find| PuzzleSolver::new().explain(&Taught("1... ..2. .3.. ...4".parse().unwrap(), Pattern::new(1.1, find)));
    let sound = explain(|marks| {
        let cell = marks.cells().find(|&cell| marks.digits(cell).len() == 1)?;
        Some(Finding::new("glance", 1.1, "it is plain".into()).placing(cell, marks.digits(cell)).citing(&[cell]))
    });
    assert!(sound.unwrap().to_string().starts_with(" 1. r1c4 = 3: it is plain (glance)"));
    let unsound = explain(|marks| {
        let cell = marks.cells().next()?;
        Some(Finding::new("hunch", 1.1, "why not".into()).removing(&[cell], marks.digits(cell)))
    });
    assert_eq!(unsound.unwrap_err().to_string(), "a hunch rules out a solution: why not");
}

#[test]
fn a_step_lists_all_that_a_pattern_takes_from_a_cell() {
    let one_by_one = Pattern::new(1.1, |marks| {
        let cell = Cell::new(0, 1);
        let wrong = marks.digits(cell).iter().filter(|&digit| marks.name(digit, "or") != "2");
        Some(wrong.fold(Finding::new("luck", 1.1, "so".into()), |finding, digit| finding.removing(&[cell], digit)))
    });
    let puzzle = Taught("1... ..2. .... ....".parse().unwrap(), one_by_one);
    let explanation = PuzzleSolver::new().explain(&puzzle).unwrap();
    assert_eq!(explanation.steps()[0].removed(), [(Cell::new(0, 1).into(), [3, 4].into())], "{explanation}");
}

#[test]
fn a_line_is_rated_by_how_much_of_it_must_be_held_in_mind() {
    let rating_of_first_step = |row: &str| {
        let digit = |cell: Cell| row.as_bytes()[cell.column()].checked_sub(b'0').filter(|_| cell.row() == 0);
        let puzzle = Binairo::new(Grid::from_fn(10, 10, |cell| digit(cell).map(i32::from))).unwrap();
        PuzzleSolver::new().hint(&puzzle, &[]).unwrap().steps()[0].rating()
    };
    let [two_alike, count_reached, one_left_to_place] =
        ["00........", "0.010.010.", "0..1..0..0"].map(rating_of_first_step);
    assert!(two_alike < 1.5 && count_reached < 1.5, "{two_alike} {count_reached}");
    assert!(one_left_to_place >= 1.5, "{one_left_to_place}");
}
