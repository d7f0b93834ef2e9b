//! Gathering a JSON value or a Python list from lines, and making strict JSON of it.

use std::collections::HashSet;

use super::line::Line;
use super::record::Records;
use super::sudoku::{one_line, row};
use super::{ReadError, json_puzzles, limits};
use crate::grid::MAX_LATIN_SIDE;

/// One list or object, as far as its lines have come.
///
/// Single quotes, `None`, tuples, comments, and commas too many or too few are mended on the way
/// in. Line breaks are kept, so that positions in the result are lines of the input.
pub(super) struct Json {
    first_line: u64,
    text: String,
    /// For each open list or object, the keys that it has.
    open: Vec<HashSet<String>>,
    /// Brackets open beyond the limit on nesting.
    too_deep: usize,
    last: Token,
    /// Where the last string or word starts in `text`.
    last_start: usize,
    /// As in C and Java, where braces hold an array.
    braces_are_lists: bool,
    is_over: bool,
    error: Option<ReadError>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Token {
    /// An opening bracket or a colon.
    Opening,
    /// A comma, which is written only once another value follows.
    Comma,
    Value,
}

impl Json {
    /// Whether a line opens a list or an object, perhaps as in `board = np.array([`.
    pub(super) fn starts(line: &str) -> bool {
        let Some((_, value)) = split_assignment(line) else { return false };
        let inside = value[1..].trim_start();
        let is_row = || {
            row::fields(line)
                .is_some_and(|cells| cells.len() <= MAX_LATIN_SIDE && cells.iter().all(|cell| cell.len() <= 2))
        };
        let starts_value = inside.starts_with(|symbol: char| symbol.is_ascii_digit() || "[{(\"'-".contains(symbol));
        match value.as_bytes()[0] {
            b'[' | b'(' if inside.starts_with(['[', '(']) => true,
            b'{' if inside.starts_with('{') => true,
            b'{' => inside.is_empty() || inside.starts_with(['"', '\'']),
            _ if inside.is_empty() || ["null", "None", "#", "//"].iter().any(|start| inside.starts_with(start)) => true,
            // `[3]` is a title.
            _ => starts_value && (!inside.contains(']') || inside.contains([',', '"', '\''])) && !is_row(),
        }
    }

    pub(super) fn new(line: u64) -> Self {
        Self {
            first_line: line,
            text: String::new(),
            open: Vec::new(),
            too_deep: 0,
            last: Token::Opening,
            last_start: 0,
            braces_are_lists: false,
            is_over: false,
            error: None,
        }
    }

    /// Refuses a value that repeats a key or is nested too deeply.
    pub(super) fn check(value: Line<'_>) -> Result<(), ReadError> {
        let mut json = Self::new(value.number);
        json.push(value);
        json.error.map_or(Ok(()), Err)
    }

    pub(super) fn is_over(&self) -> bool {
        self.is_over
    }

    /// Takes the next line, unless it is a bare sudoku, or starts the next value of a file that has one a line.
    pub(super) fn push(&mut self, line: Line<'_>) -> bool {
        let is_first = line.number == self.first_line;
        let is_one_a_line = line.number == self.first_line + 1 && self.text.len() > 16;
        if is_one_a_line && self.text.get(..2).is_some_and(|start| line.text.starts_with(start))
            || one_line::leading(line.text).is_some()
        {
            return false;
        }
        let mut rest = line.text;
        if is_first && let Some((before, value)) = split_assignment(rest) {
            rest = value;
            self.braces_are_lists = before.contains('[') || value.starts_with("{{") || value.starts_with("{ {");
        }
        while !self.is_over
            && let Some(more) = self.token(line, rest.trim_start())
        {
            rest = more;
        }
        if self.is_over && rest.contains(['[', '{']) {
            self.fail(line.malformed("more follows the end of the list or object, on the same line"));
        }
        self.text.push('\n');
        if let Err(error) = line.within_limit("bytes in a JSON value", limits::RECORD_BYTES, self.text.len()) {
            self.fail(error);
            self.text.clear();
            self.open.iter_mut().for_each(HashSet::clear);
        }
        true
    }

    pub(super) fn finish(self, records: &mut Records) {
        let first = Line { number: self.first_line, text: &self.text };
        match self.error {
            Some(error) => records.fail(error),
            None if self.is_over => json_puzzles::find(first, records),
            None => records.fail(first.malformed("the list or object that starts here does not end")),
        }
    }

