//! The clues of one puzzle.

use std::any::{Any, type_name};
use std::fmt::Display;
use std::sync::Arc;

use super::lines::Declaration;
use super::{Cell, Grid, PuzzleError};
use crate::{ConstraintId, Domain, Model, Search, Var};

/// Collects the clues of a [`Puzzle`](super::Puzzle). They are numbered from 0 as they are added.
///
/// A clue on one cell costs next to nothing, since it is only assumed. A [`constraint`](Self::constraint) makes the
/// solver compile a model for this puzzle alone.
#[derive(Clone, Debug)]
pub struct Clues {
    pub(super) cells: Grid<Var>,
    pub(super) declared: Arc<Declaration>,
    pub(super) list: Vec<Clue>,
    pub(super) rules: Model,
    /// The rules and the constraint clues, if there are any.
    extended: Option<Model>,
    /// Whether some clue is an `Allowed`.
    has_sets: bool,
    /// The first clue's cell that the grid does not have.
    stray: Option<Cell>,
}

#[derive(Clone, Debug)]
pub(super) enum Clue {
    Given { cell: Cell, var: Var, value: i32 },
    Allowed { cell: Cell, var: Var, values: Domain },
    Constraint { name: String, ids: Vec<ConstraintId>, place: Option<Cell> },
}

impl Clue {
    pub(super) fn cell(&self) -> Option<Cell> {
        match *self {
            Self::Given { cell, .. } | Self::Allowed { cell, .. } => Some(cell),
            Self::Constraint { .. } => None,
        }
    }

    /// Where the clue is printed, if that is in a cell.
    pub(super) fn place(&self) -> Option<Cell> {
        match *self {
            Self::Constraint { place, .. } => place,
            _ => self.cell(),
        }
    }

    /// The variable of a clue on a cell, and the values that the clue allows it.
    pub(super) fn fact(&self) -> Option<(Var, Domain)> {
        match self {
            Self::Given { var, value, .. } => Some((*var, (*value).into())),
            Self::Allowed { var, values, .. } => Some((*var, values.clone())),
            Self::Constraint { .. } => None,
        }
    }

    pub(super) fn constraints(&self) -> &[ConstraintId] {
        match self {
            Self::Constraint { ids, .. } => ids,
            _ => &[],
        }
    }
}

impl Clues {
    /// A cell has this value.
    #[inline]
    pub fn given(&mut self, cell: Cell, value: i32) {
        if let Some(var) = self.var(cell) {
            // Unlike `push`, this makes room first, and so writes the clue in place.
            self.list.extend(std::iter::once_with(|| Clue::Given { cell, var, value }));
        }
    }

    /// One clue for each cell that has a value here, in reading order.
    pub fn givens(&mut self, givens: &Grid<Option<i32>>) {
        for (cell, given) in givens.iter() {
            if let Some(value) = *given {
                self.given(cell, value);
            }
        }
    }

    /// A cell has one of these values.
    pub fn allow(&mut self, cell: Cell, values: impl Into<Domain>) {
        if let Some(var) = self.var(cell) {
            self.list.push(Clue::Allowed { cell, var, values: values.into() });
            self.has_sets = true;
        }
    }

    /// One clue, made of all that `post` adds to the model. It is handed the grid that the rules returned.
    pub fn constraint(&mut self, name: impl Display, post: impl FnOnce(&mut Model, &Grid<Var>)) {
        self.add_constraint(None, name, post);
    }

    /// A [`constraint`](Self::constraint) that is printed in a cell, or on a hole. A conflict lists the cell, and a
    /// generator's symmetry covers it.
    pub fn constraint_on(&mut self, cell: Cell, name: impl Display, post: impl FnOnce(&mut Model, &Grid<Var>)) {
        if cell.row() < self.cells.height() && cell.column() < self.cells.width() {
            self.add_constraint(Some(cell), name, post);
        } else {
            self.stray.get_or_insert(cell);
        }
    }

    fn add_constraint(&mut self, place: Option<Cell>, name: impl Display, post: impl FnOnce(&mut Model, &Grid<Var>)) {
        let model = self.extended.get_or_insert_with(|| self.rules.clone());
        let earlier = model.constraints().len();
        post(model, &self.cells);
        // Skipping the earlier ones would step through them all, for every clue.
        let added = model.constraints().len() - earlier;
        let mut ids: Vec<ConstraintId> = model.constraints().rev().take(added).collect();
        ids.reverse();
        self.list.push(Clue::Constraint { name: name.to_string(), ids, place });
    }

    /// What the rules [stashed](Model::stash) of this type: the way for a clue to reach variables that are no part
    /// of the answer.
    ///
    /// # Panics
    /// If they stashed none.
    #[track_caller]
    pub fn stashed<T: Any + Send + Sync>(&self) -> Arc<T> {
        let Some(value) = self.rules.stashed() else { panic!("the rules did not stash a {}", type_name::<T>()) };
        value
    }

    pub(super) fn new(rules: Model, cells: Grid<Var>) -> Self {
        let declared = Declaration::of(&rules);
        Self { cells, declared, list: Vec::new(), rules, extended: None, has_sets: false, stray: None }
    }

    /// Replaces the clues with those that `add` adds, reusing the room.
    pub(super) fn replace(&mut self, add: impl FnOnce(&mut Self)) -> Result<(), PuzzleError> {
        self.list.clear();
        (self.extended, self.has_sets) = (None, false);
        add(self);
        self.stray.take().map_or(Ok(()), |cell| Err(PuzzleError::OffGrid(cell)))
    }

    /// Adds these clues to a search, but for the constraints, which are part of the model.
    #[inline]
    pub(super) fn assume<'a>(&self, search: Search<'a>, numbers: impl Iterator<Item = usize> + Clone) -> Search<'a> {
        let clues = numbers.map(|number| &self.list[number]);
        let given = |clue: &Clue| if let Clue::Given { var, value, .. } = *clue { Some((var, value)) } else { None };
        let mut search = search.assume_all(clues.clone().filter_map(given));
        if self.has_sets {
            for clue in clues {
                if let Clue::Allowed { var, values, .. } = clue {
                    search = search.assume_in(*var, values);
                }
            }
        }
        search
    }

    pub(super) fn has_constraints(&self) -> bool {
        self.extended.is_some()
    }

    /// The rules with every constraint clue.
    pub(super) fn model(&self) -> &Model {
        self.extended.as_ref().unwrap_or(&self.rules)
    }

    /// The constraints whose variables must all differ.
    pub(super) fn all_different_groups(&self) -> impl Iterator<Item = ConstraintId> {
        self.model().constraints().filter(|&id| self.model().group(id).is_some())
    }

    /// The model whose variables a search has, when the clues that `in_force` accepts are in force.
    pub(super) fn model_with(&self, in_force: impl Fn(usize) -> bool) -> &Model {
        let mut list = self.list.iter().enumerate();
        if list.any(|(number, clue)| clue.cell().is_none() && in_force(number)) { self.model() } else { &self.rules }
    }

    #[inline]
    fn var(&mut self, cell: Cell) -> Option<Var> {
        let var = self.cells.get(cell).copied();
        if var.is_none() {
            self.stray.get_or_insert(cell);
        }
        var
    }
}
