//! Taking clues away from one puzzle, in a random order, for as long as it stays fit.

use smallvec::{SmallVec, smallvec};

use super::settings::{FEWEST_VALUES, LARGE_WITH_CONSTRAINTS, Settings, exactly, is_large};
use super::{GenerateError, Kept, Symmetry};
use crate::grid::clues::Clue;
use crate::grid::difficulty::{Difficulty, Ratings, Tenths};
use crate::grid::explain::{self, Start};
use crate::grid::instance::{Instance, all};
use crate::grid::{Cell, Puzzle};
use crate::{Branch, Budget, Limited, Options, Rng, Search, StopReason, Stopped, Strength, ValueChoice};

/// The dead ends after which a clue of a large grid is left where it is.
const SHORT_SEARCH: u64 = 100;
/// Showing that a clue of a large grid is needed takes every hard technique. After so many, the rest stay too.
const MOST_REFUSALS: usize = 30;

/// The numbers of some clues that go or stay together.
pub(super) type Orbit = SmallVec<[usize; 4]>;

pub(super) struct Removal<'a> {
    instance: &'a mut Instance,
    settings: Settings,
    budget: &'a mut Budget,
    is_large: bool,
    kept: Vec<bool>,
    left: usize,
    is_minimal: bool,
}

impl<'a> Removal<'a> {
    pub(super) fn new(instance: &'a mut Instance, settings: Settings, budget: &'a mut Budget) -> Self {
        let (clues, kept) = (&instance.clues, vec![true; instance.clues.list.len()]);
        let removes_constraints = clues.has_constraints() && !settings.keep_constraints;
        let is_large = is_large(clues) || removes_constraints && clues.cells.values().count() > LARGE_WITH_CONSTRAINTS;
        Self { instance, settings, budget, is_large, left: kept.len(), kept, is_minimal: true }
    }

    /// Reduces a puzzle that has one solution, and tells whether what is kept is minimal.
    /// The result is `None` if it does not have the rating wanted.
    pub(super) fn run(mut self, puzzle: &dyn Puzzle, rng: &mut Rng) -> Result<Option<(Kept, bool)>, GenerateError> {
        let orbits = self.orbits(rng);
        let is_wanted = match self.settings.ratings {
            Some(ratings) => self.remove_for_rating(puzzle, &orbits, ratings)?,
            None => self.remove_while_unique(&orbits).map(|()| true)?,
        };
        Ok(is_wanted.then(|| (Kept::new(&self.instance.clues, self.kept), self.is_minimal)))
    }

    /// Takes away the orbits that go easily, and returns the rest in the order to try them.
    pub(super) fn begin(&mut self, rng: &mut Rng) -> Result<Vec<Orbit>, GenerateError> {
        let mut orbits = self.orbits(rng);
        let gone = self.remove_in_bulk(&orbits, Self::is_unique)?;
        orbits.drain(..gone);
        Ok(orbits)
    }

    fn remove_while_unique(&mut self, orbits: &[Orbit]) -> Result<(), GenerateError> {
        for orbit in &orbits[self.remove_in_bulk(orbits, Self::is_unique)?..] {
            self.is_minimal &= self.can_spare(orbit);
            self.try_removing(orbit, |removal| removal.is_implied(orbit))?;
        }
        Ok(())
    }

    /// Tells whether what is left has one of the ratings.
    fn remove_for_rating(
        &mut self,
        puzzle: &dyn Puzzle,
        orbits: &[Orbit],
        Ratings { from, below }: Ratings,
    ) -> Result<bool, GenerateError> {
        let found = self.instance.search(&Options::new(), all)?.0.limit(self.budget.remaining()).first()?;
        let solution = found.ok_or(GenerateError::NoSolution)?;
        let rate = |removal: &Self, below| {
            let start = Start::new(puzzle, removal.instance, |number| removal.kept[number], &solution, true);
            explain::rate(&start, below, removal.budget.remaining()).map(|rating| Some(rating?.tenths))
        };
        if below == Tenths::MAX {
            self.remove_while_unique(orbits)?;
            return Ok(rate(self, from)?.is_none());
        }
        // Rating the minimal puzzle once costs far less than rating after each clue, and often settles the attempt.
        // But a puzzle that has lost all the constraints that it can is seldom anything but expert.
        if !self.is_large && (self.settings.keep_constraints || !self.instance.clues.has_constraints()) {
            self.remove_while_unique(orbits)?;
            match rate(self, below)? {
                Some(rating) => return Ok(rating >= from),
                None if self.left == self.kept.len() => return Ok(false),
                None => (self.kept, self.left, self.is_minimal) = (vec![true; self.kept.len()], self.kept.len(), true),
            }
        }
        // In a large grid a search may go unanswered. There the steps themselves prove the solution unique.
        let is_fit = |removal: &mut Self| {
            if !removal.is_large && !removal.is_unique()? {
                return Ok(false);
            }
            let start =
                Start::new(puzzle, removal.instance, |number| removal.kept[number], &solution, !removal.is_large);
            Ok(explain::is_solved_below(&start, below, removal.budget.remaining())?)
        };
        if !is_fit(self)? {
            return Ok(false);
        }
        let is_slow = self.is_large && below > Difficulty::Medium.ratings().below;
        let mut refusals = 0;
        for orbit in &orbits[self.remove_in_bulk(orbits, is_fit)?..] {
            if is_slow && refusals == MOST_REFUSALS {
                self.is_minimal = false;
                break;
            }
            self.is_minimal &= self.can_spare(orbit);
            refusals += usize::from(!self.try_removing(orbit, is_fit)?);
        }
        Ok(rate(self, below)?.is_some_and(|rating| rating >= from))
    }

