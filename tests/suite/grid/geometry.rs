use dwindle::grid::{Adjacency, Cell, Direction, Grid, Group, MAX_SIDE, Polyomino, PuzzleError, Side};

use super::cells;

/// A space is a hole.
fn letters<const N: usize>(rows: [&str; N]) -> Grid<char> {
    Grid::from_rows(rows.map(str::chars)).unwrap().filter_map(|_, &letter| (letter != ' ').then_some(letter))
}

fn words<'a>(groups: impl IntoIterator<Item = Group<'a, char>>) -> Vec<String> {
    groups.into_iter().map(|group| group.iter().collect()).collect()
}

#[test]
fn groups_pass_over_holes() {
    let grid = letters(["abcd", "e gh", "ijkl"]);
    assert_eq!(words(grid.lines()), ["abcd", "egh", "ijkl", "aei", "bj", "cgk", "dhl"]);
    assert_eq!(words(grid.diagonals()), ["ak", "ic"]);
    assert_eq!(words(grid.boxes(2, 3)), ["abceg", "dh", "ijk", "l"]);
    assert_eq!(words(grid.windows(2, 2)), ["cdgh", "ghkl"]);
    assert!(std::panic::catch_unwind(|| grid.row(3)).is_err() && std::panic::catch_unwind(|| grid.column(4)).is_err());
    assert_eq!(grid.windows(4, 1).count(), 0);
    assert_eq!(words(Side::ALL.map(|side| grid.seen_from(side, 1))), ["bj", "jb", "egh", "hge"]);
}

#[test]
fn a_ray_stops_at_a_hole_or_an_edge() {
    let grid = letters(["abcd", "e gh", "ijkl"]);
    let rays = [Direction::Left, Direction::UpLeft, Direction::Right].map(|way| grid.ray(Cell::new(1, 3), way));
    assert_eq!(words(rays), ["hg", "hc", "h"]);
}

#[test]
fn neighbours_and_pairs_agree() {
    let grid = letters(["abcd", "e gh", "ijkl"]);
    for (adjacency, expected) in [(Adjacency::Orthogonal, "ac"), (Adjacency::King, "aceg"), (Adjacency::Knight, "hik")]
    {
        assert_eq!(words([grid.neighbours(Cell::new(0, 1), adjacency)]), [expected]);
        let ends: usize = grid.cells().map(|cell| grid.neighbours(cell, adjacency).len()).sum();
        assert_eq!(grid.pairs(adjacency).count() * 2, ends);
        let order: Vec<Cell> = grid.cells().collect();
        assert!(grid.edges(adjacency).map(|(a, b)| (order[a], order[b])).eq(grid.pairs(adjacency)));
    }
}

#[test]
fn regions_follow_ids_and_areas_follow_neighbours() {
    let grid = letters(["ab ", "  c", "d e"]);
    assert_eq!(words(grid.regions(&letters(["zyz", "zzy", "zzx"]))), ["ad", "bc", "e"]);
    assert_eq!(words(grid.areas(Adjacency::Orthogonal)), ["ab", "ce", "d"]);
    assert_eq!(words(grid.areas(Adjacency::King)), ["abce", "d"]);
}

#[test]
fn bad_data_is_refused_with_its_place() {
    assert_eq!(Grid::from_rows([vec![1, 2], vec![3]]).unwrap_err().to_string(), "row 2 has 1 cells, not 2");
    assert!(matches!(Grid::from_rows([[0; MAX_SIDE + 1]]), Err(PuzzleError::Size { rows: 1, columns: 257, .. })));
    assert!(matches!(Grid::<i32>::from_rows([[]]), Err(PuzzleError::Size { rows: 1, columns: 0, .. })));
    assert_eq!(letters(["a "]).check_cells(cells("r1c1 r1c2")), Err(PuzzleError::OffGrid(Cell::new(0, 1))));
    let givens = Grid::from_rows([[None, Some(5)]]).unwrap();
    assert_eq!(givens.check_range(1..=4).unwrap_err().to_string(), "r1c2 is 5, but values run from 1 to 4");
    for name in ["", "r0c1", "r1c", "r+1c1", "r1c257", "c1r1", "r1c1c1"] {
        assert_eq!(name.parse::<Cell>(), Err(PuzzleError::CellName(name.to_owned())));
    }
}

