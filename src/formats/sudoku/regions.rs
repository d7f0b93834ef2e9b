//! Recognising a jigsaw's regions, which it would be wrong to solve as a sudoku or to pass over.

use crate::formats::line::Line;
use crate::grid::MAX_LATIN_SIDE;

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
pub(crate) fn are_regions(rows: &[Line<'_>]) -> bool {
    let ids: Vec<&str> = rows.iter().flat_map(|row| names(row.text)).collect();
    if ids.len() == rows.len() { is_region_map(ids.concat().as_bytes()) } else { is_region_map(&ids) }
}

pub(super) fn names(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split([' ', '\t', ',', ';']).filter(|name| !name.is_empty())
}
