//! What can be wrong with a puzzle that is being made.

use crate::Solution;
use crate::grid::difficulty::{Ratings, Tenths};
use crate::grid::explain::{self, Start};
use crate::grid::inquiry::Inquiry;
use crate::grid::{Grid, Puzzle, SolveError};

/// What is wrong with a puzzle: see [`Generator::generate_by_adjusting`](super::Generator::generate_by_adjusting).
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

/// What is wrong with the rating of the clues in force, which have just this solution.
pub(super) fn misrating(
    puzzle: &dyn Puzzle,
    inquiry: &Inquiry<'_>,
    solution: &Solution,
    wanted: Option<Ratings>,
) -> Result<Option<Flaw>, SolveError> {
    let Some(Ratings { from, below }) = wanted else { return Ok(None) };
    let start = Start::new(puzzle, inquiry, solution, true);
    // Most flawed puzzles are too easy, and to see that costs less than to rate them.
    if from > 0 && explain::is_solved_below(&start, from)? {
        return Ok(Some(Flaw::TooEasy));
    }
    // With no upper bound, the first step that is hard enough settles it.
    let is_open = below == Tenths::MAX;
    Ok(match explain::rate(&start, if is_open { from } else { below })? {
        Some(rating) => (rating.tenths < from).then_some(Flaw::TooEasy),
        None => (!is_open).then_some(Flaw::TooHard),
    })
}
