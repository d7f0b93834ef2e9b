//! The solutions of a puzzle, one at a time.

use std::iter::FusedIterator;

use super::{Clues, Grid};
use crate::{Limited, Solutions, Stopped};

/// The solutions of a puzzle, from [`PuzzleSolver::solutions`](super::PuzzleSolver::solutions).
///
/// A search that is stopped ends with one `Err`.
#[derive(Debug)]
#[must_use = "solutions are found only as they are asked for"]
pub struct PuzzleSolutions<'a> {
    pub(super) solutions: Solutions<'a, Limited>,
    pub(super) clues: &'a Clues,
}

impl PuzzleSolutions<'_> {
    /// The number of solutions left. This hides [`Iterator::count`], which could not tell a
    /// stopped search from a complete one.
    ///
    /// # Errors
    /// If a limit is reached first.
    pub fn count(self) -> Result<u64, Stopped> {
        self.solutions.count()
    }
}

impl Iterator for PuzzleSolutions<'_> {
    type Item = Result<Grid<i32>, Stopped>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.solutions.next()?.map(|solution| self.clues.read(&solution)))
    }
}

impl FusedIterator for PuzzleSolutions<'_> {}
