//! Growing a cage or a region at random.

use crate::Rng;
use crate::grid::{Cell, Grid};

impl<T> Grid<T> {
    /// The cells of the grid that share a side with one, in reading order.
    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| cell.offset(down, right));
        around.into_iter().flatten().filter(|&other| self.contains(other))
    }

    /// So many connected cells, or fewer if they are hemmed in. `may_join` is asked about a new cell and those so far.
    /// A cell that touches them twice is twice as likely to join them.
    pub fn grow(&self, start: Cell, size: usize, rng: &mut Rng, may_join: impl Fn(Cell, &[Cell]) -> bool) -> Vec<Cell> {
        let mut area = vec![start];
        while area.len() < size {
            let around = area.iter().flat_map(|&cell| self.beside(cell));
            let choices = Vec::from_iter(around.filter(|cell| !area.contains(cell) && may_join(*cell, &area)));
            let Some(cell) = rng.pick(&choices) else { break };
            area.push(cell);
        }
        area
    }
}
