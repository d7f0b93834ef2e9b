//! Telling a title from what may be a damaged puzzle.

use super::line::is_time;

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
