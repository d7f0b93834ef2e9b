//! How a kind of puzzle teaches the explainer a technique.

use super::digits::Digits;
use super::marks::{PencilMarks, Unit};
use crate::ConstraintId;
use crate::grid::Cell;

/// A technique that solvers know by name, for [`Puzzle::patterns`](crate::grid::Puzzle::patterns).
///
/// ```
/// use dwindle::grid::{Finding, Pattern, PencilMarks};
///
/// /// Two cells that see each other and have the same two digits take both from any cell that sees the two.
/// fn twins(marks: &PencilMarks) -> Option<Finding> {
///     marks.units().iter().flat_map(|unit| marks.subsets(unit, 2, 2)).find_map(|pair| {
///         let digit = marks.digits_of(&pair).iter().find(|&digit| !marks.seeing(&pair, digit).is_empty())?;
///         let reason = format!("{} or {} is {}", pair[0], pair[1], marks.name(digit, "or"));
///         Some(Finding::new("twins", 2.9, reason).removing(&marks.seeing(&pair, digit), digit).citing(&pair))
///     })
/// }
///
/// let patterns = vec![Pattern::new(2.9, twins)];
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pattern {
    pub(in crate::grid::explain) least_rating: f64,
    pub(in crate::grid::explain) find: fn(&PencilMarks) -> Option<Finding>,
}

impl Pattern {
    /// `find` returns the easiest instance that removes or places something. It is called only when there is no
    /// step at or below `least_rating`.
    pub fn new(least_rating: f64, find: fn(&PencilMarks) -> Option<Finding>) -> Self {
        Self { least_rating, find }
    }
}

/// One instance of a [`Pattern`]: what it concludes, and from which marks.
#[derive(Clone, Debug)]
#[must_use]
pub struct Finding {
    pub(in crate::grid::explain) name: &'static str,
    pub(in crate::grid::explain) rating: f64,
    pub(in crate::grid::explain) reason: String,
    pub(in crate::grid::explain) placed: Option<(Cell, Digits)>,
    pub(in crate::grid::explain) removed: Vec<(Cell, Digits)>,
    /// The cells whose marks it cites.
    pub(in crate::grid::explain) cited: Vec<Cell>,
    /// The units that it cites, each with the digits whose places matter.
    pub(in crate::grid::explain) units: Vec<(ConstraintId, Digits)>,
}

impl Finding {
    /// A finding that concludes nothing yet. The reason completes a step such as `r1c1 is not 5: `.
    pub fn new(name: &'static str, rating: f64, reason: String) -> Self {
        Self { name, rating, reason, placed: None, removed: Vec::new(), cited: Vec::new(), units: Vec::new() }
    }

    /// How hard it is to see.
    pub fn rating(&self) -> f64 {
        self.rating
    }

    /// Concludes that a cell has this digit.
    pub fn placing(self, cell: Cell, digit: Digits) -> Self {
        Self { placed: Some((cell, digit)), ..self }
    }

    /// Concludes that these cells have none of these digits.
    pub fn removing(mut self, cells: &[Cell], digits: Digits) -> Self {
        for &cell in cells {
            match self.removed.iter_mut().find(|(loser, _)| *loser == cell) {
                Some((_, lost)) => *lost = *lost | digits,
                None => self.removed.push((cell, digits)),
            }
        }
        self
    }

    /// Rests on these cells having only the digits that they have left.
    pub fn citing(mut self, cells: &[Cell]) -> Self {
        self.cited.extend(cells);
        self
    }

    /// Rests on a unit's rule, and on these digits having only the places in it that they have left.
    /// A unit need not be cited only because two cells of the finding see each other in it.
    pub fn citing_unit(mut self, unit: &Unit, digits: Digits) -> Self {
        self.units.push((unit.id, digits));
        self
    }
}
