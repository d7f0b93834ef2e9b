//! What a solver writes down: the cells, and the lines and walls that the rules declare.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Border, Borders, Clues, Grid, Link, Links, Place, PuzzleError};
use crate::{Solution, Var};

/// What the rules declared. Each panics if they declared no such thing.
impl Clues {
    /// The lines given to [`Links::declare`] or [`Links::exits`].
    #[track_caller]
    pub fn links(&self) -> Arc<Links<Var>> {
        self.declared.links.clone().expect("the rules declared no links")
    }

    /// The lines or walls given to [`Borders::declare`] or [`Borders::rooms`].
    #[track_caller]
    pub fn borders(&self) -> Arc<Borders<Var>> {
        self.declared.borders.clone().expect("the rules declared no borders")
    }

    /// The Booleans that [`Links::single_loop`] returned.
    #[track_caller]
    pub fn on_loop(&self) -> Arc<Grid<Var>> {
        self.declared.on_loop.clone().expect("the rules posted no loop through cells")
    }

    /// The Booleans that [`Links::inside`] or [`Borders::single_loop`] returned.
    #[track_caller]
    pub fn inside(&self) -> Arc<Grid<Var>> {
        self.declared.inside.clone().expect("the rules did not ask for the inside of a loop")
    }
}

impl Clues {
    /// The declared lines and walls, but for those that the rules fix, such as a frame.
    pub(super) fn lines(&self) -> impl Iterator<Item = (Place, Var)> {
        let links = self.declared.links.iter().flat_map(|links| links.iter());
        let borders = self.declared.borders.iter().flat_map(|borders| borders.iter());
        let links = links.map(|(link, &var)| (Link::into(link), var));
        let borders = borders.map(|(border, &var)| (Border::into(border), var));
        links.chain(borders).filter(|&(_, var)| self.rules.domain(var).size() != 1)
    }

    /// Whether a cell's variable only spells out the lines.
    pub(super) fn is_summary(&self, var: Var) -> bool {
        self.declared.summaries.contains(&var)
    }

    /// Whether some cells only spell out the lines, and all of those are among these variables.
    pub(super) fn spell_out_the_lines(&self, vars: &HashSet<Var>) -> bool {
        !self.declared.summaries.is_empty() && self.declared.summaries.is_subset(vars)
    }

    /// Whether the cells' variables are placeholders: see [`Borders::rooms`].
    pub(super) fn has_rooms(&self) -> bool {
        self.declared.has_rooms
    }

    /// All that a solver writes down: the cells that are no summaries, and then the lines.
    pub(super) fn answer(&self) -> impl Iterator<Item = (Place, Var)> {
        let cells = self.cells.iter().filter(|&(_, &var)| !self.is_summary(var));
        cells.map(|(cell, &var)| (cell.into(), var)).chain(self.lines())
    }

    /// The variables in which two solutions must differ: those of every cell, and then the lines.
    pub(super) fn shown_vars(&self) -> impl Iterator<Item = Var> {
        self.cells.values().copied().chain(self.lines().map(|(_, var)| var))
    }

    /// The variable that a player's entry is about.
    pub(super) fn var_at(&self, place: Place) -> Result<Var, PuzzleError> {
        let var = match place {
            Place::Cell(cell) if self.has_rooms() => {
                return Err(PuzzleError::at(cell, "the answer is walls, so enter those, such as r1c1-right=1"));
            }
            Place::Cell(cell) => return self.cells.get(cell).copied().ok_or(PuzzleError::OffGrid(cell)),
            Place::Link(link) => self.declared.links.as_ref().and_then(|links| links.get(link)),
            Place::Border(border) => self.declared.borders.as_ref().and_then(|borders| borders.get(border)),
        };
        var.copied().ok_or_else(|| PuzzleError::other(format!("{place} is no part of the answer")))
    }

    /// The solution of the puzzle, from one of its model.
    pub(super) fn read(&self, solution: &Solution) -> Grid<i32> {
        let Some(walls) = self.declared.borders.as_ref().filter(|_| self.has_rooms()) else {
            return self.cells.map(|&var| solution.value(var));
        };
        let rooms = self.cells.rooms(|a, b| walls.between(a, b).is_none_or(|&wall| solution.value(wall) != 0));
        rooms.map(|&room| room as i32 + 1)
    }
}
