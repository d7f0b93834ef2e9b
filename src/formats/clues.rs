//! Noticing a clue in a layout that no form reads.

use super::rules::is_rule_name;
use super::wording::{has_predicate, is_among, mentions_rule, words};

/// The words after which `A1` is a label, and no cell.
const LABELS: &[&str] = &["puzzle", "sudoku", "book", "volume", "vol", "issue", "page", "set", "series", "level"];

/// Like `r4c7`, or several such run together.
pub(super) fn is_cell_name(word: &str) -> bool {
    let Some((row, rest)) = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C'])) else {
        return false;
    };
    let is_rest = |symbol: char| symbol.is_ascii_digit() || "rRcC".contains(symbol);
    row.parse::<u16>().is_ok() && rest.starts_with(|symbol: char| symbol.is_ascii_digit()) && rest.chars().all(is_rest)
}

/// Like `C3`.
pub(super) fn is_square_name(word: &str) -> bool {
    word.len() <= 3 && word.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) && word[1..].parse::<u8>().is_ok()
}

/// Whether some text has a cell such as `r4c7` or `(2, 3)`, several such as `C3`, or something to say of `row 2`.
pub(super) fn names_cells(text: &str) -> bool {
    let is_coordinates = |rest: &str| {
        let pair = rest.split([')', ']']).next().and_then(|inside| inside.split_once(','));
        pair.is_some_and(|(row, column)| row.trim().parse::<u8>().is_ok() && column.trim().parse::<u8>().is_ok())
    };
    // An address may have anything in it.
    let words = text.split(' ').filter(|part| !part.contains("://")).flat_map(words);
    let pairs = std::iter::once("").chain(words.clone()).zip(words.clone());
    // `S1 E2` and `v2 p3` are beyond any usual board.
    let is_square = |&(before, word): &(&str, &str)| {
        is_square_name(word) && word.as_bytes()[0].to_ascii_lowercase() < b's' && !is_among(before, LABELS)
    };
    let is_line = |(word, number): (&str, &str)| is_among(word, &["row", "col", "column"]) && is_small_number(number);
    let has_clue = || has_predicate(text) || words.clone().filter(|word| is_small_number(word)).count() > 1;
    words.clone().any(is_cell_name)
        || pairs.clone().filter(is_square).count() > 1
        || pairs.clone().any(is_line) && (has_clue() || text.contains([':', '=']))
        || text.split(['(', '[']).skip(1).any(is_coordinates)
}

/// A clue in a layout of someone's own: `A1 = 5`, `cage 10 1 2`, `even: 11`, `top 1 2 2 3`, or only `3 0 1`.
pub(super) fn is_private_clue(text: &str) -> bool {
    let Some(first) = words(text).next() else { return false };
    let numbers = words(text).filter(|word| is_small_number(word)).count();
    let is_list = |text: &str| text.chars().all(|symbol| symbol.is_ascii_digit() || " \t,;".contains(symbol));
    let is_relation = is_square_name(first) && text.contains(['<', '>', '=']);
    let is_under_name = text.split_once(':').is_some_and(|(name, rest)| {
        is_rule_name(name)
            && words(rest).all(|word| word.len() <= 3)
            && rest.contains(|symbol: char| symbol.is_ascii_digit())
    });
    let is_after_word = text.strip_prefix(first).is_some_and(|rest| is_list(&rest.replacen(':', " ", 1)));
    let is_beside_grid = numbers >= 4 && is_among(first, &["top", "bottom", "left", "right"]);
    let is_clue_word = || is_beside_grid || is_rule_name(first) || is_among(first, &["sum"]);
    is_relation
        || is_under_name
        || numbers >= 3 && is_list(text) && !text.starts_with(',')
        || numbers >= 2 && (mentions_rule(text) || is_after_word && is_clue_word())
}

fn is_small_number(word: &str) -> bool {
    word.len() <= 2 && word.parse::<u8>().is_ok()
}
