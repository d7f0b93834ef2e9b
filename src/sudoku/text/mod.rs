//! Plain-text sudoku. The file readers build on the line and grid readers here.

mod bars;
mod cells;
mod field;
mod grid;
mod line;
mod row;
#[cfg(test)]
mod tests;
mod write;

use std::str::FromStr;

#[cfg(feature = "formats")]
pub(crate) use {
    field::{could_be_tiny, fields, find_field, is_blank, is_digit_or_blank, is_early_letter},
    line::{CLASSIC_CELLS, PENCIL_MARKS, read_separated},
};
pub(crate) use {
    grid::GridReader,
    line::read_field,
    row::{LineKind, classify},
};

use self::line::read_line;
use super::{Board, BoardError};

/// Reads one puzzle, written as a line or as a grid.
///
/// | Part | Written as |
/// |---|---|
/// | Values | One character each in any [`Alphabet`](super::Alphabet), or numbers with spaces or commas between |
/// | Blanks | `.`, `*`, `_`, `-` or `-1`; `0` and `X` too, where they are not values |
/// | Frames | `\|`, `!`, `+`, `-`, `*` and box-drawing characters; bars in every row give the boxes |
/// | Pencil marks | A line of nine characters a cell, or a grid of groups such as `378` |
/// | Comments | After `#` or `//`; on a line, any other fields too |
///
/// ```
/// use dwindle::sudoku::Board;
///
/// let grid: Board = "1 . | . .\n. . | 2 .\n----+----\n. 3 | . .\n. . | . 4".parse()?;
/// assert_eq!(grid, "1000002003000004".parse()?);
/// # Ok::<(), dwindle::sudoku::BoardError>(())
/// ```
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        if let Some(board) = text.as_bytes().try_into().ok().and_then(line::read_classic) {
            return Ok(board);
        }
        let mut lines = text.split(['\n', '\r']).filter(|line| !row::content(line).is_empty());
        let (first, second) = (lines.next(), lines.next());
        if let (Some(line), None) = (first, second) {
            return read_line(line).unwrap_or_else(|| match classify(line) {
                LineKind::Row { width } if width.isqrt().pow(2) != width => Err(line::wrong_length(width)),
                _ => read_field(row::content(line)),
            });
        }
        let is_puzzle = |line| matches!(read_line(line), Some(Ok(board)) if board.size() >= 9);
        if first.is_some_and(is_puzzle) {
            return Err(BoardError::TrailingText);
        }
        let mut grid = GridReader::default();
        text.split(['\n', '\r']).try_for_each(|line| grid.push(0, line))?;
        grid.finish().map_err(|(_, error)| error)
    }
}
