//! Finding a one-line sudoku among a hash, a rating, a solution or the other columns of a table.

use super::cells::{CLASSIC_CELLS, PLAIN_BLANKS};

/// The first field that looks like a puzzle. A damaged one counts, lest the solution beside it be read instead.
pub(crate) fn find_field(line: &str) -> Option<&str> {
    fields(line).find(|field| is_long_puzzle(field)).or_else(|| fields(line).find(|field| is_short_puzzle(field)))
}

/// The runs of text between spaces, quotes, brackets and separators of any kind.
pub(crate) fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.split(|symbol| {
        matches!(symbol, ' ' | '\t' | ',' | ';' | ':' | '|' | '"' | '\'' | '`' | '#' | '=' | '&' | '/')
            || matches!(symbol, '(' | ')' | '[' | ']')
    })
}

/// Whether a symbol is a blank in the usual alphabet.
pub(crate) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '0' | 'X' | 'x') || PLAIN_BLANKS.contains(&symbol)
}

/// Whether some text is a whole 4x4 or 5x5, which is as long as one row of a 16x16 or a 25x25.
pub(crate) fn could_be_tiny(text: &str) -> bool {
    let mut symbols = text.chars().filter(|&symbol| symbol != ' ');
    let largest = match symbols.clone().count() {
        16 => '4',
        25 => '5',
        _ => return false,
    };
    symbols.all(|symbol| is_blank(symbol) || ('1'..=largest).contains(&symbol))
}

/// Whether a symbol is one of the first `count` letters, in either case.
pub(crate) fn is_early_letter(symbol: char, count: usize) -> bool {
    symbol.to_digit(36).is_some_and(|digit| (10..10 + count).contains(&(digit as usize)))
}

pub(crate) fn is_digit_or_blank(symbol: char) -> bool {
    symbol.is_ascii_digit() || is_blank(symbol)
}

/// Too long for a row, and too full of digits and blanks for a hash or a word.
fn is_long_puzzle(field: &str) -> bool {
    if field.len() < CLASSIC_CELLS / 2 {
        return false;
    }
    let length = field.chars().count();
    let is_in_letters =
        length >= CLASSIC_CELLS - 1 && field.chars().all(|symbol| symbol.is_ascii_alphanumeric() || is_blank(symbol));
    let is_hash = length == 128 && field.bytes().all(|byte| byte.is_ascii_hexdigit());
    let is_numeric = field.chars().filter(|&symbol| is_digit_or_blank(symbol)).count() * 10 >= length * 9;
    !is_border(field) && (is_numeric || is_in_letters && !is_hash)
}

/// Strokes with no values, unless they are exactly an empty 9x9.
fn is_border(field: &str) -> bool {
    let is_empty_board = field.len() == CLASSIC_CELLS && field.bytes().all(|byte| byte == field.as_bytes()[0]);
    field.contains(['-', '_', '*']) && !field.contains(char::is_alphanumeric) && !is_empty_board
}

/// A 6x6, or another small board that repeats a value and so cannot be a row of a large one.
fn is_short_puzzle(field: &str) -> bool {
    let repeats = || field.chars().any(|value| !is_blank(value) && field.matches(value).count() > 1);
    // A game ID has letters too, with underscores between.
    let is_cell = |symbol| ".0-*".contains(symbol) || is_early_letter(symbol, field.len().isqrt());
    let is_in_letters = || field.chars().all(is_cell) && field.contains(is_blank);
    match field.len() {
        36 if field.chars().all(is_digit_or_blank) => !is_border(field),
        16 | 25 | 36 | 49 | 64 => (could_be_tiny(field) || is_in_letters()) && repeats(),
        _ => false,
    }
}
