//! Variables, values and constraints in a puzzle's own words.

use std::collections::HashMap;

use smallvec::SmallVec;

use super::english::{list, list_of_rules, plain};
use super::moves::{Change, Fact, shifted};
use crate::grid::clues::Clue;
use crate::grid::{Cell, Clues, Grid, Place, Puzzle};
use crate::{ConstraintId, Domain, Model, Var};

/// A longer set of values is given by its ranges.
const MOST_LISTED: u64 = 12;

/// What a constraint without a name is called.
pub(super) const UNNAMED: &str = "the rules";

pub(super) struct Words<'a> {
    puzzle: &'a dyn Puzzle,
    clues: &'a Clues,
    /// By variable: the places of the answer that show it, and the views through which they do.
    places: Vec<SmallVec<[(Place, Var); 1]>>,
    /// The plain variables that have a place, in order.
    answer: Vec<Var>,
    clue_names: HashMap<ConstraintId, &'a str>,
}

impl<'a> Words<'a> {
    pub(super) fn new(puzzle: &'a dyn Puzzle, clues: &'a Clues) -> Self {
        let vars = clues.model().variables();
        let mut places = vec![SmallVec::new(); vars.len()];
        clues.answer().for_each(|(place, var)| places[var.index()].push((place, var)));
        let answer = vars.iter().copied().filter(|var| !places[var.index()].is_empty()).collect();
        let mut clue_names = HashMap::new();
        for clue in &clues.list {
            if let Clue::Constraint { name, ids, .. } = clue {
                clue_names.extend(ids.iter().map(|&id| (id, name.as_str())));
            }
        }
        Self { puzzle, clues, places, answer, clue_names }
    }

    pub(super) fn model(&self) -> &'a Model {
        self.clues.model()
    }

    /// The values that a variable begins with. One that the model does not have is a Boolean that the solver added.
    pub(super) fn declared(&self, var: Var) -> Domain {
        if var.index() < self.model().variables().len() { self.model().domain(var) } else { (0..=1).into() }
    }

    pub(super) fn grid(&self) -> &Grid<Var> {
        &self.clues.cells
    }

    /// The view that a cell shows.
    pub(super) fn var(&self, cell: Cell) -> Var {
        self.clues.cells[cell]
    }

    pub(super) fn answer(&self) -> &[Var] {
        &self.answer
    }

    /// Whether a step can speak of a variable. Any other is a *helper*.
    pub(super) fn is_named(&self, var: Var) -> bool {
        self.places(var).next().is_some() || self.own_name(var).is_some()
    }

    fn own_name(&self, var: Var) -> Option<&str> {
        self.model().var_name(var.base())
    }

    /// What a variable is called, once for each place that shows it, and the view that goes by that name.
    fn subjects(&self, var: Var) -> Vec<(String, Var)> {
        match self.own_name(var) {
            Some(name) => vec![(plain(name), var.base())],
            None => self.places(var).map(|(place, view)| (place.to_string(), view)).collect(),
        }
    }

    /// "r1c1 and r1c2".
    pub(super) fn names(&self, vars: impl IntoIterator<Item = Var>) -> String {
        let name = |var| self.subjects(var).into_iter().next().map_or("something unseen".to_owned(), |(name, _)| name);
        list(vars.into_iter().map(name), "and")
    }

    /// The places that show a variable, and each one's own view of it.
    pub(super) fn places(&self, var: Var) -> impl Iterator<Item = (Place, Var)> {
        self.places.get(var.index()).into_iter().flatten().copied()
    }

    /// The first of them, if that is a cell.
    pub(super) fn cell(&self, var: Var) -> Option<(Cell, Var)> {
        match self.places(var).next()? {
            (Place::Cell(cell), view) => Some((cell, view)),
            _ => None,
        }
    }

    pub(super) fn value(&self, value: i32) -> String {
        plain(&self.puzzle.value_name(value))
    }

    /// A line, or a variable with a name of its own, does not share the names of the cells' values.
    pub(super) fn value_of(&self, var: Var, value: i32) -> String {
        if self.cell(var).is_some() && self.own_name(var).is_none() {
            self.value(value)
        } else {
            self.model().value_name(var, value).map_or_else(|| value.to_string(), plain)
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
            let lost = change.lost();
            let is_placed = change.after.size() == 1;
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
        plain(self.name(id).unwrap_or(UNNAMED))
    }

    /// "rows 1 to 4", "boxes 1 and 3", "row 1 and box 4".
    pub(super) fn constraints(&self, ids: impl IntoIterator<Item = ConstraintId>) -> String {
        list_of_rules(ids.into_iter().map(|id| self.constraint(id)))
    }

    pub(super) fn clue(&self, number: usize) -> String {
        match &self.clues.list[number] {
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
