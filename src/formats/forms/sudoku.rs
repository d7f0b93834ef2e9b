//! The records that [`crate::sudoku::text`] reads, for every form that holds a sudoku's cells.

use super::hodoku;
use crate::formats::record::Body;
use crate::formats::wanted::Wanted;
use crate::formats::{AnyPuzzle, Cause, Line, ReadError, strings};
use crate::grid::MAX_LATIN_SIDE;
use crate::sudoku::Board;
use crate::sudoku::text::{
    CLASSIC_CELLS, Part, SMALLEST_SIDE, could_be_tiny, find_field, is_other_puzzle, is_region_map, part, read_field,
    read_rows, read_separated,
};

/// The puzzle of a line that starts with a clean 9x9.
#[inline]
pub(super) fn leading(line: &str) -> Option<&str> {
    let (cells, rest) = line.as_bytes().split_first_chunk::<CLASSIC_CELLS>()?;
    let is_clean = cells.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')));
    let is_whole = matches!(rest.first(), None | Some(b' ' | b'\t' | b',' | b';' | b':'));
    (is_clean && is_whole).then(|| &line[..CLASSIC_CELLS])
}

/// One character a cell, or nine for pencil marks.
pub(super) fn of_symbols(line: Line<'_>) -> Body {
    let read =
        |lines: &[Line<'_>], wanted: Wanted| wanted.sudoku(lines[0], read_field(lines[0].text).map_err(Cause::from));
    match line.text.as_bytes().try_into() {
        _ if could_be_regions(line.text) && is_region_map(line.text.as_bytes()) => {
            Body::unreadable(line.malformed(REGIONS))
        }
        Ok(cells) if line.text.is_ascii() => Body::Classic(cells),
        _ => Body::line(read, line),
    }
}

/// A quick test that nearly every sudoku fails: no region is blank, or has more cells than a row.
fn could_be_regions(cells: &str) -> bool {
    !cells.contains('.')
        && cells.bytes().filter(|&cell| cell == b'0').count().pow(2) <= cells.len()
        && !cells.contains(['-', '_', '*'])
}

/// Every cell, with separators.
pub(super) fn of_cells(line: Line<'_>) -> Body {
    let read = |lines: &[Line<'_>], wanted: Wanted| {
        let too_many =
            || format!("these cells are no whole sudoku, and more than the limit of {MAX_LATIN_SIDE} in a row");
        let board = read_separated(lines[0].text).ok_or_else(|| Cause::Malformed(too_many()));
        wanted.sudoku(lines[0], board.and_then(|board| Ok(board?)))
    };
    Body::line(read, line)
}

/// The puzzle, of any kind, that a string of JSON or a field of a table holds.
pub(super) fn in_value(line: Line<'_>) -> Option<Body> {
    if leading(line.text) == Some(line.text) {
        return Some(of_symbols(line));
    }
    if let Some(found) = strings::find(line.text) {
        return Some(Body::String(found.form, found.text));
    }
    if hodoku::is_hodoku(line.text) {
        return Some(Body::line(hodoku::read, line));
    }
    // One field may have a drawing in it.
    let rows = line.text.lines().filter(|row| matches!(part(row), Some(Part::Cells(_))));
    if rows.count() >= SMALLEST_SIDE && line.text.contains(['|', ',']) {
        return Some(Body::Lines(read_grid, line.text.lines().map(|text| Line { text, ..line }.into()).collect()));
    }
    let packed: String = line.text.split_whitespace().collect();
    let is_numbers =
        line.text.split_whitespace().count() > 81 && line.text.split_whitespace().any(|cell| cell.len() == 2);
    match find_field(&packed).or(could_be_tiny(&packed).then_some(&packed)) {
        Some(text) if !is_numbers => Some(of_symbols(Line { text, ..line })),
        _ => matches!(part(line.text), Some(Part::Cells(81..))).then(|| of_cells(line)),
    }
}

pub(super) const REGIONS: &str = "this looks like a jigsaw's regions, which need its givens straight above them";

pub(super) fn read_grid(rows: &[Line<'_>], wanted: Wanted) -> Result<AnyPuzzle, ReadError> {
    let first = rows[0];
    wanted.expect_sudoku(first)?;
    match rows.len() {
        1 => return Err(first.malformed("this line is neither a whole puzzle nor a row of a grid")),
        count @ ..SMALLEST_SIDE => {
            return Err(first.malformed(format_args!("a grid starts here, but has only {count} rows")));
        }
        _ => {}
    }
    let numbered: Vec<_> = rows.iter().map(|row| (row.number, row.text)).collect();
    let board = read_rows(&numbered).map_err(|(line, error)| ReadError::new(line, error.into()))?;
    checked(board, rows, wanted)
}

/// Refuses a grid that no sudoku is like, unless it was said to be one.
pub(super) fn checked(board: Board, rows: &[Line<'_>], wanted: Wanted) -> Result<AnyPuzzle, ReadError> {
    let has = |symbols: &[char]| rows.iter().any(|row| row.text.contains(symbols));
    let has_only_bits = || !has(&['2', '3', '4', '5', '6', '7', '8', '9']) && has(&['0']) && has(&['.', '-', '_']);
    let cause = if is_region_map(board.to_line().as_bytes()) && board.clash().is_some() {
        Some(REGIONS)
    } else if wanted.kind.is_some() {
        None
    } else if has_only_bits() && board.clash().is_some() {
        Some("this looks like a binairo, which needs a first line of ROWS COLUMNS")
    } else {
        let cause =
            "most rows repeat a number, unlike a sudoku's: another kind needs a first line such as \"6 6 binairo\"";
        is_other_puzzle(&board).then_some(cause)
    };
    wanted.sudoku(rows[0], cause.map_or(Ok(board), |cause| Err(Cause::Malformed(cause.into()))))
}
