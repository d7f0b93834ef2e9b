//! Taking givens away from many puzzles at once.
//!
//! Whether a given can go depends on which went before it, so one puzzle has one question at a time. Many puzzles
//! with the same rules have enough between them for [`Solver::each`].

use std::cell::RefCell;
use std::collections::VecDeque;
use std::iter;

use super::removal::Orbit;
use crate::grid::Clues;
use crate::grid::clues::Clue;
use crate::{Budget, Limited, Search, Solver, Var};

/// A puzzle with one solution, some of whose givens have yet to be tried.
pub(super) struct Unfinished {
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
    /// A puzzle that is left with these orbits, unless one has a clue that is not a given.
    pub(super) fn new(clues: &Clues, orbits: &[Orbit], budget: Budget) -> Option<Self> {
        let given = |&number: &usize| match clues.list[number] {
            Clue::Given { var, value, .. } => Some(Given { var, value, number: number as u32 }),
            _ => None,
        };
        let givens = orbits.iter().flatten().map(given).collect::<Option<_>>()?;
        Some(Self { givens, orbits: orbits.iter().rev().map(Orbit::len).collect(), start: 0, asked: 0, budget })
    }

    /// Whether each of so many clues is kept, unless a limit left some untried.
    pub(super) fn kept(&self, clues: usize) -> Option<Vec<bool>> {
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
pub(super) fn finish<'a>(solver: &mut Solver, puzzles: impl Iterator<Item = &'a mut Unfinished>) {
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
