//! A numbered line, which is what every syntax is given.

use std::fmt::Display;
use std::ops::Range;

use super::limits;
use crate::grid::TextError;
pub(super) use crate::grid::read::Line;
use crate::grid::read::row::without_comment;
use crate::notation::tatham::expect_count;

impl Line<'_> {
    /// An error on this line.
    pub(super) fn error(self, cause: impl Display) -> TextError {
        TextError::new(self.number, cause)
    }

    /// The error for a rule that cannot be modelled.
    pub(super) fn unknown(self, rule: impl Display) -> TextError {
        self.error(format_args!("unknown rule \"{:.60}\"", rule.to_string()))
    }

    /// Fails unless as many of `what` (a plural) were found as expected.
    pub(super) fn expect_count(self, what: &str, expected: usize, found: usize) -> Result<(), TextError> {
        expect_count(what, expected, found).map_err(|error| self.error(error))
    }

    /// Fails if more of `what` (a plural) were found than `limit`.
    pub(super) fn within_limit(self, what: &str, limit: usize, found: usize) -> Result<(), TextError> {
        if found <= limit { Ok(()) } else { Err(self.error(format_args!("more than the limit of {limit} {what}"))) }
    }

    /// Fails if the line had bytes that are not text in the input's encoding.
    pub(super) fn expect_text(self) -> Result<(), TextError> {
        let cause = "this is not UTF-8 text: save the file as UTF-8, or name its encoding with --encoding";
        if self.text.contains(char::REPLACEMENT_CHARACTER) { Err(self.error(cause)) } else { Ok(()) }
    }
}

/// The lines of one record, up to the limit on its size.
#[derive(Default)]
pub(super) struct Kept {
    text: String,
    /// The number of each line, and its place in the text.
    lines: Vec<(u64, Range<usize>)>,
}

impl Kept {
    pub(super) fn push(&mut self, line: Line<'_>) {
        if self.bytes() <= limits::RECORD_BYTES {
            self.lines.push((line.number, self.text.len()..self.text.len() + line.text.len()));
            self.text += line.text;
        }
    }

    pub(super) fn len(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Line<'_>> {
        self.lines.iter().map(|(number, place)| Line { number: *number, text: &self.text[place.clone()] })
    }

    pub(super) fn to_vec(&self) -> Vec<Line<'_>> {
        self.iter().collect()
    }

    /// Short lines cost more than their text.
    fn bytes(&self) -> usize {
        self.text.len().max(size_of_val(&self.lines[..]))
    }

    /// Fails if lines have been left out.
    pub(super) fn within_limit(&self) -> Result<(), TextError> {
        self.iter().next_back().unwrap_or_default().within_limit(
            "bytes in a puzzle",
            limits::RECORD_BYTES,
            self.bytes(),
        )
    }
}

/// Whether a line is a comment, the fence of a block of code, or Excel's hint at the separator. `#12` is a number.
pub(super) fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    let is_numbered = |rest: &str| {
        let number = rest.split([' ', '\t', ',', ';', ':']).next().unwrap_or_default();
        number.len() < 7 && number.parse::<u32>().is_ok()
    };
    let is_remark = text.starts_with(['#', '/']) && without_comment(text).is_empty();
    is_remark && !is_numbered(&text[1..])
        || ["```", "~~~", "sep=", "\"sep="].iter().any(|start| text.starts_with(start))
}
