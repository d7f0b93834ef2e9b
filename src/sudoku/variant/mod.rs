//! Sudoku with further rules.

mod rule;

use std::hash::Hash;

pub use rule::Rule;

use super::Board;
use crate::grid::{Grid, PuzzleError};

/// A sudoku with further [`Rule`]s, or with jigsaw regions for boxes: killer, thermo, Kropki and the rest.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    board: Board,
    /// The box or jigsaw region of each cell, numbered from 0 in the order of their first cells.
    regions: Grid<usize>,
    rules: Vec<Rule>,
    decorations: Vec<String>,
}

impl Variant {
    /// These givens, under the ordinary rules alone.
    pub fn new(board: Board) -> Self {
        let regions = Grid::from_fn(board.size(), board.size(), |cell| board.shape().box_of(cell));
        Self { board, regions, rules: Vec::new(), decorations: Vec::new() }
    }

    /// Replaces the boxes by jigsaw regions: the sets of cells that share an id. Each is as large as a row.
    pub fn set_regions<Id: Eq + Hash>(&mut self, ids: &Grid<Id>) -> Result<(), PuzzleError> {
        let size = self.board.size();
        ids.check_shape(size, size)?;
        ids.check_cells(self.regions.cells())?;
        let mut numbers = self.regions.clone();
        for (number, region) in ids.regions(ids).enumerate() {
            if region.len() != size {
                return Err(PuzzleError::RegionSize { cell: region.cells()[0], found: region.len(), expected: size });
            }
            region.cells().iter().for_each(|&cell| numbers[cell] = number);
        }
        self.regions = numbers;
        Ok(())
    }

    /// Adds a rule, unless it is malformed: if it names a cell off the board, say.
    pub fn add(&mut self, rule: Rule) -> Result<(), PuzzleError> {
        rule.validate(&self.regions)?;
        if !(rule.is_global() && self.rules.contains(&rule)) {
            self.rules.push(rule);
        }
        Ok(())
    }

    /// Notes that the puzzle's source had a kind of drawing, such as "line", that is no rule known here.
    pub fn note_decoration(&mut self, kind: impl Into<String>) {
        self.decorations.push(kind.into());
    }

    /// The givens.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The box or jigsaw region of each cell, numbered from 0 in the order of their first cells.
    pub fn regions(&self) -> &Grid<usize> {
        &self.regions
    }

    /// The rules that were added, in order.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The kinds of drawing in the puzzle's source that were not taken as rules. If the puzzle has several
    /// solutions, they may stand for a rule that its setter gave only in prose.
    pub fn decorations(&self) -> &[String] {
        &self.decorations
    }
}

impl From<Board> for Variant {
    fn from(board: Board) -> Self {
        Self::new(board)
    }
}
