//! OpenSudoku's `<game data="..."/>`.

use crate::formats::Line;
use crate::formats::forms::sudoku;
use crate::formats::record::Body;

/// The data is one character a cell, or else the program's own export: a line with its version, and then
/// `value|notes|editable|` for each cell.
pub(super) fn game(data: Line<'_>) -> Body {
    let Some(export) = data.text.strip_prefix("version:") else {
        return sudoku::of_symbols(Line { text: &data.text.split_whitespace().collect::<String>(), ..data });
    };
    let cells = export.trim_start().trim_start_matches(|symbol: char| symbol.is_ascii_digit()).trim();
    let fields: Vec<_> = cells.split_terminator('|').collect();
    let given = |cell: &[&str]| match *cell {
        [value, _, "0"] if value.len() == 1 => value.chars().next(),
        [_, _, "1"] => Some('0'),
        _ => None,
    };
    match fields.chunks(3).map(given).collect::<Option<String>>() {
        Some(givens) => sudoku::of_symbols(Line { text: &givens, ..data }),
        None => Body::unreadable(data.malformed("expected value|notes|editable| for each cell of this game")),
    }
}
