//! What `explain`, `hint` and `candidates` share: one question about each puzzle, answered in words or as JSON.

use crate::formats::AnyPuzzle;
use crate::grid::{ConflictingClues, Place, PuzzleSolver, SolveError, Step, TextError};
use crate::{Domain, Verdict};
use serde_json::{Value, json};

use super::args::{Effort, Input, Output};
use super::input::{Job, answer_all};
use super::reply::{Reply, Status, json_line};
use super::session::Session;

/// Puts a question about each puzzle. Where there is no answer, the status takes its place, as `output` has it.
pub(crate) fn ask_each(
    (input, effort, output): (&Input, &Effort, Output),
    session: &Session,
    ask: impl Fn(&mut PuzzleSolver, &AnyPuzzle, &Job<'_>) -> Result<Reply, SolveError> + Sync,
) {
    let start = || PuzzleSolver::new().limit(session.limits(effort));
    let in_place = |status: Status, job: &Job<'_>, error: &dyn std::error::Error| match output {
        Output::Grid => format!("{}\n\n", status.name()),
        Output::Json => object(status, job, [("error", json!(error.to_string()))]),
        Output::Line => format!("{}\n", status.name()),
        Output::Svg => String::new(),
    };
    let unreadable = |job: &Job<'_>, error: &TextError| job.unreadable(error, in_place(Status::Invalid, job, error));
    answer_all(input, effort.threads(), session, start, unreadable, |solver, posed, replies| {
        posed.iter().try_for_each(|(job, puzzle)| {
            let reply = ask(solver, puzzle, job).unwrap_or_else(|error| {
                let status = if matches!(error, SolveError::Stopped(_)) { Status::Unknown } else { Status::Invalid };
                Reply::new(status, in_place(status, job, &error)).saying(job.about(error))
            });
            replies(reply)
        })
    });
}

pub(crate) fn status<S>(verdict: &Verdict<S>) -> Status {
    match verdict {
        Verdict::None => Status::None,
        Verdict::Unique(_) => Status::Unique,
        Verdict::Several(..) => Status::Multiple,
    }
}

/// One line of JSON: the status, these fields, where the puzzle is from, and any doubts about how it was read.
pub(crate) fn object(status: Status, job: &Job<'_>, fields: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    let origin =
        [("file", json!(job.source)), ("line", json!(job.record.line())), ("title", json!(job.record.title()))];
    let unread = job.record.unread().iter().map(|text| json!({ "line": text.line(), "text": text.text() }));
    let doubts = [("unread", unread.collect()), ("kind_assumed", json!(job.record.is_kind_assumed()))];
    let doubts = doubts.into_iter().filter(|_| status != Status::Unique && job.is_in_doubt());
    json_line([("status", json!(status.name()))].into_iter().chain(fields).chain(origin).chain(doubts))
}

pub(crate) fn steps(steps: &[Step]) -> Value {
    let step = |step: &Step| {
        json!({
            "text": step.to_string(),
            "technique": step.technique_name(),
            "grade": step.difficulty().to_string(),
            "rating": step.rating(),
            "placed": Value::from_iter(step.placed().iter().map(|(place, value)| (format!("{place:#}"), *value))),
            "removed": by_place(step.removed().iter().map(|(place, values)| (*place, values))),
            "premises": by_place(step.premises().iter().map(|(place, values)| (*place, values))),
            "rules": step.rules(),
        })
    };
    steps.iter().map(step).collect()
}

/// `{"r1c1":[1,2],"r1c1-r1c2":[0]}`
pub(crate) fn by_place<'a>(places: impl Iterator<Item = (Place, &'a Domain)>) -> Value {
    places.map(|(place, values)| (format!("{place:#}"), Value::from_iter(values.values()))).collect()
}

pub(crate) fn conflict(conflict: Option<&ConflictingClues>) -> Value {
    json!(conflict.map(|conflict| json!({ "clues": conflict.clues(), "rules": conflict.rules() })))
}
