//! Why no puzzle was made.

use thiserror::Error;

use crate::grid::difficulty::Ratings;
use crate::grid::{Difficulty, PuzzleError, SolveError};
use crate::{ModelError, StopReason, Stopped};

/// Why no puzzle was made.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The blank puzzle has no solution.
    #[error("these rules have no solution")]
    NoSolution,
    /// Even with every clue, no attempt had exactly one solution.
    #[error("no puzzle with exactly one solution turned up: these clues may be too weak to fix one")]
    NotUnique,
    /// No attempt had this grade.
    #[error("no {0} puzzle turned up: there may be none of this kind and size")]
    Difficulty(Difficulty),
    /// No attempt had a rating in the range.
    #[error("no puzzle with such a rating turned up: there may be few or none of this kind and size")]
    Rating,
    /// The searches met too many dead ends.
    #[error("this takes too much search: try a smaller size, or a difficulty below expert")]
    TooHard,
    /// A limit on time or on decisions came first, or the work was cancelled.
    #[error(transparent)]
    Stopped(Stopped),
    /// The rules or a clue posted a constraint with bad data.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// The request does not describe a puzzle.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

impl From<SolveError> for GenerateError {
    fn from(error: SolveError) -> Self {
        match error {
            SolveError::Stopped(stopped) if stopped.reason() == StopReason::Failures => Self::TooHard,
            SolveError::Stopped(stopped) => Self::Stopped(stopped),
            SolveError::Model(error) => error.into(),
            SolveError::Puzzle(error) => error.into(),
        }
    }
}

impl GenerateError {
    pub(super) fn for_want_of(ratings: Ratings) -> Self {
        Difficulty::ALL
            .iter()
            .find(|grade| grade.ratings() == ratings)
            .map_or(Self::Rating, |&grade| Self::Difficulty(grade))
    }
}
