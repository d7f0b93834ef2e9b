//! The loop, bridge and region puzzles: each model against its checker, and the toolkit on top of them.

use dwindle::grid::{
    self, Adjacency, Border, Borders, Cell, Corner, Direction, Generator, Grid, Links, Puzzle, PuzzleSolver, Side,
    Symmetry, TextReader,
};
use dwindle::notation::Genre;
use dwindle::puzzles::{
    Akari, Cave, Fillomino, Futoshiki, Hashi, Heyawake, KenKen, Killer, Lits, Masyu, Nurikabe, Pearl, Samurai, Shikaku,
    Skyscrapers, Slitherlink, Yajilin, YajilinCell,
};
use dwindle::{Model, Options, Rng, Solver};

use crate::puzzle_models::{agree, below, few_givens, grids};

fn shadings(rows: usize, columns: usize) -> Vec<Grid<i32>> {
    grids(&[0, 1], rows, columns, |_| true)
}

/// The exits of every set of lines on a 3x4 grid that has no loose end, and of a few that have.
fn drawings() -> Vec<Grid<i32>> {
    let outline = |gaps: Grid<i32>| {
        Grid::from_fn(3, 4, |cell| {
            let gap = |(up, left)| cell.offset(up, left).and_then(|gap| gaps.get(gap)) == Some(&1);
            let around = [(-1, -1), (-1, 0), (0, 0), (0, -1)].map(gap);
            (0..4).map(|way| i32::from(around[way] != around[(way + 1) % 4]) << way).sum()
        })
    };
    shadings(2, 3).into_iter().map(outline).chain([2, 5, 15].map(|exits| Grid::filled(3, 4, exits))).collect()
}

/// A few clues with holes between, of which some are `?`.
fn islands(rng: &mut Rng, size: (usize, usize), values: &[i32], one_in: usize) -> Grid<Option<i32>> {
    few_givens(rng, size, values, one_in).filter_map(|_, &clue| clue.map(|number| (number > 0).then_some(number)))
}

#[test]
fn slitherlink_agrees_with_its_checker() {
    agree(20, &shadings(3, 3), |rng| Slitherlink::new(few_givens(rng, (3, 3), &[0, 1, 2, 3, 4], 3)).unwrap());
}

#[test]
fn masyu_agrees_with_its_checker() {
    agree(60, &drawings(), |rng| {
        let pearls = [Pearl::White, Pearl::White, Pearl::Black];
        Masyu::new(Grid::from_fn(3, 4, |_| pearls.get(below(rng, 24)).copied())).unwrap()
    });
}

#[test]
fn yajilin_agrees_with_its_checker() {
    agree(60, &drawings(), |rng| {
        let cells = Grid::from_fn(3, 4, |_| match below(rng, 16) {
            0 => YajilinCell::Mute,
            1 => YajilinCell::Arrow(Direction::ORTHOGONAL[below(rng, 4)], below(rng, 2) as i32),
            _ => YajilinCell::Open,
        });
        Yajilin::new(cells).unwrap()
    });
}

#[test]
fn hashi_agrees_with_its_checker() {
    let candidates = grids(&[0, 1, 2, 3, 4, 5, 6, 7, 8], 2, 2, |row| row[1] % 3 == 0);
    agree(30, &candidates, |rng| Hashi::new(islands(rng, (2, 2), &[0, 0, 1, 2, 3], 1)).unwrap());
    // Four islands that see each other only across the middle.
    let cross = Grid::with_holes(3, 3, |cell| ((cell.row() + cell.column()) % 2 == 1).then_some(None));
    assert_eq!(PuzzleSolver::new().count(&Hashi::new(cross).unwrap()), Ok(0));
    // With the corners too, they are connected either way.
    let rim = Hashi::new(Grid::with_holes(3, 3, |cell| (cell != Cell::new(1, 1)).then_some(None))).unwrap();
    let mut solver = PuzzleSolver::new();
    assert!(solver.solutions(&rim).unwrap().step_by(20).all(|solution| rim.check(&solution.unwrap()).is_ok()));
    let crossed = Grid::from_rows([[4, 4, 3], [4, 0, 3], [1, 1, 0]]).unwrap();
    assert_eq!(rim.check(&crossed).unwrap_err().rule(), "bridges do not cross");
}

