//! A value of JSON, or a list as Python or C writes it.

mod find;
mod lenient;

use super::context::Context;
use super::form::{Form, Gathering, Rivals, Taken};
use super::sudoku;
use crate::formats::harmless::{self, Doubt};
use crate::formats::line::{Line, OwnedLine};
use crate::formats::{ReadError, keys, limits, strict_json};
use crate::grid::{MAX_LATIN_SIDE, without_comment};
use crate::sudoku::text::separated_cells;

pub(super) const FORM: Form = Form {
    recognise: |line, _| value_in(line).filter(|value| opens_value(value, line)),
    start: |line, value, context| {
        context.end_list();
        let declaration = &line.text[..line.text.len() - value.len()];
        let name = declaration.split('=').next().unwrap_or_default();
        Some(Box::new(Value {
            first_line: line.number,
            skip: declaration.len(),
            braces_are_lists: declaration.contains('[') || value.starts_with("{{") || value.starts_with("{ {"),
            rule: keys::is_rule(name).then(|| harmless::unknown_key(line, name)),
            ..Value::default()
        }))
    },
    interrupts: true,
};

/// The line from its first bracket on, if only spaces or the start of an assignment come before.
fn value_in(line: &str) -> Option<&str> {
    if !line.bytes().any(|byte| matches!(byte, b'[' | b'{' | b'(')) {
        return None;
    }
    // The brackets of `int[][] board = {` open nothing.
    let is_declared = |name: &str| name.chars().all(|symbol| symbol.is_alphanumeric() || " []_".contains(symbol));
    let from = line.split_once('=').filter(|(name, _)| is_declared(name)).map_or(0, |(name, _)| name.len());
    let bracket = line[from..].find(['[', '{']).or_else(|| line[from..].find("(("))?;
    let (before, value) = line.split_at(from + bracket);
    let lead = before.trim();
    (lead.is_empty() || lead.ends_with(['=', '(']) && !lead.contains([',', ';'])).then_some(value)
}

/// Whether a bracket opens more than a title such as `[3]`, or one row of a grid.
fn opens_value(value: &str, line: &str) -> bool {
    let inside = value[1..].trim_start();
    let is_row = || {
        separated_cells(line)
            .is_some_and(|cells| cells.len() <= MAX_LATIN_SIDE && cells.iter().all(|cell| cell.len() <= 2))
    };
    let starts_value = inside.starts_with(|symbol: char| symbol.is_ascii_digit() || "[{(\"'-".contains(symbol));
    match value.as_bytes()[0] {
        b'[' | b'(' if inside.starts_with(['[', '(']) => true,
        b'{' => inside.is_empty() || inside.starts_with(['{', '"', '\'']),
        _ if inside.is_empty() || ["null", "None", "#", "//"].iter().any(|start| inside.starts_with(start)) => true,
        _ => {
            starts_value
                && (!inside.contains(']') || inside.contains([',', '"', '\'']) && !inside.contains("](") && !is_row())
        }
    }
}

/// One value, up to the bracket that closes its first.
#[derive(Default)]
struct Value {
    first_line: u64,
    /// The length of what comes before the value on its first line.
    skip: usize,
    text: String,
    /// The brackets that are open.
    open: Vec<u8>,
    /// The last byte outside strings and comments, spaces aside.
    last: u8,
    /// As in C and Java, where braces hold an array.
    braces_are_lists: bool,
    /// A name such as `cages` makes the whole value a rule of its neighbour.
    rule: Option<Doubt>,
    remark: Option<Doubt>,
    error: Option<ReadError>,
}

impl Value {
    /// Whether a line starts the next value of a file that has one a line. No valid JSON goes on like that.
    fn is_cut_before(&self, line: Line<'_>) -> bool {
        let may_open = self.last == b':' || self.open.last() == Some(&b'[') && b"[,".contains(&self.last);
        let is_alike = self.text.len() > 16 && self.text.get(..2).is_some_and(|start| line.text.starts_with(start));
        line.number == self.first_line + 1 && is_alike && !may_open && !self.braces_are_lists
    }

    /// Follows the brackets of a line, and returns where the value ends if it does.
    fn scan(&mut self, line: Line<'_>) -> Option<usize> {
        let (mut quote, mut is_escaped) = (None, false);
        for (place, byte) in line.text.bytes().enumerate() {
            match (quote, byte) {
                (Some(_), _) if is_escaped => is_escaped = false,
                (Some(_), b'\\') => is_escaped = true,
                (Some(opening), _) => quote = quote.filter(|_| byte != opening),
                (None, b' ' | b'\t') => continue,
                (None, b'#' | b'/') => break,
                (None, b'"' | b'\'') => quote = Some(byte),
                (None, b'[' | b'(' | b'{') => self.open.push(byte),
                (None, b']' | b')' | b'}') => _ = self.open.pop(),
                (None, _) => {}
            }
            self.last = byte;
            if self.open.is_empty() {
                return Some(place + 1);
            }
        }
        if quote.is_some() {
            self.error.get_or_insert(line.malformed("a string does not end"));
        }
        None
    }
}

impl Gathering for Value {
    fn push(&mut self, line: Line<'_>, _: Rivals, _: &mut Context) -> Taken {
        if line.number > self.first_line && (self.is_cut_before(line) || sudoku::leading(line.text).is_some()) {
            return Taken::No;
        }
        let line = Line { text: &line.text[std::mem::take(&mut self.skip)..], ..line };
        let end = self.scan(line);
        let (inside, after) = line.text.split_at(end.unwrap_or(line.text.len()));
        self.text.extend([inside, "\n"]);
        if let Err(error) = line.within_limit("bytes in a JSON value", limits::RECORD_BYTES, self.text.len()) {
            self.error.get_or_insert(error);
            self.text.clear();
            self.open.truncate(limits::RECORD_BYTES);
        }
        if without_comment(after).contains(['[', '{']) {
            self.error.get_or_insert(line.malformed("more follows the end of the list or object, on the same line"));
        }
        self.remark = harmless::of_remark(line, without_comment(after));
        if end.is_some() { Taken::Last } else { Taken::Yes }
    }

    fn finish(self: Box<Self>, context: &mut Context) -> Vec<OwnedLine> {
        let (records, written) = (&mut context.records, Line { number: self.first_line, text: &self.text });
        if let Some(rule) = self.rule {
            records.doubt(written, rule);
            return Vec::new();
        }
        let count = records.count;
        let mended;
        let parsed = match self.error {
            Some(error) => Err(error),
            None if !self.open.is_empty() => Err(written.malformed("the list or object that starts here does not end")),
            None if let Ok(value) = strict_json::parse(written) => Ok((written, value)),
            None => {
                mended = lenient::mend(&self.text, self.braces_are_lists);
                let mended = Line { text: &mended, ..written };
                strict_json::parse(mended).map(|value| (mended, value))
            }
        };
        match parsed {
            Ok((document, value)) => find::puzzles(document, value, records),
            Err(error) => records.fail(error),
        }
        if let Some(doubt) = self.remark {
            records.doubt_since(count, &doubt);
        }
        Vec::new()
    }
}
