//! Values of JSON, one after another, or lists as Python or C writes them.

mod find;
mod lenient;
pub(super) mod tree;

use self::lenient::Mender;
use self::tree::Value;
use super::line::is_comment;
use super::records::{Records, Syntax};
use super::{Line, Unread, limits, value};
use crate::grid::read::row::{likely_cells, without_comment};
use crate::grid::{MAX_LATIN_SIDE, TextError};

/// Where a value starts in a line, after nothing but spaces or the start of an assignment.
pub(super) fn opening(line: &str) -> Option<usize> {
    if line.starts_with("{\"") && line.contains("\":") {
        return Some(0);
    }
    // The brackets of `int[][] board = {` open nothing.
    let is_declared = |name: &str| name.chars().all(|symbol| symbol.is_alphanumeric() || " []_".contains(symbol));
    let from = line.split_once('=').filter(|(name, _)| is_declared(name)).map_or(0, |(name, _)| name.len());
    let start = from + line[from..].find(['[', '{']).or_else(|| line[from..].find("(("))?;
    let (lead, inside) = (line[..start].trim(), without_comment(&line[start + 1..]).trim());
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
    /// The value under way, from its bracket on.
    value: Mender,
    first_line: u64,
    /// Whether the rest of a broken value is being passed over, up to a bracket at the start of a line.
    is_skipping: bool,
}

impl Syntax for Json {
    fn push(&mut self, line: Line<'_>, records: &mut Records) {
        // In a file of one value a line, the line before may have been cut short.
        if line.text.starts_with(['[', '{']) && self.value.awaits_a_key() && opening(line.text) == Some(0) {
            self.finish(records);
        }
        let Some(text) = (if self.value.json.is_empty() { self.open(line, records) } else { Some(line.text) }) else {
            return;
        };
        let rest = self.value.push(text);
        let document = Line { number: self.first_line, text: &self.value.json };
        let mut outcome = document.within_limit("bytes in a JSON value", limits::RECORD_BYTES, document.text.len());
        if let Some(rest) = rest {
            outcome =
                outcome.and_then(|()| add_puzzles(document, Line { text: without_comment(rest), ..line }, records));
        }
        if rest.is_some() || outcome.is_err() {
            *self = Self { is_skipping: outcome.is_err(), ..Self::default() };
            outcome.unwrap_or_else(|error| records.fail(error));
        }
    }

    fn finish(&mut self, records: &mut Records) {
        let json = std::mem::take(&mut self.value).json;
        if let Err(error) = Value::parse(Line { number: self.first_line, text: &json }) {
            records.fail(error);
        }
    }
}

impl Json {
    /// Takes a line between values. If one starts there, returns the line from its bracket on.
    fn open<'a>(&mut self, line: Line<'a>, records: &mut Records) -> Option<&'a str> {
        let is_heeded = !self.is_skipping && !is_comment(line.text);
        let Some(start) = opening(line.text).filter(|&start| start == 0 || is_heeded) else {
            if is_heeded {
                value::leave_after(line, records);
            }
            return None;
        };
        let (declaration, text) = line.text.split_at(start);
        Unread::note(Line { text: declaration, ..line }, &mut records.above);
        self.value.braces_are_lists = declaration.contains('[') || text.starts_with("{{") || text.starts_with("{ {");
        self.first_line = line.number;
        Some(text)
    }
}

/// Adds the puzzles of a value, each with the remark that follows it on its last line.
fn add_puzzles(document: Line<'_>, remark: Line<'_>, records: &mut Records) -> Result<(), TextError> {
    for mut record in find::puzzles(&Value::parse(document)?, &records.settings) {
        if remark.text.contains(['[', '{']) {
            record.refuse(remark.error("more follows the end of the list or object, on the same line"));
        } else if remark.text.contains(char::is_alphanumeric) {
            value::attach(&mut record, "", remark, &records.settings);
        }
        records.add(record);
    }
    Ok(())
}
