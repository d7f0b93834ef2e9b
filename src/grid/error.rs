//! What puzzles' constructors and checkers report.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use super::{Cell, MAX_SIDE};

/// Why some data is not a puzzle. Well-formed clues that cannot be met are no error: they have no solution.
///
/// A constructor of yours gets one from [`Grid::check_shape`](super::Grid::check_shape) and its kin, or makes one with
/// [`at`](Self::at) or [`other`](Self::other).
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
#[allow(missing_docs)] // The variants' fields are as their messages say.
pub enum PuzzleError {
    /// The grid is empty, or larger than [`MAX_SIDE`].
    #[error("a grid has 1 to {MAX_SIDE} rows and columns, not {rows}x{columns}")]
    #[non_exhaustive]
    Size { rows: usize, columns: usize },
    /// A row (counted from 0) is longer or shorter than it should be.
    #[error("row {} has {found} cells, not {expected}", .row + 1)]
    #[non_exhaustive]
    RowLength { row: usize, found: usize, expected: usize },
    /// A grid's rows and columns are not as many as they should be.
    #[error("the grid is {}x{}, not {}x{}", .found.0, .found.1, .expected.0, .expected.1)]
    #[non_exhaustive]
    Shape { found: (usize, usize), expected: (usize, usize) },
    /// Text that should name a cell does not.
    #[error("{0:?} does not name a cell, as r4c7 does")]
    CellName(String),
    /// A clue names a cell that the grid does not have.
    #[error("{0} is not in the grid")]
    OffGrid(Cell),
    /// A cell is given a value that no cell can take.
    #[error("{cell} is {value}, but values run from {min} to {max}")]
    #[non_exhaustive]
    Value { cell: Cell, value: i64, min: i32, max: i32 },
    /// The region that starts at a cell has too many cells or too few.
    #[error("the region at {cell} has {found} cells, not {expected}")]
    #[non_exhaustive]
    RegionSize { cell: Cell, found: usize, expected: usize },
    /// The cage that starts at a cell has no clue.
    #[error("the cage at {0} has no clue")]
    MissingClue(Cell),
    /// A cage has a clue in each of two cells.
    #[error("one cage has two clues, at {0} and {1}")]
    TwoClues(Cell, Cell),
    /// Some other fault at a cell.
    #[error("{cell}: {cause}")]
    #[non_exhaustive]
    At { cell: Cell, cause: String },
    /// Some other fault, of the puzzle as a whole.
    #[error("{0}")]
    Other(String),
}

impl PuzzleError {
    /// A fault at a cell that no other variant describes.
    pub fn at(cell: Cell, cause: impl fmt::Display) -> Self {
        Self::At { cell, cause: cause.to_string() }
    }

    /// A fault of the puzzle as a whole that no other variant describes.
    pub fn other(cause: impl fmt::Display) -> Self {
        Self::Other(cause.to_string())
    }

    /// The cell at fault, if there is one. A reader uses it to find the line.
    pub fn cell(&self) -> Option<Cell> {
        match *self {
            Self::RowLength { row, .. } => Some(Cell::new(row, 0)),
            Self::OffGrid(cell)
            | Self::MissingClue(cell)
            | Self::TwoClues(_, cell)
            | Self::Value { cell, .. }
            | Self::RegionSize { cell, .. }
            | Self::At { cell, .. } => Some(cell),
            Self::Size { .. } | Self::Shape { .. } | Self::CellName(_) | Self::Other(_) => None,
        }
    }
}

/// Why a filled grid is not a solution: the rule that it breaks, and where.
///
/// ```
/// use dwindle::grid::{Cell, Violation};
///
/// let cells = [Cell::new(0, 0), Cell::new(0, 1)];
/// let broken = Violation::unless(3 + 4 == 8, "a cage adds up to its clue", &cells);
/// assert_eq!(broken.unwrap_err().to_string(), "broken at r1c1, r1c2: a cage adds up to its clue");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub struct Violation {
    rule: String,
    cells: Vec<Cell>,
}

impl Violation {
    /// These cells break this rule.
    pub fn new(rule: impl fmt::Display, cells: &[Cell]) -> Self {
        Self { rule: rule.to_string(), cells: cells.to_vec() }
    }

    /// These cells break this rule, unless it holds.
    pub fn unless(holds: bool, rule: impl fmt::Display, cells: &[Cell]) -> Result<(), Self> {
        if holds { Ok(()) } else { Err(Self::new(rule, cells)) }
    }

    /// The rule, as it should have held.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// The cells that break it. There are none if the grid as a whole does.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("broken")?;
        for (index, cell) in self.cells.iter().enumerate() {
            write!(f, "{} {cell}", if index == 0 { " at" } else { "," })?;
        }
        write!(f, ": {}", self.rule)
    }
}

impl FromStr for Cell {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let index = |digits: &str| {
            let number: usize = digits.parse().ok()?;
            (!digits.starts_with('+') && (1..=MAX_SIDE).contains(&number)).then(|| number - 1)
        };
        text.trim()
            .strip_prefix(['r', 'R'])
            .and_then(|rest| rest.split_once(['c', 'C']))
            .and_then(|(row, column)| Some(Self::new(index(row)?, index(column)?)))
            .ok_or_else(|| PuzzleError::CellName(text.to_owned()))
    }
}
