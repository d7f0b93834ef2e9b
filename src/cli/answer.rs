//! What the commands that read puzzles share: one question about each, answered in words or as JSON.

use std::error::Error;
use std::ops::ControlFlow;

use crate::formats::{AnyPuzzle, Batch};
use crate::grid::{ConflictingClues, Place, Puzzle, PuzzleSolver, SolveError, Step};
use crate::{Domain, Verdict};
use serde_json::{Value, json};

use super::args::{Effort, Input, Output};
use super::input::{Job, Jobs, sources};
use super::reply::{Replies, Reply, Status, json_line};
use super::session::Session;

/// What is read, how hard to work at it, and the form of what stands in for a missing answer.
type Request<'a> = (&'a Input, &'a Effort, Output);

/// A job whose record has been read.
pub(crate) type Posed<'a> = (&'a Job<'a>, AnyPuzzle);

/// Replies to each of some neighbouring puzzles, with the thread's own solver.
type Answer<'a> = &'a (dyn Fn(&mut PuzzleSolver, &[Posed<'_>], Replies<'_>) -> ControlFlow<()> + Sync);

/// Works through the input, and prints the replies in order. One that is not unique gets its record's doubts.
pub(crate) fn answer_all(
    (input, effort, output): Request<'_>,
    session: &Session,
    solver: &(dyn Fn() -> PuzzleSolver + Sync),
    answer: Answer<'_>,
) {
    let sources = sources(input, session);
    let jobs = Jobs::new(&sources, input, session);
    session.run(&Batch::new().threads(effort.threads()), jobs, solver, |solver, jobs, replies| {
        let mut posed = Vec::with_capacity(jobs.len());
        let mut answer_posed = |posed: &[Posed<'_>], replies: Replies<'_>| {
            let mut asked = posed.iter();
            answer(solver, posed, &mut |mut reply| {
                let (job, puzzle) = asked.next().expect("each puzzle has one reply");
                reply.afterword = job.afterword().filter(|_| !reply.keeps_quiet);
                if job.is_in_doubt() && !reply.is_settled() && !reply.keeps_quiet {
                    reply.messages.push(job.doubt(puzzle));
                }
                replies(reply)
            })
        };
        for job in jobs {
            let reply = match job.as_ref().map(|job| (job, job.record.puzzle())) {
                Ok((job, Ok(puzzle))) => {
                    posed.push((job, puzzle));
                    continue;
                }
                Ok((job, Err(error))) => {
                    let reply = stand_in(Status::Invalid, output, job, &error);
                    Reply { afterword: job.afterword(), ..reply.saying(format_args!("{}: {error}", job.source)) }
                }
                Err(reply) => reply.clone(),
            };
            answer_posed(&posed, replies)?;
            posed.clear();
            replies(reply)?;
        }
        answer_posed(&posed, replies)
    });
}

/// Puts a question about each puzzle in turn.
pub(crate) fn ask_each(
    (input, effort, output): Request<'_>,
    session: &Session,
    ask: impl Fn(&mut PuzzleSolver, &AnyPuzzle, &Job<'_>) -> Result<Reply, SolveError> + Sync,
) {
    let solver = || PuzzleSolver::new().limit(session.limits(effort));
    answer_all((input, effort, output), session, &solver, &|solver, posed, replies| {
        let mut reply =
            |(job, puzzle): &Posed<'_>| ask(solver, puzzle, job).unwrap_or_else(|error| failure(output, job, &error));
        posed.iter().try_for_each(|posed| replies(reply(posed)))
    });
}

pub(crate) fn puzzles_of<'a>(posed: &'a [Posed<'_>]) -> Vec<&'a dyn Puzzle> {
    posed.iter().map(|(_, puzzle)| puzzle.as_puzzle()).collect()
}

/// Whether these puzzles may have every thread to themselves.
pub(crate) fn is_alone(posed: &[Posed<'_>]) -> bool {
    matches!(posed, [(job, _)] if job.is_alone)
}

/// The reply to a question that has no answer.
pub(crate) fn failure(output: Output, job: &Job<'_>, error: &SolveError) -> Reply {
    let status = if matches!(error, SolveError::Stopped(_)) { Status::Unknown } else { Status::Invalid };
    stand_in(status, output, job, error).saying(job.about(error))
}

/// The status takes the place of a missing answer.
fn stand_in(status: Status, output: Output, job: &Job<'_>, error: &dyn Error) -> Reply {
    let text = match output {
        Output::Grid => format!("{}\n\n", status.name()),
        Output::Json => object(status, job, [("solution", json!(null)), ("error", json!(error.to_string()))]),
        Output::Line => format!("{}\n", status.name()),
        Output::Svg => String::new(),
    };
    Reply::new(status, text)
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
