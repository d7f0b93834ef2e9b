//! Taking givens away from many puzzles at once.
//!
//! Whether a given can go depends on which went before it, so one puzzle has one question at a time. Many puzzles
//! with the same rules have enough between them for [`Solver::each`].

use std::cell::RefCell;
use std::collections::VecDeque;
use std::iter;

use super::removal::{Orbit, Removal};
use super::settings::{Settings, is_large};
use super::{GenerateError, Generator, Kept};
use crate::grid::clues::Clue;
use crate::grid::{Clues, Grid, Puzzle};
use crate::{Budget, Limited, Rng, Search, Solver, Var};

/// Fewer puzzles than this are made sooner one by one.
const FEWEST_TOGETHER: usize = 16;

impl Generator {
    /// As [`generate`](Self::generate), for each index, and with the same puzzles. Where the clues are a given for each
    /// cell, the rules suit [`Solver::each`] and no grade is asked for, some hundreds at a time are made twice as fast.
    /// `with_every_clue` may be asked again about a solution.
    pub fn generate_each<P: Puzzle>(
        &mut self,
        indices: impl IntoIterator<Item = u64>,
        blank: &dyn Puzzle,
        mut with_every_clue: impl FnMut(&Grid<i32>, &mut Rng) -> P,
    ) -> Vec<Result<(P, Kept), GenerateError>> {
        let mut begun: Vec<_> = indices.into_iter().map(|index| (index, None)).collect();
        if begun.len() >= FEWEST_TOGETHER && self.blank.load(blank).is_ok() && self.can_share() {
            for (index, begun) in begun.iter_mut() {
                *begun = self.begin_alone(*index, blank, &mut with_every_clue);
            }
            if let Ok(solver) = self.full.solver_of_the_rules() {
                finish(solver, begun.iter_mut().filter_map(|(_, begun)| Some(&mut begun.as_mut()?.1)));
            }
        }
        let mut were_minimal = true;
        let conclude = |(index, begun): (u64, Option<_>)| {
            let made = begun.and_then(|(full, unfinished)| self.conclude(full, &unfinished));
            made.map(Ok).unwrap_or_else(|| {
                let made_alone = self.generate(index, blank, &mut with_every_clue);
                were_minimal &= self.was_minimal;
                made_alone
            })
        };
        let made = begun.into_iter().map(conclude).collect();
        self.was_minimal = were_minimal;
        made
    }

    /// Whether every question will be whether a solution exists, under the same rules.
    fn can_share(&self) -> bool {
        let Settings { ratings, min_clues, symmetry, .. } = self.settings;
        let clues = &self.blank.instance.clues;
        let is_plain = ratings.is_none() && min_clues == 0 && symmetry.check(clues.cells.size()).is_ok();
        is_plain && !is_large(clues) && !clues.has_constraints()
    }

    /// The first attempt at a puzzle, as far as it goes alone; if it succeeds, and others can share the rest.
    fn begin_alone<P: Puzzle>(
        &mut self,
        index: u64,
        blank: &dyn Puzzle,
        with_every_clue: impl FnOnce(&Grid<i32>, &mut Rng) -> P,
    ) -> Option<(P, Unfinished)> {
        let (mut rng, mut budget) = self.begin(index).ok()?;
        let solution = self.blank.draw(&mut rng, &mut budget).ok()?;
        let full = with_every_clue(&solution, &mut rng);
        // All must have the same rules, and loading one that has others would drop the solver that they share.
        blank.rules_key().filter(|key| full.rules_key().as_ref() == Some(key))?;
        self.full.load(&full).ok().filter(|()| spell_out(&self.full.clues, &solution))?;
        let orbits = Removal::new(&mut self.full, self.settings, &mut budget).begin(&mut rng).ok()?;
        Some((full, Unfinished::new(&self.full.clues, &orbits, budget)))
    }