    fn fail(&mut self, error: ReadError) {
        self.error.get_or_insert(error);
    }

    /// Takes the first token of `rest`, and returns what follows it on the line.
    fn token<'a>(&mut self, line: Line<'_>, rest: &'a str) -> Option<&'a str> {
        let symbol = rest.chars().next().filter(|&symbol| symbol != '#' && !rest.starts_with("//"))?;
        let after = &rest[symbol.len_utf8()..];
        match symbol {
            '[' | '(' | '{' => {
                self.write_value(if symbol == '{' && !self.braces_are_lists { "{" } else { "[" });
                self.last = Token::Opening;
                match line.within_limit("levels of nesting", limits::NESTING, self.open.len() + 1) {
                    Ok(()) => self.open.push(HashSet::new()),
                    Err(error) => {
                        self.too_deep += 1;
                        self.fail(error);
                    }
                }
            }
            ']' | ')' | '}' => {
                self.text.push(if symbol == '}' && !self.braces_are_lists { '}' } else { ']' });
                self.last = Token::Value;
                match self.too_deep {
                    0 => _ = self.open.pop(),
                    _ => self.too_deep -= 1,
                }
                self.is_over = self.open.is_empty();
            }
            ',' if self.last == Token::Value => self.last = Token::Comma,
            ',' => self.fail(line.malformed("a comma has no value before it")),
            ':' => self.key(line),
            '"' | '\'' => return self.string(line, symbol, after),
            _ => {
                let end = rest.find(|symbol: char| symbol.is_whitespace() || "[](){},:\"'#".contains(symbol));
                let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                self.write_value(match word {
                    "None" | "nan" | "NaN" => "null",
                    "True" => "true",
                    "False" => "false",
                    _ => word.strip_suffix('.').unwrap_or(word),
                });
                return Some(after);
            }
        }
        Some(after)
    }

    fn write_value(&mut self, text: &str) {
        if self.last != Token::Opening {
            self.text.push(',');
        }
        (self.last, self.last_start) = (Token::Value, self.text.len());
        self.text.push_str(text);
    }

    /// A parser would keep only the last value of a repeated key.
    fn key(&mut self, line: Line<'_>) {
        let key = self.text.get(self.last_start..).filter(|_| self.last == Token::Value).unwrap_or_default().trim_end();
        let unescaped = serde_json::from_str(key).unwrap_or_else(|_| key.to_owned());
        if self.open.last_mut().is_some_and(|keys| !keys.insert(unescaped)) {
            self.fail(line.malformed(format_args!("the key {key:.40} is repeated")));
        }
        self.text.push(':');
        self.last = Token::Opening;
    }

    /// Takes a string whose opening `quote` came before `rest`.
    fn string<'a>(&mut self, line: Line<'_>, quote: char, rest: &'a str) -> Option<&'a str> {
        self.write_value("\"");
        let mut symbols = rest.chars();
        while let Some(symbol) = symbols.next() {
            match symbol {
                _ if symbol == quote => {
                    self.text.push('"');
                    return Some(symbols.as_str());
                }
                '\\' => match symbols.next() {
                    Some('\'') => self.text.push('\''),
                    escaped => self.text.extend(['\\'].into_iter().chain(escaped)),
                },
                // Within double quotes this would end the string; within single ones it is text.
                '"' => self.text.push_str("\\\""),
                '\t' => self.text.push(' '),
                _ => self.text.push(symbol),
            }
        }
        self.fail(line.malformed("a string does not end"));
        None
    }
}

/// Cuts a line before its first bracket, if only spaces or the start of an assignment precede it.
fn split_assignment(line: &str) -> Option<(&str, &str)> {
    // The brackets of `int[][] board = {` open nothing.
    let is_declared = |name: &str| name.chars().all(|symbol| symbol.is_alphanumeric() || " []_".contains(symbol));
    let from = line.split_once('=').filter(|(name, _)| is_declared(name)).map_or(0, |(name, _)| name.len());
    let bracket = line[from..].find(['[', '{']).or_else(|| line[from..].find("(("))?;
    let (before, value) = line.split_at(from + bracket);
    let lead = before.trim();
    (lead.is_empty() || lead.ends_with(['=', '(']) && !lead.contains([',', ';'])).then_some((before, value))
}
