//! Cutting a solved grid into a killer's cages, and recutting it against each flaw.

use super::shapes::is_connected;
use crate::Rng;
use crate::grid::{Cell, Flaw, Grid};
use crate::sudoku::Rule;

/// The sizes that fresh cages aim for, from the usual ones to those of ever easier puzzles.
const SIZES: [&[usize]; 7] = [
    &[2, 2, 2, 3, 3, 3, 4, 4],
    &[2, 2, 2, 3, 3],
    &[2, 2, 2, 2, 3],
    &[1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3],
    &[1, 2, 2, 2, 2, 2, 3],
    &[1, 2, 2],
    &[1],
];
/// How many fresh layouts must fail before the next sizes are tried.
const TRIES_OF_EACH: usize = 2;
const MENDINGS_OF_A_MERGER: usize = 3;
const MOST_MERGERS: usize = 6;
/// A merger is the smallest of so many, drawn at random.
const PAIRS_COMPARED: usize = 8;
/// No cage grows beyond this.
const LARGEST: usize = 6;

/// Connected cages that cover a grid, and hold no value twice.
#[derive(Default)]
pub(super) struct Cages {
    cages: Vec<Vec<Cell>>,
    /// How many fresh layouts have been too hard, or beyond mending.
    ease: usize,
    /// The latest layout that was too easy. If a merger in it does not work out, another is tried.
    too_easy: Option<Vec<Vec<Cell>>>,
    /// How many mergers have been tried in it.
    mergers: usize,
    /// How many flaws in a row have been a second solution. Mending one can bring back another, for ever.
    mendings: usize,
}

impl Cages {
    pub(super) fn adjust(&mut self, solution: &Grid<i32>, flaw: Option<&Flaw>, rng: &mut Rng) {
        let most_mendings = if self.too_easy.is_some() { MENDINGS_OF_A_MERGER } else { self.cages.len() };
        match flaw {
            None => self.cut_afresh(solution, rng),
            Some(Flaw::Ambiguous(other)) if self.mendings < most_mendings => self.rule_out(other, solution, rng),
            Some(Flaw::TooEasy) => {
                self.too_easy = Some(self.cages.clone());
                self.mergers = 0;
                self.ease = 0;
                self.merge_two(solution, rng);
            }
            Some(_) if self.too_easy.is_some() => self.merge_two(solution, rng),
            Some(_) => {
                self.ease += 1;
                self.cut_afresh(solution, rng);
            }
        }
        self.cages.retain(|cage| !cage.is_empty());
        self.cages.iter_mut().for_each(|cage| cage.sort_unstable());
        self.cages.sort_unstable();
    }

    pub(super) fn rules(&self, solution: &Grid<i32>) -> impl Iterator<Item = Rule> {
        self.cages.iter().map(|cage| Rule::Cage { cells: cage.clone(), sum: Some(sum(cage, solution)) })
    }

