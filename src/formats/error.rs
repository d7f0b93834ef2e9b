//! Why a record could not be read.

use super::Kind;
use crate::grid::{MAX_LATIN_SIDE, TextError};
use crate::sudoku::BoardError;

/// A record that could not be read: where, and why.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: u64,
    cause: Cause,
}

impl ReadError {
    pub(super) fn new(line: u64, mut cause: Cause) -> Self {
        // An escape in JSON or XML can spell what no line of the input is left with.
        if let Cause::Malformed(text) | Cause::BadPuzzle(text) | Cause::UnknownRule(text) = &mut cause {
            *text = text.replace(steers_terminal, "\u{fffd}");
        }
        Self { line, cause }
    }

    /// The line at fault, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong there.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }
}

impl From<TextError> for ReadError {
    fn from(error: TextError) -> Self {
        let cause = match error.miscount() {
            Some(("rows", ..)) => Cause::Malformed(format!("the puzzle ends too soon: {}", error.cause())),
            Some((what, expected, found)) => Cause::WrongCount { what, expected, found },
            None => Cause::Malformed(error.cause().into()),
        };
        Self::new(error.line(), cause)
    }
}

/// A control, or a mark that reorders a line.
pub(super) fn steers_terminal(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// What is wrong with a record. The wording of the texts is for people, and may change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The text does not follow its format.
    #[error("{0}")]
    Malformed(String),
    /// There are too few or too many of something.
    #[error("expected {expected} {what}, found {found}")]
    #[non_exhaustive]
    WrongCount {
        /// What was counted, such as "cells".
        what: &'static str,
        /// How many the format calls for.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// The text was understood, but is no puzzle: a cage has two clues, say.
    #[error("{0}")]
    BadPuzzle(String),
    /// The puzzle has a rule, named here, that cannot be modelled.
    #[error("unknown rule {0:?}")]
    UnknownRule(String),
    /// The record is a valid puzzle of each of these kinds.
    #[error("this could be {}: say which kind it is", either(.0))]
    Ambiguous(Vec<Kind>),
    /// A spreadsheet took the puzzle for a number, and lost some of it.
    #[error("{0}; import the column as text")]
    SpreadsheetDamage(String),
    /// One of the [`limits`](super::limits) was passed.
    #[error("more than the limit of {limit} {what}")]
    #[non_exhaustive]
    TooLarge {
        /// What is limited, such as "rows".
        what: &'static str,
        /// The most that is accepted.
        limit: usize,
    },
    /// The input failed, so nothing from here on was read.
    #[error("{0}")]
    Io(String),
}

impl From<BoardError> for Cause {
    fn from(error: BoardError) -> Self {
        match error {
            BoardError::CellCount { found, expected } => Self::WrongCount { what: "cells", expected, found },
            BoardError::RowCount { found, expected } => Self::WrongCount { what: "rows", expected, found },
            BoardError::RowLength { found, expected, .. } => {
                Self::WrongCount { what: "cells in this row", expected, found }
            }
            BoardError::Size { size: 1.. } => Self::TooLarge { what: "rows or columns", limit: MAX_LATIN_SIDE },
            _ => Self::Malformed(error.to_string()),
        }
    }
}

fn either(kinds: &[Kind]) -> String {
    let names: Vec<_> = kinds.iter().map(|kind| kind.name()).collect();
    names.join(" or ")
}
