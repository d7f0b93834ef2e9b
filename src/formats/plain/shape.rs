//! What a line of plain text is, by its shape alone. No word has a meaning here, but the names of kinds and of rules.

use super::header::Header;
use crate::formats::line::is_comment;
use crate::formats::records::Settings;
use crate::formats::{Line, Record, rules, whole};
use crate::grid::MAX_LATIN_SIDE;
use crate::grid::read::row::{any_fields, is_frame, likely_cells, without_comment, words};
use crate::sudoku::BoardError;
use crate::sudoku::text::cells::is_blank;
use crate::sudoku::text::line::read_cells;

pub(super) enum Shape {
    Gap,
    Comment,
    Whole(Record),
    /// A typed rule of a variant sudoku.
    Rule,
    Header(Header),
    /// Cells, or a part of a frame.
    Row,
    Prose,
}

impl Shape {
    pub(super) fn of(line: Line<'_>, settings: &Settings) -> Self {
        let text = without_comment(line.text).trim_matches(' ');
        let is_rule =
            || text.trim_start_matches(['"', '\t']).starts_with(char::is_alphabetic) && rules::is_typed_rule(text);
        let is_long_row = || is_row(text) && likely_cells(text).len() > MAX_LATIN_SIDE && !is_candidates(text);
        if line.text.trim_matches(' ').is_empty() {
            Self::Gap
        } else if is_comment(line.text) {
            Self::Comment
        } else if is_frame(text) && text.len() != 81 || words(line.text).next().is_none() {
            Self::Row
        } else if !settings.allows_sudoku()
            && (is_row(text) || is_short_words(text))
            && !text.contains([':', '^', '<'])
            && text.len() != 81
        {
            Header::parse(line, settings).map_or(Self::Row, Self::Header)
        } else if let Some(record) = whole::find(line, settings).filter(|record| record.is_ok() || !is_rule()) {
            Self::Whole(record)
        } else if names_many_columns(text) {
            Self::Prose
        } else if text.len() > MAX_LATIN_SIDE && is_long_row() {
            let too_many =
                format!("these cells are no whole sudoku, and more than the limit of {MAX_LATIN_SIDE} in a row");
            Self::Whole(match read_cells(text) {
                Err(BoardError::CellCount { .. }) => Record::failed(line.error(too_many)),
                board => settings.sudoku(line, board),
            })
        } else if is_rule() {
            Self::Rule
        } else if let Some(header) = Header::parse(line, settings) {
            Self::Header(header)
        } else if is_row(text) || line.text.starts_with("  ") && text.parse::<u8>().is_ok() || is_list_of_numbers(text)
        {
            Self::Row
        } else if let Some(code) = words(text).find(|word| is_code(word)) {
            Self::Whole(Record::failed(line.error(format_args!("\"{code:.24}...\" is no puzzle in a known form"))))
        } else {
            Self::Prose
        }
    }
}

/// Whether some text is short cells with separators, or one run of cells.
pub(super) fn is_row(text: &str) -> bool {
    let cells = likely_cells(text);
    let letters = || text.chars().filter(|&symbol| symbol.is_alphabetic() && !is_blank(symbol));
    let is_short = |cell: &&str| cell.matches(char::is_alphabetic).count() <= 2 && !cell.contains(['=', ':']);
    let is_separated = cells.len() > 1 && cells.iter().filter(|cell| !cell.is_empty()).count() <= words(text).count();
    if letters().any(|letter| !letter.is_ascii()) {
        return false;
    }
    if is_separated {
        return cells.iter().all(|cell| is_short(cell) || *cell == ":");
    }
    // A run has mostly digits and blanks, or else letters of one case that a board of its width could have.
    let is_in_digits =
        text.matches(|symbol: char| symbol.is_ascii_digit() || is_blank(symbol)).count() >= 3 * letters().count();
    let has_word = text.split(|symbol: char| !symbol.is_alphabetic() || is_blank(symbol)).any(|run| run.len() >= 3);
    let fits = |letter: char| letter.to_digit(36).is_some_and(|digit| (digit as usize) < cells.len() + 10);
    let is_one_case =
        letters().all(|letter| letter.is_ascii_uppercase()) || letters().all(|letter| letter.is_ascii_lowercase());
    let is_in_letters = is_one_case && (letters().all(fits) || text.contains("..") || text.contains("--"));
    (cells.len() >= 4 || text.contains("..") && text.contains(char::is_numeric))
        && (cells.len() > words(text).count() || words(text).count() == 1)
        && !is_date(text)
        && (is_in_digits && !has_word || is_in_letters)
}

