//! One line of a sudoku grid: telling it from a title, and cutting it into fields.

use std::borrow::Cow;

use crate::formats::csv;
use crate::formats::line::without_comment;
use crate::sudoku::text::{LineKind, classify, is_blank, is_early_letter};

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
    let fields = fields(line);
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
fn has_one_bad_field(fields: &[Cow<'_, str>]) -> bool {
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
    let is_cell = |symbol: char| {
        symbol.is_ascii_digit() || is_blank(symbol) || csv::is_separator(symbol) || "|?".contains(symbol)
    };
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

/// The cells of a row in which an empty field is a blank: CSV, a printed list, or a table with a bar after every cell.
pub(crate) fn fields(line: &str) -> Option<Vec<Cow<'_, str>>> {
    let line = without_comment(line).trim_matches(' ');
    let list = line
        .strip_suffix(',')
        .unwrap_or(line)
        .strip_prefix(['[', '(', '{'])
        .and_then(|list| list.strip_suffix([']', ')', '}']));
    let has_commas = list.is_some() || line.contains([',', ';']);
    let fields: Vec<_> = match list {
        Some(list) => list.split(',').map(Cow::from).collect(),
        None if line.contains('"') && csv::separator(line).is_some() => csv::fields(line),
        None if has_commas => line.split([',', ';']).map(Cow::from).collect(),
        None if line.contains('|') => line.strip_prefix('|')?.strip_suffix('|')?.split('|').map(Cow::from).collect(),
        None => csv::fields(line),
    };
    let fields = narrow(fields, |field| field.trim_matches([' ', '\t', '"', '\'', '|']));
    // Tabs and bars also stand between boxes, and tabs indent.
    let are_cells = has_commas && fields.len() > 1
        || fields.len() >= 4
            && fields.iter().all(|field| field.len() <= 2 && *field != "--")
            && !has_spare_tabs(&fields);
    // One field for each box.
    if fields.len() == 3 && has_commas && fields.iter().all(|field| field.replace(' ', "").chars().count() == 3) {
        return Some(fields.concat().replace(' ', "").chars().map(|symbol| symbol.to_string().into()).collect());
    }
    are_cells.then(|| narrow(fields, cell))
}

/// Keeps a part of each field.
fn narrow(fields: Vec<Cow<'_, str>>, part: fn(&str) -> &str) -> Vec<Cow<'_, str>> {
    let narrowed = |field| match field {
        Cow::Borrowed(field) => Cow::from(part(field)),
        Cow::Owned(field) => Cow::from(part(&field).to_owned()),
    };
    fields.into_iter().map(narrowed).collect()
}

/// A line of cells without its comment, quotes or brackets.
pub(crate) fn plainly(line: &str) -> String {
    fields(line).map_or_else(|| without_comment(line).trim().to_owned(), |fields| fields.join(","))
}

/// A data frame writes 5 as 5.0, and a blank in several ways.
pub(crate) fn cell(field: &str) -> &str {
    match field {
        "NaN" | "nan" | "None" | "null" => "",
        _ => field.strip_suffix(".0").unwrap_or(field),
    }
}

/// A row that writes its blanks has no other use for an empty field.
fn has_spare_tabs(fields: &[Cow<'_, str>]) -> bool {
    fields.iter().any(|field| field.is_empty())
        && fields.iter().any(|field| matches!(field.as_ref(), "0" | "."))
        && fields.len() != 9
        && fields.len() < 16
}
