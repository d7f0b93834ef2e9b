//! Making a puzzle whose clues cannot be taken away, but can be laid out in many ways, as cages can.
//!
//! Few layouts drawn at random have one solution, and fewer still are hard. So one is changed a little at a time, each
//! time against what is wrong with it. That goes by which second solution the default search finds, so here a seed's
//! puzzle may change when that search does.

use super::{GenerateError, Generator, draw};
use crate::grid::difficulty::{Ratings, Tenths};
use crate::grid::explain::{self, Start};
use crate::grid::instance::all;
use crate::grid::{Grid, Puzzle};
use crate::{Budget, Options, Rng, StopReason, Verdict};

const MOST_ADJUSTMENTS: usize = 1000;
/// A puzzle whose verdict takes more dead ends than this is too hard.
const MOST_FAILURES: u64 = 3000;

/// What is wrong with a puzzle: see [`Generator::generate_by_adjusting`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// It has this solution too.
    Ambiguous(Grid<i32>),
    /// It is rated too high, has too few clues, or takes too much search.
    TooHard,
    /// It is rated too low.
    TooEasy,
}

impl Generator {
    /// Makes puzzle number `index` by trial and error, and takes no clue away from it.
    ///
    /// It draws a solution of `blank`, and `propose` returns a puzzle that has that solution. For as long as the puzzle
    /// has a flaw, `propose` is told of it and asked for another.
    pub fn generate_by_adjusting<P: Puzzle>(
        &mut self,
        index: u64,
        blank: &dyn Puzzle,
        mut propose: impl FnMut(&Grid<i32>, Option<&Flaw>, &mut Rng) -> P,
    ) -> Result<P, GenerateError> {
        self.was_minimal = false;
        if self.settings.ratings.is_some_and(Ratings::is_empty) {
            return Err(GenerateError::Rating);
        }
        self.blank.load(blank)?;
        let (mut rng, mut budget) = self.means(index);
        let solution = draw::solution(&mut self.blank, &mut rng, &mut budget)?;
        let mut flaw = None;
        for _ in 0..MOST_ADJUSTMENTS {
            let puzzle = propose(&solution, flaw.as_ref(), &mut rng);
            flaw = self.flaw(&puzzle, &solution, &mut budget)?;
            if flaw.is_none() {
                self.was_minimal = true;
                return Ok(puzzle);
            }
        }
        Err(self.settings.ratings.map_or(GenerateError::NotUnique, GenerateError::for_want_of))
    }

    fn flaw(
        &mut self,
        puzzle: &dyn Puzzle,
        meant: &Grid<i32>,
        budget: &mut Budget,
    ) -> Result<Option<Flaw>, GenerateError> {
        self.full.load(puzzle)?;
        if self.full.clues.list.len() < self.settings.min_clues.min(meant.values().count()) {
            return Ok(Some(Flaw::TooHard));
        }
        let limits = budget.clone().at_most_failures(MOST_FAILURES).remaining();
        let verdict = self.full.search(&Options::new(), all)?.0.limit(limits).verdict();
        let before = budget.spent().failures();
        self.full.charge(budget);
        // A search that stopped sooner met the user's limit, which must not change the puzzle.
        let was_cut_short = budget.spent().failures() - before >= MOST_FAILURES;
        let solution = match verdict {
            Ok(Verdict::Unique(solution)) => solution,
            Ok(Verdict::Several(first, second)) => {
                let other =
                    [first, second].iter().map(|found| self.full.clues.read(found)).find(|found| found != meant);
                return Ok(Some(other.map_or(Flaw::TooHard, Flaw::Ambiguous)));
            }
            Ok(Verdict::None) => return Err(GenerateError::NoSolution),
            Err(stopped) if was_cut_short && stopped.reason() == StopReason::Failures => {
                return Ok(Some(Flaw::TooHard));
            }
            Err(stopped) => return Err(stopped.into()),
        };
        let Some(Ratings { from, below }) = self.settings.ratings else { return Ok(None) };
        let start = Start::new(puzzle, &self.full, all, &solution, true);
        // Most flawed puzzles are too easy, and to see that costs less than to rate them.
        if from > 0 && explain::is_solved_below(&start, from, budget.remaining())? {
            return Ok(Some(Flaw::TooEasy));
        }
        // With no upper bound, the first step that is hard enough settles it.
        let is_open = below == Tenths::MAX;
        Ok(match explain::rate(&start, if is_open { from } else { below }, budget.remaining())? {
            Some(rating) => (rating.tenths < from).then_some(Flaw::TooEasy),
            None => (!is_open).then_some(Flaw::TooHard),
        })
    }
}