#[test]
fn a_checker_names_the_cells_at_fault() {
    let grid = Grid::from_rows([[1, 2, 1]]).unwrap();
    assert_eq!(grid.row(0).verify_distinct().unwrap_err().cells(), cells("r1c1 r1c3"));
    assert_eq!(grid.verify_fills(&grid, 0..=1).unwrap_err().cells(), cells("r1c2"));
    assert!(grid.verify_fills(&letters(["a c"]), 1..=2).is_err());
    let givens = Grid::from_rows([[Some(1), None, Some(2)]]).unwrap();
    assert_eq!(grid.verify_keeps(&givens).unwrap_err().cells(), cells("r1c3"));
}

#[test]
fn no_rule_is_posted_on_a_group_of_holes() {
    let corner = Grid::filled(6, 6, 1).within(Cell::new(2, 3), 9, 9);
    assert_eq!((corner.size(), corner.cells().next()), ((6, 6), Some(Cell::new(2, 3))));
    assert_eq!((corner.rows().count(), corner.columns().count(), corner.windows(1, 1).count()), (4, 3, 12));
    assert!(corner.boxes(2, 3).map(|group| group.name().to_owned()).eq(["the box at r3c4", "the box at r5c4"]));
    assert_eq!(corner.check_shape(6, 6), Err(PuzzleError::OffGrid(Cell::new(0, 0))));
}

#[test]
fn a_part_has_its_own_boxes_and_diagonals() {
    let part =
        letters(["abcde", "fghij", "klmno", "pqrst", "uvwxy"]).within(Cell::new(0, 1), 4, 4).map(|&letter| letter);
    assert_eq!(words(part.boxes(2, 2)), ["bcgh", "deij", "lmqr", "nost"]);
    assert_eq!(words(part.diagonals()), ["bhnt", "qmie"]);
}

#[test]
fn holes_cut_lines_into_runs_and_end_a_view() {
    let grid = Grid::with_holes(2, 3, |cell| (cell != Cell::new(0, 1)).then_some(()));
    let runs: Vec<(String, usize)> = grid.runs().map(|run| (run.name().replace("the run ", ""), run.len())).collect();
    let expected = [("across from r1c1", 1), ("across from r1c3", 1), ("across from r2c1", 3)];
    let expected = expected.into_iter().chain([("down from r1c1", 2), ("down from r1c3", 2), ("down from r2c2", 1)]);
    assert!(runs.iter().map(|(name, length)| (name.as_str(), *length)).eq(expected), "{runs:?}");
    assert_eq!(grid.beyond(Cell::new(1, 0), Direction::Right).cells(), cells("r2c2 r2c3"));
    assert_eq!(grid.beyond(Cell::new(0, 1), Direction::Down).cells(), cells("r2c2"));
    assert!(grid.beyond(Cell::new(0, 0), Direction::Right).is_empty());
}

#[test]
fn shapes_turn_and_fit() {
    let shapes = [&["####"][..], &["##", "##"], &["###", ".#."], &[".##", "##."], &["#..", "###"], &[]];
    let shapes = shapes.map(|rows| Polyomino::from_rows(rows.iter().copied()));
    assert_eq!(shapes.each_ref().map(|shape| shape.orientations().len()), [2, 1, 4, 4, 8, 1]);
    let grid = Grid::with_holes(3, 4, |cell| (cell != Cell::new(0, 3)).then_some(()));
    let listed = |group: Group<'_, ()>| group.cells().to_vec();
    let all: Vec<_> = grid.placements(&shapes[3]).map(listed).collect();
    assert_eq!(all, ["r1c2 r1c3 r2c1 r2c2", "r2c2 r2c3 r3c1 r3c2", "r2c3 r2c4 r3c2 r3c3"].map(cells));
    assert_eq!(Vec::from_iter(grid.placements_over(Cell::new(1, 2), &shapes[3]).map(listed)), all[1..]);
    assert_eq!(Vec::from_iter(grid.at(&all[1]).placements(&shapes[3]).map(listed)), all[1..2]);
    assert_eq!(grid.placements(&shapes[5]).count(), 0);
}
