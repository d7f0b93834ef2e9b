//! A board written on one line.

use super::cells::{CLASSIC_CELLS, decode};
use super::field::{could_be_tiny, fields, find_field, is_blank};
use super::row::{content, symbols, words};
use crate::grid::MAX_LATIN_SIDE;
use crate::sudoku::marks::{BLANK, Marks};
use crate::sudoku::{Alphabet, Board, BoardError, Shape};

pub(crate) const PENCIL_MARKS: usize = 9 * CLASSIC_CELLS;

/// Finds the puzzle on a line, among a hash, a rating, a solution or a comment.
/// `None` if nothing on the line is as long as a puzzle.
pub(super) fn read_line(line: &str) -> Option<Result<Board, BoardError>> {
    let line = content(line);
    let words = words(line, false);
    let are_rows = words.len() > 2 && words.iter().all(|word| word.len() == words.len());
    match find_field(line).or_else(|| fields(line).find(|field| could_be_tiny(field))) {
        Some(field) if !are_rows => Some(read_field(field)),
        _ => read_separated(line),
    }
}

/// Reads text that is one character a cell, or nine for pencil marks, and nothing else.
pub(crate) fn read_field(field: &str) -> Result<Board, BoardError> {
    if let Some(board) = field.as_bytes().try_into().ok().and_then(read_classic) {
        return Ok(board);
    }
    let found = field.chars().count();
    // A 27x27 board is as long as pencil marks, but has letters.
    if found == PENCIL_MARKS && !field.contains(|symbol| matches!(symbol, 'A'..='R' | 'a'..='r')) {
        return read_pencil_marks(field);
    }
    match side(found).filter(|&size| Alphabet::FromZero.covers(size)) {
        Some(size) => decode(Shape::of_size(size)?, &symbols(&[field])),
        None => Err(wrong_length(found)),
    }
}

/// The same, for 81 bytes of ASCII.
#[cfg(feature = "formats")]
#[inline]
pub(crate) fn read_bytes(field: &[u8; CLASSIC_CELLS]) -> Result<Board, BoardError> {
    read_classic(field).map_or_else(|| read_field(&String::from_utf8_lossy(field)), Ok)
}

/// Blames a count of cells for not being that of the nearest usual board.
pub(super) fn wrong_length(found: usize) -> BoardError {
    let usual = [16, 36, CLASSIC_CELLS, 144, 256, 625, PENCIL_MARKS].into_iter().filter(|&cells| cells != found);
    let expected = usual.min_by_key(|cells| cells.abs_diff(found)).unwrap_or(CLASSIC_CELLS);
    BoardError::CellCount { found, expected }
}

/// The size of the board with so many cells. Below 4x4, a line is likelier to be a row.
fn side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&size| size * size == cells && (4..=MAX_LATIN_SIDE).contains(&size))
}

/// The form that large collections come in, without a branch per cell.
pub(super) fn read_classic(text: &[u8; CLASSIC_CELLS]) -> Option<Board> {
    let is_digit = |byte: u8| (b'1'..=b'9').contains(&byte);
    let is_cell = |byte: u8| b".0Xx*_-".iter().fold(is_digit(byte), |is_cell, &blank| is_cell | (byte == blank));
    let codes = text.iter().map(|&byte| if is_digit(byte) { byte - b'0' } else { BLANK });
    let is_valid = text.iter().fold(true, |is_valid, &byte| is_valid & is_cell(byte));
    is_valid.then(|| Board::from_codes(Shape::CLASSIC, codes.collect()))
}

/// Cells with spaces, commas or slashes between them, or between their rows or boxes.
pub(crate) fn read_separated(line: &str) -> Option<Result<Board, BoardError>> {
    let line = line.replace('/', " ");
    let words = &words(&line, false);
    let are_groups = words.iter().all(|word| word.len() > 2 && word.len() == words[0].len());
    let cells = if are_groups { &symbols(words) } else { words };
    let size = side(cells.len())?;
    let is_cell = |cell: &&str| cell.chars().all(|symbol| !symbol.is_alphabetic()) || cell.len() == 1;
    // Prose has a square number of words now and then.
    (cells.iter().copied().filter(is_cell).count() > cells.len() / 2).then(|| decode(Shape::of_size(size)?, cells))
}

fn read_pencil_marks(field: &str) -> Result<Board, BoardError> {
    let mut cells = vec![Marks::NONE; CLASSIC_CELLS];
    for (position, found) in field.chars().enumerate() {
        let (index, place) = (position / 9, position as i32 % 9 + 1);
        if Alphabet::FromOne.value(found) == Some(place) {
            cells[index] = cells[index].with(place);
        } else if !is_blank(found) {
            return Err(BoardError::PencilMark { cell: Shape::CLASSIC.cell(index), found, place });
        }
    }
    Ok(Board::from_marks(Shape::CLASSIC, Alphabet::FromOne, cells))
}
