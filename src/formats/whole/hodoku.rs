//! A line of HoDoKu's library: `:CODE:CANDIDATES:GRID:DELETED:...`. What follows those is the step to be found.

use crate::formats::records::Settings;
use crate::formats::{AnyPuzzle, Line, Record, SavedGame};
use crate::grid::Cell;
use crate::sudoku::text::cells::CLASSIC_CELLS;
use crate::sudoku::text::line::read_field;

/// The line is about the player's position, so the digits entered with `+` and the deleted candidates are part of the
/// record's puzzle. Its saved game has them apart.
pub(super) fn find(line: Line<'_>, settings: &Settings) -> Option<Record> {
    let mut fields = line.text.trim().trim_matches('"').strip_prefix(':')?.splitn(5, ':').skip(2);
    let grid = fields.next().filter(|grid| grid.len() > CLASSIC_CELLS / 2)?;
    let mut record = settings.sudoku(line, read_field(&grid.replace('+', "")));
    let Ok(AnyPuzzle::Sudoku(mut board)) = record.puzzle() else { return Some(record) };
    let (state, mut crossed_out) = (board.clone(), Vec::new());
    for word in fields.next().unwrap_or_default().split_whitespace() {
        let digits: Option<Vec<usize>> =
            word.chars().map(|digit| (digit.to_digit(10)? as usize).checked_sub(1)).collect();
        let Some(&[digit, row, column]) =
            digits.as_deref().filter(|digits| digits.iter().all(|&digit| digit < board.size()))
        else {
            return Some(Record::failed(
                line.error(format_args!("expected a candidate's digit, row and column, found \"{word:.20}\"")),
            ));
        };
        let (cell, value) = (Cell::new(row, column), digit as i32 + 1);
        _ = board.set_candidates(cell, board.candidates(cell).filter(|&left| left != value));
        crossed_out.push((cell, value));
    }
    let is_entered = |(place, _): &(usize, char)| grid[..*place].ends_with('+');
    let givens: String = grid.char_indices().map(|symbol| if is_entered(&symbol) { '.' } else { symbol.1 }).collect();
    let givens = read_field(&givens.replace('+', "")).ok();
    record.extras().saved_game = givens.and_then(|givens| SavedGame::new(givens, &state, crossed_out));
    record.update(|_| Ok(AnyPuzzle::Sudoku(board)));
    if let Some(text) = fields.next().filter(|step| step.contains(char::is_alphanumeric)) {
        record.leave(Line { text, ..line });
    }
    Some(record)
}
