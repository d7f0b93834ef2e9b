//! What the puzzles on a Latin square share: every row and column holds 1 to the size, once each.

use crate::grid::{Grid, MAX_LATIN_SIDE, PuzzleError, Violation};
use crate::{Model, Var};

/// Refuses a size that is empty or too large.
pub(super) fn check_size(size: usize) -> Result<(), PuzzleError> {
    if (1..=MAX_LATIN_SIDE).contains(&size) {
        return Ok(());
    }
    Err(PuzzleError::other(format!("a Latin square has 1 to {MAX_LATIN_SIDE} rows, not {size}")))
}

/// A square with no givens.
pub(super) fn blank(size: usize) -> Result<Grid<Option<i32>>, PuzzleError> {
    check_size(size)?;
    Ok(Grid::filled(size, size, None))
}

/// Refuses a grid that is not a whole square.
pub(super) fn check_square<T>(grid: &Grid<T>) -> Result<(), PuzzleError> {
    grid.check_shape(grid.height(), grid.height())?;
    check_size(grid.height())
}

/// Refuses givens that are not a whole square of values in range.
pub(super) fn check_givens(givens: &Grid<Option<i32>>) -> Result<(), PuzzleError> {
    check_square(givens)?;
    givens.check_range(1..=givens.height() as i32)
}

pub(super) fn rules(model: &mut Model, size: usize) -> Grid<Var> {
    let cells = Grid::from_fn(size, size, |_| model.var(1..=size as i32));
    for line in cells.lines() {
        model.all_different(&line).named(line.name());
    }
    cells
}

pub(super) fn verify<T>(solution: &Grid<i32>, shape: &Grid<T>) -> Result<(), Violation> {
    solution.verify_fills(shape, 1..=shape.height() as i32)?;
    solution.lines().try_for_each(|line| line.verify_distinct())
}
