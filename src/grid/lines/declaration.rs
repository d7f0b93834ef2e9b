//! Making lines and walls part of an answer.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Borders, Links};
use crate::grid::Grid;
use crate::{Model, Var};

/// What the rules have said of their lines. It travels with their model.
#[derive(Clone, Debug, Default)]
pub(in crate::grid) struct Declaration {
    pub(in crate::grid) links: Option<Arc<Links<Var>>>,
    pub(in crate::grid) borders: Option<Arc<Borders<Var>>>,
    /// Whether each cell is on the loop, and whether it is inside.
    pub(in crate::grid) on_loop: Option<Arc<Grid<Var>>>,
    pub(in crate::grid) inside: Option<Arc<Grid<Var>>>,
    /// The variables of cells that only spell out the lines.
    pub(in crate::grid) summaries: HashSet<Var>,
    /// Whether a solution numbers the rooms between the borders.
    pub(in crate::grid) has_rooms: bool,
}

impl Declaration {
    pub(in crate::grid) fn of(model: &Model) -> Arc<Self> {
        model.stashed().unwrap_or_default()
    }

    pub(super) fn amend(model: &mut Model, change: impl FnOnce(&mut Self)) {
        let mut declaration = Self::clone(&Self::of(model));
        change(&mut declaration);
        model.stash(declaration);
    }
}

impl Links<Var> {
    /// Makes these lines part of the answer, beside the cells. A variable counts the lines on its link.
    ///
    /// Clues reach them with [`Clues::links`](crate::grid::Clues::links), and explanations, hints and candidates speak
    /// of them. Solutions that differ in a line are different. A puzzle has one set of links: a later one takes the
    /// place of an earlier.
    pub fn declare(&self, model: &mut Model) {
        Declaration::amend(model, |declaration| declaration.links = Some(self.clone().into()));
    }

    /// As [`declare`](Self::declare), where `cells` only spell the lines out for a solution, and nobody writes them down.
    pub fn declare_instead_of(&self, model: &mut Model, cells: &Grid<Var>) {
        self.declare(model);
        Declaration::amend(model, |declaration| declaration.summaries.extend(cells.values()));
    }
}

impl Borders<Var> {
    /// Makes these lines or walls part of the answer, as [`Links::declare`] does. Clues reach them with
    /// [`Clues::borders`](crate::grid::Clues::borders).
    pub fn declare(&self, model: &mut Model) {
        Declaration::amend(model, |declaration| declaration.borders = Some(self.clone().into()));
    }

    /// As [`declare`](Self::declare), where `cells` only spell the lines out for a solution, and nobody writes them down.
    pub fn declare_instead_of(&self, model: &mut Model, cells: &Grid<Var>) {
        self.declare(model);
        Declaration::amend(model, |declaration| declaration.summaries.extend(cells.values()));
    }

    /// Declares that these walls are the whole answer, and returns the grid for the rules to return.
    ///
    /// A solution then numbers the rooms between the walls from 1, in the order of their first cells. Those numbers are
    /// worked out from the walls afterwards, so the variables returned are placeholders, of no use in a constraint.
    pub fn rooms(&self, model: &mut Model) -> Grid<Var> {
        let placeholder = model.constant(0);
        let cells = self.shape.map(|()| placeholder);
        self.declare_instead_of(model, &cells);
        Declaration::amend(model, |declaration| declaration.has_rooms = true);
        cells
    }
}
