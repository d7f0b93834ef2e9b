//! One step of an explanation, as users see it.

use std::fmt;

use super::moves::Kind;
use crate::Domain;
use crate::grid::difficulty::Tenths;
use crate::grid::{Difficulty, Place};

/// One deduction or guess. It displays as, for instance, `r4c7 = 5: the only place for 5 in box 6`.
///
/// Only a nested refutation takes more than one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) text: String,
    pub(super) kind: Kind,
    pub(super) rating: Tenths,
    pub(super) placed: Vec<(Place, i32)>,
    pub(super) removed: Vec<(Place, Domain)>,
    pub(super) premises: Vec<(Place, Domain)>,
    pub(super) rules: Vec<String>,
}

impl Step {
    /// The grade that its rating falls in.
    pub fn difficulty(&self) -> Difficulty {
        Difficulty::of(self.rating)
    }

    /// What its reasoning is called, such as `"hidden pair"`, `"X-wing"` or `"refutation"`.
    pub fn technique_name(&self) -> &str {
        self.kind.name()
    }

    /// How hard it is to see, from 1 to 12.
    pub fn rating(&self) -> f64 {
        f64::from(self.rating) / 10.0
    }

    /// Whether it is a guess.
    pub fn is_guess(&self) -> bool {
        self.kind == Kind::Guess
    }

    /// The cells, lines and walls that it fills, with their values. A step that only rules values out has none.
    pub fn placed(&self) -> &[(Place, i32)] {
        &self.placed
    }

    /// The other places that it narrows, with the values that they lose.
    pub fn removed(&self) -> &[(Place, Domain)] {
        &self.removed
    }

    /// What it takes as known of places: that each has one of these values. It may also rest on named variables.
    pub fn premises(&self) -> &[(Place, Domain)] {
        &self.premises
    }

    /// The names of the rules and clues that it follows from. All that have no name are called `"the rules"`.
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
        if matches!(step.kind, Kind::Pattern(_)) { writeln!(f, " ({})", step.technique_name()) } else { writeln!(f) }?;
    }
    Ok(())
}
