//! A numbered line, which is what every reader of a record is given.

use std::fmt::Display;

use super::{Cause, ReadError};

/// A line of a record: decoded, trimmed, and with every unusual space made a plain one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line<'a> {
    /// Counted from 1, in the whole input.
    pub(super) number: u64,
    pub(super) text: &'a str,
}

impl Line<'_> {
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
pub(super) struct OwnedLine {
    pub(super) number: u64,
    pub(super) text: String,
}

impl OwnedLine {
    pub(super) fn borrow_all(lines: &[Self]) -> Vec<Line<'_>> {
        lines.iter().map(|line| Line { number: line.number, text: &line.text }).collect()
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

/// Whether some text is a time of day, such as `9:30` or `21:30:05,`, which looks like a game ID.
pub(super) fn is_time(text: &str) -> bool {
    let clock = text.trim_end_matches(|symbol| "apmAPM.,) ".contains(symbol));
    let is_number = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    clock
        .split_once(':')
        .is_some_and(|(hours, rest)| is_number(hours) && rest.split(':').all(|part| part.len() == 2 && is_number(part)))
}

fn is_spreadsheet_error(text: &str) -> bool {
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"].iter().any(|error| text.starts_with(error))
}

/// Some text without the `#` or `//` comment at its end.
pub(super) fn without_comment(text: &str) -> &str {
    let hash = text.match_indices('#').map(|(place, _)| place).find(|&place| !is_spreadsheet_error(&text[place..]));
    let end = [hash, text.find("//")].into_iter().flatten().min();
    &text[..end.unwrap_or(text.len())]
}
