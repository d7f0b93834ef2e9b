//! A numbered line, which is what every reader of a record is given.

use std::fmt::Display;

use super::{Cause, ReadError};
use crate::grid::is_spreadsheet_error;

/// A line of a record: decoded, and with every unusual space made a plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line<'a> {
    /// Counted from 1, in the whole input.
    pub(super) number: u64,
    pub(super) text: &'a str,
}

impl Line<'_> {
    #[inline]
    pub(super) fn is_empty(self) -> bool {
        self.text.bytes().all(|byte| byte == b' ')
    }

    pub(super) fn error(self, cause: Cause) -> ReadError {
        ReadError::new(self.number, cause)
    }

    /// The text does not follow its format. Quote the input with `{:?}`.
    pub(super) fn malformed(self, message: impl Display) -> ReadError {
        self.error(Cause::Malformed(message.to_string()))
    }

    /// A puzzle's constructor refused what was read.
    pub(super) fn bad_puzzle(self, error: impl Display) -> ReadError {
        self.error(Cause::BadPuzzle(error.to_string()))
    }

    /// Fails unless as many of `what` (a plural) were found as expected.
    pub(super) fn expect_count(self, what: &'static str, expected: usize, found: usize) -> Result<(), ReadError> {
        if found == expected {
            return Ok(());
        }
        Err(self.error(Cause::WrongCount { what, expected, found }))
    }

    /// Fails if more of `what` (a plural) were found than `limit`.
    pub(super) fn within_limit(self, what: &'static str, limit: usize, found: usize) -> Result<(), ReadError> {
        if found <= limit {
            return Ok(());
        }
        Err(self.error(Cause::TooLarge { what, limit }))
    }
}

/// A line that is kept until its record is read.
#[derive(Clone, Debug, Default)]
pub(crate) struct OwnedLine {
    pub(super) number: u64,
    pub(super) text: String,
}

impl OwnedLine {
    pub(super) fn as_line(&self) -> Line<'_> {
        Line { number: self.number, text: &self.text }
    }

    pub(super) fn borrow_all(lines: &[Self]) -> Vec<Line<'_>> {
        lines.iter().map(Self::as_line).collect()
    }
}

impl From<Line<'_>> for OwnedLine {
    fn from(line: Line<'_>) -> Self {
        Self { number: line.number, text: line.text.to_owned() }
    }
}

/// Whether a line is a comment, the fence of a block of code, or Excel's hint at the separator.
pub(super) fn is_comment(text: &str) -> bool {
    let is_numbered_row = text.strip_prefix('#').is_some_and(|rest| {
        let after = rest.trim_start_matches(|digit: char| digit.is_ascii_digit());
        (1..10).contains(&(rest.len() - after.len())) && after.starts_with([',', ';']) && !after[1..].starts_with(' ')
    });
    let starts = ["#", "//", "```", "~~~", "sep=", "\"sep="];
    starts.iter().any(|start| text.starts_with(start)) && !is_numbered_row && !is_spreadsheet_error(text)
}

pub(super) fn start_of(text: &str, characters: usize) -> &str {
    text.char_indices().nth(characters).map_or(text, |(end, _)| &text[..end])
}
