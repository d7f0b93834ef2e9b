//! What cages and regions share: they are cells joined by their sides.

use crate::grid::Cell;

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
