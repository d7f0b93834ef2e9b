//! A line of HoDoKu's library: `:CODE:CANDIDATES:GRID:DELETED:...`. What follows those is the step to be found.

use super::form::Form;
use crate::formats::record::Body;
use crate::formats::wanted::Wanted;
use crate::formats::{AnyPuzzle, Cause, Line, ReadError};
use crate::grid::Cell;
use crate::sudoku::Board;
use crate::sudoku::text::{CLASSIC_CELLS, read_field};

pub(super) const FORM: Form = Form {
    recognise: |line, _| Some(line.trim().trim_matches('"')).filter(|text| is_hodoku(text)),
    start: |line, text, context| {
        context.add_to_list(line, Body::line(read, Line { text, ..line }));
        None
    },
    interrupts: true,
};

pub(super) fn is_hodoku(text: &str) -> bool {
    text.starts_with(':') && text.split(':').nth(3).is_some_and(|grid| grid.len() > CLASSIC_CELLS / 2)
}

pub(super) fn read(lines: &[Line<'_>], wanted: Wanted) -> Result<AnyPuzzle, ReadError> {
    wanted.sudoku(lines[0], board(lines[0].text))
}

fn board(text: &str) -> Result<Board, Cause> {
    let mut fields = text.split(':').skip(3);
    // A digit that the player entered has a `+`. The line is about that position, so the digit stays.
    let mut board = read_field(&fields.next().unwrap_or_default().replace('+', ""))?;
    for deleted in fields.next().unwrap_or_default().split_whitespace() {
        let [digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = *deleted.as_bytes() else {
            return Err(Cause::Malformed(format!(
                "expected a candidate's digit, row and column, found {deleted:.20?}"
            )));
        };
        let cell = Cell::new((row - b'1').into(), (column - b'1').into());
        let is_on_board = cell.row().max(cell.column()) < board.size();
        let left = is_on_board.then(|| board.candidates(cell)).into_iter().flatten();
        board.set_candidates(cell, left.filter(|&value| value != i32::from(digit - b'0')))?;
    }
    Ok(board)
}
