//! Sudoku through the public API, against solvers and checks written out here.

use std::collections::HashSet;

use dwindle::grid::{Cell, Difficulty, Generator, Grid, Puzzle, PuzzleSolver, Symmetry};
use dwindle::sudoku::{Board, Rule, Shape, Variant};
use dwindle::{Method, Options, Rng, Verdict};

type Rows = [[u8; 9]; 9];

const METHODS: [Method; 3] = [Method::Auto, Method::Backtrack, Method::Singles];

fn generated(index: u64) -> Board {
    Board::generate(Shape::CLASSIC, &mut Generator::new(1), index).unwrap()
}

fn solver(method: Method) -> PuzzleSolver {
    PuzzleSolver::new().options(Options::new().method(method))
}

fn board_of(shape: Shape, grid: Grid<i32>) -> Board {
    Board::from_values(shape, grid.values().copied()).unwrap()
}

fn rows(board: &Board) -> Rows {
    board.try_into().unwrap()
}

fn givens(board: &Board) -> Vec<Cell> {
    Grid::filled(board.size(), board.size(), ()).cells().filter(|&cell| board.value(cell).is_some()).collect()
}

fn without(board: &Board, cells: &[Cell]) -> Board {
    let mut board = board.clone();
    cells.iter().for_each(|&cell| board.set(cell, 0).unwrap());
    board
}

fn is_unique(puzzle: &dyn Puzzle) -> bool {
    matches!(dwindle::grid::verdict(puzzle).unwrap(), Verdict::Unique(_))
}

/// The values that no row, column or box mate of a cell holds.
fn candidates(grid: &Rows, row: usize, column: usize) -> Vec<u8> {
    let mates = |i: usize| [grid[row][i], grid[i][column], grid[row / 3 * 3 + i / 3][column / 3 * 3 + i % 3]];
    let used = (0..9).flat_map(mates).fold(0_u16, |used, value| used | 1 << value);
    (1..=9).filter(|value| used >> value & 1 == 0).collect()
}

fn blanks(grid: Rows) -> impl Iterator<Item = (usize, usize)> {
    (0..81).map(|index| (index / 9, index % 9)).filter(move |&(row, column)| grid[row][column] == 0)
}

/// Backtracking from a textbook: the blank with the fewest candidates, in ascending order.
/// With `singles`, cells with one candidate are filled first.
fn textbook(mut grid: Rows, singles: bool) -> Option<Rows> {
    let mut progress = singles;
    while std::mem::take(&mut progress) {
        for (row, column) in blanks(grid) {
            match candidates(&grid, row, column)[..] {
                [] => return None,
                [only] => (grid[row][column], progress) = (only, true),
                _ => {}
            }
        }
    }
    let Some((row, column)) = blanks(grid).min_by_key(|&(row, column)| candidates(&grid, row, column).len()) else {
        return Some(grid);
    };
    candidates(&grid, row, column).into_iter().find_map(|value| {
        grid[row][column] = value;
        textbook(grid, singles)
    })
}

