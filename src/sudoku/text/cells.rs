//! From the text of each cell to a board: alphabets, numbers and candidate groups.

use crate::sudoku::marks::Marks;
use crate::sudoku::{Alphabet, Board, BoardError, Shape};

pub(crate) const CLASSIC_CELLS: usize = 81;

/// The blanks that no alphabet uses. `0` and `X` are blanks too, wherever they are not values.
pub(super) const PLAIN_BLANKS: [char; 5] = ['.', '*', '_', '-', '·'];

/// Whether a symbol is a blank in the usual alphabet.
pub(crate) fn is_blank(symbol: char) -> bool {
    matches!(symbol, '0' | 'X' | 'x') || PLAIN_BLANKS.contains(&symbol)
}

/// The board whose cells, in reading order, are written as `cells`.
pub(super) fn decode(shape: Shape, cells: &[&str]) -> Result<Board, BoardError> {
    let size = shape.size();
    let alphabet = recognise_alphabet(size, cells)?;
    // Past nine values "12" is a number, and beside blanks or all alone it is a typo.
    let has_groups = size <= 9
        && cells.iter().all(|text| single(size, alphabet, text) != Some(Marks::blank(size)))
        && cells.iter().filter(|text| text.len() > 1).count() > 1;
    let marks = cells.iter().enumerate().map(|(index, text)| {
        let marks = single(size, alphabet, text).or_else(|| has_groups.then(|| group(size, alphabet, text))?);
        marks.ok_or_else(|| BoardError::Value { cell: shape.cell(index), found: text.chars().take(20).collect(), size })
    });
    let is_value = |symbol: &char| alphabet.value(*symbol).is_some_and(|value| value <= size as i32);
    let mut letters =
        cells.iter().flat_map(|text| text.chars()).filter(char::is_ascii_alphabetic).filter(is_value).peekable();
    let is_lower_case = letters.peek().is_some() && letters.all(|letter| letter.is_ascii_lowercase());
    let written = if is_lower_case { alphabet.in_lower_case() } else { alphabet };
    Ok(Board::from_marks(shape, written, marks.collect::<Result<Vec<_>, _>>()?))
}

fn lone_symbol(text: &str) -> Option<char> {
    let mut symbols = text.chars();
    symbols.next().filter(|_| symbols.next().is_none())
}

/// A value or a blank.
fn single(size: usize, alphabet: Alphabet, text: &str) -> Option<Marks> {
    let symbol = lone_symbol(text);
    let value = match symbol {
        Some(symbol) => alphabet.value(symbol),
        None if alphabet == Alphabet::FromOne && text.bytes().all(|byte| byte.is_ascii_digit()) => text.parse().ok(),
        None => None,
    };
    if let Some(value) = value.filter(|value| (1..=size as i32).contains(value)) {
        return Some(Marks::only(value));
    }
    let is_blank = matches!(text, "" | "0" | "00" | "-1" | "X" | "x" | ".." | "--" | "__")
        || symbol.is_some_and(|symbol| PLAIN_BLANKS.contains(&symbol));
    is_blank.then(|| Marks::blank(size))
}

/// Candidates, in ascending order.
fn group(size: usize, alphabet: Alphabet, text: &str) -> Option<Marks> {
    let (mut marks, mut last) = (Marks::NONE, 0);
    for symbol in text.chars() {
        last = alphabet.value(symbol).filter(|&value| last < value && value <= size as i32)?;
        marks = marks.with(last);
    }
    Some(marks)
}

fn recognise_alphabet(size: usize, cells: &[&str]) -> Result<Alphabet, BoardError> {
    let count = |test: &dyn Fn(char) -> bool| cells.iter().filter(|text| text.chars().any(test)).count();
    let is_value = |alphabet: Alphabet, symbol| alphabet.value(symbol).is_some_and(|value| value <= size as i32);
    let zeros = count(&|symbol| symbol == '0');
    let has_plain_blanks = count(&|symbol| PLAIN_BLANKS.contains(&symbol)) > 0;
    if count(&|symbol| matches!(symbol, '1'..='9')) == 0 && !(zeros > 0 && has_plain_blanks) {
        let letters = count(&|symbol| is_value(Alphabet::Letters, symbol));
        if letters > 0 && Alphabet::Letters.covers(size) {
            return Ok(Alphabet::Letters);
        }
    }
    // A value occurs at most once a row, so any more zeros than that are blanks.
    let zero_may_be_a_value = size > 9
        && Alphabet::FromZero.covers(size)
        && cells.iter().all(|text| lone_symbol(text).is_some())
        && (1..=size).contains(&zeros);
    if !zero_may_be_a_value {
        return Ok(Alphabet::FromOne);
    }
    let largest = Alphabet::FromOne.symbol(size as i32);
    match largest.filter(|largest| count(&|symbol| symbol.eq_ignore_ascii_case(largest)) > 0) {
        None => Ok(Alphabet::FromZero),
        Some(_) if !has_plain_blanks => Ok(Alphabet::FromOne),
        Some(largest) => Err(BoardError::AmbiguousZero { largest }),
    }
}
