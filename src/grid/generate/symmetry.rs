//! Patterns that the givens of a generated puzzle can make.

use std::fmt;
use std::str::FromStr;

use crate::grid::difficulty::by_name;
use crate::grid::{Cell, PuzzleError};

/// A movement of the grid that leaves the pattern of its givens unchanged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// No pattern.
    #[default]
    None,
    /// Turning it upside down, as in newspapers.
    HalfTurn,
    /// Turning it on its side. The grid must be square.
    QuarterTurn,
    /// Swapping left and right.
    Mirror,
    /// Swapping rows and columns. The grid must be square.
    Diagonal,
}

impl Symmetry {
    /// Every symmetry.
    pub const ALL: &'static [Self] = &[Self::None, Self::HalfTurn, Self::QuarterTurn, Self::Mirror, Self::Diagonal];

    pub(super) fn check(self, (rows, columns): (usize, usize)) -> Result<(), PuzzleError> {
        if rows != columns && matches!(self, Self::QuarterTurn | Self::Diagonal) {
            return Err(PuzzleError::Other(format!("{self} symmetry needs a square grid, not {rows}x{columns}")));
        }
        Ok(())
    }

    /// The first, in reading order, of the cells that this one can be moved to.
    pub(super) fn first_image(self, cell: Cell, (rows, columns): (usize, usize)) -> Cell {
        let (top, left) = (cell.row(), cell.column());
        let (bottom, right) = (rows - 1 - top, columns - 1 - left);
        cell.min(Cell::from(match self {
            Self::None => (top, left),
            Self::HalfTurn => (bottom, right),
            Self::QuarterTurn => (left, bottom).min((bottom, right)).min((right, top)),
            Self::Mirror => (top, right),
            Self::Diagonal => (left, top),
        }))
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::None => "none",
            Self::HalfTurn => "half-turn",
            Self::QuarterTurn => "quarter-turn",
            Self::Mirror => "mirror",
            Self::Diagonal => "diagonal",
        })
    }
}

impl FromStr for Symmetry {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Self, PuzzleError> {
        by_name("symmetry", Self::ALL, name)
    }
}
