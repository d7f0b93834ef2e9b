//! How hard a puzzle is.

use std::fmt;

use super::moves::Kind;
use super::scale;
use crate::grid::Difficulty;
use crate::grid::difficulty::Tenths;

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