    /// Whether the clues that are kept have one solution, if a search can tell.
    pub(super) fn uniqueness(&mut self) -> Result<Option<bool>, GenerateError> {
        self.ask(|search| Ok(search.verdict()?.is_unique()))
    }

    fn is_unique(&mut self) -> Result<bool, GenerateError> {
        Ok(self.uniqueness()? == Some(true))
    }

    /// Nearly all of the first clues can go, so they are tried in ever shorter runs. A run goes only if each of its
    /// orbits would have gone in turn, so the puzzle is the same. Returns how many orbits have gone.
    fn remove_in_bulk(
        &mut self,
        orbits: &[Orbit],
        is_fit: impl Fn(&mut Self) -> Result<bool, GenerateError>,
    ) -> Result<usize, GenerateError> {
        let (mut gone, mut run) = (0, orbits.len() * 2 / 5);
        while run > 2 {
            let clues: Vec<usize> = orbits[gone..gone + run].iter().flatten().copied().collect();
            if self.try_removing(&clues, &is_fit)? {
                (gone, run) = (gone + run, run / 3);
            } else {
                run /= 2;
            }
        }
        Ok(gone)
    }

    fn try_removing(
        &mut self,
        clues: &[usize],
        is_fit: impl FnOnce(&mut Self) -> Result<bool, GenerateError>,
    ) -> Result<bool, GenerateError> {
        if !self.can_spare(clues) {
            return Ok(false);
        }
        clues.iter().for_each(|&number| self.kept[number] = false);
        let is_fit = is_fit(self)?;
        clues.iter().for_each(|&number| self.kept[number] = !is_fit);
        self.left -= if is_fit { clues.len() } else { 0 };
        Ok(is_fit)
    }

    fn can_spare(&self, clues: &[usize]) -> bool {
        self.left - clues.len() >= self.settings.min_clues
    }

    /// The orbits, in the order to try them.
    fn orbits(&self, rng: &mut Rng) -> Vec<Orbit> {
        let (clues, symmetry) = (&self.instance.clues, self.settings.symmetry);
        let (mut on_cells, mut constraints): (Vec<(Cell, usize)>, _) = (Vec::new(), Vec::new());
        for (number, clue) in clues.list.iter().enumerate() {
            match clue.place() {
                _ if self.settings.keep_constraints && clue.cell().is_none() => {}
                Some(cell) => on_cells.push((symmetry.first_image(cell, clues.cells.size()), number)),
                None => constraints.push(smallvec![number]),
            }
        }
        on_cells.sort_unstable();
        let images = on_cells.chunk_by(|a, b| a.0 == b.0 && symmetry != Symmetry::None);
        let mut orbits: Vec<Orbit> = images.map(|orbit| orbit.iter().map(|&(_, number)| number).collect()).collect();
        rng.shuffle(&mut orbits);
        rng.shuffle(&mut constraints);
        orbits.append(&mut constraints);
        orbits
    }

    /// Whether the clues that are kept imply these, with which there was one solution. A second would have to break
    /// one of them, and looking for that is much quicker than finding the first again.
    fn is_implied(&mut self, orbit: &[usize]) -> Result<bool, GenerateError> {
        for &number in orbit {
            let answer = match self.instance.clues.list[number].clone() {
                Clue::Given { var, value, .. } => self.ask(|search| is_refuted(search.assume_not(var, value)))?,
                Clue::Allowed { var, values, .. } => {
                    self.ask(|search| is_refuted(search.assume_in(var, values.complement())))?
                }
                Clue::Constraint { .. } => Some(self.is_unique()?),
            };
            if answer != Some(true) {
                return Ok(false);
            }
            self.kept[number] = true;
        }
        Ok(true)
    }

    /// Puts a question about the clues that are kept. In a large grid, it may go unanswered.
    fn ask(
        &mut self,
        question: impl FnOnce(Search<'_, Limited>) -> Result<bool, Stopped>,
    ) -> Result<Option<bool>, GenerateError> {
        let kept = |number: usize| self.kept[number];
        let answer = if self.is_large {
            let vars = self.instance.clues.model_with(kept).variables();
            let brancher = Branch::on(vars).variable(FEWEST_VALUES).value(ValueChoice::Min);
            let limits = self.budget.clone().at_most_failures(SHORT_SEARCH).remaining();
            question(self.instance.search(&exactly(Strength::HiddenSingles), kept)?.0.branch(brancher).limit(limits))
        } else {
            question(self.instance.search(&Options::new(), kept)?.0.limit(self.budget.remaining()))
        };
        let before = self.budget.spent().failures();
        self.instance.charge(self.budget);
        // A search that stopped sooner met the user's limit, which must not change the puzzle.
        let was_cut_short = self.is_large && self.budget.spent().failures() - before >= SHORT_SEARCH;
        match answer {
            Err(stopped) if was_cut_short && stopped.reason() == StopReason::Failures => {
                self.is_minimal = false;
                Ok(None)
            }
            answer => Ok(Some(answer?)),
        }
    }
}

fn is_refuted(search: Search<'_, Limited>) -> Result<bool, Stopped> {
    Ok(search.first()?.is_none())
}
