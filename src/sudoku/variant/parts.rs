//! A rule's cells and numbers, in one shape for all rules.

use crate::grid::{Cell, Direction, Grid, Group, Side};

/// What tells one instance of a rule from another. Its layout says which of these it has.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parts {
    /// For a clue outside the grid, the first cell of its row or column.
    pub(crate) cells: Vec<Cell>,
    /// An arrow's shaft, or a clone's copy.
    pub(crate) others: Vec<Cell>,
    pub(crate) numbers: Vec<i32>,
    pub(crate) side: Option<Side>,
    pub(crate) direction: Option<Direction>,
}

impl Parts {
    pub(crate) fn on(cells: &[Cell]) -> Self {
        Self { cells: cells.to_vec(), ..Self::default() }
    }

    pub(crate) fn outside(side: Side, index: usize) -> Self {
        let first = if matches!(side, Side::Left | Side::Right) { Cell::new(index, 0) } else { Cell::new(0, index) };
        Self { side: Some(side), ..Self::on(&[first]) }
    }

    pub(crate) fn diagonal(start: Cell, direction: Direction) -> Self {
        Self { direction: Some(direction), ..Self::on(&[start]) }
    }

    pub(crate) fn and(self, others: &[Cell]) -> Self {
        Self { others: others.to_vec(), ..self }
    }

    pub(crate) fn with(self, numbers: impl IntoIterator<Item = i32>) -> Self {
        Self { numbers: numbers.into_iter().collect(), ..self }
    }

    pub(super) fn all_cells(&self) -> Vec<Cell> {
        [self.cells.as_slice(), &self.others].concat()
    }

    pub(super) fn cell(&self) -> Cell {
        self.cells[0]
    }

    pub(super) fn pair(&self) -> [Cell; 2] {
        [self.cells[0], self.cells[1]]
    }

    pub(super) fn number(&self) -> i32 {
        self.numbers[0]
    }

    pub(crate) fn side(&self) -> Side {
        self.side.expect("the layout has a side")
    }

    /// The row or column of a clue outside the grid.
    pub(crate) fn index(&self) -> usize {
        self.cell().row().max(self.cell().column())
    }

    pub(crate) fn direction(&self) -> Direction {
        self.direction.expect("the layout has a direction")
    }

    /// An arrow's shaft, from the nearest cell of its bulb.
    pub(crate) fn arrow(&self) -> Vec<Cell> {
        let start = self.others[0];
        let steps = |cell: &&Cell| cell.row().abs_diff(start.row()) + cell.column().abs_diff(start.column());
        self.cells.iter().min_by_key(steps).into_iter().chain(&self.others).copied().collect()
    }

    /// What a clue outside the grid looks along.
    pub(super) fn view<'a, T>(&self, grid: &'a Grid<T>) -> Group<'a, T> {
        grid.seen_from(self.side(), self.index())
    }
}
