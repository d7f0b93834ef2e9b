//! A whole solve, with its grade and its rating.

use std::fmt;

use super::conflict::ConflictingClues;
use super::moves::{Kind, Rating};
use super::step::{Step, write_numbered};
use crate::Verdict;
use crate::grid::{Difficulty, Grid};

/// A step that is within this of the hardest counts as another like it.
const NEARLY: Rating = 50;

/// How a puzzle is solved, or why it cannot be. It displays as numbered steps and a conclusion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub(super) verdict: Verdict<Grid<i32>>,
    pub(super) steps: Vec<Step>,
    pub(super) grade: Difficulty,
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
        self.verdict.is_unique().then_some(self.grade)
    }

    /// How hard a puzzle with exactly one solution is, from 1 to 12: the rating of its hardest step, and 0.05 more for
    /// each doubling of the steps that are nearly as hard. A later release may rate a puzzle differently.
    pub fn rating(&self) -> Option<f64> {
        let hardest = self.steps.iter().map(|step| step.rating).max().unwrap_or(Kind::NakedSingle.rating());
        let alike = self.steps.iter().filter(|step| step.rating + NEARLY >= hardest).count().max(1) as u128;
        let rating = hardest + alike.saturating_pow(5).ilog2() as Rating;
        self.verdict.is_unique().then_some(f64::from(rating.min(Kind::Guess.rating())) / 100.0)
    }

    /// Why there is no solution, if there is none.
    pub fn conflict(&self) -> Option<&ConflictingClues> {
        self.conflict.as_ref()
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_numbered(f, &self.steps)?;
        let hardest = (1..=self.steps.len()).rev().max_by_key(|number| self.steps[number - 1].rating);
        if let Some((rating, number)) = self.rating().zip(hardest) {
            writeln!(f, "Rating: {rating:.2} out of 12. The hardest step is {number}.")?;
        }
        let reasoning = match self.grade {
            Difficulty::Easy => "each step follows directly from one rule",
            Difficulty::Medium => "it needs hidden singles",
            Difficulty::Hard => "it needs pairs, triples or larger sets",
            Difficulty::Expert if self.steps.iter().any(Step::is_guess) => "it needs a guess",
            Difficulty::Expert => "it needs several rules at once",
        };
        match (&self.conflict, self.difficulty()) {
            (Some(conflict), _) => writeln!(f, "No solution, because {conflict}"),
            (None, Some(grade)) => writeln!(f, "One solution. Difficulty: {grade} ({reasoning})"),
            (None, None) => writeln!(f, "More than one solution, so it has no grade. These steps lead to one of them."),
        }
    }
}
