//! What there is to say about one puzzle.

use std::fmt::Display;
use std::ops::ControlFlow;

use crate::Statistics;
use crate::grid::Picture;

/// How a puzzle came out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Status {
    Unique,
    /// It has a solution, or none was asked for.
    Solved,
    Multiple,
    None,
    Unknown,
    Invalid,
}

impl Status {
    pub(crate) const ALL: [Self; 6] =
        [Self::Unique, Self::Solved, Self::Multiple, Self::None, Self::Unknown, Self::Invalid];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Unique => "unique",
            Self::Solved => "solved",
            Self::Multiple => "multiple",
            Self::None => "none",
            Self::Unknown => "unknown",
            Self::Invalid => "invalid",
        }
    }

    pub(crate) fn exit_code(self) -> u8 {
        match self {
            Self::Unique | Self::Solved | Self::Multiple => 0,
            Self::None | Self::Unknown => 1,
            Self::Invalid => 2,
        }
    }
}

/// Takes the reply to each of some jobs in turn, and breaks when the rest should be left to other threads.
pub(crate) type Replies<'a> = &'a mut dyn FnMut(Reply) -> ControlFlow<()>;

/// An answer, a message or both, made on a worker and printed in its turn.
#[derive(Clone)]
pub(crate) struct Reply {
    /// Absent from a message that is about no puzzle in particular.
    pub(crate) status: Option<Status>,
    pub(crate) exit_code: u8,
    /// Whether the command ends here.
    pub(crate) is_fatal: bool,
    /// For standard output: whole lines.
    pub(crate) text: String,
    /// For the one SVG document, which is written at the end.
    pub(crate) picture: Option<Box<Picture>>,
    /// For standard error.
    pub(crate) message: Option<String>,
    /// For standard error, unless the latest answer is unique: why the puzzle may not be the one that was meant.
    pub(crate) doubt: Option<String>,
    /// Whether there can be no such doubt, though the status does not show it.
    pub(crate) is_sure: bool,
    pub(crate) decisions: u64,
    pub(crate) failures: u64,
}

impl Reply {
    pub(crate) fn new(status: Status, text: String) -> Self {
        Self {
            status: Some(status),
            exit_code: status.exit_code(),
            is_fatal: false,
            text,
            picture: None,
            message: None,
            doubt: None,
            is_sure: false,
            decisions: 0,
            failures: 0,
        }
    }

    pub(crate) fn done(text: String) -> Self {
        Self::new(Status::Solved, text)
    }

    pub(crate) fn note(message: impl Display) -> Self {
        Self { status: None, ..Self::done(String::new()).saying(message) }
    }

    /// A doubt about the answer before.
    pub(crate) fn afterword(doubt: String) -> Self {
        Self { status: None, doubt: Some(doubt), ..Self::done(String::new()) }
    }

    pub(crate) fn error(message: impl Display) -> Self {
        Self { exit_code: Status::Invalid.exit_code(), ..Self::note(message) }
    }

    pub(crate) fn fatal(message: impl Display) -> Self {
        Self { is_fatal: true, ..Self::error(message) }
    }

    pub(crate) fn saying(self, message: impl Display) -> Self {
        Self { message: Some(message.to_string()), ..self }
    }

    pub(crate) fn costing(self, statistics: &Statistics) -> Self {
        Self { decisions: statistics.decisions(), failures: statistics.failures(), ..self }
    }
}

/// One line of JSON, with its keys in this order.
pub(crate) fn json_line(fields: impl IntoIterator<Item = (&'static str, serde_json::Value)>) -> String {
    let fields: Vec<_> = fields.into_iter().map(|(key, value)| format!("\"{key}\":{value}")).collect();
    format!("{{{}}}\n", fields.join(","))
}
