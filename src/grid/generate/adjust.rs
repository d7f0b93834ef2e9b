//! Making a puzzle whose clues cannot be taken away, but can be laid out in many ways, as cages can.
//!
//! Few layouts drawn at random have one solution, and fewer still are hard. So one is changed a little at a time, each
//! time against what is wrong with it. That goes by which second solution the default search finds, so here a seed's
//! puzzle may change when that search does.

use super::flaw::{Flaw, misrating};
use super::{GenerateError, Generator};
use crate::grid::inquiry::Inquiry;
use crate::grid::{Grid, Puzzle};
use crate::{Budget, Options, Rng, Verdict};

const MOST_ADJUSTMENTS: usize = 1000;
/// A puzzle whose verdict takes more dead ends than this is too hard.
const MOST_FAILURES: u64 = 3000;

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
        let (mut rng, mut budget) = self.begin(index)?;
        self.blank.load(blank)?;
        let solution = self.blank.draw(&mut rng, &mut budget)?;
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
        let mut inquiry = Inquiry::new(&mut self.full, budget, Options::new());
        Ok(match inquiry.ask_briefly(MOST_FAILURES, |search, _| search.verdict())? {
            Some(Verdict::Unique(solution)) => misrating(puzzle, &inquiry, &solution, self.settings.ratings)?,
            Some(Verdict::Several(first, second)) => {
                let solutions = [first, second].map(|found| inquiry.clues().read(&found));
                Some(solutions.into_iter().find(|found| found != meant).map_or(Flaw::TooHard, Flaw::Ambiguous))
            }
            Some(Verdict::None) => return Err(GenerateError::NoSolution),
            None => Some(Flaw::TooHard),
        })
    }
}
