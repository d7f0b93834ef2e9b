//! Taking clues away from one puzzle, in a random order, for as long as it stays fit.

use smallvec::{SmallVec, smallvec};

use super::flaw::{Flaw, misrating};
use super::settings::{FEWEST_VALUES, LARGE_WITH_CONSTRAINTS, Settings, exactly, is_large};
use super::{Kept, Symmetry};
use crate::grid::difficulty::{Difficulty, Tenths};
use crate::grid::explain::{self, Start};
use crate::grid::inquiry::{Inquiry, is_spare};
use crate::grid::instance::Instance;
use crate::grid::{Cell, Clues, Puzzle, SolveError};
use crate::{Branch, Budget, Limited, Options, Rng, Search, Solution, Stopped, Strength, ValueChoice, Verdict};

/// The dead ends after which a clue of a large grid is left where it is.
const SHORT_SEARCH: u64 = 100;
/// Showing that a clue of a large grid is needed takes every hard technique. After so many, the rest stay too.
const MOST_REFUSALS: usize = 30;
/// With more cells than this, a puzzle that has lost all the constraints that it can is seldom anything but expert.
const SMALL: usize = 25;

/// The numbers of some clues that go or stay together.
pub(super) type Orbit = SmallVec<[usize; 4]>;

/// Whether the clues that are kept will do.
type Test<'t, R> = &'t dyn Fn(&mut R) -> Result<bool, SolveError>;

pub(super) struct Removal<'a> {
    /// The clues in force are those that are kept.
    inquiry: Inquiry<'a>,
    settings: Settings,
    removes_constraints: bool,
    is_large: bool,
    left: usize,
    pub(super) is_minimal: bool,
}

impl<'a> Removal<'a> {
    pub(super) fn new(instance: &'a mut Instance, settings: Settings, budget: &'a mut Budget) -> Self {
        let clues = &instance.clues;
        let left = instance.clues.list.len();
        let removes_constraints = clues.has_constraints() && !settings.keep_constraints;
        let is_large = is_large(clues) || removes_constraints && clues.cells.values().count() > LARGE_WITH_CONSTRAINTS;
        let options = if is_large { exactly(Strength::HiddenSingles) } else { Options::new() };
        let inquiry = Inquiry::new(instance, budget, options);
        Self { inquiry, settings, removes_constraints, is_large, left, is_minimal: true }
    }

    pub(super) fn kept(self) -> Kept {
        Kept::new(&self.inquiry.instance.clues, self.inquiry.in_force)
    }

    /// Reduces a puzzle that has just this solution, and tells whether what is left has the rating wanted.
    pub(super) fn run(&mut self, puzzle: &dyn Puzzle, solution: &Solution, rng: &mut Rng) -> Result<bool, SolveError> {
        let orbits = self.orbits(rng);
        let wanted = self.settings.ratings;
        let all = self.left;
        let below = wanted.map_or(Tenths::MAX, |ratings| ratings.below);
        // Rating the minimal puzzle once costs far less than rating after each clue, and often settles the attempt.
        let is_small = self.inquiry.clues().cells.values().count() <= SMALL;
        let may_be_settled = is_small || !self.is_large && !self.removes_constraints;
        if below == Tenths::MAX || may_be_settled {
            let gone = self.remove_in_bulk(&orbits, &Self::is_unique)?;
            for orbit in &orbits[gone..] {
                self.is_minimal &= self.can_spare(orbit);
                self.try_removing(orbit, &|removal| removal.is_implied(orbit))?;
            }
            let flaw = misrating(puzzle, &self.inquiry, solution, wanted)?;
            if flaw != Some(Flaw::TooHard) || self.left == all {
                return Ok(flaw.is_none());
            }
            self.inquiry.in_force.fill(true);
            (self.left, self.is_minimal) = (all, true);
        }

        // In a large grid a search may go unanswered. There the steps themselves prove the solution unique.
        let is_fit = |removal: &mut Self| {
            Ok((removal.is_large || removal.is_unique()?)
                && explain::is_solved_below(&Start::new(puzzle, &removal.inquiry, solution, !removal.is_large), below)?)
        };
        if !is_fit(self)? {
            return Ok(false);
        }
        let is_slow = self.is_large && below > Difficulty::Medium.ratings().below;
        let mut refusals = 0;
        for orbit in &orbits[self.remove_in_bulk(&orbits, &is_fit)?..] {
            if is_slow && refusals == MOST_REFUSALS {
                self.is_minimal = false;
                break;
            }
            self.is_minimal &= self.can_spare(orbit);
            refusals += usize::from(!self.try_removing(orbit, &is_fit)?);
        }
        Ok(misrating(puzzle, &self.inquiry, solution, wanted)?.is_none())
    }

