//! Finding a one-line sudoku among a hash, a rating, a solution or the other columns of a table.

use super::Cause;

const CELLS: usize = 81;

/// The part of a line that is meant as its puzzle, sound or not.
pub(super) struct Found<'a> {
    pub(super) text: &'a str,
    /// How many separators of columns come before it.
    pub(super) column: usize,
    pub(super) damage: Option<Cause>,
}

/// The puzzle of a line that starts with a clean 9x9, as nearly all lines of a large file do.
pub(super) fn leading(line: &str) -> Option<&str> {
    let (cells, rest) = line.as_bytes().split_first_chunk::<CELLS>()?;
    let is_clean = cells.iter().fold(true, |all, &byte| all & (byte.is_ascii_digit() | (byte == b'.')));
    let is_whole = matches!(rest.first(), None | Some(b' ' | b'\t' | b',' | b';' | b':'));
    (is_clean && is_whole && !is_rounded(line, &line[..CELLS])).then(|| &line[..CELLS])
}

/// The first field that looks like a puzzle. A damaged one counts, lest the solution beside it be read instead.
pub(super) fn find(line: &str) -> Option<Found<'_>> {
    let text = fields(line)
        .find(|field| is_long_puzzle(field) || is_scientific(field))
        .or_else(|| fields(line).find(|field| is_short_puzzle(field)))?;
    let before = &line[..text.as_ptr().addr() - line.as_ptr().addr()];
    Some(Found { text, column: before.matches(is_column_separator).count(), damage: damage(line, text) })
}

pub(super) fn is_column_separator(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\t')
}

pub(super) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '.' | '0' | 'X' | 'x' | '*' | '_' | '-' | '·')
}

/// Whether some text is a whole 4x4 or 5x5, which is as long as one row of a 16x16 or a 25x25.
pub(super) fn could_be_tiny(text: &str) -> bool {
    let mut symbols = text.chars().filter(|&symbol| symbol != ' ');
    let largest = match symbols.clone().count() {
        16 => '4',
        25 => '5',
        _ => return false,
    };
    symbols.all(|symbol| is_blank(symbol) || ('1'..=largest).contains(&symbol))
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    let is_separator =
        |symbol| matches!(symbol, ' ' | ':' | '|' | '"' | '\'' | '`' | '#' | '=' | '&' | '/' | '(' | ')' | '[' | ']');
    line.split(move |symbol| is_separator(symbol) || is_column_separator(symbol))
}

fn is_digit_or_blank(symbol: char) -> bool {
    symbol.is_ascii_digit() || is_blank(symbol)
}

/// Too long for a row, and too full of digits and blanks for a hash or a word.
fn is_long_puzzle(field: &str) -> bool {
    if field.len() < CELLS / 2 {
        return false;
    }
    let length = field.chars().count();
    let is_in_letters =
        length >= CELLS - 1 && field.chars().all(|symbol| symbol.is_ascii_alphanumeric() || is_blank(symbol));
    let is_hash = length == 128 && field.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_rule = is_border(field);
    let is_numeric = field.chars().filter(|&symbol| is_digit_or_blank(symbol)).count() * 10 >= length * 9;
    !is_rule && (is_numeric || is_in_letters && !is_hash)
}

/// Strokes with no values, unless they are exactly an empty 9x9.
fn is_border(field: &str) -> bool {
    let is_empty_board = field.len() == CELLS && field.bytes().all(|byte| byte == field.as_bytes()[0]);
    field.contains(['-', '_', '*']) && !field.contains(char::is_alphanumeric) && !is_empty_board
}

/// A 6x6, or a tiny board that repeats a value and so cannot be a row of a large one.
fn is_short_puzzle(field: &str) -> bool {
    let repeats = |value| field.matches(value).count() > 1;
    match field.len() {
        16 | 25 => could_be_tiny(field) && ('1'..='5').any(repeats),
        36 => field.chars().all(is_digit_or_blank) && !is_border(field),
        _ => false,
    }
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
