//! A board written on one line.

use super::cells::{PLAIN_BLANKS, decode, is_cell_symbol};
use super::row::{content, symbols, words};
use crate::grid::MAX_LATIN_SIDE;
use crate::sudoku::board::Marks;
use crate::sudoku::{Alphabet, Board, BoardError, Shape};

const CLASSIC_CELLS: usize = 81;
const PENCIL_MARKS: usize = 9 * CLASSIC_CELLS;

/// Finds the puzzle on a line, among a hash, a rating, a solution or a comment.
/// `None` if nothing on the line is as long as a puzzle.
pub(crate) fn read_line(line: &str) -> Option<Result<Board, BoardError>> {
    let bytes = line.as_bytes();
    if matches!(bytes.get(CLASSIC_CELLS), None | Some(b' ' | b'\t' | b',' | b';' | b':' | b'\r' | b'\n'))
        && let Some(board) = bytes.first_chunk().and_then(read_classic)
    {
        return Some(Ok(board));
    }
    let line = content(line);
    let words = words(line, false);
    let are_rows = words.len() > 2 && words.iter().all(|word| word.len() == words.len());
    match puzzle_field(line) {
        Some(field) if !are_rows => Some(read_field(field)),
        _ => read_separated(&words),
    }
}

fn puzzle_field(line: &str) -> Option<&str> {
    const LONGEST_HASH: usize = 64;
    let fields = line.split(|symbol: char| symbol.is_whitespace() || ",;:|\"'".contains(symbol));
    let length = |field: &str| field.chars().count();
    let is_cells = |field: &str| field.chars().all(is_cell_symbol);
    if fields.clone().any(|field| length(field) == CLASSIC_CELLS) {
        // A puzzle that has lost a cell must not give way to the solution that follows it.
        return fields
            .clone()
            .find(|field| length(field) == CLASSIC_CELLS || field.len() > LONGEST_HASH && is_cells(field));
    }
    // A longer word may be part of a remark, but a shorter field is a hash or a rating.
    let longest = fields.clone().filter(|field| is_cells(field)).map(length).max().unwrap_or(0);
    let has_puzzle = fields.clone().any(|field| length(field) >= longest && side(length(field)).is_some());
    fields.clone().find(|field| has_puzzle && length(field) >= longest - longest / 8)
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
    const CELLS: [Marks; 256] = {
        let mut table = [Marks::NONE; 256];
        let mut byte = 0;
        while byte < table.len() {
            table[byte] = match byte as u8 {
                digit @ b'1'..=b'9' => Marks::only((digit - b'0') as i32),
                b'.' | b'0' | b'X' | b'x' | b'*' | b'_' | b'-' => Marks::blank(9),
                _ => Marks::NONE,
            };
            byte += 1;
        }
        table
    };
    let cells: Vec<Marks> = text.iter().map(|&byte| CELLS[usize::from(byte)]).collect();
    let valid = cells.iter().fold(true, |valid, &marks| valid & (marks != Marks::NONE));
    valid.then(|| Board::from_marks(Shape::CLASSIC, Alphabet::FromOne, cells))
}

/// Cells with spaces or commas between them, or between their rows or boxes.
fn read_separated(words: &[&str]) -> Option<Result<Board, BoardError>> {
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
        } else if !PLAIN_BLANKS.contains(&found) && !"0Xx".contains(found) {
            return Err(BoardError::PencilMark { cell: Shape::CLASSIC.cell(index), found, place });
        }
    }
    Ok(Board::from_marks(Shape::CLASSIC, Alphabet::FromOne, cells))
}
