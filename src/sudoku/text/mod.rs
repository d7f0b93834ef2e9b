//! Sudoku as text. [`Board`]'s parser and the readers of files both get their cells read here.

mod bars;
mod cells;
#[cfg(feature = "formats")]
mod damage;
mod field;
mod grid;
mod labels;
mod line;
#[cfg(feature = "formats")]
mod part;
#[cfg(feature = "formats")]
mod regions;
mod row;
mod separated;
#[cfg(test)]
mod tests;
mod write;

use std::str::FromStr;

#[cfg(feature = "formats")]
pub(crate) use {
    cells::CLASSIC_CELLS,
    damage::{is_scientific, spreadsheet_damage},
    field::{could_be_tiny, fields, find_field, is_blank, is_digit_or_blank},
    labels::labels_columns,
    line::{PENCIL_MARKS, read_bytes, read_separated},
    part::{Part, SMALLEST_SIDE, is_date_or_time, is_time, part, plainly},
    regions::{are_regions, is_other_puzzle, is_region_map, names},
    separated::{cell, separated_cells},
};
pub(crate) use {labels::read_rows, line::read_field};

use self::line::read_line;
use self::row::{LineKind, classify};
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
        let lines = text.split(['\n', '\r']).filter(|line| !row::content(line).is_empty());
        read_rows(&lines.map(|line| (0, line.trim_start_matches('\u{feff}'))).collect::<Vec<_>>())
            .map_err(|(_, error)| error)
    }
}
