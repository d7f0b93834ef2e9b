//! Each puzzle's model against its checker, by brute force, and at sizes that a careless model cannot reach.

use std::collections::HashSet;

use dwindle::grid::{self, Adjacency, Cell, Generator, Grid, Puzzle, PuzzleError, PuzzleSolver, Side};
use dwindle::notation::Genre;
use dwindle::puzzles::{Binairo, Futoshiki, Kakuro, KakuroCell, KenKen, Nonogram, Operation, Skyscrapers, StarBattle};
use dwindle::{Rng, Verdict};

/// Every list of this length whose items come from `choices`.
fn lists<T: Clone>(choices: &[T], length: usize) -> Vec<Vec<T>> {
    (0..length).fold(vec![Vec::new()], |shorter, _| {
        shorter
            .iter()
            .flat_map(|list| choices.iter().map(|item| [&list[..], std::slice::from_ref(item)].concat()))
            .collect()
    })
}

/// Every grid of this height whose rows pass a test.
pub(crate) fn grids(values: &[i32], height: usize, width: usize, is_row: impl Fn(&[i32]) -> bool) -> Vec<Grid<i32>> {
    let rows: Vec<_> = lists(values, width).into_iter().filter(|row| is_row(row)).collect();
    lists(&rows, height).into_iter().map(|rows| Grid::from_rows(rows).unwrap()).collect()
}

/// The Latin squares of size 4, and a few grids that are not.
fn squares() -> Vec<Grid<i32>> {
    let is_distinct = |row: &[i32]| HashSet::<&i32>::from_iter(row).len() == 4;
    let rows: Vec<_> = lists(&[1, 2, 3, 4], 4).into_iter().filter(|row| is_distinct(row)).collect();
    let mut stacks = vec![Vec::new()];
    for _ in 0..4 {
        let fits =
            |stack: &[&Vec<i32>], row: &[i32]| stack.iter().all(|above| above.iter().zip(row).all(|(a, b)| a != b));
        stacks = stacks
            .iter()
            .flat_map(|stack| rows.iter().filter(|row| fits(stack, row)).map(|row| [&stack[..], &[row]].concat()))
            .collect();
    }
    assert_eq!(stacks.len(), 576);
    let strays = rows.iter().map(|row| vec![row; 4]);
    stacks.into_iter().chain(strays).map(|rows| Grid::from_rows(rows.into_iter().cloned()).unwrap()).collect()
}

/// Random puzzles have exactly the solutions that their checker accepts among `candidates`.
pub(crate) fn agree<P: Puzzle + std::fmt::Debug>(
    count: usize,
    candidates: &[Grid<i32>],
    mut random: impl FnMut(&mut Rng) -> P,
) {
    let (mut rng, mut solver, mut solvable) = (Rng::new(1), PuzzleSolver::new(), 0);
    for _ in 0..count {
        let puzzle = random(&mut rng);
        let accepted: HashSet<_> = candidates.iter().filter(|grid| puzzle.check(grid).is_ok()).cloned().collect();
        let found: Vec<_> = solver.solutions(&puzzle).unwrap().map(Result::unwrap).collect();
        assert_eq!(found.len(), accepted.len(), "{puzzle:?}");
        assert_eq!(HashSet::from_iter(found), accepted, "{puzzle:?}");
        assert!(puzzle.check(&Grid::filled(1, 1, 1)).is_err());
        assert!(puzzle.picture(accepted.iter().next()).to_svg().starts_with("<svg"));
        solvable += usize::from(!accepted.is_empty());
    }
    assert!(0 < solvable && solvable < count, "{solvable} of {count} have a solution");
}

pub(crate) fn below(rng: &mut Rng, bound: usize) -> usize {
    rng.below(bound as u64) as usize
}

pub(crate) fn few_givens(
    rng: &mut Rng,
    (rows, columns): (usize, usize),
    values: &[i32],
    one_in: usize,
) -> Grid<Option<i32>> {
    Grid::from_fn(rows, columns, |_| (below(rng, one_in) == 0).then(|| values[below(rng, values.len())]))
}

fn runs(line: grid::Group<'_, i32>) -> Vec<usize> {
    line.to_vec().split(|&cell| cell == 0).map(<[i32]>::len).filter(|&run| run > 0).collect()
}

#[test]
fn futoshiki_agrees_with_its_checker() {
    let squares = squares();
    agree(20, &squares, |rng| {
        let givens = few_givens(rng, (4, 4), &[1, 2, 3, 4], 10);
        let signs =
            givens.pairs(Adjacency::Orthogonal).filter_map(|(a, b)| [(a, b), (b, a)].get(below(rng, 8)).copied());
        Futoshiki::new(givens.clone(), signs).unwrap()
    });
    agree(20, &squares, |rng| {
        let square = &squares[below(rng, 576)];
        let bars = square.pairs(Adjacency::Orthogonal).filter(|&(a, b)| square[a].abs_diff(square[b]) == 1);
        Futoshiki::adjacent(few_givens(rng, (4, 4), &[1, 2, 3, 4], 16), bars).unwrap()
    });
}

