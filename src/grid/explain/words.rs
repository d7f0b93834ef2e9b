//! Variables, values and constraints in a puzzle's own words.

use std::collections::HashMap;
use std::fmt::Display;

use super::moves::{Change, Fact, shifted};
use crate::grid::clues::Clue;
use crate::grid::picture::harmless;
use crate::grid::{Cell, Clues, Puzzle};
use crate::{ConstraintId, Domain, Model, Var};

/// A longer set of values is given by its ranges.
const MOST_LISTED: u64 = 12;

pub(super) struct Words<'a> {
    puzzle: &'a dyn Puzzle,
    clues: &'a Clues,
    /// The cells that show each plain variable, and the views through which they do.
    cells: HashMap<Var, Vec<(Cell, Var)>>,
    clue_names: HashMap<ConstraintId, &'a str>,
    /// Whether the variables with names of their own, such as a loop's links, outnumber the other cells.
    is_drawn: bool,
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
        let (model, has_name) = (clues.model(), |var: &&Var| clues.model().var_name(**var).is_some());
        let is_drawn =
            model.variables().iter().filter(has_name).count() > cells.keys().filter(|var| !has_name(var)).count();
        Self { puzzle, clues, cells, clue_names, is_drawn }
    }

    pub(super) fn model(&self) -> &'a Model {
        self.clues.model()
    }

    /// The values that a variable begins with. One that the model does not have is a Boolean that the solver added.
    pub(super) fn declared(&self, var: Var) -> Domain {
        if var.index() < self.model().variables().len() { self.model().domain(var) } else { (0..=1).into() }
    }

    pub(super) fn cell_vars(&self) -> impl Iterator<Item = Var> {
        self.clues.cells.values().copied()
    }

    /// How many plain variables the cells show.
    pub(super) fn cell_count(&self) -> usize {
        self.cells.len()
    }

    /// Whether a step can speak of a variable.
    pub(super) fn is_named(&self, var: Var) -> bool {
        self.cells.contains_key(&var.base()) || self.own_name(var).is_some()
    }

    /// Whether a variable is a cell that only sums up the lines around it. People think about the lines.
    pub(super) fn is_summary(&self, var: Var) -> bool {
        self.is_drawn && self.own_name(var).is_none() && self.cell(var).is_some() && self.model().domain(var).size() > 2
    }

    fn own_name(&self, var: Var) -> Option<&str> {
        self.model().var_name(var.base())
    }

    /// What a variable is called, once for each cell that shows it, and the view that goes by that name.
    fn subjects(&self, var: Var) -> Vec<(String, Var)> {
        match self.own_name(var) {
            Some(name) => vec![(plain(name), var.base())],
            None => self.cells(var).map(|(cell, view)| (cell.to_string(), view)).collect(),
        }
    }

    /// "r1c1 and r1c2".
    pub(super) fn names(&self, vars: impl IntoIterator<Item = Var>) -> String {
        let name = |var| self.subjects(var).into_iter().next().map_or("something unseen".to_owned(), |(name, _)| name);
        list(vars.into_iter().map(name), "and")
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

    /// A variable with a name of its own does not share the names of the cells' values.
    pub(super) fn value_of(&self, var: Var, value: i32) -> String {
        match self.own_name(var) {
            Some(_) => self.model().value_name(var, value).map_or_else(|| value.to_string(), plain),
            None => self.value(value),
        }
    }

    /// "1, 2 or 5", with the last word chosen.
    pub(super) fn values(&self, values: &Domain, last_word: &str) -> String {
        listed(values, last_word, |value| self.value(value))
    }

    pub(super) fn values_of(&self, var: Var, values: &Domain, last_word: &str) -> String {
        listed(values, last_word, |value| self.value_of(var, value))
    }

    /// "r1c1 = 5; r1c2 and r1c3 are not 4". Each is told by what is left or by what has gone, whichever is less.
    pub(super) fn changes(&self, changes: &[Change], separator: &str) -> String {
        let mut changes: Vec<&Change> = changes.iter().collect();
        changes.sort_by_key(|change| {
            (self.own_name(change.var).is_none(), self.cell(change.var).map(|own| own.0), change.var)
        });
        let mut statements: Vec<(Vec<String>, Claim)> = Vec::new();
        for change in changes {
            let (lost, is_placed) = (change.lost(), change.after.size() == 1);
            // "Not no bridge" would be a riddle.
            let has_words = lost.min().is_some_and(|value| self.model().value_name(change.var, value).is_some());
            let is_denial = !is_placed && !has_words && lost.size() <= change.after.size();
            for (name, view) in self.subjects(change.var) {
                let values =
                    self.values_of(view, &shifted(if is_denial { &lost } else { &change.after }, view.offset()), "or");
                let is_equation = is_placed && (values.chars().count() == 1 || values.parse::<i32>().is_ok());
                let claim = Claim { values, is_denial, is_equation };
                match statements.iter_mut().find(|(_, other)| *other == claim) {
                    Some((names, _)) => names.push(name),
                    None => statements.push((vec![name], claim)),
                }
            }
        }
        statements.iter().map(|(names, claim)| claim.about(names)).collect::<Vec<_>>().join(separator)
    }

    /// Facts about plain variables, in the same way.
    pub(super) fn facts(&self, facts: &[Fact]) -> String {
        let change = |(var, values): &Fact| {
            let before = self.declared(*var);
            Change { var: *var, after: before.intersection(values), before }
        };
        self.changes(&facts.iter().map(change).collect::<Vec<_>>(), ", and ")
    }

    pub(super) fn is_clue(&self, id: ConstraintId) -> bool {
        self.clue_names.contains_key(&id)
    }

    /// The name of a constraint's clue, or else its own.
    pub(super) fn name(&self, id: ConstraintId) -> Option<&str> {
        self.clue_names.get(&id).copied().or(self.model().constraint_name(id))
    }

    pub(super) fn constraint(&self, id: ConstraintId) -> String {
        plain(self.name(id).unwrap_or("the rules"))
    }

    /// "rows 1 to 4", "boxes 1 and 3", "row 1 and box 4".
    pub(super) fn constraints(&self, ids: impl IntoIterator<Item = ConstraintId>) -> String {
        let names: Vec<String> = ids.into_iter().map(|id| self.constraint(id)).collect();
        let numbered: Option<Vec<(&str, u32)>> =
            names.iter().map(|name| name.split_once(' ').and_then(|(noun, n)| Some((noun, n.parse().ok()?)))).collect();
        match numbered.as_deref() {
            Some(all @ [(noun, first), .., (_, last)]) if all.iter().all(|each| each.0 == *noun) => {
                let plural = if noun.ends_with(['s', 'x']) { "es" } else { "s" };
                match all.len() > 2 && all.is_sorted_by(|a, b| a.1.checked_add(1) == Some(b.1)) {
                    true => format!("{noun}{plural} {first} to {last}"),
                    false => format!("{noun}{plural} {}", list(all.iter().map(|each| each.1), "and")),
                }
            }
            _ => list(names, "and"),
        }
    }

    pub(super) fn clue(&self, clue: &Clue) -> String {
        match clue {
            Clue::Given { cell, value, .. } => format!("{cell} = {}", self.value(*value)),
            Clue::Allowed { cell, values, .. } => match values.size() {
                0 => format!("{cell} can take no value"),
                1 => format!("{cell} = {}", self.values(values, "or")),
                _ => format!("{cell} is {}", self.values(values, "or")),
            },
            Clue::Constraint { name, .. } => plain(name),
        }
    }
}

/// What is said of some variables.
#[derive(PartialEq)]
struct Claim {
    values: String,
    is_denial: bool,
    is_equation: bool,
}

impl Claim {
    fn about(&self, names: &[String]) -> String {
        let verb = match names.len() {
            _ if self.is_equation => "=",
            1 => "is",
            _ => "are",
        };
        format!("{} {verb} {}{}", list(names, "and"), if self.is_denial { "not " } else { "" }, self.values)
    }
}

fn listed(values: &Domain, last_word: &str, name: impl Fn(i32) -> String) -> String {
    if values.size() <= MOST_LISTED {
        return list(values.values().map(name), last_word);
    }
    let ranges = values.ranges().map(|range| match range.into_inner() {
        (first, last) if first == last => name(first),
        (first, last) => format!("{} to {}", name(first), name(last)),
    });
    list(ranges, last_word)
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
