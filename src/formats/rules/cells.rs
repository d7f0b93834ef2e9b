//! The cells of a typed rule: runs such as `r1c1-r1c5`, and lines, whose cells must touch.

use crate::grid::Cell;
use crate::sudoku::variant::description::Layout;
use crate::sudoku::variant::parts::Parts;

/// This stands between two cells of a line that are not meant to touch.
pub(super) const JUMP: &str = "~";

/// The cells that a word names: one, or the ends of a run, or the corners of a run that turns.
pub(super) fn corners(word: &str) -> Option<Vec<Cell>> {
    word.split('-').map(|name| name.parse().ok()).collect()
}

/// The cells after `from`, up to `to`, if they are in one row, column or diagonal.
pub(super) fn run(from: Cell, to: Cell) -> Option<impl Iterator<Item = Cell>> {
    let down = to.row() as isize - from.row() as isize;
    let right = to.column() as isize - from.column() as isize;
    let is_straight = down == 0 || right == 0 || down.abs() == right.abs();
    let cell = move |step| from.offset(step * down.signum(), step * right.signum());
    is_straight.then(|| (1..=down.abs().max(right.abs())).filter_map(cell))
}

/// Each cell of a line that does not touch the one before, with that one.
///
/// The cells of a line that is a set may come in any order, and an arrow's shaft may leave any cell of its bulb.
pub(super) fn gaps(layout: Layout, Parts { cells, others, .. }: &Parts) -> Vec<[Cell; 2]> {
    let touch = |a: Cell, b: Cell| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1;
    let steps = |line: &[Cell]| Vec::from_iter(line.array_windows().copied().filter(|&[a, b]| !touch(a, b)));
    match layout {
        Layout::Line => steps(cells),
        Layout::SetOnLine => {
            let mut apart = cells.clone();
            let mut frontier = Vec::from_iter(apart.pop());
            while let Some(cell) = frontier.pop() {
                frontier.extend(apart.extract_if(.., |other| touch(cell, *other)));
            }
            if apart.is_empty() { Vec::new() } else { steps(cells) }
        }
        Layout::Arrow => {
            let start = cells.last().zip(others.first()).map(|(&bulb, &shaft)| [bulb, shaft]);
            let start = start.filter(|&[_, shaft]| !cells.iter().any(|&bulb| touch(bulb, shaft)));
            [steps(cells), Vec::from_iter(start), steps(others)].concat()
        }
        _ => Vec::new(),
    }
}
