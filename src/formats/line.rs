//! A numbered line, which is what every syntax is given.

use std::fmt::Display;

use super::limits;
use crate::grid::TextError;

/// A line of the input: decoded, and with every unusual space made a plain one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line<'a> {
    /// Counted from 1, in the whole input.
    pub(super) number: u64,
    pub(super) text: &'a str,
}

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
        if found == expected {
            Ok(())
        } else {
            Err(self.error(format_args!("expected {expected} {what}, found {found}")))
        }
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
    lines: Vec<(u64, String)>,
    bytes: usize,
}

impl Kept {
    pub(super) fn push(&mut self, line: Line<'_>) {
        if self.bytes <= limits::RECORD_BYTES {
            // A short line costs more than its text.
            self.bytes += line.text.len().max(size_of::<(u64, String)>());
            self.lines.push((line.number, line.text.into()));
        }
    }

    pub(super) fn iter(&self) -> impl DoubleEndedIterator<Item = Line<'_>> + ExactSizeIterator + Clone {
        self.lines.iter().map(|(number, text)| Line { number: *number, text })
    }

    /// Fails if lines have been left out.
    pub(super) fn within_limit(&self) -> Result<(), TextError> {
        self.iter()
            .last()
            .map_or(Ok(()), |last| last.within_limit("bytes in a puzzle", limits::RECORD_BYTES, self.bytes))
    }
}

/// Whether a line is a comment, the fence of a block of code, or Excel's hint at the separator. `#12` is a number.
pub(super) fn is_comment(text: &str) -> bool {
    let text = text.trim_start();
    let is_numbered = |rest: &str| {
        let number = rest.split([' ', '\t', ',', ';', ':']).next().unwrap_or_default();
        number.len() < 7 && number.parse::<u32>().is_ok() || rest.starts_with("N/A")
    };
    let starts = ["#", "//", "```", "~~~", "sep=", "\"sep="];
    starts.iter().any(|start| text.starts_with(start)) && !text.strip_prefix('#').is_some_and(is_numbered)
}
