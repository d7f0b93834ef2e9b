//! OpenSudoku's `<game data="..."/>`.

use super::element::Element;
use crate::formats::records::Settings;
use crate::formats::{Record, SavedGame};
use crate::sudoku::text::cells::CLASSIC_CELLS;
use crate::sudoku::text::line::read_field;

/// The data is one character a cell, or else the program's own export: a line with its version, and then
/// `value|notes|editable|` for each of the 81 cells. Later versions have more fields of notes.
pub(super) fn game(game: &mut Element, settings: &Settings) -> Record {
    let Some(data) = game.take("@data").pop() else {
        return Record::failed(game.place().error("this game has no data"));
    };
    let data = data.place();
    let Some(export) = data.text.strip_prefix("version:") else {
        return settings.sudoku(data, read_field(&data.text.split_whitespace().collect::<String>()));
    };
    let cells = export.trim_start().trim_start_matches(|symbol: char| symbol.is_ascii_digit()).trim();
    let fields: Vec<_> = cells.split_terminator('|').collect();
    let given_and_state = |cell: &[&str]| match *cell {
        [value, _, .., editable @ ("0" | "1")] => {
            value.parse().ok().map(|value: char| (if editable == "0" { value } else { '0' }, value))
        }
        _ => None,
    };
    let cells = fields.chunks((fields.len() / CLASSIC_CELLS).max(3));
    let Some((givens, state)) = cells.map(given_and_state).collect::<Option<(String, String)>>() else {
        return Record::failed(data.error("expected value|notes|editable| for each cell of this game"));
    };
    let mut record = settings.sudoku(data, read_field(&givens));
    if let (Ok(givens), Ok(state)) = (read_field(&givens), read_field(&state)) {
        record.extras().saved_game = SavedGame::new(givens, &state, Vec::new());
    }
    record
}
