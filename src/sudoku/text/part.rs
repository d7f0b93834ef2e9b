//! One line of a sudoku grid: telling it from a title.

use super::field::{is_blank, is_early_letter};
use super::row::{LineKind, classify};
use super::separated::separated_cells;
use crate::grid::without_comment;

/// Anything smaller is more likely a scrap of something else.
pub(crate) const SMALLEST_SIDE: usize = 4;

/// What a line adds to a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// This many cells.
    Cells(usize),
    /// So many of one stroke: a border, or a row of blanks if the grid's blank is that stroke.
    Strokes(char, usize),
    /// A border.
    Rule,
    /// An empty line or a comment.
    Gap,
}

/// What `line` would add to a grid, or `None` if it is prose.
pub(crate) fn part(line: &str) -> Option<Part> {
    let fields = separated_cells(line);
    let (width, is_clean) = match (&fields, classify(line)) {
        // The bracket that closes a program's list of rows.
        _ if line.contains([')', ']', '}']) && line.chars().all(|symbol| ")]};, \t".contains(symbol)) => {
            return Some(Part::Gap);
        }
        (Some(fields), _) if has_one_bad_field(fields) => return Some(Part::Cells(fields.len())),
        (Some(fields), _) => (fields.len(), fields.iter().all(|field| field.len() <= 2)),
        (None, LineKind::Empty) => return Some(Part::Gap),
        (None, LineKind::Frame) => return Some(border(line)),
        (None, LineKind::Row { width }) => (width, true),
        (None, LineKind::Other) => (line.chars().filter(|symbol| !" \t|".contains(*symbol)).count(), false),
    };
    let text = &fields.map_or_else(|| without_comment(line).to_owned(), |fields| fields.join(","));
    (is_in_digits(text) || is_clean && is_in_letters(text, width)).then_some(Part::Cells(width))
}

/// A word among digits is a typo, where a word among empty fields is a title.
fn has_one_bad_field(fields: &[&str]) -> bool {
    let numbers = fields.iter().filter(|field| field.len() <= 2 && field.parse::<u8>().is_ok()).count();
    fields.len() >= 6 && numbers >= 2 && fields.iter().filter(|field| field.len() > 2).count() == 1
}

fn border(line: &str) -> Part {
    let strokes = line.chars().filter(|symbol| !" \t|!".contains(*symbol));
    // `---|---|---` is a border, where `- - - | - - -` may be a row.
    let is_ruled = line.contains(['|', '!']) && line.contains("--");
    match strokes.clone().next() {
        None | Some('│' | '┃' | '║') => Part::Gap,
        Some(stroke @ ('-' | '*' | '_')) if !is_ruled && strokes.clone().all(|other| other == stroke) => {
            Part::Strokes(stroke, strokes.count())
        }
        Some(_) => Part::Rule,
    }
}

/// Mostly digits and blanks, so that a row with a typo is still a row.
fn is_in_digits(text: &str) -> bool {
    let is_letter = |symbol: char| symbol.is_alphabetic() && !is_blank(symbol);
    let is_cell = |symbol: char| symbol.is_ascii_digit() || is_blank(symbol) || ",;\t|?".contains(symbol);
    let has_word = text.split(|symbol| !is_letter(symbol)).any(|run| run.chars().count() >= 3);
    !has_word && text.matches(is_cell).count() > 3 * text.matches(is_letter).count()
}

/// Letters that a board of this width could have, in one case, and unlike a word in having blanks or no repeats.
fn is_in_letters(text: &str, width: usize) -> bool {
    let letters: Vec<char> = text.chars().filter(|&symbol| symbol.is_alphabetic() && !is_blank(symbol)).collect();
    let fits = |letter: &char| letter.to_digit(36).is_some_and(|digit| (digit as usize) < width + 10);
    let is_one_case = letters.iter().all(char::is_ascii_uppercase) || letters.iter().all(char::is_ascii_lowercase);
    let repeats = (1..letters.len().min(64)).filter(|&place| letters[..place].contains(&letters[place])).count();
    let symbols = text.matches(char::is_alphanumeric).count();
    // A short row could be a word, unless it is nothing but the first few letters and dots.
    let is_plain = |symbol| is_early_letter(symbol, width) || "., |".contains(symbol);
    let is_short_row = width >= SMALLEST_SIDE
        && repeats == 0
        && text.chars().all(is_plain)
        && (text.contains('.') || letters.len() == width);
    (width >= 9 || is_short_row) && symbols <= width && is_one_case && repeats <= 1 && letters.iter().all(fits)
}

/// A line of cells without its comment, quotes or brackets.
pub(crate) fn plainly(line: &str) -> String {
    separated_cells(line).map_or_else(|| without_comment(line).trim().to_owned(), |fields| fields.join(","))
}

/// Whether some text is a date or a time of day, which has the digits of a row.
pub(crate) fn is_date_or_time(text: &str) -> bool {
    let date = text.split([' ', 'T']).next().unwrap_or(text);
    let has_lengths = |separator, lengths: [usize; 3]| {
        let numbers = date.split(separator).map(|part: &str| part.parse::<u16>().map_or(0, |_| part.len()));
        numbers.eq(lengths)
    };
    let is_date = |separator| has_lengths(separator, [4, 2, 2]) || has_lengths(separator, [2, 2, 4]);
    ['-', '.', '/'].into_iter().any(is_date) || is_time(text)
}

/// Whether some text is a time of day, such as `9:30` or `21:30:05,`, which looks like a game ID.
pub(crate) fn is_time(text: &str) -> bool {
    let clock = text.trim_end_matches(|symbol| "apmAPM.,) ".contains(symbol));
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    clock
        .split_once(':')
        .is_some_and(|(hours, rest)| is_number(hours) && rest.split(':').all(|part| part.len() == 2 && is_number(part)))
}