    /// Takes away the orbits that go easily, and returns the rest in the order to try them.
    pub(super) fn begin(&mut self, rng: &mut Rng) -> Result<Vec<Orbit>, SolveError> {
        let mut orbits = self.orbits(rng);
        let gone = self.remove_in_bulk(&orbits, &Self::is_unique)?;
        orbits.drain(..gone);
        Ok(orbits)
    }

    /// The verdict on the clues that are kept, if a search can tell.
    pub(super) fn verdict(&mut self) -> Result<Option<Verdict>, SolveError> {
        self.ask(|search, _| search.verdict())
    }

    fn is_unique(&mut self) -> Result<bool, SolveError> {
        Ok(self.verdict()?.is_some_and(|verdict| verdict.is_unique()))
    }

    /// Nearly all of the first clues can go, so they are tried in ever shorter runs. A run goes only if each of its
    /// orbits would have gone in turn, so the puzzle is the same. Returns how many orbits have gone.
    fn remove_in_bulk(&mut self, orbits: &[Orbit], is_fit: Test<'_, Self>) -> Result<usize, SolveError> {
        let (mut gone, mut run) = (0, orbits.len() * 2 / 5);
        while run > 2 {
            let clues: Vec<usize> = orbits[gone..gone + run].iter().flatten().copied().collect();
            if self.try_removing(&clues, is_fit)? {
                gone += run;
                run /= 3;
            } else {
                run /= 2;
            }
        }
        Ok(gone)
    }

    fn try_removing(&mut self, clues: &[usize], is_fit: Test<'_, Self>) -> Result<bool, SolveError> {
        if !self.can_spare(clues) {
            return Ok(false);
        }
        clues.iter().for_each(|&number| self.inquiry.in_force[number] = false);
        let is_fit = is_fit(self)?;
        clues.iter().for_each(|&number| self.inquiry.in_force[number] = !is_fit);
        self.left -= if is_fit { clues.len() } else { 0 };
        Ok(is_fit)
    }

    fn can_spare(&self, clues: &[usize]) -> bool {
        self.left - clues.len() >= self.settings.min_clues
    }

    /// The orbits, in the order to try them.
    fn orbits(&self, rng: &mut Rng) -> Vec<Orbit> {
        let clues = self.inquiry.clues();
        let symmetry = self.settings.symmetry;
        let mut on_cells = Vec::<(Cell, usize)>::with_capacity(self.left);
        let mut constraints = Vec::new();
        for (number, clue) in clues.list.iter().enumerate() {
            match clue.place() {
                _ if self.settings.keep_constraints && clue.cell().is_none() => {}
                Some(cell) => on_cells.push((symmetry.first_image(cell, clues.cells.size()), number)),
                None => constraints.push(smallvec![number]),
            }
        }
        on_cells.sort_unstable();
        let mut orbits: Vec<Orbit> = match symmetry {
            Symmetry::None => on_cells.iter().map(|clue| smallvec![clue.1]).collect(),
            _ => on_cells.chunk_by(|a, b| a.0 == b.0).map(|orbit| orbit.iter().map(|clue| clue.1).collect()).collect(),
        };
        rng.shuffle(&mut orbits);
        rng.shuffle(&mut constraints);
        orbits.append(&mut constraints);
        orbits
    }

    /// Whether the clues that are kept imply these, with which there was one solution.
    fn is_implied(&mut self, orbit: &[usize]) -> Result<bool, SolveError> {
        for &number in orbit {
            if self.ask(|search, clues| is_spare(search, &clues.list[number]))? != Some(true) {
                return Ok(false);
            }
            self.inquiry.in_force[number] = true;
        }
        Ok(true)
    }

    /// Puts a question about the clues that are kept. In a large grid, it may go unanswered.
    fn ask<T>(
        &mut self,
        question: impl FnOnce(Search<'_, Limited>, &Clues) -> Result<T, Stopped>,
    ) -> Result<Option<T>, SolveError> {
        if !self.is_large {
            return self.inquiry.ask(question).map(Some);
        }
        let vars = self.inquiry.clues().model_with(|number| self.inquiry.in_force[number]).variables();
        let brancher = Branch::on(vars).variable(FEWEST_VALUES).value(ValueChoice::Min);
        let answer =
            self.inquiry.ask_briefly(SHORT_SEARCH, |search, clues| question(search.branch(brancher), clues))?;
        self.is_minimal &= answer.is_some();
        Ok(answer)
    }
}
