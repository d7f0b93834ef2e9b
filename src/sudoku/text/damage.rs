//! What a spreadsheet does to a sudoku that it takes for a number.

use super::cells::CLASSIC_CELLS as CELLS;
use super::field::fields;

/// Like `4.30021E+78`, or what follows the comma of `4,30021E+78`.
pub(crate) fn is_scientific(field: &str) -> bool {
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

/// What has happened to a field of this line, if anything.
pub(crate) fn spreadsheet_damage(line: &str, field: &str) -> Option<String> {
    let is_short_number = (CELLS / 2..CELLS).contains(&field.len())
        && !field.starts_with('0')
        && field.bytes().all(|byte| byte.is_ascii_digit());
    let message = if is_scientific(field) {
        format!("a spreadsheet has turned the puzzle into the number {field:.30}")
    } else if is_rounded(line, field) {
        "a spreadsheet has rounded the puzzle to 15 digits".to_owned()
    } else if is_short_number && field.contains('9') && field.contains('0') {
        format!("found {} digits, not {CELLS}: a spreadsheet may have stripped the leading zeros", field.len())
    } else {
        return None;
    };
    Some(message)
}
