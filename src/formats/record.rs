//! One puzzle's share of the input.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::harmless::Doubt;
use super::line::{Line, OwnedLine};
use super::strings::StringForm;
use super::wanted::Wanted;
use super::{AnyPuzzle, Cause, ReadError, rules};
use crate::sudoku::text::{CLASSIC_CELLS, read_bytes};

/// The text of one puzzle, as a [`Reader`](super::Reader) found it.
///
/// Finding a record is cheap. The parsing is left to [`puzzle`](Self::puzzle), so that a batch can
/// do it on many threads.
#[derive(Clone, Debug)]
pub struct Record {
    pub(super) line: u64,
    pub(super) title: Option<Box<str>>,
    pub(super) wanted: Wanted,
    pub(super) body: Body,
    pub(super) asides: Vec<Aside>,
}

/// Reads the lines of a record, which are never none.
pub(super) type Read = fn(&[Line<'_>], Wanted) -> Result<AnyPuzzle, ReadError>;

#[derive(Clone, Debug)]
pub(super) enum Body {
    /// A clean 9x9, which takes no allocation.
    Classic([u8; CLASSIC_CELLS]),
    String(&'static StringForm, String),
    Lines(Read, Vec<OwnedLine>),
    /// What finding the record has already shown.
    Known(Box<Result<AnyPuzzle, ReadError>>),
}

impl Body {
    pub(super) fn line(read: Read, line: Line<'_>) -> Self {
        Self::Lines(read, vec![line.into()])
    }

    pub(super) fn unreadable(error: ReadError) -> Self {
        Self::Known(Box::new(Err(error)))
    }
}

/// Something beside a puzzle that is not harmless.
#[derive(Clone, Debug)]
pub(super) enum Aside {
    Rule(OwnedLine),
    Doubt(Doubt),
}

// A record never changes once it is made. Only a custom rule, which no reader makes, would keep these from being derived.
impl UnwindSafe for Record {}
impl RefUnwindSafe for Record {}

impl Record {
    /// The line that the puzzle starts on, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The line of text above the puzzle, if it had one. It holds no control character but tabs.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Reads the puzzle.
    ///
    /// # Errors
    ///
    /// If the record is damaged, too large, ambiguous, or of another kind than was asked for, or if it has anything
    /// that could be a clue or a rule and is not understood.
    pub fn puzzle(&self) -> Result<AnyPuzzle, ReadError> {
        let at = |text| Line { number: self.line, text };
        let puzzle = match &self.body {
            Body::Classic(cells) => self.wanted.sudoku(at(""), read_bytes(cells).map_err(Cause::from)),
            Body::String(form, text) => (form.read)(at(text), self.wanted.kind),
            Body::Lines(read, lines) => read(&OwnedLine::borrow_all(lines), self.wanted),
            Body::Known(outcome) => (**outcome).clone(),
        }?;
        self.wanted.admit(at(""), &puzzle)?;
        if self.asides.is_empty() { Ok(puzzle) } else { self.with_asides(puzzle) }
    }

    fn with_asides(&self, puzzle: AnyPuzzle) -> Result<AnyPuzzle, ReadError> {
        let mut typed = Vec::new();
        for aside in &self.asides {
            match aside {
                Aside::Rule(line) => typed.push(line.as_line()),
                Aside::Doubt(doubt) => doubt.settle(&puzzle)?,
            }
        }
        rules::add_typed(puzzle, &typed)
    }
}
