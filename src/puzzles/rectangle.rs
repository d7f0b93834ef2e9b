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
