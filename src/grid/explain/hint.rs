//! Help with the next cell.

use std::fmt;

use super::conflict::ConflictingClues;
use super::english::list;
use super::step::{Step, write_numbered};
use crate::Domain;
use crate::grid::{Cell, Grid, Place};

/// The way to the next cell, or what stands in the way. It displays as numbered steps, or as one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hint {
    pub(super) steps: Vec<Step>,
    pub(super) candidates: Option<Grid<Domain>>,
    pub(super) mistakes: Vec<Cell>,
    pub(super) wrong_lines: Vec<Place>,
    /// Whether each of those is wrong, and not only all of them together.
    pub(super) is_each_wrong: bool,
    pub(super) conflict: Option<ConflictingClues>,
}

impl Hint {
    /// The steps that the next cell, line or wall needs, of which the last fills it. There are none if the grid is full or wrong.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What the steps start from: the values that each empty cell has left, once those that are placed have been
    /// crossed out of their groups. A filled cell is a hole, and so is one that only spells out lines. There is no grid if an entry or a clue is wrong.
    pub fn candidates(&self) -> Option<&Grid<Domain>> {
        self.candidates.as_ref()
    }

    /// The entries that no solution has. If each is in some solution, a minimal set that none has together.
    pub fn mistakes(&self) -> &[Cell] {
        &self.mistakes
    }

    /// Those of the mistakes that are on lines and walls, and not in cells.
    pub fn wrong_lines(&self) -> &[Place] {
        &self.wrong_lines
    }

    /// Why the puzzle has no solution, whatever the entries, if it has none.
    pub fn conflict(&self) -> Option<&ConflictingClues> {
        self.conflict.as_ref()
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = self.mistakes.iter().map(|&cell| Place::from(cell));
        match (&self.conflict, &Vec::from_iter(cells.chain(self.wrong_lines.iter().copied()))[..]) {
            (Some(conflict), _) => writeln!(f, "No solution, because {conflict}"),
            (None, [place]) => writeln!(f, "The entry in {place} is wrong."),
            (None, []) if self.steps.is_empty() => writeln!(f, "Solved: every cell is filled, and right."),
            (None, []) => write_numbered(f, &self.steps),
            (None, places) if self.is_each_wrong => writeln!(f, "The entries in {} are wrong.", list(places, "and")),
            (None, places) => writeln!(f, "The entries in {} cannot all be right.", list(places, "and")),
        }
    }
}
