//! What a spreadsheet does to a sudoku that it takes for a number.

use crate::formats::{Line, Record};
use crate::sudoku::text::cells::CLASSIC_CELLS as CELLS;
use crate::sudoku::text::line::fields;

/// Like `4.30021E+78`, or what follows the comma of `4,30021E+78`.
pub(super) fn is_scientific(field: &str) -> bool {
    field.len() < CELLS / 2
        && field.split_once(['E', 'e']).is_some_and(|(digits, exponent)| {
            digits.parse::<f64>().is_ok()
                && exponent.starts_with('+')
                && exponent.parse::<u32>().is_ok_and(|power| power >= 15)
        })
}

/// Whether a puzzle and its solution have both been cut to the 15 digits that a spreadsheet keeps.
fn is_rounded(line: &str, puzzle: &str) -> bool {
    const LOST: &str = "00000000000000000000000000000000000000000000000000000000000000000";
    puzzle.ends_with(LOST)
        && fields(line).filter(|field| field.ends_with(LOST) && field.len() <= CELLS && !field.starts_with('0')).count()
            > 1
}

/// The record of a field of this line, if a spreadsheet has damaged it.
pub(in crate::formats) fn damage(line: Line<'_>, field: &str) -> Option<Record> {
    let is_short_number = (CELLS / 2..CELLS).contains(&field.len())
        && !field.starts_with('0')
        && field.bytes().all(|byte| byte.is_ascii_digit());
    let message = if is_scientific(field.rsplit(',').next().unwrap_or(field)) {
        format!("a spreadsheet has turned the puzzle into the number {field:.30}")
    } else if is_rounded(line.text, field) {
        "a spreadsheet has rounded the puzzle to 15 digits".to_owned()
    } else if is_short_number && field.contains('9') && field.contains('0') {
        format!("found {} digits, not {CELLS}: a spreadsheet may have stripped the leading zeros", field.len())
    } else {
        return None;
    };
    Some(Record::failed(line.error(format_args!("{message}; import the column as text"))))
}