/// Whether a spreadsheet's row is cells but for one field, which is not where a title would be.
pub(super) fn has_one_bad_cell(text: &str) -> bool {
    let mut long = any_fields(text).into_iter().enumerate().filter(|(_, field)| has_word(field));
    long.next().is_some_and(|(column, _)| column >= 3) && long.next().is_none()
}

/// Whether a row has one word after its first cell, and at least two cells.
pub(super) fn has_one_word_among_cells(text: &str) -> bool {
    let (long, cells): (Vec<&str>, Vec<&str>) = words(text).partition(|word| has_word(word));
    long.len() == 1 && cells.len() >= 2 && words(text).next() != Some(long[0])
}

/// Whether some text is a few cells such as `0n 1w`, which [`is_row`] would take for a sudoku's boxes with stray letters.
fn is_short_words(text: &str) -> bool {
    text.is_ascii() && text.contains(char::is_numeric) && words(text).count() > 1 && !words(text).any(has_word)
}

/// Whether some text heads a table that has a column for each cell, as `c1,c2,c3` and so on does.
fn names_many_columns(text: &str) -> bool {
    let is_name = |word: &str| word.starts_with(char::is_alphabetic) && word.ends_with(char::is_numeric);
    words(text).all(is_name) && words(text).count() > MAX_LATIN_SIDE
}

fn has_word(text: &str) -> bool {
    text.matches(char::is_alphabetic).count() > 2
}

/// Parts a spreadsheet's row from the words in the column beside it, if its cells are then likely ones.
pub(super) fn split_remark<'a>(line: Line<'a>, is_likely: &dyn Fn(&[&str]) -> bool) -> Option<(Line<'a>, Line<'a>)> {
    let text = without_comment(line.text);
    let separators = || text.bytes().enumerate().filter(|(_, byte)| b",;\t".contains(byte)).map(|(place, _)| place);
    if !has_word(&text[separators().next_back()?..]) {
        return None;
    }
    // A shorter start is likelier a title's number or date.
    let fields = any_fields(text).into_iter().position(has_word).filter(|&fields| fields >= 3)?;
    let end = separators().nth(fields - 1)?;
    let (row, remark) = (Line { text: &text[..end], ..line }, Line { text: &text[end + 1..], ..line });
    (is_row(row.text) && is_likely(&likely_cells(row.text)) && !is_list_of_numbers(remark.text))
        .then_some((row, remark))
}

/// Whether a row of a 9x9 has nine groups of candidates between its bars.
fn is_candidates(text: &str) -> bool {
    text.contains('|') && words(text).count() == 9 && !text.contains(['.', '0'])
}

/// Whether some text is a date or a time, such as `2024-01-31`, `31.1.2024` or `21:30:05`. A sudoku's row can have the
/// same shape, as `1234.6.89` has, but seldom such numbers.
fn is_date(text: &str) -> bool {
    let numbers = |separator| Vec::from_iter(text.split(separator).map(|part: &str| part.parse::<u16>().ok()));
    let is_date = |separator| {
        matches!(
            numbers(separator)[..],
            [Some(1900..=2099), Some(1..=12), Some(1..=31)] | [Some(1..=31), Some(1..=31), Some(1900..=2099)]
        )
    };
    let lengths = Vec::from_iter(text.split(':').map(|part| part.parse::<u8>().map_or(0, |_| part.len())));
    ['-', '.', '/'].into_iter().any(is_date) || matches!(lengths[..], [1..=2, 2] | [1..=2, 2, 2])
}

/// Whether some text has four or more small numbers, and at most two other words.
pub(in crate::formats) fn is_list_of_numbers(text: &str) -> bool {
    let words = words(text).flat_map(|word| word.split(['[', ']', '(', ')', '{', '}'])).filter(|word| !word.is_empty());
    let numbers = words.clone().filter(|word| word.parse::<u8>().is_ok()).count();
    numbers >= 4 && words.count() <= numbers + 2
}

/// Whether a row that is no part of a grid can pass for a title, as `2024`, `No 2` and `12 03 24` do.
pub(super) fn could_be_title(row: &str) -> bool {
    let has_letters = |word: &str| word.matches(|symbol: char| symbol.is_alphabetic() && !is_blank(symbol)).count() > 1;
    let is_short = words(row).count() < 4 && words(row).all(|word| word.len() < 9) && likely_cells(row).len() < 9;
    !is_list_of_numbers(row) && !row.contains("..") && (is_short || words(row).any(has_letters))
}

/// A word too long for a title, and neither an address nor a hash. It is likelier a puzzle in an unknown form.
fn is_code(word: &str) -> bool {
    let is_hash = word.bytes().all(|byte| byte.is_ascii_hexdigit());
    word.len() >= 50 && word.is_ascii() && word.contains(char::is_numeric) && !word.contains(['/', '\\']) && !is_hash
}
