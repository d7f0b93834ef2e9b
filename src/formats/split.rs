//! Handing each line to the record under way, or else to the first form that recognises it.

use std::collections::VecDeque;

use super::forms::{self, Above, Context, Gathering, Rivals, Taken};
use super::line::{Line, OwnedLine};
use super::{Cause, ReadError, limits, markup};

/// Takes the lines of an input one by one, and makes records of them.
#[derive(Default)]
pub(super) struct Splitter {
    pub(super) context: Context,
    /// The record of several lines that is under way, and the place of its form in the table.
    open: Option<(usize, Box<dyn Gathering>)>,
    /// Lines that a form has given back, each with the place of the first form that may still take it.
    returned: VecDeque<(usize, OwnedLine)>,
}

impl Splitter {
    #[inline]
    pub(super) fn push(&mut self, line: Line<'_>) {
        if let Err(error) = line.within_limit("bytes in a line", limits::LINE_BYTES, line.text.len()) {
            self.close_all();
            return self.context.records.fail(error);
        }
        let is_verbatim = self.open.as_ref().is_some_and(|(_, open)| open.is_verbatim());
        self.take(if is_verbatim { line } else { Line { text: markup::unwrap(line.text), ..line } }, 0);
        self.take_returned();
    }

    /// The input has nothing more for now, so a puzzle that looks whole is taken to be.
    pub(super) fn pause(&mut self) {
        while self.open.as_mut().is_some_and(|(_, open)| open.pause(&mut self.context)) {
            self.close();
            self.take_returned();
        }
        self.context.records.pause(self.context.above == Above::Gap);
    }

    /// The input has ended, perhaps with an error.
    pub(super) fn finish(&mut self, error: Option<ReadError>) {
        self.close_all();
        let records = &mut self.context.records;
        records.finish();
        let no_puzzle = |line| {
            ReadError::new(line, Cause::Malformed(format!("this is text, but no puzzle: expected {}", forms::KNOWN)))
        };
        if let Some(error) = error.or(self.context.first_prose.filter(|_| records.count == 0).map(no_puzzle)) {
            records.fail(error);
            records.finish();
        }
    }

    #[inline]
    fn take(&mut self, line: Line<'_>, first_form: usize) {
        let taken = match &mut self.open {
            Some((form, open)) => open.push(line, Rivals(&forms::ALL[..*form]), &mut self.context),
            None => Taken::No,
        };
        if taken != Taken::Yes && self.open.is_some() {
            let waiting = self.returned.len();
            self.close();
            if let (Taken::No, ahead @ 1..) = (taken, self.returned.len() - waiting) {
                return self.returned.insert(ahead, (first_form, line.into()));
            }
        }
        if taken == Taken::No && !line.is_empty() {
            self.start(line, first_form);
        }
        self.context.above = self.context.above.after(line.text);
    }

    #[inline]
    fn start(&mut self, line: Line<'_>, first_form: usize) {
        if self.context.above == Above::Gap {
            self.context.records.gap();
        }
        for (place, form) in forms::ALL.iter().enumerate().skip(first_form) {
            if let Some(text) = (form.recognise)(line.text, &self.context) {
                if let Some(mut open) = (form.start)(line, text, &mut self.context) {
                    let taken = open.push(line, Rivals(&[]), &mut self.context);
                    self.open = Some((place, open));
                    if taken != Taken::Yes {
                        self.close();
                    }
                }
                return;
            }
        }
    }

    fn close(&mut self) {
        let Some((form, open)) = self.open.take() else { return };
        let lines = open.finish(&mut self.context);
        if !lines.is_empty() {
            self.context.above = Above::Text;
        }
        for (place, line) in lines.into_iter().enumerate().rev() {
            self.returned.push_front((if place == 0 { form + 1 } else { 0 }, line));
        }
    }

    #[inline]
    fn take_returned(&mut self) {
        while let Some((first_form, line)) = self.returned.pop_front() {
            self.take(line.as_line(), first_form);
        }
    }

    fn close_all(&mut self) {
        while self.open.is_some() {
            self.close();
            self.take_returned();
        }
    }
}
