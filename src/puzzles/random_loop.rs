//! A random loop to make a puzzle from, as the patch of cells that it encloses.

use crate::grid::{Cell, Grid};
use crate::{Budget, Rng};

/// The eight cells around one, in turn.
const RING: [(isize, isize); 8] = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)];

/// How often each cell is offered a change of sides.
const ROUNDS: usize = 60;

/// Grows a patch from one cell, by moving cells in or out so that its outline stays one loop. `worth` rates the outline
/// near a cell. A move that lowers it is seldom kept, and at last never.
pub(super) fn patch(
    rows: usize,
    columns: usize,
    rng: &mut Rng,
    budget: &Budget,
    worth: impl Fn(&Grid<bool>, Cell) -> i32,
) -> Grid<bool> {
    let mut inside = Grid::filled(rows, columns, false);
    inside[(rows / 2, columns / 2)] = true;
    let rounds = ROUNDS + rows.max(columns);
    for round in (0..rounds).take_while(|_| budget.check().is_ok()) {
        for _ in 0..rows * columns {
            let cell = Cell::new(rng.below(rows as u64) as usize, rng.below(columns as u64) as usize);
            if can_move(&inside, cell) {
                let before = worth(&inside, cell);
                inside[cell] ^= true;
                let loss = before - worth(&inside, cell);
                // Each point lost takes a throw of the dice, which grows harder to win.
                let is_kept = (0..loss).all(|_| rng.below(2 * rounds as u64) >= (rounds + round) as u64);
                inside[cell] ^= !is_kept;
            }
        }
    }
    inside
}

/// Whether the cell so many rows down and columns right of another is in the patch.
pub(super) fn is_inside(inside: &Grid<bool>, cell: Cell, (down, right): (isize, isize)) -> bool {
    cell.offset(down, right).and_then(|cell| inside.get(cell)) == Some(&true)
}

/// A cell can change sides if the outline passes it once, along one to three of its borders.
fn can_move(inside: &Grid<bool>, cell: Cell) -> bool {
    let ring = RING.map(|step| is_inside(inside, cell, step));
    let changes = (0..8).filter(|&place| ring[place] != ring[(place + 1) % 8]).count();
    changes == 2 && (1..=3).contains(&lines_around(inside, cell))
}

/// How many of a cell's borders the outline takes.
pub(super) fn lines_around(inside: &Grid<bool>, cell: Cell) -> i32 {
    RING.into_iter().skip(1).step_by(2).filter(|&step| is_inside(inside, cell, step) != inside[cell]).count() as i32
}
