//! What the puzzles on a plain rectangle share.

use crate::grid::{self, Grid, PuzzleError};

/// Refuses a grid that is empty, is too large or has holes.
pub(super) fn check<T>(grid: &Grid<T>) -> Result<(), PuzzleError> {
    grid::check_size(grid.height(), grid.width())?;
    grid.check_shape(grid.height(), grid.width())
}

/// The number of cells.
pub(super) fn area<T>(grid: &Grid<T>) -> i32 {
    (grid.height() * grid.width()) as i32
}

/// The most that the squares of some sizes may add up to. No published puzzle comes near it.
const MOST_WORK: usize = 10_000_000;

/// Refuses a puzzle whose model grows with the squares of these sizes, if it would be too large.
pub(super) fn check_work(mut sizes: impl Iterator<Item = usize>, parts: &str) -> Result<(), PuzzleError> {
    let work = sizes
        .try_fold(0, |work: usize, size| size.checked_mul(size)?.checked_add(work).filter(|&work| work <= MOST_WORK));
    work.map(drop).ok_or_else(|| PuzzleError::other(format!("this puzzle is too open to solve: {parts} are too large")))
}
