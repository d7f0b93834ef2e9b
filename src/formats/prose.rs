//! Telling a title from what may be a damaged puzzle.

use super::line::{Line, is_time};

pub(super) fn start_of(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}

/// Digits that number, count or date the puzzles below them.
pub(super) fn is_label(text: &str, width: usize, is_in_list: bool) -> bool {
    let date = text.split([' ', 'T']).next().unwrap_or(text);
    let has_lengths = |separator, lengths: [usize; 3]| {
        let numbers = date.split(separator).map(|part: &str| part.parse::<u16>().map_or(0, |_| part.len()));
        numbers.eq(lengths)
    };
    let is_date = ['-', '.', '/']
        .into_iter()
        .any(|separator| has_lengths(separator, [4, 2, 2]) || has_lengths(separator, [2, 2, 4]));
    let is_row = matches!(width, 4 | 6) && text.bytes().all(|digit| usize::from(digit.wrapping_sub(b'0')) <= width);
    let is_number = width <= 7 && text.bytes().all(|byte| byte.is_ascii_digit()) && !is_row;
    is_date || is_time(text) || !is_in_list && (width < 4 || is_number)
}

/// A word too long or too odd for a title, which is likelier a puzzle in a damaged or unknown form.
pub(super) fn is_code(text: &str, is_in_list: bool) -> bool {
    let is_odd = |word: &str| word.contains(|symbol: char| symbol.is_ascii_digit() || "<>^".contains(symbol));
    // A page's address credits a source. A query may hold a puzzle.
    let is_address = |word: &str| word.contains(['/', '\\']) && word.contains('.') && !word.contains('?');
    let starts_like_id = text.starts_with(|symbol: char| symbol.is_ascii_digit()) && !text.contains(' ');
    let mut words = text.split([' ', '\t', ',', ';']);
    words.any(|word| {
        (word.len() >= 40 || is_in_list && word.matches('_').count() > 2) && is_odd(word) && !is_address(word)
    }) || (is_in_list || text.len() >= 16) && starts_like_id
}

/// Whether a line has a link with a query long enough to hold a puzzle.
pub(super) fn has_long_query(text: &str) -> bool {
    let query = text.split_once("://").and_then(|(_, link)| link.split(' ').next()?.split_once('?'));
    query.is_some_and(|(_, query)| query.len() >= 30)
}

/// Watches the lines that pass for prose. Three in a row with one shape and no words are a grid of some kind.
#[derive(Default)]
pub(super) struct StrayRows {
    first_line: u64,
    count: u64,
    width: usize,
}

impl StrayRows {
    /// The first line of such a grid, once for each.
    pub(super) fn push(&mut self, line: Line<'_>) -> Option<u64> {
        let width = row_width(line.text.trim())?;
        if width != self.width || line.number != self.first_line + self.count {
            *self = Self { first_line: line.number, count: 0, width };
        }
        self.count += 1;
        (self.count == 3).then_some(self.first_line)
    }
}

/// The number of cells, if some text could be a row of short cells or of one-letter regions.
fn row_width(text: &str) -> Option<usize> {
    if text.contains(['=', ':']) || !text.contains(char::is_alphanumeric) {
        return None;
    }
    let cells = text.split(if text.contains(' ') { &[' ', '\t'][..] } else { &[',', ';', '\t'] });
    let cells = cells.filter(|cell| !cell.is_empty());
    let is_short = |cell: &str| cell.len() <= 5 && cell.matches(char::is_alphabetic).count() <= 2;
    match cells.clone().count() {
        1 => Some(text.len()).filter(|&width| width >= 4 && is_run_of_letters(text)),
        width => Some(width).filter(|&width| width >= 3 && cells.clone().all(is_short)),
    }
}

/// Letters in one case, of which two neighbours are alike.
fn is_run_of_letters(text: &str) -> bool {
    let letters = text.as_bytes();
    (letters.iter().all(u8::is_ascii_lowercase) || letters.iter().all(u8::is_ascii_uppercase))
        && letters.windows(2).any(|pair| pair[0] == pair[1])
}
