//! CSV with a heading and one puzzle a row. The heading says which field is the puzzle, and names the others.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::line::is_comment;
use super::records::{Records, Syntax};
use super::{Line, limits, plain, value, whole};
use crate::grid::read::row::without_comment;

pub(super) struct Table {
    parser: Parser,
    names: Vec<String>,
    /// The line on which the row under way starts.
    first_line: Option<u64>,
}

impl Table {
    /// The table whose first row this is, if the line of prose above it is a heading.
    pub(super) fn open(row: Line<'_>, records: &mut Records) -> Option<Self> {
        let heading = records.title.as_deref()?;
        let separator = *b"\t;,".iter().find(|&&byte| {
            heading.contains(char::from(byte)) && without_comment(row.text).contains(char::from(byte))
        })?;
        let mut parser = Parser::new(separator);
        let names: Vec<String> = parser.push(heading)?.into_iter().map(|name| name.trim().into()).collect();
        let is_name = |name: &&String| name.contains(char::is_alphabetic);
        let is_heading = names.iter().filter(is_name).count() >= 2;
        let holds_puzzle =
            |text: &&str| value::puzzle(Line { text, ..row }, &records.settings).is_some_and(|record| record.is_ok());
        let is_row = match parser.push(row.text) {
            Some(fields) if fields.len() == names.len() && fields.iter().any(holds_puzzle) => true,
            Some(fields)
                if fields.iter().all(|field| field.len() < 10) || plain::is_grid_line(row, &records.settings) =>
            {
                false
            }
            _ if whole::find(row, &records.settings).is_some_and(|record| record.is_ok()) => false,
            _ => names.iter().any(|name| value::names_puzzle(name) || value::names_solution(name)),
        };
        if !(is_heading && is_row) {
            return None;
        }
        records.above.pop();
        records.title = None;
        Some(Self { parser: Parser::new(separator), names, first_line: None })
    }
}

impl Syntax for Table {
    fn push(&mut self, line: Line<'_>, records: &mut Records) {
        if self.first_line.is_none() && (line.text.trim().is_empty() || is_comment(line.text)) {
            return;
        }
        let row = Line { number: *self.first_line.get_or_insert(line.number), ..line };
        if let Some(fields) = self.parser.push(line.text) {
            self.first_line = None;
            add_row(row, &fields, &self.names, records);
        } else if self.parser.length > limits::RECORD_BYTES {
            self.finish(records);
        }
    }

    fn finish(&mut self, records: &mut Records) {
        if let Some(number) = self.first_line.take() {
            records.fail(Line { number, text: "" }.error("a quote in this row does not close"));
            self.parser.reset();
        }
    }
}

fn add_row(row: Line<'_>, fields: &[&str], names: &[String], records: &mut Records) {
    let settings = &records.settings;
    let field = |column: usize| Line { text: fields[column].trim(), ..row };
    let name = |column: usize| names.get(column).map_or("", String::as_str);
    let columns = || (0..fields.len()).filter(|&column| !value::names_solution(name(column)));
    if fields.iter().map(|field| field.trim()).eq(names) || fields.iter().all(|field| field.trim().is_empty()) {
        return;
    }
    if fields.len() != names.len() {
        // A game ID may have been written without the quotes that its commas need.
        if let Some(record) = whole::find(row, settings) {
            return records.add(record);
        }
    }
    let named = columns().filter(|&column| value::names_puzzle(name(column)));
    let read = |column| {
        Some((column, whole::damage(row, field(column).text).or_else(|| value::puzzle(field(column), settings))?))
    };
    let is_footer = || fields[0].contains(char::is_alphabetic) && fields[1..].concat().is_empty();
    match named.chain(columns()).find_map(read) {
        Some((own, mut record)) => {
            for column in columns().filter(|&column| column != own) {
                value::attach(&mut record, name(column), field(column), settings);
            }
            records.add(record);
        }
        None if fields.len() == names.len() && !is_footer() || plain::is_grid_line(row, settings) => {
            records.fail(row.error("no column of this row holds a puzzle"));
        }
        None => records.label(row),
    }
}

/// The library's parser, with room for one row.
#[derive(Default)]
struct Parser {
    reader: csv_core::Reader,
    text: Vec<u8>,
    length: usize,
    ends: Vec<usize>,
    count: usize,
}

impl Parser {
    fn new(separator: u8) -> Self {
        Self { reader: ReaderBuilder::new().delimiter(separator).build(), ..Self::default() }
    }

    fn reset(&mut self) {
        self.reader.reset();
        (self.length, self.count) = (0, 0);
    }

    /// Takes a line, and returns the fields of the row if it ends there.
    fn push(&mut self, line: &str) -> Option<Vec<&str>> {
        self.text.resize(self.text.len().max(self.length + line.len() + 1), 0);
        self.ends.resize(self.ends.len().max(self.count + line.len() + 1), 0);
        // The library takes empty input for the end.
        for part in [line.as_bytes(), b"\n"].into_iter().filter(|part| !part.is_empty()) {
            let (outcome, _, bytes, fields) =
                self.reader.read_record(part, &mut self.text[self.length..], &mut self.ends[self.count..]);
            self.length += bytes;
            self.count += fields;
            if outcome == ReadRecordResult::Record {
                let text = &self.text[..std::mem::take(&mut self.length)];
                let ends = &self.ends[..std::mem::take(&mut self.count)];
                let starts = [0].iter().chain(ends);
                return starts.zip(ends).map(|(&start, &end)| str::from_utf8(&text[start..end]).ok()).collect();
            }
        }
        None
    }
}
