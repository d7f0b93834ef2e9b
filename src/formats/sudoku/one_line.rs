//! A one-line sudoku in a file: which column it is in, and what a spreadsheet may have done to it.

use crate::formats::line::without_comment;
use crate::formats::{Cause, csv};
use crate::sudoku::text::{CLASSIC_CELLS as CELLS, fields, find_field, is_digit_or_blank};

/// The part of a line that is meant as its puzzle, sound or not.
pub(crate) struct Found<'a> {
    pub(crate) text: &'a str,
    /// How many columns come before it.
    pub(crate) column: usize,
    pub(crate) damage: Option<Cause>,
}

/// The puzzle of a line that starts with a clean 9x9, as nearly all lines of a large file do.
pub(crate) fn leading(line: &str) -> Option<&str> {
    let (cells, rest) = line.as_bytes().split_first_chunk::<CELLS>()?;
    let is_clean = cells.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')));
    let is_whole = matches!(rest.first(), None | Some(b' ' | b'\t' | b',' | b';' | b':'));
    (is_clean && is_whole && !is_rounded(line, &line[..CELLS])).then(|| &line[..CELLS])
}

/// The first field that looks like a puzzle, or like a spreadsheet's wreck of one.
pub(crate) fn find(line: &str) -> Option<Found<'_>> {
    let start = |field: &&str| field.as_ptr().addr() - line.as_ptr().addr();
    let wreck = line.contains('+').then(|| fields(line).find(|field| is_scientific(field))).flatten();
    let text = find_field(line).into_iter().chain(wreck).min_by_key(start)?;
    let column = csv::fields(&line[..start(&text)]).len().saturating_sub(1);
    Some(Found { text, column, damage: damage(line, text) })
}

/// The other fields of a line that are as long as its puzzle, and could be one.
pub(crate) fn others<'a>(line: &'a str, puzzle: &'a str) -> impl Iterator<Item = &'a str> {
    let start = puzzle.as_ptr().addr() - line.as_ptr().addr();
    let rest = Some(&line[start + puzzle.len()..]).filter(|rest| rest.len() > puzzle.len()).map(without_comment);
    rest.into_iter()
        .flat_map(fields)
        .filter(|field| field.len() == puzzle.len() && field.chars().all(is_digit_or_blank))
}

/// Like `4.30021E+78`, or what follows the comma of `4,30021E+78`.
fn is_scientific(field: &str) -> bool {
    field.split_once(['E', 'e']).is_some_and(|(digits, exponent)| {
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

fn damage(line: &str, field: &str) -> Option<Cause> {
    let is_short_number =
        field.len() < CELLS && !field.starts_with('0') && field.bytes().all(|byte| byte.is_ascii_digit());
    let message = if is_scientific(field) {
        format!("a spreadsheet has turned the puzzle into the number {field:.30}")
    } else if is_rounded(line, field) {
        "a spreadsheet has rounded the puzzle to 15 digits".to_owned()
    } else if is_short_number && field.contains('9') && field.contains('0') {
        format!("found {} digits, not {CELLS}: a spreadsheet may have stripped the leading zeros", field.len())
    } else {
        return None;
    };
    Some(Cause::SpreadsheetDamage(message))
}
