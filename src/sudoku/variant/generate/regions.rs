//! Bending boxes into a jigsaw's regions.
//!
//! Regions drawn at random often have no solution, and that can take long to find out. So they are bent around a
//! solution: again and again, two regions trade a cell, and the two values concerned are rearranged to suit.

use super::shapes::{is_connected, share_a_side};
use crate::Rng;
use crate::grid::{Cell, Grid, Puzzle};
use crate::sudoku::Variant;

/// Most trades would break a region or the solution, so a round tries many.
const TRADES_PER_CELL: usize = 50;
const LEAST_ROUNDS: usize = 3;
/// Past the least, rounds go on only while some region is a rectangle.
const MOST_ROUNDS: usize = 12;

/// The variant with other regions, and a solution of it; unless its rules keep too many of them rectangles.
pub(super) fn bent(variant: &Variant, solution: &Grid<i32>, rng: &mut Rng) -> Option<(Variant, Grid<i32>)> {
    let regions = solution.regions(&variant.regions).map(|region| region.cells().to_vec()).collect();
    let mut jigsaw = Jigsaw { variant: variant.clone(), regions, solution: solution.clone() };
    let cells = Vec::from_iter(solution.cells());
    for round in 0..MOST_ROUNDS {
        if round >= LEAST_ROUNDS && jigsaw.rectangles() == 0 {
            break;
        }
        for _ in 0..TRADES_PER_CELL * cells.len() {
            if let Some(pair) = jigsaw.pair_for(rng.pick(&cells)?, rng) {
                jigsaw.try_trade(pair, rng);
            }
        }
    }
    let is_bent = 3 * jigsaw.rectangles() < jigsaw.regions.len();
    let Jigsaw { mut variant, solution, .. } = jigsaw;
    variant.set_regions(&variant.regions.clone()).ok()?;
    is_bent.then_some((variant, solution))
}

struct Jigsaw {
    variant: Variant,
    /// The cells of each region.
    regions: Vec<Vec<Cell>>,
    solution: Grid<i32>,
}

impl Jigsaw {
    fn rectangles(&self) -> usize {
        self.regions.iter().filter(|region| is_rectangle(region)).count()
    }

    /// A cell and one to trade it for, such that each lies beside the other's region.
    fn pair_for(&self, given: Cell, rng: &mut Rng) -> Option<[Cell; 2]> {
        let ids = &self.variant.regions;
        let next = rng.pick(&Vec::from_iter(ids.beside(given))).filter(|&next| ids[next] != ids[given])?;
        let borders = |&cell: &Cell| ids.beside(cell).any(|other| other != given && ids[other] == ids[given]);
        Some([given, rng.pick(&Vec::from_iter(self.regions[ids[next]].iter().copied().filter(borders)))?])
    }

    fn try_trade(&mut self, [a, b]: [Cell; 2], rng: &mut Rng) {
        // Regions would grow into strings, so each side that a trade exposes halves its chance.
        let lost = self.contacts(a) + self.contacts(b);
        let gained = self.trade(a, b);
        let is_shapely = rng.below(1 << lost.saturating_sub(gained)) == 0
            && [a, b].iter().all(|&cell| is_connected(&self.regions[self.variant.regions[cell]]));
        match is_shapely.then(|| self.rearranged([a, b])).flatten().filter(|solution| self.keeps_rules(solution)) {
            Some(solution) => self.solution = solution,
            None => _ = self.trade(a, b),
        }
    }

    /// Swaps the regions of two cells, and returns how many sides they now share with those regions.
    fn trade(&mut self, a: Cell, b: Cell) -> usize {
        let ids = &mut self.variant.regions;
        (ids[a], ids[b]) = (ids[b], ids[a]);
        for (new, old) in [(a, b), (b, a)] {
            self.regions[ids[new]].iter_mut().filter(|cell| **cell == old).for_each(|cell| *cell = new);
        }
        self.contacts(a) + self.contacts(b)
    }

    fn contacts(&self, cell: Cell) -> usize {
        self.regions[self.variant.regions[cell]].iter().filter(|&&other| share_a_side(cell, other)).count()
    }

    /// A solution after a trade, which differs only in the cells that hold the two traded values.
    ///
    /// Each row, column and region has two such cells, and they must differ. That is to colour a graph in two colours.
    fn rearranged(&self, traded: [Cell; 2]) -> Option<Grid<i32>> {
        let ids = &self.variant.regions;
        let mut solution = self.solution.clone();
        let [x, y] = traded.map(|cell| solution[cell]);
        if x == y {
            return Some(solution);
        }
        let mut open = Vec::from_iter(solution.cells().filter(|&cell| [x, y].contains(&solution[cell])));
        let sees = |a: Cell, b: Cell| a.row() == b.row() || a.column() == b.column() || ids[a] == ids[b];
        let mut coloured = Vec::new();
        while let Some(start) = open.pop() {
            let mut frontier = vec![start];
            while let Some(cell) = frontier.pop() {
                if coloured.iter().any(|&other| sees(cell, other) && solution[cell] == solution[other]) {
                    return None;
                }
                coloured.push(cell);
                for other in open.extract_if(.., |other| sees(cell, *other)) {
                    solution[other] = x + y - solution[cell];
                    frontier.push(other);
                }
            }
        }
        Some(solution)
    }

    fn keeps_rules(&self, solution: &Grid<i32>) -> bool {
        let Variant { board, rules, custom, .. } = &self.variant;
        let has_none = rules.is_empty() && custom.is_empty() && board.marked().next().is_none();
        has_none || self.variant.check(solution).is_ok()
    }
}

fn is_rectangle(region: &[Cell]) -> bool {
    let span = |line: fn(Cell) -> usize| {
        let lines = region.iter().map(|&cell| line(cell));
        1 + lines.clone().max().unwrap_or(0) - lines.min().unwrap_or(0)
    };
    span(Cell::row) * span(Cell::column) == region.len()
}