#[test]
fn every_house_of_a_solution_holds_one_to_nine_and_the_givens_stay() {
    let puzzle = generated(0);
    for method in METHODS {
        let (before, after) = (rows(&puzzle), rows(&puzzle.solve_with(method).unwrap()));
        for house in 0..9 {
            let column = after.map(|row| row[house]);
            let block = std::array::from_fn(|i| after[house / 3 * 3 + i / 3][house % 3 * 3 + i % 3]);
            for mut values in [after[house], column, block] {
                values.sort_unstable();
                assert_eq!(values, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
            }
        }
        assert!(
            before.as_flattened().iter().zip(after.as_flattened()).all(|(&given, &value)| given == 0 || given == value)
        );
    }
}

#[test]
fn clashing_givens_have_no_solution_at_once() {
    let mut last_row = [[0; 9]; 9];
    (last_row[8][0], last_row[8][8]) = (5, 5);
    for board in [[[1; 9]; 9], last_row].map(|rows| Board::try_from(rows).unwrap()) {
        assert!(board.clash().is_some());
        for method in METHODS {
            assert_eq!((board.verdict(), board.solve_with(method)), (Verdict::None, None));
            let mut solver = solver(method);
            assert_eq!(solver.solve(&board).unwrap(), None);
            assert_eq!(solver.statistics().decisions(), 0, "{method:?}");
        }
    }
}

#[test]
fn the_methods_agree_on_a_puzzle_with_one_solution() {
    for puzzle in (0..5).map(generated) {
        let solution = Board::try_from(textbook(rows(&puzzle), true).unwrap()).unwrap();
        for method in METHODS {
            let verdict = solver(method).verdict(&puzzle).unwrap().map(|grid| board_of(puzzle.shape(), grid));
            assert_eq!(verdict, Verdict::Unique(solution.clone()));
        }
    }
}

#[test]
fn the_classic_methods_find_the_textbook_first_solution() {
    let mut rng = Rng::new(2);
    for (index, removed) in (0..12).zip([3, 6, 12, 81].into_iter().cycle()) {
        let puzzle = generated(index);
        let mut cells = givens(&puzzle);
        rng.shuffle(&mut cells);
        let loose = without(&puzzle, &cells[..removed.min(cells.len())]);
        assert!(matches!(loose.verdict(), Verdict::Several(..)));
        for (method, singles) in [(Method::Backtrack, false), (Method::Singles, true)] {
            assert_eq!(loose.solve_with(method).as_ref().map(rows), textbook(rows(&loose), singles), "{loose}");
        }
    }
}

#[test]
fn singles_takes_fewer_decisions_than_backtrack_where_cells_are_forced() {
    let puzzle: Board =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse().unwrap();
    let [backtrack, singles] = [Method::Backtrack, Method::Singles].map(|method| {
        let mut solver = solver(method);
        assert!(solver.solve(&puzzle).unwrap().is_some());
        solver.statistics().decisions()
    });
    assert!(singles < backtrack);
    assert_eq!((singles, backtrack), (0, 81 - givens(&puzzle).len() as u64));
}

#[test]
fn there_are_288_grids_of_four_by_four() {
    let blank = Board::blank(Shape::of_size(4).unwrap());
    assert_eq!((blank.count(), blank.solutions().collect::<HashSet<_>>().len()), (288, 288));
    for method in METHODS {
        let mut solver = solver(method);
        assert_eq!(solver.count(&blank), Ok(288));
        let grids = solver.solutions(&blank).unwrap().map(|grid| board_of(blank.shape(), grid.unwrap()));
        let grids: Vec<Board> = grids.collect();
        assert_eq!((grids.len(), grids.iter().collect::<HashSet<_>>().len()), (288, 288));
        assert!(grids.iter().all(|grid| grid.clash().is_none() && givens(grid).len() == 16));
    }
}

#[test]
fn other_sizes_are_the_same_code() {
    for (height, width) in [(1, 1), (1, 5), (2, 3), (3, 2), (2, 4), (3, 4), (4, 4), (5, 5), (6, 6), (7, 7), (8, 8)] {
        let (size, mut rng) = (height * width, Rng::new(3));
        // Each row is the one above, shifted.
        let pattern = Grid::from_fn(size, size, |cell| {
            (cell.row() % height * width + cell.row() / height + cell.column()) % size + 1
        });
        let values = pattern.values().map(|&value| if rng.below(3) == 0 { 0 } else { value });
        let board = Board::from_values(Shape::new(height, width).unwrap(), values).unwrap();
        let solution = Grid::from_rows(Vec::<Vec<i32>>::from(&board.solve().unwrap())).unwrap();
        assert_eq!(board.check(&solution), Ok(()));
    }
}

#[test]
fn pencil_marks_and_the_alphabet_carry_over() {
    let mut board: Board = "AB.. .... .... ....".parse().unwrap();
    board.set_candidates(Cell::new(3, 3), [1, 2]).unwrap();
    let unmarked = without(&board, &[Cell::new(3, 3)]);
    let expected = unmarked.solutions().filter(|grid| grid.to_line().ends_with(['A', 'B'])).count() as u64;
    assert!(expected > 0 && expected < unmarked.count());
    assert_eq!((board.count(), PuzzleSolver::new().count(&board).unwrap()), (expected, expected));

    board.set_candidates(Cell::new(3, 3), []).unwrap();
    assert_eq!(board.solve(), None);
}

#[test]
fn generated_puzzles_are_unique_and_minimal() {
    for size in [4, 6, 9, 12] {
        let puzzle = Board::generate(Shape::of_size(size).unwrap(), &mut Generator::new(4), 0).unwrap();
        assert!(is_unique(&puzzle));
        assert!(
            givens(&puzzle).iter().all(|&cell| matches!(without(&puzzle, &[cell]).verdict(), Verdict::Several(..)))
        );
    }
}

#[test]
fn a_puzzle_depends_only_on_its_seed_and_index() {
    let mut generator = Generator::new(1);
    let backwards: Vec<_> =
        (0..4).rev().map(|index| Board::generate(Shape::CLASSIC, &mut generator, index).unwrap()).collect();
    assert!((0..4).rev().map(generated).eq(backwards.iter().cloned()));
    assert_eq!(backwards.iter().collect::<HashSet<_>>().len(), 4);
    // Tuning the default search must not change this.
    assert_eq!(
        generated(0).to_line(),
        "84.5......91.3...8........91.2.5..3.3...9..7.....1.........4.124.3....5....6..3.."
    );
}

#[test]
fn symmetry_and_difficulty_are_as_asked() {
    for &difficulty in Difficulty::ALL {
        let mut generator = Generator::new(5).symmetry(Symmetry::HalfTurn).difficulty(difficulty);
        let puzzle = Board::generate(Shape::CLASSIC, &mut generator, 0).unwrap();
        let given: Vec<bool> = puzzle.to_line().chars().map(|symbol| symbol != '.').collect();
        assert!(given.iter().eq(given.iter().rev()) && is_unique(&puzzle));
        assert_eq!(PuzzleSolver::new().explain(&puzzle).unwrap().difficulty(), Some(difficulty));
    }
}

#[test]
fn a_variant_is_generated_under_its_rules() {
    let mut rules = Variant::new(Board::blank(Shape::of_size(6).unwrap()));
    let thermometer = Rule::Thermometer((0..5).map(|column| Cell::new(0, column)).collect());
    // The second mark says nothing that the thermometer does not.
    let redundant = Rule::Thermometer(vec![Cell::new(0, 0), Cell::new(0, 4)]);
    [redundant, Rule::AntiKnight, thermometer].into_iter().for_each(|rule| rules.add(rule).unwrap());

    let kept = rules.generate(&mut Generator::new(6).keep_constraints(true), 0).unwrap();
    assert!(is_unique(&kept) && !is_unique(kept.board()));
    assert_eq!(kept.added_rules(), rules.added_rules());

    let pared = rules.generate(&mut Generator::new(6), 0).unwrap();
    assert!(is_unique(&pared));
    assert_eq!(pared.added_rules(), &rules.added_rules()[1..]);
}

#[test]
fn a_boards_text_keeps_its_boxes_and_its_values() {
    let mut tall = Board::blank(Shape::new(3, 2).unwrap());
    tall.set(Cell::new(0, 0), 6).unwrap();
    let mut only_letters = Board::blank(Shape::of_size(16).unwrap());
    only_letters.set(Cell::new(0, 0), 10).unwrap();
    only_letters.set(Cell::new(0, 1), 16).unwrap();
    assert_eq!(only_letters.to_line().parse(), Ok(only_letters.clone()));
    for board in [tall, only_letters] {
        assert_eq!(board.to_string().parse(), Ok(board));
    }
}