#[test]
fn skyscrapers_agree_with_their_checker() {
    agree(30, &squares(), |rng| {
        let places = Side::ALL.into_iter().flat_map(|side| (0..4).map(move |index| (side, index)));
        let views: Vec<_> =
            places.map(|(side, index)| (side, index, 1 + below(rng, 20))).filter(|view| view.2 <= 4).collect();
        Skyscrapers::new(few_givens(rng, (4, 4), &[1, 2, 3, 4], 16), views).unwrap()
    });
}

#[test]
fn kenken_agrees_with_its_checker() {
    let squares = squares();
    agree(40, &squares, |rng| {
        let (square, most_cages) = (&squares[below(rng, 576)], 1 + below(rng, 9));
        let ids = square.map(|_| below(rng, most_cages));
        let cages = square.regions(&ids).map(|cage| {
            let values: Vec<u64> = cage.iter().map(|&value| value as u64).collect();
            let (operation, target) = match (&values[..], below(rng, 4)) {
                (&[a, b], 0 | 1) => (Operation::Subtract, a.abs_diff(b)),
                (&[a, b], 2) => (Operation::Divide, a.max(b) / a.min(b)),
                (_, 0) => (Operation::Add, values.iter().sum()),
                _ => (Operation::Multiply, values.iter().product()),
            };
            (cage.cells().to_vec(), operation, target * [0, 2, 5].get(below(rng, 40)).unwrap_or(&1))
        });
        KenKen::new(4, cages).unwrap()
    });
}

#[test]
fn binairo_agrees_with_its_checker() {
    let candidates = grids(&[0, 1], 4, 4, |row| row.iter().sum::<i32>() == 2);
    agree(20, &candidates, |rng| Binairo::new(few_givens(rng, (4, 4), &[0, 1], 3)).unwrap());
    agree(20, &candidates, |rng| Binairo::new(few_givens(rng, (4, 4), &[0, 1], 3)).unwrap().with_unique_lines());
    agree(10, &grids(&[0, 1], 2, 6, |_| true), |rng| Binairo::new(few_givens(rng, (2, 6), &[0, 1], 4)).unwrap());
}

#[test]
fn nonograms_agree_with_their_checker() {
    let candidates = grids(&[0, 1], 2, 5, |_| true);
    agree(40, &candidates, |rng| {
        let picture = &candidates[below(rng, candidates.len())];
        let puzzle = Nonogram::new(picture.rows().map(runs).collect(), picture.columns().map(runs).collect());
        puzzle.unwrap().with_givens(few_givens(rng, (2, 5), &[0, 1], 12)).unwrap()
    });
}

#[test]
fn kakuro_agrees_with_its_checker() {
    let inner = |cell: Cell| Some((cell.row().checked_sub(1)?, cell.column().checked_sub(1)?));
    let digits = grids(&[1, 2, 3, 4, 5, 6, 7, 8, 9], 2, 2, |_| true);
    let candidates: Vec<_> =
        digits.iter().map(|grid| Grid::with_holes(3, 3, |cell| Some(grid[inner(cell)?]))).collect();
    agree(12, &candidates, |rng| {
        let layout = Grid::from_fn(3, 3, |cell| {
            let sum = (below(rng, 3) > 0).then(|| 2 + below(rng, 17) as i32);
            match (cell.row(), cell.column()) {
                (0, 0) => KakuroCell::Black,
                (0, _) => KakuroCell::Sums { down: sum, across: None },
                (_, 0) => KakuroCell::Sums { down: None, across: sum },
                _ if below(rng, 8) == 0 => KakuroCell::Given(4),
                _ => KakuroCell::White,
            }
        });
        Kakuro::new(layout).unwrap()
    });
}

#[test]
fn star_battle_agrees_with_its_checker() {
    agree(15, &grids(&[0, 1], 5, 5, |row| row.iter().sum::<i32>() == 1), |rng| {
        let ids = Grid::from_fn(5, 5, |cell| if cell.column() == 0 { cell.row() } else { below(rng, 5) });
        StarBattle::new(&ids, 1).unwrap()
    });
}

/// With rows for regions, these are the ways to place kings that are counted in OEIS A002464; two stars need 8 rows.
#[test]
fn star_battles_without_regions_have_the_known_counts() {
    for (size, stars, count) in [(1, 1, 1), (3, 1, 0), (6, 1, 90), (7, 1, 646), (7, 2, 0), (8, 2, 2), (4, 1 << 30, 0)] {
        let puzzle = StarBattle::new(&Grid::from_fn(size, size, Cell::row), stars).unwrap();
        assert_eq!(PuzzleSolver::new().count(&puzzle).unwrap(), count, "{size} rows, {stars} stars");
    }
}

