//! The description of every rule. To add one, give [`Rule`] its variant and describe it in one of these files.

mod board;
mod lines;
mod marks;
mod outside;
mod sandwich;
mod sets;
mod sums;

use std::collections::HashSet;
use std::fmt;

use super::description::{Description, Layout, Number};
use super::parts::Parts;
use super::rule::Rule;
use crate::grid::{Cell, Grid, PuzzleError, Side};

pub(crate) fn descriptions() -> impl Iterator<Item = &'static Description> {
    [sets::RULES, board::RULES, marks::RULES, lines::RULES, sums::RULES, outside::RULES].into_iter().flatten()
}

impl Rule {
    pub(crate) fn described(&self) -> (&'static Description, Parts) {
        let own = |description: &'static Description| Some((description, (description.parts)(self)?));
        descriptions().find_map(own).expect("every rule has a description")
    }

    /// Whether the rule covers the whole board, and so names no cell.
    pub(super) fn is_global(&self) -> bool {
        self.described().0.layout == Layout::Board
    }

    /// Refuses a rule that is malformed. One that merely cannot be met is well formed.
    pub(super) fn validate<T>(&self, board: &Grid<T>) -> Result<(), PuzzleError> {
        let (description, parts) = self.described();
        let cells = parts.all_cells();
        board.check_cells(&cells)?;
        let fault = layout_fault(description.layout, &parts, board)
            .or_else(|| (description.fault)(&parts, board.height()))
            .or_else(|| parts.numbers.iter().any(|&number| number < 0).then_some("has a negative number"));
        let Some(fault) = fault else { return Ok(()) };
        let cause = format!("the {} {fault}", description.name);
        Err(match cells.first() {
            Some(&cell) => PuzzleError::at(cell, cause),
            None => PuzzleError::Other(cause),
        })
    }
}

fn layout_fault<T>(layout: Layout, parts: &Parts, board: &Grid<T>) -> Option<&'static str> {
    let Parts { cells, others, .. } = parts;
    let repeats = || cells.iter().collect::<HashSet<_>>().len() < cells.len();
    let starts_diagonal = |start: Cell| {
        let (down, right) = parts.direction().offset();
        down != 0 && right != 0 && !start.offset(-down, -right).is_some_and(|before| board.contains(before))
    };
    Some(match layout {
        Layout::Board => return None,
        _ if cells.is_empty() && others.is_empty() => "has no cells",
        Layout::Set | Layout::SetOnLine if repeats() => "names a cell twice",
        Layout::Pair if repeats() => "needs two different cells",
        Layout::Arrow if cells.is_empty() || others.is_empty() => "needs a bulb and a shaft",
        Layout::Copy if cells.len() != others.len() => "and its copy differ in size",
        Layout::Diagonal if !starts_diagonal(parts.cell()) => "must run diagonally from an edge",
        _ => return None,
    })
}

/// What a person would call it, such as "the cage of 15 at r4c7".
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (description, parts) = self.described();
        write!(f, "the {}", description.name)?;
        if let (Number::Clue | Number::OptionalClue, [clue]) = (description.number, &parts.numbers[..]) {
            write!(f, " of {clue}")?;
        }
        let points = matches!(self, Self::Thermometer(_) | Self::SlowThermometer(_) | Self::Arrow { .. });
        match (parts.side, &parts.all_cells()[..]) {
            (Some(Side::Left | Side::Right), _) => write!(f, " in row {}", parts.index() as u128 + 1),
            (Some(_), _) => write!(f, " in column {}", parts.index() as u128 + 1),
            (None, [a, b]) if description.layout == Layout::Pair => write!(f, " between {a} and {b}"),
            (None, [first, .., last]) if points => write!(f, " from {first} to {last}"),
            (None, [first, ..]) => write!(f, " at {first}"),
            (None, []) => Ok(()),
        }
    }
}
