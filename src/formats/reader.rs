//! A stream of bytes as an iterator of records. The syntax is chosen here, once for each input.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::lines::{Lines, without_markup};
use super::plain::Plain;
use super::records::{Records, Settings, Syntax};
use super::table::Table;
use super::{Encoding, Kind, Line, Record, Unread, json, limits, non, sadman, xml};
use crate::grid::TextError;
use crate::puzzles::Kinds;
use crate::sudoku::Shape;

/// Cuts a file or a stream into [`Record`]s, one for each puzzle, good or bad.
///
/// The syntax is recognised from the first line that is not prose. The input needs no buffering, and the records
/// depend on its bytes alone: a puzzle of one line is ready at once, and a grid at the empty line or the puzzle after it.
///
/// ```
/// use dwindle::formats::{Kind, Reader};
///
/// let file = "Monday\n1.|..\n..|2.\n.3|..\n..|.4\n\nTuesday\n1.|..\n..|2\n.3|..\n..|.4\n";
/// let records: Vec<_> = Reader::new(file.as_bytes()).collect();
/// assert_eq!(records[0].unread()[0].text(), "Monday");
/// assert_eq!(records[0].puzzle()?.kind(), Kind::Sudoku);
/// assert_eq!(records[1].puzzle().unwrap_err().line(), 9);
/// # Ok::<(), dwindle::grid::TextError>(())
/// ```
pub struct Reader<R> {
    /// Absent once the input has ended.
    lines: Option<Lines<R>>,
    text: Text,
    records: Records,
}

impl<R: Read> Reader<R> {
    /// A reader of the built-in kinds, in UTF-8 or whatever a byte-order mark says.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, Encoding::default())
    }

    /// A reader of text in another encoding.
    pub fn with_encoding(input: R, encoding: Encoding) -> Self {
        let settings = Settings { kinds: Arc::new(Kinds::builtin()), kind: None, boxes: None };
        Self { lines: Some(Lines::new(input, encoding)), text: Text::default(), records: Records::new(settings) }
    }

    /// Reads these kinds, in place of the built-in ones. If there is only one, no grid needs to name it.
    #[must_use]
    pub fn kinds(mut self, kinds: Kinds) -> Self {
        let settings = &mut self.records.settings;
        settings.kind = settings.kind.or(kinds.iter().next().filter(|_| kinds.iter().count() == 1));
        settings.kinds = Arc::new(kinds);
        self
    }

    /// Reads every puzzle as one of this kind. Some forms do not tell their own.
    #[must_use]
    pub fn kind(mut self, kind: Kind) -> Self {
        self.records.settings.kind = Some(kind);
        self
    }

    /// Gives these boxes to every sudoku whose form does not state its own.
    #[must_use]
    pub fn boxes(mut self, shape: Shape) -> Self {
        self.records.settings.boxes = Some(shape);
        self
    }

    /// Once the input has ended, the text that came after the last record was handed out.
    pub fn unread(&self) -> &[Unread] {
        &self.records.above
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        let Self { lines, text, records } = self;
        while records.ready.is_empty() {
            match lines.as_mut()?.read_block(&mut |line| text.push(line, records)) {
                Ok(true) if !records.has_given_up => continue,
                Ok(_) => text.syntax().finish(records),
                Err(error) => text.fail(error, records),
            }
            *lines = None;
        }
        records.ready.pop_front()
    }

    /// The lower bound is the number of records that can be had without waiting for input.
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.records.ready.len(), None)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

/// Text is plain until a line opens another syntax, and only the first that is not prose may do so.
#[derive(Default)]
struct Text {
    plain: Plain,
    other: Option<Box<dyn Syntax>>,
    /// Whether the lines up to the next empty one have been refused.
    is_skipping: bool,
}

impl Text {
    fn syntax(&mut self) -> &mut dyn Syntax {
        self.other.as_deref_mut().unwrap_or(&mut self.plain)
    }

    fn fail(&mut self, error: TextError, records: &mut Records) {
        self.syntax().finish(records);
        records.fail(error);
    }

    fn push(&mut self, written: Line<'_>, records: &mut Records) {
        let line = Line { text: without_markup(written.text), ..written };
        if records.has_given_up {
            return;
        }
        if let Err(error) = line.within_limit("bytes in a line", limits::LINE_BYTES, written.text.len()) {
            self.fail(error, records);
        } else if self.is_skipping {
            self.is_skipping = !line.text.trim().is_empty();
        } else if let Some(other) = &mut self.other {
            other.push(if other.keeps_markup() { written } else { line }, records);
        } else if records.has_any && line.text.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            self.plain.push(line, records);
        } else {
            self.choose(line, records);
        }
    }

    fn choose(&mut self, line: Line<'_>, records: &mut Records) {
        let text = line.text.trim();
        let is_first = !records.has_any && !self.plain.has_cells();
        let (name, other): (_, Box<dyn Syntax>) = if text.starts_with("pzprv3") {
            self.plain.finish(records);
            return records
                .give_up(line.error("a pzprv3 file cannot be read: in the editor, export the puzzle as a link"));
        } else if xml::opens(text) {
            ("XML", Box::<xml::Xml>::default())
        } else if json::opening(text).is_some() {
            ("JSON", Box::<json::Json>::default())
        } else if non::opens(text) {
            ("a .non file", Box::<non::Non>::default())
        } else if sadman::opens(text) {
            ("a SadMan file", Box::<sadman::SadMan>::default())
        } else if is_first && let Some(table) = Table::open(line, records) {
            ("a table", Box::new(table))
        } else {
            return self.plain.push(line, records);
        };
        if is_first {
            self.plain.finish(records);
            self.other.insert(other).push(line, records);
        } else {
            let cause = format!("{name} cannot follow puzzles in another form: put it in a file of its own");
            self.fail(line.error(cause), records);
            self.is_skipping = true;
        }
    }
}
