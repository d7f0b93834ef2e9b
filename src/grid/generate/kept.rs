//! The clues that a generated puzzle keeps.

use crate::grid::clues::Clue;
use crate::grid::{Cell, Clues, Grid};

/// The clues that a generated puzzle keeps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Kept {
    clues: Vec<bool>,
    givens: Grid<Option<i32>>,
    /// Whether a clue that is printed in the cell is kept.
    places: Grid<bool>,
}

impl Kept {
    pub(super) fn new(all: &Clues, clues: Vec<bool>) -> Self {
        let mut givens = all.cells.map(|_| None);
        let mut places = Grid::filled(all.cells.height(), all.cells.width(), false);
        for (clue, &kept) in all.list.iter().zip(&clues) {
            if let (&Clue::Given { cell, value, .. }, true) = (clue, kept) {
                givens[cell] = Some(value);
            }
            if let Some(cell) = clue.place() {
                places[cell] |= kept;
            }
        }
        Self { clues, givens, places }
    }

    /// Whether to keep a clue, by its number in [`Clues`].
    pub fn contains(&self, number: usize) -> bool {
        self.clues.get(number) == Some(&true)
    }

    /// Whether a cell keeps its given.
    pub fn has_given(&self, cell: Cell) -> bool {
        matches!(self.givens.get(cell), Some(Some(_)))
    }

    /// A copy of a puzzle's printed clues, blank in each cell that keeps none. See [`Clues::constraint_on`].
    pub fn of<T: Clone>(&self, printed: &Grid<Option<T>>) -> Grid<Option<T>> {
        printed.filter_map(|cell, clue| Some(clue.clone().filter(|_| self.places.get(cell) == Some(&true))))
    }

    /// The givens to keep.
    pub fn givens(&self) -> Grid<Option<i32>> {
        self.givens.clone()
    }
}
