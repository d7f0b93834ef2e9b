//! The checks that most puzzles make, of their own data and of a proposed solution.

use std::borrow::Borrow;
use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::{Adjacency, Cell, Grid, Group, PuzzleError, Violation};

/// For a puzzle's constructor.
impl<T> Grid<T> {
    /// Refuses any of these cells that is a hole or outside the grid.
    pub fn check_cells(&self, cells: impl IntoIterator<Item: Borrow<Cell>>) -> Result<(), PuzzleError> {
        let mut cells = cells.into_iter().map(|cell| *cell.borrow());
        let stray = cells.find(|&cell| !self.contains(cell));
        stray.map_or(Ok(()), |cell| Err(PuzzleError::OffGrid(cell)))
    }

    /// Refuses a grid that is not a rectangle of so many rows and columns, without holes.
    pub fn check_shape(&self, rows: usize, columns: usize) -> Result<(), PuzzleError> {
        let (found, expected) = (self.size(), (rows, columns));
        if found != expected {
            return Err(PuzzleError::Shape { found, expected });
        }
        self.check_cells((0..rows).flat_map(|row| (0..columns).map(move |column| Cell::new(row, column))))
    }
}

/// For a puzzle's constructor.
impl Grid<Option<i32>> {
    /// Refuses a given that is outside a range.
    pub fn check_range(&self, values: RangeInclusive<i32>) -> Result<(), PuzzleError> {
        for (cell, &given) in self.iter() {
            if let Some(value) = given.filter(|value| !values.contains(value)) {
                let value = value.into();
                let min = *values.start();
                let max = *values.end();
                return Err(PuzzleError::Value { cell, value, min, max });
            }
        }
        Ok(())
    }
}

/// For a puzzle's checker.
impl Grid<i32> {
    /// Verifies that this grid has exactly the cells of `shape`, each with a value in range.
    /// After that, any cell of the puzzle can index it.
    pub fn verify_fills<T>(&self, shape: &Grid<T>, values: RangeInclusive<i32>) -> Result<(), Violation> {
        let same_cells = self.size() == shape.size() && self.cells().eq(shape.cells());
        Violation::unless(same_cells, "a solution has the shape of its puzzle", &[])?;
        let rule = format!("values run from {} to {}", values.start(), values.end());
        self.iter().try_for_each(|(cell, value)| Violation::unless(values.contains(value), &rule, &[cell]))
    }

    /// Verifies that this grid keeps the givens.
    pub fn verify_keeps(&self, givens: &Grid<Option<i32>>) -> Result<(), Violation> {
        givens.iter().try_for_each(|(cell, given)| {
            let kept = given.is_none() || given.as_ref() == self.get(cell);
            Violation::unless(kept, "a given keeps its value", &[cell])
        })
    }
}

/// For a puzzle's checker, on the cells that [`only`](Grid::only) has left. `rule` is what the violation will say.
impl<T> Grid<T> {
    /// Verifies that no two cells are neighbours.
    pub fn verify_apart(&self, adjacency: Adjacency, rule: &str) -> Result<(), Violation> {
        self.pairs(adjacency).next().map_or(Ok(()), |(a, b)| Err(Violation::new(rule, &[a, b])))
    }

    /// Verifies that no four cells are a block of two rows and two columns.
    pub fn verify_no_2x2(&self, rule: &str) -> Result<(), Violation> {
        self.windows(2, 2).next().map_or(Ok(()), |block| Err(Violation::new(rule, block.cells())))
    }

    /// Verifies that the cells are connected through their sides.
    pub fn verify_connected(&self, rule: &str) -> Result<(), Violation> {
        self.areas(Adjacency::Orthogonal).nth(1).map_or(Ok(()), |stray| Err(Violation::new(rule, stray.cells())))
    }
}

/// For a puzzle's checker.
impl Group<'_, i32> {
    /// Verifies that no value occurs twice.
    pub fn verify_distinct(&self) -> Result<(), Violation> {
        let mut seen = HashMap::new();
        for (&cell, value) in self.cells().iter().zip(self) {
            if let Some(earlier) = seen.insert(value, cell) {
                let rule = format_args!("no value repeats in {}", self.name());
                return Err(Violation::new(rule, &[earlier, cell]));
            }
        }
        Ok(())
    }
}
