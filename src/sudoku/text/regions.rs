//! Recognising a jigsaw's regions and other puzzles' grids, which it would be wrong to solve as a sudoku.

use crate::grid::{Cell, MAX_LATIN_SIDE};
use crate::sudoku::Board;

/// Whether the cells of a square, in reading order, name as many equal regions as it has rows.
pub(crate) fn is_region_map<T: PartialEq>(cells: &[T]) -> bool {
    let size = cells.len().isqrt();
    if !(2..=MAX_LATIN_SIDE).contains(&size) || size * size != cells.len() {
        return false;
    }
    let across: usize = cells.chunks(size).map(|row| row.windows(2).filter(|pair| pair[0] == pair[1]).count()).sum();
    let down = cells.iter().zip(&cells[size..]).filter(|(above, below)| above == below).count();
    // A connected region has a like neighbour for all but one of its cells. Stripes are likelier a test of a solver.
    across + down >= size * (size - 1)
        && across > 0
        && down > 0
        && cells.iter().all(|id| cells.iter().filter(|other| *other == id).count() == size)
}

/// Whether these rows are such a map, with or without separators between its names.
pub(crate) fn are_regions<'a>(rows: impl ExactSizeIterator<Item = &'a str>) -> bool {
    let (height, ids): (_, Vec<&str>) = (rows.len(), rows.flat_map(names).collect());
    if ids.len() == height { is_region_map(ids.concat().as_bytes()) } else { is_region_map(&ids) }
}

pub(crate) fn names(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split([' ', '\t', ',', ';']).filter(|name| !name.is_empty())
}

/// Whether most rows repeat a value, on a small board or among few values. No slip of the pen does that to a sudoku.
pub(crate) fn is_other_puzzle(board: &Board) -> bool {
    let size = board.size();
    let givens = |row: usize| (0..size).filter_map(move |column| board.value(Cell::new(row, column)));
    let set = |row: usize| givens(row).fold(0_u64, |set, value| set | 1 << (value - 1));
    let repeating = (0..size).filter(|&row| (set(row).count_ones() as usize) < givens(row).count()).count();
    let values = (0..size).fold(0, |all, row| all | set(row)).count_ones() as usize;
    2 * repeating > size && values > 1 && (size < 9 || 2 * values <= size)
}
