//! A stream of bytes as an iterator of records. The syntax is chosen here, once for each input.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use super::json::Json;
use super::lines::{Lines, without_markup};
use super::non::Non;
use super::plain::Plain;
use super::records::{Records, Settings, Syntax};
use super::sadman::SadMan;
use super::table::Table;
use super::xml::Xml;
use super::{Encoding, Kind, Line, Record, Unread, json, non, sadman, xml};
use crate::puzzles::Kinds;
use crate::sudoku::Shape;

/// How many records are read ahead, where that takes no waiting.
const AHEAD: usize = 512;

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
    source: Source<R>,
    records: Records,
}

enum Source<R> {
    Lines(Box<(Lines<R>, Text)>),
    /// Its library asks for the lines itself.
    Xml(Box<Xml<R>>),
    Ended,
}

/// Text is plain until a line opens another syntax, and only the first that is not prose may do so.
#[derive(Default)]
struct Text {
    plain: Plain,
    other: Option<Box<dyn Syntax>>,
    /// Whether the lines up to the next empty one have been refused.
    is_skipping: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of the built-in kinds, in UTF-8 or whatever a byte-order mark says.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, Encoding::default())
    }

    /// A reader of text in another encoding.
    pub fn with_encoding(input: R, encoding: Encoding) -> Self {
        let settings = Settings { kinds: Arc::new(Kinds::builtin()), kind: None, boxes: None };
        Self {
            source: Source::Lines(Box::new((Lines::new(input, encoding), Text::default()))),
            records: Records::new(settings),
        }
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

    /// Reads one line or one tag. Returns whether the input goes on.
    fn step(&mut self) -> bool {
        let records = &mut self.records;
        let next = match &mut self.source {
            Source::Ended => return false,
            Source::Xml(xml) => {
                if xml.step(records) {
                    Next::Line
                } else {
                    Next::End
                }
            }
            Source::Lines(source) => match source.0.next() {
                Some(Ok(line)) => source.1.push(Line { text: without_markup(line.text), ..line }, records),
                Some(Err(error)) => {
                    source.1.syntax().finish(records);
                    records.fail(error);
                    Next::Line
                }
                None => {
                    source.1.syntax().finish(records);
                    Next::End
                }
            },
        };
        if !matches!(next, Next::Line) {
            self.source = match (next, std::mem::replace(&mut self.source, Source::Ended)) {
                (Next::Xml(number, text), Source::Lines(source)) => {
                    Source::Xml(Box::new(Xml::new(Line { number, text: &text }, source.0)))
                }
                _ => Source::Ended,
            };
        }
        true
    }

    fn has_input(&self) -> bool {
        match &self.source {
            Source::Lines(source) => source.0.has_line(),
            Source::Xml(xml) => xml.has_input(),
            Source::Ended => false,
        }
    }
}

enum Next {
    Line,
    /// The input is XML, from this line on.
    Xml(u64, String),
    End,
}

impl Text {
    fn syntax(&mut self) -> &mut dyn Syntax {
        self.other.as_deref_mut().unwrap_or(&mut self.plain)
    }

    #[inline]
    fn push(&mut self, line: Line<'_>, records: &mut Records) -> Next {
        if self.is_skipping {
            self.is_skipping = !line.text.trim().is_empty();
        } else if self.other.is_some()
            || records.has_any && line.text.starts_with(|first: char| first.is_ascii_digit() || first == '.')
        {
            self.syntax().push(line, records);
        } else {
            return self.choose(line, records);
        }
        Next::Line
    }

    fn choose(&mut self, line: Line<'_>, records: &mut Records) -> Next {
        let (text, is_first) = (line.text.trim(), !records.has_any && !self.plain.has_cells());
        let (name, other): (_, Option<Box<dyn Syntax>>) = if text.starts_with("pzprv3") {
            self.plain.finish(records);
            records.fail(line.error("a pzprv3 file cannot be read: in the editor, export the puzzle as a link"));
            return Next::End;
        } else if xml::opens(text) {
            ("XML", None)
        } else if json::opening(text).is_some() {
            ("JSON", Some(Box::<Json>::default()))
        } else if non::opens(text) {
            ("a .non file", Some(Box::<Non>::default()))
        } else if sadman::opens(text) {
            ("a SadMan file", Some(Box::<SadMan>::default()))
        } else if let Some(table) = is_first.then(|| Table::open(line, records)).flatten() {
            ("a table", Some(Box::new(table)))
        } else {
            self.plain.push(line, records);
            return Next::Line;
        };
        self.plain.finish(records);
        if !is_first {
            records.fail(
                line.error(format_args!("{name} cannot follow puzzles in another form: put it in a file of its own")),
            );
            self.is_skipping = true;
            return Next::Line;
        }
        let Some(other) = other else { return Next::Xml(line.number, line.text.into()) };
        self.other.insert(other).push(line, records);
        Next::Line
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while self.records.ready.is_empty() && self.step() {}
        while self.records.ready.len() < AHEAD && self.has_input() && self.step() {}
        self.records.ready.pop_front()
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
