//! Why text could not be read.

use std::fmt::{self, Display};

use crate::grid::{Cell, PuzzleError};

/// Why text could not be read, and on which line.
///
/// `?` makes one of a constructor's [`PuzzleError`]. A file's reader then finds the line of the cell at fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TextError {
    line: u64,
    cause: String,
    /// The cell at fault, while the line is not known.
    pub(super) cell: Option<Cell>,
}

impl TextError {
    pub(crate) fn new(line: u64, cause: impl Display) -> Self {
        Self { line, cause: printable(&cause.to_string()), cell: None }
    }

    /// The line, counted from 1. It is 0 if the error has not been placed.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong there. The wording is for people, and may change.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl From<PuzzleError> for TextError {
    fn from(error: PuzzleError) -> Self {
        Self { cell: error.cell(), ..Self::new(0, error) }
    }
}

impl Display for TextError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.cause),
            line => write!(f, "line {line}: {}", self.cause),
        }
    }
}

/// Some text without the characters that could steer a terminal, or reorder its line. Each becomes U+FFFD.
pub fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
        return text.into();
    }
    let reorders = |symbol| matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(|symbol: char| symbol.is_control() && !"\n\t".contains(symbol) || reorders(symbol), "\u{fffd}")
}
