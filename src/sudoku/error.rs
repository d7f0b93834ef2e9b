use crate::grid::{Cell, MAX_LATIN_SIDE};

/// Why some numbers or some text are not a sudoku board.
///
/// Rows count from 0 in the fields, as in [`Cell`], and from 1 in the messages.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The board is empty, or larger than [`MAX_LATIN_SIDE`].
    #[error("a board has 1 to {} rows and columns, not {size}", MAX_LATIN_SIDE)]
    #[non_exhaustive]
    Size {
        /// The size asked for.
        size: usize,
    },
    /// There are too few rows or too many.
    #[error("the grid has {found} rows, but needs {expected}")]
    #[non_exhaustive]
    RowCount {
        /// How many there are.
        found: usize,
        /// How many there should be.
        expected: usize,
    },
    /// A row is too short or too long.
    #[error("row {} has {found} cells, but needs {expected}", row + 1)]
    #[non_exhaustive]
    RowLength {
        /// The row at fault.
        row: usize,
        /// How many cells it has.
        found: usize,
        /// How many it should have.
        expected: usize,
    },
    /// The cells do not fill a square board.
    #[error("found {found} cells, but a sudoku needs {expected}")]
    #[non_exhaustive]
    CellCount {
        /// How many there are.
        found: usize,
        /// How many the board has: the likeliest one, if its size was not given.
        expected: usize,
    },
    /// A cell holds neither a blank nor a value of the board.
    #[error("{cell} holds {found:?}, which is neither a blank nor a value of a {size}x{size} sudoku")]
    #[non_exhaustive]
    Value {
        /// The cell at fault.
        cell: Cell,
        /// What it holds, as written.
        found: String,
        /// The size of the board.
        size: usize,
    },
    /// A cell lies off the board.
    #[error("{cell} is off the board")]
    #[non_exhaustive]
    OffGrid {
        /// The cell at fault.
        cell: Cell,
    },
    /// In pencil marks of nine characters a cell, a digit is not in its own place.
    #[error("the pencil marks of {cell} have {found:?} in the place of {place}")]
    #[non_exhaustive]
    PencilMark {
        /// The cell at fault.
        cell: Cell,
        /// The character found.
        found: char,
        /// The digit whose place it is.
        place: i32,
    },
    /// A line that is a whole puzzle has more lines after it.
    #[error("expected one puzzle, but more lines follow the first")]
    TrailingText,
    /// The bars of a grid are in other places from row to row, as in a drawing of a jigsaw.
    #[error("the bars of this grid show no boxes")]
    IrregularBars,
    /// `0` could be a value or a blank.
    #[error("cannot tell whether 0 is a value or a blank: there are other blanks, and also {largest}")]
    #[non_exhaustive]
    AmbiguousZero {
        /// The largest value of the alphabet in which `0` is a blank.
        largest: char,
    },
}