#[test]
fn heyawake_agrees_with_its_checker() {
    agree(20, &shadings(3, 3), |rng| {
        let rooms = Grid::from_fn(3, 3, |_| below(rng, 3));
        let mut numbers = rooms.map(|_| None);
        numbers[(0, 0)] = Some(below(rng, 3) as i32);
        Heyawake::new(numbers, &rooms).unwrap()
    });
    // One crowded room, which is counted by blocks too.
    let mut crowds = 4..;
    agree(3, &shadings(3, 4), |_| {
        let mut numbers = Grid::filled(3, 4, None);
        numbers[(0, 0)] = crowds.next();
        Heyawake::new(numbers, &Grid::filled(3, 4, 0)).unwrap()
    });
}

#[test]
fn nurikabe_agrees_with_its_checker() {
    agree(30, &shadings(3, 3), |rng| Nurikabe::new(islands(rng, (3, 3), &[0, 1, 2, 3, 4], 4)).unwrap());
}

#[test]
fn akari_agrees_with_its_checker() {
    for walls in [[4, 6], [1, 7], [0, 9]] {
        let is_wall = |cell: Cell| walls.contains(&(cell.row() * 4 + cell.column()));
        let fill = |lamps: &Grid<i32>| {
            let mut lamps = lamps.values().copied();
            Grid::with_holes(3, 4, |cell| if is_wall(cell) { None } else { lamps.next() })
        };
        agree(15, &shadings(1, 10).iter().map(fill).collect::<Vec<_>>(), |rng| {
            let mut number = || Some(below(rng, 7) as i32).filter(|&number| number <= 4);
            Akari::new(Grid::with_holes(3, 4, |cell| is_wall(cell).then(&mut number))).unwrap()
        });
    }
}

#[test]
fn cave_agrees_with_its_checker() {
    agree(12, &shadings(3, 4), |rng| Cave::new(islands(rng, (3, 4), &[0, 1, 2, 3, 4, 6], 5)).unwrap());
}

#[test]
fn shikaku_agrees_with_its_checker() {
    let numbered_in_order = grids(&[1, 2, 3, 4, 5, 6], 2, 3, |_| true).into_iter();
    let candidates: Vec<_> =
        numbered_in_order.filter(|rooms| rooms.region_numbers() == rooms.map(|&n| n as usize - 1)).collect();
    agree(40, &candidates, |rng| Shikaku::new(islands(rng, (2, 3), &[0, 0, 0, 1, 2, 4], 2)).unwrap());
}

#[test]
fn lits_agrees_with_its_checker() {
    let candidates: Vec<_> = shadings(3, 4).into_iter().filter(|grid| grid.values().sum::<i32>() % 4 == 0).collect();
    agree(15, &candidates, |rng| {
        let cuts = [(); 3].map(|()| below(rng, 5));
        Lits::new(&Grid::from_fn(3, 4, |cell| cell.column() < cuts[cell.row()])).unwrap()
    });
}

#[test]
fn a_samurai_has_five_sudokus_and_nothing_between_them() {
    let blank = Samurai::new(Grid::filled(21, 21, None)).unwrap();
    let mut solution = grid::solve(&blank).unwrap().unwrap();
    assert_eq!(blank.check(&solution), Ok(()));
    // Two digits of the middle sudoku's own box change places.
    (solution[(10, 9)], solution[(10, 10)]) = (solution[(10, 10)], solution[(10, 9)]);
    assert_eq!(blank.check(&solution).unwrap_err().rule(), "no value repeats in column 10");
    let stray = Samurai::new(Grid::from_fn(21, 21, |cell| (cell == Cell::new(0, 10)).then_some(1)));
    assert_eq!(stray.unwrap_err().cell(), Some(Cell::new(0, 10)));
}

#[test]
fn a_puzzle_that_is_too_open_is_refused_at_once() {
    let lone = Grid::with_holes(256, 256, |cell| (cell == Cell::new(99, 99)).then_some(None));
    assert!(Akari::new(lone.clone()).is_err() && Lits::new(&lone.whole()).is_err() && Shikaku::new(lone).is_err());
}

