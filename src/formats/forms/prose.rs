//! Any other line: a title, a table's heading, or something that may not be passed over.

use super::context::{Context, StrayRows};
use super::form::{Form, Started};
use super::heading::Heading;
use crate::formats::line::{Line, start_of};
use crate::formats::{csv, harmless, wording};
use crate::grid::without_comment;
use crate::sudoku::text::part;

pub(super) const FORM: Form = Form { recognise: |line, _| Some(line), start, interrupts: false };

/// What to try instead of text that is in no form.
pub(crate) const KNOWN: &str =
    "a sudoku as a line or a grid, a grid under ROWS COLUMNS, a game ID, a link, a .non file, JSON, CSV or XML";

pub(super) fn start(line: Line<'_>, _: &str, context: &mut Context) -> Started {
    let text = without_comment(line.text).trim();
    let title = line.text.trim_matches(|symbol| symbol == ' ' || csv::is_separator(symbol));
    context.first_prose.get_or_insert(line.number);
    if let Some(heading) = Heading::parse(line.text) {
        context.heading = Some(heading);
    } else if is_code(text, context.is_in_list()) && part(text).is_none() && harmless::of_prose(line).is_none() {
        context
            .records
            .fail(line.malformed(format_args!("{:?} starts no puzzle: expected {KNOWN}", start_of(text, 24))));
        return None;
    } else if !labels_cells(text) && !judge(line, context) || ends_stray_grid(line, context) {
        return None;
    }
    if context.list.is_some() || has_long_query(line.text) || context.heading.is_none() && wording::mentions_rule(text)
    {
        context.records.note_skipped(line);
    }
    context.next_number = title.parse::<u32>().ok().and_then(|number| number.checked_add(1));
    let is_column_names = title.contains(csv::is_separator) && !title.contains(", ");
    if !is_column_names && !title.is_empty() && !title.eq_ignore_ascii_case("[puzzle]") {
        context.records.title = Some(start_of(title, 200).into());
    }
    None
}

/// Sets a line aside as a doubt, unless it is harmless. Returns whether it can be a title.
fn judge(line: Line<'_>, context: &mut Context) -> bool {
    let text = if line.text.contains("://") { line.text } else { without_comment(line.text) };
    let is_under_rules = context.under_rules == Some(line.number);
    context.under_rules = is_under_rules.then_some(line.number + 1);
    let doubt =
        if is_under_rules { harmless::of_entry(line, "rules", text) } else { harmless::of_line(Line { text, ..line }) };
    let Some(doubt) = doubt else { return true };
    // The name of a variant is a fair title for one.
    let is_title = doubt.unless.is_some();
    context.records.doubt(line, doubt);
    is_title
}

/// Like `c1,c2,c3,c4`, or a name for every cell of a board.
fn labels_cells(text: &str) -> bool {
    let labels: Vec<_> = text
        .split([',', ';', '\t'])
        .map(|label| label.trim_matches([' ', '"']))
        .filter(|label| !label.is_empty())
        .collect();
    let number = |label: &&str| label.trim_start_matches(char::is_alphabetic).parse::<usize>().ok();
    let counts_up = |first| labels.iter().map(number).eq((first..first + labels.len()).map(Some));
    labels.len() >= 4 && (counts_up(0) || counts_up(1)) || labels.len() >= 81
}

/// A word too long or too odd for a title, which is likelier a puzzle in a damaged or unknown form.
fn is_code(text: &str, is_in_list: bool) -> bool {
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
fn has_long_query(text: &str) -> bool {
    let query = text.split_once("://").and_then(|(_, link)| link.split(' ').next()?.split_once('?'));
    query.is_some_and(|(_, query)| query.len() >= 30)
}

/// Three lines in a row with one shape and no words are a grid of some kind. Refuses that, once.
fn ends_stray_grid(line: Line<'_>, context: &mut Context) -> bool {
    let (Some(width), rows) = (row_width(line.text.trim()), &mut context.stray_rows) else { return false };
    if width != rows.width || line.number != rows.first_line + rows.count {
        *rows = StrayRows { first_line: line.number, count: 0, width };
    }
    rows.count += 1;
    let (count, first) = (rows.count, Line { number: rows.first_line, ..line });
    if count == 3 {
        let error = first.malformed("these rows are no sudoku, and any other grid needs a first line of ROWS COLUMNS");
        context.records.title = None;
        context.refuse_block(width, error);
    }
    count >= 3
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
