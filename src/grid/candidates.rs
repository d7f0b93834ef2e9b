//! The values that each part of an answer takes in a puzzle's solutions.

use std::ops::Deref;

use super::{Clues, Grid, Place};
use crate::Domain;

/// The values that each cell, line and wall takes in at least one solution. It dereferences to those of the cells.
///
/// [`Picture::differences`](super::Picture::differences) draws them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidates {
    cells: Grid<Domain>,
    /// Whether each cell is written down, and does not just spell out the lines.
    is_written: Grid<bool>,
    lines: Vec<(Place, Domain)>,
}

impl Candidates {
    /// The candidates of all that a solver writes down: the cells, unless they only spell out the lines, and then the
    /// lines and walls that the rules declared.
    pub fn places(&self) -> impl Iterator<Item = (Place, &Domain)> {
        let cells = self.cells.iter().filter(|&(cell, _)| self.is_written[cell]);
        let lines = self.lines.iter().map(|(place, values)| (*place, values));
        cells.map(|(cell, values)| (cell.into(), values)).chain(lines)
    }

    /// The domains are those of [`Clues::shown_vars`].
    pub(super) fn new(clues: &Clues, domains: &[Domain]) -> Self {
        let mut domains = domains.iter().cloned();
        let cells = clues.cells.filter_map(|_, _| domains.next().filter(|_| !clues.has_rooms()));
        let lines = clues.lines().map(|(place, _)| place).zip(domains).collect();
        Self { cells, is_written: clues.cells.map(|&var| !clues.is_summary(var)), lines }
    }
}

impl Deref for Candidates {
    type Target = Grid<Domain>;

    fn deref(&self) -> &Grid<Domain> {
        &self.cells
    }
}

impl From<&Grid<Domain>> for Candidates {
    fn from(cells: &Grid<Domain>) -> Self {
        Self { cells: cells.clone(), is_written: cells.map(|_| true), lines: Vec::new() }
    }
}

impl From<&Candidates> for Candidates {
    fn from(candidates: &Candidates) -> Self {
        candidates.clone()
    }
}
