//! Cutting one line into cells.

use super::cells::{PLAIN_BLANKS, group, is_cell_symbol};
use crate::grid::without_comment;
use crate::sudoku::Alphabet;

/// What a line of a grid is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineKind {
    /// Nothing but spaces and a comment.
    Empty,
    /// A border. Dashes alone may yet be a row of blanks, which the whole grid decides.
    Frame,
    /// Cells, though not necessarily valid ones: a word passes for a row of letters.
    Row { width: usize },
    /// Text that cannot be cells.
    Other,
}

/// Tells what a line is, taken by itself.
pub(crate) fn classify(line: &str) -> LineKind {
    let line = content(line);
    if line.is_empty() {
        return LineKind::Empty;
    }
    if is_frame(line) {
        return LineKind::Frame;
    }
    let cells = split_row(line, has_star_bars(line));
    if cells.iter().all(|cell| cell.chars().all(is_cell_symbol)) {
        LineKind::Row { width: cells.len() }
    } else {
        LineKind::Other
    }
}

/// A line without its comment and the space around it.
pub(super) fn content(line: &str) -> &str {
    without_comment(line).trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '\u{feff}')
}

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '+' | ':' | '¦' | '\u{2500}'..='\u{257f}')
}

pub(super) fn is_frame(line: &str) -> bool {
    let is_stroke = |symbol: char| is_bar(symbol) || symbol.is_whitespace() || "-*_=".contains(symbol);
    // Dots and quotes round off the corners of a candidate grid.
    let has_corners = line.contains("---");
    !line.is_empty() && line.chars().all(|symbol| is_stroke(symbol) || has_corners && ".'".contains(symbol))
}

/// Whether stars cut the row into boxes, while something else stands for a blank.
pub(super) fn has_star_bars(line: &str) -> bool {
    let cell_count = |part: &str| part.chars().filter(|&symbol| is_cell_symbol(symbol)).count();
    let boxes: Vec<usize> = line.trim_matches('*').split('*').map(cell_count).collect();
    let is_other_blank = |symbol| symbol != '*' && (symbol == '0' || PLAIN_BLANKS.contains(&symbol));
    boxes.len() > 1 && boxes.iter().all(|&cells| cells > 1 && cells == boxes[0]) && line.contains(is_other_blank)
}

/// The runs of text between spaces and bars, or the fields between commas.
pub(super) fn words(line: &str, star_bars: bool) -> Vec<&str> {
    let is_gap = |symbol: char| symbol.is_whitespace() || is_bar(symbol) || star_bars && symbol == '*';
    if line.contains([',', ';']) {
        line.split([',', ';']).map(|field| field.trim_matches(is_gap)).collect()
    } else {
        line.split(is_gap).filter(|word| !word.is_empty()).collect()
    }
}

/// Each character of some words, as a cell.
pub(super) fn symbols<'a>(words: &[&'a str]) -> Vec<&'a str> {
    words.iter().flat_map(|word| word.split_inclusive(|_| true)).collect()
}

/// The cells of a row: its words, or their characters where each word is the row of a box.
pub(super) fn split_row(line: &str, star_bars: bool) -> Vec<&str> {
    let words = words(line, star_bars);
    let count = words.len();
    let is_candidates = |word: &&str| group(count, Alphabet::FromOne, word).is_some();
    // No board has fewer than four cells a row, or more boxes across than a box has columns.
    let are_boxes = count < 4 || words.iter().all(|word| word.len() >= count) && !words.iter().all(is_candidates);
    if are_boxes && !line.contains([',', ';']) { symbols(&words) } else { words }
}
