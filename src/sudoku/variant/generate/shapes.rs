//! What cages and regions share: they are cells joined by their sides, and are drawn at random.

use crate::Rng;
use crate::grid::{Cell, Grid};

pub(super) fn pick<T: Copy>(choices: &[T], rng: &mut Rng) -> Option<T> {
    (!choices.is_empty()).then(|| choices[rng.below(choices.len() as u64) as usize])
}

/// The cells that share a side with one.
pub(super) fn beside<T>(grid: &Grid<T>, cell: Cell) -> impl Iterator<Item = Cell> {
    let around = [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|(down, right)| cell.offset(down, right));
    around.into_iter().flatten().filter(|&other| grid.contains(other))
}

pub(super) fn share_a_side(a: Cell, b: Cell) -> bool {
    a.row().abs_diff(b.row()) + a.column().abs_diff(b.column()) == 1
}

pub(super) fn is_connected(cells: &[Cell]) -> bool {
    let mut unreached = cells.to_vec();
    let mut frontier = Vec::from_iter(unreached.pop());
    while let Some(cell) = frontier.pop() {
        frontier.extend(unreached.extract_if(.., |other| share_a_side(cell, *other)));
    }
    unreached.is_empty()
}
