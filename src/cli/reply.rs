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
#[derive(Clone, Default)]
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
    pub(crate) messages: Vec<String>,
    /// A doubt about the puzzle before, to be said first unless that one is settled.
    pub(crate) afterword: Option<Box<str>>,
    /// Whether the puzzle has one solution, though the status does not show it.
    pub(crate) is_sure: bool,
    /// Whether the record's own doubts go without saying.
    pub(crate) keeps_quiet: bool,
    pub(crate) decisions: u64,
    pub(crate) failures: u64,
}

impl Reply {
    pub(crate) fn new(status: Status, text: String) -> Self {
        Self { status: Some(status), exit_code: status.exit_code(), text, ..Self::default() }
    }

    pub(crate) fn done(text: String) -> Self {
        Self::new(Status::Solved, text)
    }

    pub(crate) fn note(message: impl Display) -> Self {
        Self::default().saying(message)
    }

    pub(crate) fn afterword(doubt: Box<str>) -> Self {
        Self { afterword: Some(doubt), ..Self::default() }
    }

    pub(crate) fn error(message: impl Display) -> Self {
        Self { exit_code: Status::Invalid.exit_code(), ..Self::note(message) }
    }

    pub(crate) fn fatal(message: impl Display) -> Self {
        Self { is_fatal: true, ..Self::error(message) }
    }

    pub(crate) fn saying(mut self, message: impl Display) -> Self {
        self.messages.push(message.to_string());
        self
    }

    /// Whether no text that was left unread could change this answer.
    pub(crate) fn is_settled(&self) -> bool {
        self.is_sure || matches!(self.status, Some(Status::Unique | Status::Invalid))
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
