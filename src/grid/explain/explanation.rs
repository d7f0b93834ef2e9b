//! A whole solve, and how hard it is.

use std::fmt;

use super::conflict::ConflictingClues;
use super::moves::Kind;
use super::scale;
use super::step::{Step, write_numbered};
use crate::Verdict;
use crate::grid::difficulty::Tenths;
use crate::grid::{Difficulty, Grid};

/// How hard a puzzle is: as hard as its hardest step. It displays as, for instance, `4.2 hard XY-wing`.
///
/// A later release may rate a puzzle differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rating {
    pub(in crate::grid) tenths: Tenths,
    kind: Option<Kind>,
}

impl Rating {
    /// Of a grid that is full already.
    pub(super) const NONE: Self = Self { tenths: scale::EASIEST, kind: None };

    /// The rating after one more step.
    pub(super) fn with(self, tenths: Tenths, kind: Kind) -> Self {
        if tenths > self.tenths || self.kind.is_none() { Self { tenths, kind: Some(kind) } } else { self }
    }

    /// The figure, from 1 to 12 in tenths. For a sudoku it is on Sudoku Explainer's scale.
    pub fn value(self) -> f64 {
        f64::from(self.tenths) / 10.0
    }

    /// The grade that the figure falls in.
    pub fn difficulty(self) -> Difficulty {
        Difficulty::of(self.tenths)
    }

    /// What the hardest step's reasoning is called, or `"nothing"` if the grid is full already.
    pub fn technique_name(&self) -> &str {
        self.kind.map_or("nothing", Kind::name)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1} {} {}", self.value(), self.difficulty(), self.technique_name())
    }
}

/// How a puzzle is solved, or why it cannot be. It displays as numbered steps and a conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) verdict: Verdict<Grid<i32>>,
    pub(super) steps: Vec<Step>,
    pub(super) conflict: Option<ConflictingClues>,
}

impl Explanation {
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