#[test]
fn fillomino_agrees_with_its_checker() {
    let candidates = grids(&[1, 2, 3, 4], 2, 2, |_| true);
    agree(20, &candidates, |rng| Fillomino::new(few_givens(rng, (2, 2), &[1, 2, 3, 4], 3)).unwrap());
}

#[test]
fn every_fillomino_of_an_empty_square_is_found_with_and_without_learning() {
    let puzzle = Fillomino::new(Grid::filled(3, 3, None)).unwrap();
    for learning in [false, true] {
        assert_eq!(PuzzleSolver::new().options(Options::new().learning(learning)).count(&puzzle), Ok(445));
    }
}

#[test]
fn a_loop_may_enclose_a_hole() {
    let ring = Grid::with_holes(3, 3, |cell| (cell != Cell::new(1, 1)).then_some(()));
    let [mut around, mut through] = [(); 2].map(|()| Model::new());
    Borders::bools(&mut around, &ring).single_loop(&mut around);
    Links::bools(&mut through, &ring).single_loop(&mut through);
    assert_eq!([around, through].map(|model| Solver::new(&model).unwrap().search().count()), [213, 1]);
}

#[test]
fn borders_and_corners_have_names_even_on_the_edge() {
    let names = Side::ALL.map(|side| Border::new(Cell::new(0, 0), side).to_string());
    assert_eq!(names, ["above", "below", "left of", "right of"].map(|side| format!("the border {side} r1c1")));
    assert_eq!(Corner::new(0, 2).to_string(), "the top right corner of r1c2");
    let mut model = Model::new();
    let lines = Borders::bools(&mut model, &Grid::filled(2, 3, ()));
    assert_eq!(model.var_name(lines[Border::new(Cell::new(1, 2), Side::Bottom)]), Some("the border below r2c3"));
    assert_eq!((lines.iter().count(), lines.corners().count(), lines.at(Corner::new(0, 1)).count()), (17, 12, 3));
}

#[test]
fn a_conflict_names_the_clues_on_hidden_variables_and_their_cells() {
    let mut islands = Grid::with_holes(3, 3, |cell| [(0, 0).into(), (2, 2).into()].contains(&cell).then_some(Some(1)));
    islands[(2, 2)] = Some(8);
    let conflict = PuzzleSolver::new().conflict(&Nurikabe::new(islands).unwrap()).unwrap().unwrap();
    assert_eq!((conflict.clues(), conflict.cells()), (&["the 8 at r3c3".to_owned()][..], &[Cell::new(2, 2)][..]));
}

/// The puzzle has one solution, and more without any one of its clues.
fn assert_minimal<T: Clone, P: Puzzle>(clues: &Grid<Option<T>>, puzzle: impl Fn(Grid<Option<T>>) -> P) {
    assert!(grid::verdict(&puzzle(clues.clone())).unwrap().is_unique());
    for (cell, _) in clues.filled_cells() {
        let mut fewer = clues.clone();
        fewer[cell] = None;
        assert!(!grid::verdict(&puzzle(fewer)).unwrap().is_unique(), "{cell} is spare");
    }
}

#[test]
fn generated_loops_are_unique_and_minimal() {
    let mut generator = Generator::new(3);
    let slitherlink = Slitherlink::generate(3, 4, &mut generator, 0).unwrap();
    assert_minimal(slitherlink.numbers(), |numbers| Slitherlink::new(numbers).unwrap());
    assert_minimal(Masyu::generate(4, 5, &mut generator, 0).unwrap().pearls(), |pearls| Masyu::new(pearls).unwrap());
}

#[test]
fn generated_akaris_and_caves_are_unique_and_minimal() {
    let mut generator = Generator::new(3);
    let akari = Akari::generate(6, &mut generator, 0).unwrap();
    assert_minimal(akari.walls(), |walls| Akari::new(walls).unwrap());
    let cave = Cave::generate(5, &mut generator, 0).unwrap();
    assert_minimal(cave.numbers(), |numbers| Cave::new(numbers.only(Option::is_some)).unwrap());
}