fn solves(puzzle: &dyn Puzzle) {
    puzzle.check(&grid::solve(puzzle).unwrap().expect("it has a solution")).unwrap();
}

#[test]
fn a_product_may_be_beyond_an_i32() {
    let ids = Grid::from_fn(9, 9, |cell| cell.row() / 3);
    let thirds = |target| {
        KenKen::new(9, ids.regions(&ids).map(|cage| (cage.cells().to_vec(), Operation::Multiply, target))).unwrap()
    };
    solves(&thirds(362_880_u64.pow(3)));
    for impossible in [0, 362_880_u64.pow(3) * 11, u64::MAX] {
        assert_eq!(grid::solve(&thirds(impossible)).unwrap(), None);
    }
}

#[test]
fn large_puzzles_stay_small_models() {
    solves(
        &Skyscrapers::new(Grid::filled(16, 16, None), (0..16).map(|row| (Side::Left, row, row + 1)).step_by(5))
            .unwrap(),
    );
    solves(&Binairo::new(Grid::filled(10, 12, None)).unwrap().with_unique_lines());
    assert_eq!(grid::solve(&Nonogram::new(vec![vec![usize::MAX, 1]], vec![vec![1]]).unwrap()).unwrap(), None);
}

#[test]
fn long_lines_must_differ_too() {
    let givens =
        Grid::from_fn(8, 64, |cell| (cell.row() % 3 == 0 && cell.row() < 4).then_some(cell.column() as i32 % 2));
    let puzzle = Binairo::new(givens).unwrap();
    solves(&puzzle);
    assert_eq!(grid::solve(&puzzle.with_unique_lines()).unwrap(), None);
}

#[test]
fn malformed_puzzles_are_refused() {
    let (blank, [a, b, far]) = (|| Grid::filled(2, 2, None), [(0, 0), (0, 1), (1, 1)].map(Cell::from));
    let all = || blank().cells().collect::<Vec<_>>();
    let cases: [(Option<PuzzleError>, &str); 14] = [
        (Futoshiki::new(blank(), [(a, far)]).err(), "not next to it"),
        (Futoshiki::new(blank(), [(b, Cell::new(0, 2))]).err(), "r1c3 is not in the grid"),
        (Futoshiki::new(Grid::filled(2, 3, None), []).err(), "2x3"),
        (Skyscrapers::new(blank(), [(Side::Top, 0, 3)]).err(), "top clue 1 is 3"),
        (Skyscrapers::new(blank(), [(Side::Top, 2, 1)]).err(), "beyond"),
        (Skyscrapers::new(Grid::filled(2, 2, Some(3)), []).err(), "r1c1 is 3"),
        (KenKen::new(2, [(all(), Operation::Divide, 2)]).err(), "needs 2 cells"),
        (KenKen::new(2, [(vec![a, b], Operation::Add, 3)]).err(), "r2c1: it is in no cage"),
        (KenKen::new(2, [(all(), Operation::Add, 6), (vec![a], Operation::Add, 1)]).err(), "twice"),
        (KenKen::new(usize::MAX, []).err(), "1 to 64"),
        (Binairo::new(Grid::filled(2, 3, None)).err(), "even"),
        (Nonogram::new(vec![vec![0]], vec![vec![]]).err(), "row 1"),
        (StarBattle::new(&blank(), 1).err(), "2 regions, not 1"),
        (Kakuro::new(Grid::filled(1, 1, KakuroCell::Sums { down: Some(3), across: None })).err(), "no white cell"),
    ];
    for (error, cause) in cases {
        assert!(
            error.as_ref().is_some_and(|error| error.to_string().contains(cause)),
            "{error:?} should say {cause:?}"
        );
    }
}

#[test]
fn a_generated_puzzle_is_unique_and_depends_only_on_seed_and_index() {
    fn check<P: Puzzle + PartialEq + std::fmt::Debug>(generate: impl Fn(&mut Generator, u64) -> P) {
        let mut generator = Generator::new(3);
        let puzzles = [0, 1].map(|index| generate(&mut generator, index));
        assert_ne!(puzzles[0], puzzles[1]);
        assert_eq!(generate(&mut Generator::new(3), 1), puzzles[1]);
        for puzzle in &puzzles {
            let Verdict::Unique(solution) = grid::verdict(puzzle).unwrap() else { panic!("{puzzle:?} is not unique") };
            puzzle.check(&solution).unwrap();
        }
    }
    check(|generator, index| Futoshiki::generate(5, generator, index).unwrap());
    check(|generator, index| Skyscrapers::generate(5, generator, index).unwrap());
    check(|generator, index| Binairo::generate(6, generator, index).unwrap());
    check(|generator, index| KenKen::generate(5, generator, index).unwrap());
}
