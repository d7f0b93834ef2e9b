//! One line of a sudoku grid: telling it from a title, and reading the rows of one grid.

use super::ReadError;
use super::line::{Line, without_comment};
use super::sudoku_line::{is_blank, is_column_separator};
use crate::sudoku::Board;
use crate::sudoku::text::{GridReader, LineKind, classify};

/// Anything smaller is more likely a scrap of something else.
pub(super) const SMALLEST_SIDE: usize = 4;

/// What a line adds to a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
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
pub(super) fn part(line: &str) -> Option<Part> {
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
    let is_cell = |symbol: char| {
        symbol.is_ascii_digit() || is_blank(symbol) || is_column_separator(symbol) || "|?".contains(symbol)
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
    width >= 9 && symbols <= width && is_one_case && repeats <= 1 && letters.iter().all(fits)
}

/// The cells of a row in which an empty field is a blank: CSV, a printed list, or a table with a bar after every cell.
pub(super) fn fields<'a>(line: &'a str) -> Option<Vec<&'a str>> {
    let line = without_comment(line).trim_matches(' ');
    let list = line
        .strip_suffix(',')
        .unwrap_or(line)
        .strip_prefix(['[', '(', '{'])
        .and_then(|list| list.strip_suffix([']', ')', '}']));
    let (row, separators): (&str, &[char]) = match list {
        Some(list) => (list, &[',']),
        None if line.contains([',', ';']) => (line, &[',', ';']),
        None if line.contains('|') => (line.strip_prefix('|')?.strip_suffix('|')?, &['|']),
        None => (line, &['\t']),
    };
    let fields: Vec<_> = row.split(separators).map(|field| field.trim_matches([' ', '\t', '"', '\'', '|'])).collect();
    // Tabs and bars also stand between boxes, and tabs indent.
    let are_cells = separators.contains(&',') && fields.len() > 1
        || fields.len() >= 4
            && fields.iter().all(|field| field.len() <= 2 && *field != "--")
            && !has_spare_tabs(&fields);
    // One field for each box.
    let symbols = |field: &&'a str| field.split_inclusive(|_| true).filter(|&symbol| symbol != " ");
    if fields.len() == 3 && fields.iter().all(|field| symbols(field).count() == 3) && separators.contains(&',') {
        return Some(fields.iter().flat_map(symbols).collect());
    }
    are_cells.then(|| fields.into_iter().map(cell).collect())
}

/// A data frame writes 5 as 5.0, and a blank in several ways.
pub(super) fn cell(field: &str) -> &str {
    match field {
        "NaN" | "nan" | "None" | "null" => "",
        _ => field.strip_suffix(".0").unwrap_or(field),
    }
}

/// A row that writes its blanks has no other use for an empty field.
fn has_spare_tabs(fields: &[&str]) -> bool {
    fields.contains(&"")
        && fields.iter().any(|field| matches!(*field, "0" | "."))
        && fields.len() != 9
        && fields.len() < 16
}

/// Reads the rows of one grid, which are never none.
pub(super) fn read(rows: &[Line<'_>]) -> Result<Board, ReadError> {
    if let [first, ..] = rows
        && rows.len() < SMALLEST_SIDE
    {
        return Err(first.malformed(match rows.len() {
            1 => "this line is neither a whole puzzle nor a row of a grid".into(),
            count => format!("a grid starts here, but has only {count} rows"),
        }));
    }
    let mut table: Vec<_> = rows.iter().map(|&row| (row, fields(row.text))).collect();
    let has_spare_column = |(_, cells): &(_, Option<Vec<&str>>)| {
        cells.as_ref().is_some_and(|cells| cells.len() == rows.len() + 1 && cells.ends_with(&[""]))
    };
    if table.iter().all(has_spare_column) {
        table.iter_mut().flat_map(|(_, cells)| cells).for_each(|cells| _ = cells.pop());
    }
    if has_labels(&table) {
        table.remove(0);
        table.iter_mut().flat_map(|(_, cells)| cells).for_each(|cells| _ = cells.remove(0));
    }
    let mut grid = GridReader::default();
    for (row, cells) in &table {
        let pushed = match cells {
            Some(cells) => grid.push_fields(row.number, cells),
            None => grid.push(row.number, row.text),
        };
        pushed.map_err(|error| row.error(error.into()))?;
    }
    grid.finish().map_err(|(line, error)| ReadError::new(line, error.into()))
}

/// Whether the rows and columns are numbered, as a data frame saves them. As cells, the numbers would clash.
fn has_labels(table: &[(Line<'_>, Option<Vec<&str>>)]) -> bool {
    let Some(([corner, labels @ ..], rows)) =
        table.split_first().and_then(|((_, head), rows)| Some((head.as_deref()?, rows)))
    else {
        return false;
    };
    let counts_from = |first: usize| labels.iter().zip(first..).all(|(label, number)| label.parse() == Ok(number));
    let row_labels = rows.iter().map(|(_, cells)| cells.as_ref().and_then(|cells| cells.first()));
    corner.is_empty()
        && labels.len() >= 4
        && (counts_from(0) || counts_from(1))
        && row_labels.eq(labels.iter().map(Some))
}
