//! What a form of file has to say of itself.

use std::panic::{RefUnwindSafe, UnwindSafe};

use super::context::Context;
use crate::formats::line::{Line, OwnedLine};
use crate::formats::record::{Body, Read};
use crate::formats::records::Records;
use crate::formats::{ReadError, limits};

pub(crate) struct Form {
    /// Whether a line starts this form, and if so the part of it that matters.
    pub(crate) recognise: for<'a> fn(&'a str, &Context) -> Option<&'a str>,
    /// Takes the line and that part. A form of several lines returns what gathers them, from this one on.
    pub(crate) start: fn(Line<'_>, &str, &mut Context) -> Started,
    /// Whether its first line is so unlike any row that it ends a record of a later form.
    pub(super) interrupts: bool,
}

pub(crate) type Started = Option<Box<dyn Gathering>>;

/// A record of several lines, as far as they have come.
pub(crate) trait Gathering: UnwindSafe + RefUnwindSafe + Send + Sync {
    /// Offers it the next line. It must take its first.
    fn push(&mut self, line: Line<'_>, rivals: Rivals, context: &mut Context) -> Taken;

    /// The input has nothing more for now. Returns whether the record looks whole, and so should end.
    fn pause(&mut self, _context: &mut Context) -> bool {
        false
    }

    /// Adds its records, or else gives its lines back for a later form to take.
    fn finish(self: Box<Self>, context: &mut Context) -> Vec<OwnedLine>;

    /// Whether its lines should keep what looks like a forum's markup.
    fn is_verbatim(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Taken {
    Yes,
    /// The record ends with this line.
    Last,
    /// The record ended before this line.
    No,
}

/// The forms that come earlier in the table than the one under way.
#[derive(Clone, Copy)]
pub(crate) struct Rivals(pub(crate) &'static [Form]);

impl Rivals {
    pub(super) fn claim(self, text: &str, context: &Context) -> bool {
        self.0.iter().any(|form| form.interrupts && (form.recognise)(text, context).is_some())
    }
}

/// The lines of one record, up to the limit on its size.
#[derive(Default)]
pub(super) struct Block {
    pub(super) lines: Vec<OwnedLine>,
    bytes: usize,
    pub(super) too_large: Option<ReadError>,
}

impl Block {
    pub(super) fn add(&mut self, line: Line<'_>) {
        if self.too_large.is_none() {
            // A short line costs more than its text.
            self.bytes += line.text.len().max(size_of::<OwnedLine>());
            self.too_large = line.within_limit("bytes in a puzzle", limits::RECORD_BYTES, self.bytes).err();
            self.lines.push(line.into());
        }
    }

    pub(super) fn borrow(&self) -> Vec<Line<'_>> {
        OwnedLine::borrow_all(&self.lines)
    }

    pub(super) fn ends_in_gap(&self) -> bool {
        self.lines.last().is_some_and(|last| last.text.is_empty())
    }

    pub(super) fn finish(self, read: Read, records: &mut Records) {
        match (self.too_large, self.lines.first()) {
            (Some(error), _) => records.fail(error),
            (None, Some(first)) => records.add(first.number, Body::Lines(read, self.lines)),
            (None, None) => {}
        }
    }
}
