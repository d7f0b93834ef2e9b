//! One step of an explanation, as users see it.

use std::fmt;

use super::moves::{Kind, Rating};
use crate::Domain;
use crate::grid::{Cell, Difficulty};

/// One deduction or guess. It displays as, for instance, `r4c7 = 5: the only place for 5 in box 6`.
///
/// Only a nested refutation takes more than one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) difficulty: Difficulty,
    pub(super) rating: Rating,
    pub(super) placed: Vec<(Cell, i32)>,
    pub(super) removed: Vec<(Cell, Domain)>,
    pub(super) premises: Vec<(Cell, Domain)>,
    pub(super) rules: Vec<String>,
}

impl Step {
    /// The kind of reasoning that it takes.
    pub fn difficulty(&self) -> Difficulty {
        self.difficulty
    }

    /// What that reasoning is called, such as `"hidden pair"`, `"X-wing"` or `"refutation"`.
    pub fn technique_name(&self) -> &str {
        self.kind.name()
    }

    /// How hard it is to see, from 1 to 12.
    pub fn rating(&self) -> f64 {
        f64::from(self.rating) / 100.0
    }

    /// Whether it is a guess.
    pub fn is_guess(&self) -> bool {
        self.kind == Kind::Guess
    }

    /// The cells that it fills, with their values. A step that only rules values out has none.
    pub fn placed(&self) -> &[(Cell, i32)] {
        &self.placed
    }

    /// The other cells that it narrows, with the values that they lose.
    pub fn removed(&self) -> &[(Cell, Domain)] {
        &self.removed
    }

    /// What it takes as known of cells: that each has one of these values. It may also rest on other variables.
    pub fn premises(&self) -> &[(Cell, Domain)] {
        &self.premises
    }

    /// The names of the rules and clues that it uses.
    pub fn rules(&self) -> &[String] {
        &self.rules
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Writes steps with their numbers, and the names of their patterns.
pub(super) fn write_numbered(f: &mut fmt::Formatter<'_>, steps: &[Step]) -> fmt::Result {
    let digits = steps.len().to_string().len();
    for (number, step) in (1..).zip(steps) {
        write!(f, "{number:>digits$}. {}", step.text.replace('\n', &format!("\n{:digits$}  ", "")))?;
        if step.kind.is_pattern() { writeln!(f, " ({})", step.technique_name()) } else { writeln!(f) }?;
    }
    Ok(())
}