    fn conclude<P: Puzzle>(&mut self, full: P, unfinished: &Unfinished) -> Option<(P, Kept)> {
        self.full.load(&full).ok()?;
        let kept = Kept::new(&self.full.clues, unfinished.kept(self.full.clues.list.len())?);
        Some((full, kept))
    }
}

/// Whether the clues are just a solution's values, in order. Then it takes no search to see that it is the only one.
fn spell_out(clues: &Clues, solution: &Grid<i32>) -> bool {
    let gives = |(clue, (at, &drawn))| matches!(clue, &Clue::Given { cell, value, .. } if (cell, value) == (at, drawn));
    let counts = [solution.values().count(), clues.shown_vars().count()];
    counts == [clues.list.len(); 2] && clues.list.iter().zip(solution.iter()).all(gives)
}

/// A puzzle with one solution, some of whose givens have yet to be tried.
struct Unfinished {
    /// Those that stay, then the orbit on trial, then the other orbits.
    givens: Vec<Given>,
    /// The size of each orbit that is left, the one on trial last.
    orbits: Vec<usize>,
    /// Where the orbit on trial begins, and which of its givens is being asked about.
    start: usize,
    asked: usize,
    budget: Budget,
}

#[derive(Clone, Copy)]
struct Given {
    var: Var,
    value: i32,
    number: u32,
}

impl Unfinished {
    /// A puzzle that is left with these orbits of givens.
    fn new(clues: &Clues, orbits: &[Orbit], budget: Budget) -> Self {
        let given = |&number: &usize| match clues.list[number] {
            Clue::Given { var, value, .. } => Some(Given { var, value, number: number as u32 }),
            _ => None,
        };
        let givens = orbits.iter().flatten().filter_map(given).collect();
        Self { givens, orbits: orbits.iter().rev().map(Orbit::len).collect(), start: 0, asked: 0, budget }
    }

    /// Whether each of so many clues is kept, unless a limit left some untried.
    fn kept(&self, clues: usize) -> Option<Vec<bool>> {
        let mut kept = vec![false; clues];
        self.givens.iter().for_each(|given| kept[given.number as usize] = true);
        self.orbits.is_empty().then_some(kept)
    }

    fn end_of_orbit(&self) -> usize {
        self.start + self.orbits.last().expect("an orbit is on trial")
    }

    /// The search for a second solution in which this is the first of the orbit's givens to be broken.
    fn describe<'s>(&self, search: Search<'s>) -> Search<'s, Limited> {
        let pair = |given: &Given| (given.var, given.value);
        let Given { var, value, .. } = self.givens[self.asked];
        let search = search.assume_all(self.givens[..self.asked].iter().map(pair));
        let search = search.assume_all(self.givens[self.end_of_orbit()..].iter().map(pair));
        search.assume_not(var, value).limit(self.budget.remaining())
    }

    fn take_answer(&mut self, has_second_solution: bool) {
        let end = self.end_of_orbit();
        if has_second_solution {
            self.start = end;
        } else if self.asked + 1 < end {
            self.asked += 1;
            return;
        } else {
            self.givens.drain(self.start..end);
        }
        self.orbits.pop();
        self.asked = self.start;
    }
}

/// Tries every orbit of each puzzle, or as many as its budget allows.
fn finish<'a>(solver: &mut Solver, puzzles: impl Iterator<Item = &'a mut Unfinished>) {
    let due: RefCell<VecDeque<_>> = RefCell::new(puzzles.filter(|puzzle| !puzzle.orbits.is_empty()).collect());
    while !due.borrow().is_empty() {
        let next_due = iter::from_fn(|| due.borrow_mut().pop_front());
        for (puzzle, answer, cost) in solver.each(next_due, |search, puzzle| puzzle.describe(search)).solvable() {
            puzzle.budget.charge(&cost);
            if let Ok(has_second_solution) = answer {
                puzzle.take_answer(has_second_solution);
                if !puzzle.orbits.is_empty() {
                    due.borrow_mut().push_back(puzzle);
                }
            }
        }
    }
}