#[test]
fn the_solutions_that_a_generator_draws_are_typical() {
    let blank = Cave::new(Grid::with_holes(10, 10, |_| None)).unwrap();
    for seed in 0..3 {
        let every_cell = |shaded: &Grid<i32>, _: &mut Rng| {
            // Neither colour is rare, and they are mixed.
            let changes = shaded.pairs(Adjacency::Orthogonal).filter(|&(a, b)| shaded[a] != shaded[b]).count();
            assert!(
                (25..=75).contains(&shaded.values().sum::<i32>()) && changes > 45,
                "{}",
                blank.picture(Some(shaded))
            );
            Fillomino::new(Grid::filled(1, 1, None)).unwrap()
        };
        Generator::new(seed).generate(0, &blank, every_cell).unwrap();
    }
}

#[test]
fn a_generated_slitherlink_has_the_symmetry_asked_for() {
    let puzzle = Slitherlink::generate(4, 4, &mut Generator::new(3).symmetry(Symmetry::HalfTurn), 0).unwrap();
    let has_number: Vec<bool> = puzzle.numbers().values().map(Option::is_some).collect();
    assert!(has_number.contains(&false) && has_number.iter().eq(has_number.iter().rev()));
}

#[test]
fn an_ambiguous_loop_is_drawn_with_the_lines_that_are_certain() {
    let mut pearls = Grid::filled(3, 4, None);
    pearls[(0, 0)] = Some(Pearl::Black);
    let puzzle = Masyu::new(pearls).unwrap();
    let candidates = PuzzleSolver::new().candidates(&puzzle).unwrap().unwrap();
    let certain = candidates.places().filter(|(_, values)| values.value() == Some(1));
    let certain: Vec<String> = certain.map(|(place, _)| format!("{place:#}")).collect();
    assert_eq!(certain, ["r1c1-r1c2", "r1c1-r2c1", "r1c2-r1c3", "r2c1-r3c1", "r3c1-r3c2"]);

    let mut picture = puzzle.picture(grid::solve(&puzzle).unwrap().as_ref());
    picture.differences(&candidates);
    let expected = "\
┌───────────────┐
│ ●━━━━━━━╸┄┄┄. │
│ ┃       ┊   ┊ │
│ ┃   .┄┄┄.┄┄┄. │
│ ┃   ┊   ┊   ┊ │
│ ┗━━━╸┄┄┄.┄┄┄. │
└───────────────┘
";
    assert_eq!(picture.to_string(), expected);
}

#[test]
fn a_zero_is_a_blank_only_where_no_blank_is_written_otherwise() {
    fn check<P: Genre>(grid: &str, cause: &str) {
        let read = |text: String| P::read(&mut TextReader::new(&format!("2 2\n{text}")));
        assert_eq!(read(grid.replace('-', "0")).unwrap(), read(grid.to_owned()).unwrap());
        let error = read(grid.replacen('-', "0", 1)).unwrap_err();
        assert!(error.cause().contains(cause), "{}: {error}", P::NAMES[0]);
    }
    let (numbers, cause) = ("2 -\n- 2", "r1c2 is 0");
    check::<Shikaku>(numbers, cause);
    check::<Nurikabe>(numbers, cause);
    check::<Cave>(numbers, cause);
    check::<Hashi>(numbers, cause);
    check::<Fillomino>(numbers, cause);
    check::<Skyscrapers>("- -\n- -\n- -\n- -\n- -\n- -", "top clue 1 is 0");
    check::<Skyscrapers>("1 2\n2 1\n1 2\n2 1\n2 -\n- 2", cause);
    check::<KenKen>("3+ -\n3+ -\na a\nb b", "two clues");
    check::<Killer>("3 -\n3 -\na a\nb b", "two clues");

    let futoshiki = |row| Futoshiki::read(&mut TextReader::new(&format!("2 2\n{row}\n- -\n- -")));
    assert_eq!(futoshiki("0 < 0").unwrap(), futoshiki("- < -").unwrap());
    assert!(futoshiki("- < 0").unwrap_err().cause().contains(cause));
}
