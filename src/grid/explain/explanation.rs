//! A whole solve.

use std::fmt;

use super::conflict::{self, ConflictingClues};
use super::narrator::Narrator;
use super::player::Goal;
use super::position::Start;
use super::rating::Rating;
use super::step::{Step, write_numbered};
use crate::Verdict;
use crate::grid::inquiry::Inquiry;
use crate::grid::{Difficulty, Grid, Puzzle, SolveError};

/// How a puzzle is solved, or why it cannot be. It displays as numbered steps and a conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    verdict: Verdict<Grid<i32>>,
    steps: Vec<Step>,
    conflict: Option<ConflictingClues>,
}

impl Explanation {
    pub(super) fn of(puzzle: &dyn Puzzle, inquiry: &mut Inquiry<'_>) -> Result<Self, SolveError> {
        let verdict = inquiry.ask(|search, _| search.verdict())?;
        let (steps, conflict) = match verdict.first() {
            Some(solution) => {
                let start = Start::new(puzzle, inquiry, solution, verdict.is_unique());
                (Narrator::new(&start, Goal::AllCells)?.steps(), None)
            }
            None => (Vec::new(), conflict::find(puzzle, inquiry)?),
        };
        Ok(Self { verdict: verdict.map(|solution| inquiry.clues().read(&solution)), steps, conflict })
    }

    /// Whether there is no solution, one, or more.
    pub fn verdict(&self) -> &Verdict<Grid<i32>> {
        &self.verdict
    }

    /// The steps to the verdict's first solution. Every guess is a right one: wrong turns are left out.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The grade of a puzzle that has exactly one solution.
    pub fn difficulty(&self) -> Option<Difficulty> {
        self.hardest().map(Rating::difficulty)
    }

    /// The [`Rating`] of a puzzle that has exactly one solution.
    pub fn rating(&self) -> Option<f64> {
        self.hardest().map(Rating::value)
    }

    /// Why there is no solution, if there is none.
    pub fn conflict(&self) -> Option<&ConflictingClues> {
        self.conflict.as_ref()
    }

    fn hardest(&self) -> Option<Rating> {
        let rating = self.steps.iter().fold(Rating::NONE, |rating, step| rating.with(step.rating, step.kind));
        self.verdict.is_unique().then_some(rating)
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbered(f, &self.steps)?;
        match (&self.conflict, self.hardest()) {
            (Some(conflict), _) => writeln!(f, "No solution, because {conflict}"),
            (None, None) => writeln!(f, "More than one solution, so it has no grade. These steps lead to one of them."),
            (None, Some(rating)) => {
                write!(f, "Rating: {:.1} out of 12.", rating.value())?;
                if let Some(place) = self.steps.iter().position(|step| step.rating == rating.tenths) {
                    write!(f, " The hardest step is {} ({}).", place + 1, rating.technique_name())?;
                }
                writeln!(f, "\nOne solution. Difficulty: {}", rating.difficulty())
            }
        }
    }
}
