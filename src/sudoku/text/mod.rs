//! Sudoku as text. [`Board`]'s parser and the readers of files both get their cells read here.

pub(crate) mod cells;
pub(crate) mod line;
pub(crate) mod table;
#[cfg(test)]
mod tests;
mod write;

use std::str::FromStr;

use self::line::{could_be_tiny, fields, find_field, read_cells, read_field};
use self::table::{Table, with_plain_bars};
use super::{Board, BoardError, Shape};
use crate::grid::read::Line;
use crate::grid::read::row::{without_comment, words};
use crate::grid::{PuzzleError, TextError, TextReader};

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
        let lines = text.split(['\n', '\r']).map(|line| without_comment(line.trim_start_matches('\u{feff}')));
        let lines = lines.filter(|text| !text.trim_matches(' ').is_empty()).map(|text| Line { number: 0, text });
        match Vec::from_iter(lines)[..] {
            [] => Err(BoardError::Size { size: 0 }),
            [line] => read_line(line.text),
            [first, ..] if find_field(first.text).is_some_and(|field| field.len() >= cells::CLASSIC_CELLS) => {
                Err(BoardError::TrailingText)
            }
            ref lines => {
                let lines = with_plain_bars(lines);
                let table = Table::new(&lines);
                table.board(0..table.height()).map_err(|(_, error)| error)
            }
        }
    }
}

fn read_line(line: &str) -> Result<Board, BoardError> {
    let are_rows = words(line).all(|word| word.len() == words(line).count());
    match find_field(line).or_else(|| fields(line).find(|field| could_be_tiny(field))) {
        Some(field) if !are_rows => read_field(field),
        _ => read_cells(line),
    }
}

/// Reads a board of the reader's size.
pub(crate) fn read_block(text: &mut TextReader<'_>) -> Result<Board, TextError> {
    let shape = Shape::of_size(text.latin_size()?).map_err(|error| text.error(error))?;
    let is_value = |cell: &str| cell.chars().all(|symbol| symbol.is_ascii_alphanumeric() || cells::is_blank(symbol));
    let cells = text.grid(|cell| if is_value(cell) { Ok(cell) } else { Err("expected a value or a blank") })?;
    cells::decode(shape, &Vec::from_iter(cells.values().copied())).map_err(|error| match error {
        BoardError::Value { cell, found, .. } => {
            PuzzleError::at(cell, format!("{found:?} is not one of its values")).into()
        }
        error => text.error(error),
    })
}
