//! Variables, values and constraints in a puzzle's own words.

use std::collections::HashMap;
use std::fmt::Display;

use crate::grid::clues::Clue;
use crate::grid::picture::harmless;
use crate::grid::{Cell, Clues, Puzzle};
use crate::{ConstraintId, Domain, Var};

/// A longer set of values is given by its ranges.
const MOST_LISTED: u64 = 12;

pub(super) struct Words<'a> {
    puzzle: &'a dyn Puzzle,
    clues: &'a Clues,
    /// The cells that show each plain variable, and the views through which they do.
    cells: HashMap<Var, Vec<(Cell, Var)>>,
    clue_names: HashMap<ConstraintId, &'a str>,
}

impl<'a> Words<'a> {
    pub(super) fn new(puzzle: &'a dyn Puzzle, clues: &'a Clues) -> Self {
        let mut cells: HashMap<Var, Vec<_>> = HashMap::new();
        clues.cells.iter().for_each(|(cell, &var)| cells.entry(var.base()).or_default().push((cell, var)));
        let mut clue_names = HashMap::new();
        for clue in &clues.list {
            if let Clue::Constraint { name, ids, .. } = clue {
                clue_names.extend(ids.iter().map(|&id| (id, name.as_str())));
            }
        }
        Self { puzzle, clues, cells, clue_names }
    }

    /// The cells that show a variable, and each one's own view of it.
    pub(super) fn cells(&self, var: Var) -> impl Iterator<Item = (Cell, Var)> {
        self.cells.get(&var.base()).into_iter().flatten().copied()
    }

    /// The first of them.
    pub(super) fn cell(&self, var: Var) -> Option<(Cell, Var)> {
        self.cells(var).next()
    }

    pub(super) fn value(&self, value: i32) -> String {
        plain(&self.puzzle.value_name(value))
    }

    /// "1, 2 or 5", with the last word chosen.
    pub(super) fn values(&self, values: &Domain, last_word: &str) -> String {
        if values.size() <= MOST_LISTED {
            return list(values.values().map(|value| self.value(value)), last_word);
        }
        let ranges = values.ranges().map(|range| match range.into_inner() {
            (first, last) if first == last => self.value(first),
            (first, last) => format!("{} to {}", self.value(first), self.value(last)),
        });
        list(ranges, last_word)
    }

    /// "r1c1 = 5", "r1c1 and r1c2 are 1 or 2".
    pub(super) fn statement(&self, cells: &[Cell], values: &Domain) -> String {
        let verb = match (values.size(), cells.len()) {
            (0, _) => "can take no value",
            (1, _) => "= ",
            (_, 1) => "is ",
            _ => "are ",
        };
        format!("{} {verb}{}", list(cells, "and"), self.values(values, "or"))
    }

    pub(super) fn constraint(&self, id: ConstraintId) -> String {
        let model = self.clues.model();
        let name = self.clue_names.get(&id).copied().or(model.constraint_name(id));
        plain(name.unwrap_or("the rules"))
    }

    pub(super) fn clue(&self, clue: &Clue) -> String {
        match clue {
            Clue::Given { cell, value, .. } => self.statement(&[*cell], &(*value).into()),
            Clue::Allowed { cell, values, .. } => self.statement(&[*cell], values),
            Clue::Constraint { name, .. } => plain(name),
        }
    }
}

/// "a", "a and b", "a, b and c".
pub(super) fn list(items: impl IntoIterator<Item: Display>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// Text that may have come from a file, made safe for a terminal.
pub(super) fn plain(text: &str) -> String {
    text.chars().map(harmless).collect()
}
