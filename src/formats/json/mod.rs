//! Values of JSON, one after another, or lists as Python or C writes them. The library says where each ends.

mod find;
mod lenient;
pub(super) mod strict;

use std::collections::VecDeque;

use serde_json::value::RawValue;

use super::line::is_comment;
use super::records::{Records, Syntax};
use super::{Line, Record, Unread, limits, value};
use crate::grid::MAX_LATIN_SIDE;
use crate::grid::read::row::{likely_cells, without_comment};

/// Up to this size, a value is parsed at each line that may end it. Beyond, only when it has doubled.
const SMALL: usize = 16 << 10;

/// Where a value starts in a line, after nothing but spaces or the start of an assignment.
pub(super) fn opening(line: &str) -> Option<usize> {
    // The brackets of `int[][] board = {` open nothing.
    let is_declared = |name: &str| name.chars().all(|symbol| symbol.is_alphanumeric() || " []_".contains(symbol));
    let from = line.split_once('=').filter(|(name, _)| is_declared(name)).map_or(0, |(name, _)| name.len());
    let start = from + line[from..].find(['[', '{']).or_else(|| line[from..].find("(("))?;
    let (lead, inside) = (line[..start].trim(), without_comment(&line[start + 1..]).trim());
    if start == 0 && line.starts_with("{\"") && line.contains("\":") {
        return Some(start);
    }
    let is_numbers = (inside.contains([',', ' ']) || !inside.contains([']', '}']))
        && !inside.replace("null", "").replace("None", "").contains(char::is_alphabetic);
    // One row of a grid may have brackets too.
    let is_row = lead.is_empty() && inside.contains([']', '}']) && {
        let cells = likely_cells(without_comment(line));
        cells.len() <= MAX_LATIN_SIDE && cells.iter().all(|cell| cell.len() <= 2)
    };
    let opens = inside.is_empty()
        || inside.starts_with(['[', '(', '{'])
        || (inside.starts_with(['"', '\'']) || is_numbers) && !is_row;
    (opens && (lead.is_empty() || lead.ends_with(['=', '(']) && !lead.contains([',', ';']))).then_some(start)
}

#[derive(Default)]
pub(super) struct Json {
    /// The lines of the value under way, from its bracket on.
    text: String,
    first_line: u64,
    /// As in C and Java, where braces hold an array.
    braces_are_lists: bool,
    /// The length of the text when it was last parsed.
    parsed: usize,
    /// Whether the rest of a broken value is being passed over, up to a bracket at the start of a line.
    is_skipping: bool,
}

impl Syntax for Json {
    fn push(&mut self, line: Line<'_>, records: &mut Records) {
        let after = self.take(line, records);
        self.take_again(after, records);
    }

    fn finish(&mut self, records: &mut Records) {
        while !self.text.is_empty() {
            let after = self.parse(true, records);
            self.take_again(after, records);
        }
    }
}

/// The lines that were gathered, and turned out to lie after the value.
type After = VecDeque<(u64, String)>;

impl Json {
    fn take_again(&mut self, mut lines: After, records: &mut Records) {
        while let Some((number, text)) = lines.pop_front() {
            let after = self.take(Line { number, text: &text }, records);
            after.into_iter().rev().for_each(|line| lines.push_front(line));
        }
    }

    fn take(&mut self, line: Line<'_>, records: &mut Records) -> After {
        let mut text = line.text;
        if self.text.is_empty() {
            let start = opening(text).filter(|&start| start == 0 || !self.is_skipping && !is_comment(text));
            let Some(start) = start else {
                if !self.is_skipping && !is_comment(text) {
                    value::leave_after(line, records);
                }
                return After::new();
            };
            let declaration;
            (declaration, text) = text.split_at(start);
            Unread::note(Line { text: declaration, ..line }, &mut records.above);
            let braces_are_lists = declaration.contains('[') || text.starts_with("{{") || text.starts_with("{ {");
            *self = Self { first_line: line.number, braces_are_lists, ..Self::default() };
        }
        self.text.extend([text, "\n"]);
        let may_end = text.contains([']', '}', ')']) && self.text.len() < SMALL;
        let is_due = may_end || self.text.len() > (2 * self.parsed).min(limits::RECORD_BYTES);
        if is_due { self.parse(false, records) } else { After::new() }
    }

    /// Makes the records of the value under way, unless it needs more lines.
    fn parse(&mut self, is_last: bool, records: &mut Records) -> After {
        self.parsed = self.text.len();
        let mended;
        let mut text = self.text.as_str();
        let mut outcome = first_value(text);
        if self.braces_are_lists || outcome.as_ref().is_err_and(|error| !error.is_eof()) {
            mended = lenient::mend(&self.text, self.braces_are_lists);
            text = &mended;
            outcome = first_value(text);
        }
        let document = Line { number: self.first_line, text };
        let fits = document.within_limit("bytes in a JSON value", limits::RECORD_BYTES, self.text.len());
        let unended = || document.error("the list or object that starts here does not end");
        let used = match outcome {
            Ok(end) => Ok(add_puzzles(document, end, records)),
            Err(error) if error.is_eof() && !is_last && fits.is_ok() => return After::new(),
            Err(error) if error.is_eof() => Err((fits.err().unwrap_or_else(unended), usize::MAX)),
            // In a file of one value a line, the line before was cut short.
            Err(error) if error.line() == 2 && self.text.lines().nth(1).and_then(opening) == Some(0) => {
                Err((unended(), 1))
            }
            Err(error) => Err((strict::placed(document, &error), error.line())),
        };
        self.is_skipping = used.is_err();
        let used = used.unwrap_or_else(|(error, lines)| {
            records.fail(error);
            lines.max(1)
        });
        let text = std::mem::take(&mut self.text);
        (self.first_line..).zip(text.lines().map(String::from)).skip(used).collect()
    }
}

/// The length of the first value.
fn first_value(text: &str) -> Result<usize, serde_json::Error> {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    values.next().transpose().map(|_| values.byte_offset())
}

/// Adds the puzzles of the value that a document starts with, and returns how many lines it has.
fn add_puzzles(document: Line<'_>, end: usize, records: &mut Records) -> usize {
    let (text, rest) = document.text.split_at(end);
    let (document, lines) = (Line { text, ..document }, text.lines().count());
    let remark =
        Line { number: document.number + lines as u64 - 1, text: without_comment(rest.lines().next().unwrap_or("")) };
    let found = strict::parse(document).map(|value| find::puzzles(document, value, &records.settings));
    for mut record in found.unwrap_or_else(|error| vec![Record::failed(error)]) {
        if remark.text.contains(['[', '{']) {
            record.update(|_| Err(remark.error("more follows the end of the list or object, on the same line")));
        } else if remark.text.contains(char::is_alphanumeric) {
            value::attach(&mut record, "", remark, &records.settings);
        }
        records.add(record);
    }
    lines
}