    fn sizes(&self) -> &'static [usize] {
        SIZES[(self.ease / TRIES_OF_EACH).min(SIZES.len() - 1)]
    }

    /// Each cage starts at the cell that is most hemmed in, so that few are left over.
    fn cut_afresh(&mut self, solution: &Grid<i32>, rng: &mut Rng) {
        *self = Self { ease: self.ease, ..Self::default() };
        let mut is_free = solution.map(|_| true);
        let mut cells = Vec::from_iter(solution.cells());
        rng.shuffle(&mut cells);
        let room = |is_free: &Grid<bool>, cell| is_free.beside(cell).filter(|&other| is_free[other]).count();
        while let Some(&start) = cells.iter().filter(|&&cell| is_free[cell]).min_by_key(|&&cell| room(&is_free, cell)) {
            let size = rng.pick(self.sizes()).unwrap_or(1);
            // A sum that is very high or very low leaves few combinations, so an easier puzzle takes the best of several.
            let may_join = |cell, cage: &[Cell]| is_free[cell] && can_join(&[cell], cage, solution);
            let drafts = (0..=self.ease).map(|_| solution.grow(start, size, rng, may_join));
            let cage = drafts.max_by_key(|cage| (cage.len(), extremity(cage, solution))).unwrap_or_default();
            cage.iter().for_each(|&cell| is_free[cell] = false);
            self.cages.push(cage);
        }
        self.take_in_singles(solution);
    }

    /// Moves a cell in which another solution differs to the cage beside it, whose sum then tells the two apart.
    fn rule_out(&mut self, other: &Grid<i32>, solution: &Grid<i32>, rng: &mut Rng) {
        self.mendings += 1;
        let mut differing = Vec::from_iter(solution.cells().filter(|&cell| solution[cell] != other[cell]));
        rng.shuffle(&mut differing);
        let without =
            |cell: Cell| Vec::from_iter(self.cages[self.owner(cell)].iter().copied().filter(|&own| own != cell));
        differing.retain(|&cell| is_connected(&without(cell)));
        let moves = differing.iter().flat_map(|&cell| solution.beside(cell).map(move |next| (cell, next)));
        let moves = moves.map(|(cell, next)| (cell, self.owner(next)));
        let moves = moves.filter(|&(cell, to)| can_join(&[cell], &self.cages[to], solution));
        // Best is a move that leaves no cell alone, and evens out the sizes.
        let best =
            moves.min_by_key(|&(cell, to)| (without(cell).len() == 1, self.cages[to].len() > without(cell).len()));
        let Some(cell) = best.map(|(cell, _)| cell).or(differing.first().copied()) else {
            return self.cut_afresh(solution, rng);
        };
        let from = self.owner(cell);
        self.cages[from].retain(|&own| own != cell);
        match best {
            Some((_, to)) => self.cages[to].push(cell),
            None => self.cages.push(vec![cell]),
        }
        self.take_in_singles(solution);
    }

    /// Goes back to the layout that was too easy, and joins two neighbours, small ones for choice.
    fn merge_two(&mut self, solution: &Grid<i32>, rng: &mut Rng) {
        self.cages = self.too_easy.clone().unwrap_or_default();
        self.mergers += 1;
        self.mendings = 0;
        let pairs = solution.cells().flat_map(|cell| solution.beside(cell).map(move |next| [cell, next]));
        let mut pairs = Vec::from_iter(pairs.map(|cells| cells.map(|cell| self.owner(cell))));
        pairs.retain(|&[a, b]| can_join(&self.cages[a], &self.cages[b], solution));
        rng.shuffle(&mut pairs);
        let size = |&[a, b]: &[usize; 2]| self.cages[a].len() + self.cages[b].len();
        match pairs.into_iter().take(PAIRS_COMPARED).min_by_key(size) {
            Some([a, b]) if self.mergers <= MOST_MERGERS => self.merge(a, b),
            _ => self.cut_afresh(solution, rng),
        }
    }

    /// A cage of one cell is a given in disguise, so it joins a neighbour unless the puzzle is to be that easy.
    fn take_in_singles(&mut self, solution: &Grid<i32>) {
        if self.sizes().contains(&1) {
            return;
        }
        for single in 0..self.cages.len() {
            let [cell] = self.cages[single][..] else { continue };
            let hosts = solution.beside(cell).map(|next| self.owner(next));
            let hosts = hosts.filter(|&host| can_join(&[cell], &self.cages[host], solution));
            if let Some(host) = hosts.min_by_key(|&host| self.cages[host].len()) {
                self.merge(host, single);
            }
        }
    }

    /// Leaves the second cage empty.
    fn merge(&mut self, first: usize, second: usize) {
        let cells = std::mem::take(&mut self.cages[second]);
        self.cages[first].extend(cells);
    }

    fn owner(&self, cell: Cell) -> usize {
        self.cages.iter().position(|cage| cage.contains(&cell)).expect("every cell is in a cage")
    }
}

/// A cage that had every value would say nothing by its sum.
fn can_join(some: &[Cell], others: &[Cell], solution: &Grid<i32>) -> bool {
    some.len() + others.len() <= LARGEST.min(solution.height() - 1)
        && some.iter().all(|&cell| others.iter().all(|&other| solution[cell] != solution[other]))
}

fn sum(cage: &[Cell], solution: &Grid<i32>) -> i32 {
    cage.iter().map(|&cell| solution[cell]).sum()
}

/// Twice the distance of a cage's sum from the average for its size.
fn extremity(cage: &[Cell], solution: &Grid<i32>) -> usize {
    (2 * sum(cage, solution) as usize).abs_diff(cage.len() * (solution.height() + 1))
}
