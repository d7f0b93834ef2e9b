//! A board written on one line, perhaps among a hash, a rating or a solution.

use super::cells::{CLASSIC_CELLS, decode, is_blank};
use crate::grid::read::row::{is_frame, likely_cells, words};
use crate::grid::{MAX_LATIN_SIDE, split_row};
use crate::sudoku::marks::{BLANK, Marks};
use crate::sudoku::{Alphabet, Board, BoardError, Shape};

pub(crate) const PENCIL_MARKS: usize = 9 * CLASSIC_CELLS;

/// The first field that looks like a puzzle. A damaged one counts, lest the solution beside it be read instead.
pub(crate) fn find_field(line: &str) -> Option<&str> {
    fields(line).find(|field| is_long_puzzle(field)).or_else(|| fields(line).find(|field| is_short_puzzle(field)))
}

/// The words of a line, which the punctuation of a link or of a list also ends.
pub(crate) fn fields(line: &str) -> impl Iterator<Item = &str> {
    words(line).flat_map(|word| word.split([':', '\'', '`', '#', '=', '&', '/', '(', ')', '[', ']']))
}

/// Whether some text is a whole 4x4 or 5x5, which is as long as one row of a 16x16 or a 25x25.
pub(crate) fn could_be_tiny(field: &str) -> bool {
    let is_value = |symbol: char| symbol.to_digit(10).is_some_and(|value| value as usize <= field.len().isqrt());
    matches!(field.len(), 16 | 25) && field.chars().all(|symbol| is_blank(symbol) || is_value(symbol))
}

fn is_digit_or_blank(symbol: char) -> bool {
    symbol.is_ascii_digit() || is_blank(symbol)
}

/// Too long for a row, and too full of digits and blanks for a hash or a word.
fn is_long_puzzle(field: &str) -> bool {
    if field.len() < CLASSIC_CELLS / 2 {
        return false;
    }
    let length = field.chars().count();
    let is_in_letters =
        length >= CLASSIC_CELLS - 1 && field.chars().all(|symbol| symbol.is_ascii_alphanumeric() || is_blank(symbol));
    let is_hash = length == 128 && field.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_numeric = field.chars().filter(|&symbol| is_digit_or_blank(symbol)).count() * 10 >= length * 9;
    let is_empty_board = length == CLASSIC_CELLS && field.bytes().all(|byte| byte == field.as_bytes()[0]);
    (!is_frame(field) || is_empty_board) && (is_numeric || is_in_letters && !is_hash)
}

/// A 6x6, or another small board that repeats a value and so cannot be a row of a large one.
fn is_short_puzzle(field: &str) -> bool {
    let repeats = || field.chars().any(|value| !is_blank(value) && field.matches(value).count() > 1);
    let is_letter = |symbol| Alphabet::Letters.value(symbol).is_some_and(|value| value as usize <= field.len().isqrt());
    let is_in_letters =
        || field.chars().all(|symbol| ".0-*".contains(symbol) || is_letter(symbol)) && field.contains(is_blank);
    match field.len() {
        36 if field.chars().all(is_digit_or_blank) => !is_frame(field),
        16 | 25 | 36 | 49 | 64 => (could_be_tiny(field) || is_in_letters()) && repeats(),
        _ => false,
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
        Some(size) => decode(Shape::of_size(size)?, &Vec::from_iter(field.split_inclusive(|_| true))),
        None => Err(wrong_length(found)),
    }
}

/// Blames a count of cells for not being that of the nearest usual board.
fn wrong_length(found: usize) -> BoardError {
    let usual = [16, 36, CLASSIC_CELLS, 144, 256, 625, PENCIL_MARKS].into_iter().filter(|&cells| cells != found);
    let expected = usual.min_by_key(|cells| cells.abs_diff(found)).unwrap_or(CLASSIC_CELLS);
    BoardError::CellCount { found, expected }
}

/// The size of the board with so many cells. Below 4x4, a line is likelier to be a row.
fn side(cells: usize) -> Option<usize> {
    Some(cells.isqrt()).filter(|&size| size * size == cells && (4..=MAX_LATIN_SIDE).contains(&size))
}

/// The form that large collections come in, without a branch per cell.
#[inline]
pub(crate) fn read_classic(text: &[u8; CLASSIC_CELLS]) -> Option<Board> {
    let is_digit = |byte: u8| (b'1'..=b'9').contains(&byte);
    let is_cell = |byte: u8| b".0Xx*_-".iter().fold(is_digit(byte), |is_cell, &blank| is_cell | (byte == blank));
    let codes = text.iter().map(|&byte| if is_digit(byte) { byte - b'0' } else { BLANK });
    let is_valid = text.iter().fold(true, |is_valid, &byte| is_valid & is_cell(byte));
    is_valid.then(|| Board::from_codes(Shape::CLASSIC, codes.collect()))
}

/// Reads a line that is nothing but cells, with or without separators between them, their rows or their boxes.
pub(crate) fn read_cells(line: &str) -> Result<Board, BoardError> {
    let line = line.replace('/', " ");
    let are_groups = words(&line).all(|word| word.len() > 2);
    let symbols = are_groups.then(|| split_row(&line, words(&line).map(|word| word.chars().count()).sum()));
    let cells = symbols.flatten().unwrap_or_else(|| likely_cells(&line));
    // A separator may follow the last cell.
    let cells = cells.strip_suffix(&[""]).filter(|_| side(cells.len()).is_none()).unwrap_or(&cells);
    match side(cells.len()) {
        _ if cells.len() == PENCIL_MARKS && are_groups => read_field(&cells.concat()),
        Some(size) => decode(Shape::of_size(size)?, cells),
        None if cells.is_empty() => Err(BoardError::Size { size: 0 }),
        None => Err(wrong_length(cells.len())),
    }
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
