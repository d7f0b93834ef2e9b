//! `dwindle solve`

use std::time::Duration;

use dwindle::formats::{AnyPuzzle, ReadError};
use dwindle::grid::{Grid, Picture, PuzzleSolver, SolveError};
use dwindle::{Options, Statistics, Verdict};
use serde_json::json;

use crate::args::{Output, Solve};
use crate::input::{Job, answer_all};
use crate::reply::{Reply, Status, json_line};
use crate::session::Session;

/// What may be spent on showing a conflict or where solutions differ, beyond the answer itself.
const CHEAP_DECISIONS: u64 = 100_000;
const CHEAP_TIME: Duration = Duration::from_secs(1);

pub(crate) fn run(args: &Solve, session: &Session) {
    let start = || Worker::new(args, session);
    answer_all(&args.input, args.effort.threads(), session, start, Worker::answer);
    if args.stats {
        session.print_totals();
    }
}

/// One thread's solvers, which keep the compiled rules from one puzzle to the next.
struct Worker<'a> {
    args: &'a Solve,
    session: &'a Session,
    solver: PuzzleSolver,
    has_every_thread: bool,
    /// Works on the remarks, within a small budget.
    commentator: PuzzleSolver,
}

/// The status of a puzzle, and its solution if one was found.
type Answer = (Status, Option<Grid<i32>>);

impl<'a> Worker<'a> {
    fn new(args: &'a Solve, session: &'a Session) -> Self {
        let options = Options::new().method(args.method.into());
        let solver = PuzzleSolver::new().options(options).limit(session.limits(&args.effort));
        let time = args.effort.time_limit.map_or(CHEAP_TIME, |limit| limit.min(CHEAP_TIME));
        let cheap = session.limits(&args.effort).decisions(CHEAP_DECISIONS).time(time);
        Self { args, session, solver, has_every_thread: false, commentator: PuzzleSolver::new().limit(cheap) }
    }

    fn answer(&mut self, job: &Job<'_>) -> Reply {
        let puzzle = match job.record.puzzle() {
            Ok(puzzle) => puzzle,
            Err(error) => return self.unreadable(job, &error),
        };
        if job.is_alone || self.has_every_thread {
            self.has_every_thread = job.is_alone;
            let threads = if job.is_alone { self.args.effort.threads() } else { 1 };
            self.solver = std::mem::take(&mut self.solver).threads(threads);
        }
        let (status, solution) = match self.search(&puzzle) {
            Ok(answer) => answer,
            Err(SolveError::Stopped(_)) => (Status::Unknown, None),
            Err(error) => return Reply::new(Status::Invalid, self.invalid(job, &error)).saying(job.about(error)),
        };
        let solution = solution.as_ref();
        let reply = match self.args.output {
            Output::Line => Reply::new(status, line(&puzzle, status, solution)),
            Output::Json => Reply::new(status, json(job, &puzzle, status, solution, self.solver.statistics())),
            Output::Grid | Output::Svg => self.drawing(job, &puzzle, status, solution),
        };
        reply.costing(self.solver.statistics())
    }

    fn search(&mut self, puzzle: &AnyPuzzle) -> Result<Answer, SolveError> {
        if self.args.first {
            let solution = self.solver.solve(puzzle.as_puzzle())?;
            return Ok((if solution.is_some() { Status::Solved } else { Status::None }, solution));
        }
        Ok(match self.solver.verdict(puzzle.as_puzzle())? {
            Verdict::None => (Status::None, None),
            Verdict::Unique(solution) => (Status::Unique, Some(solution)),
            Verdict::Several(solution, _) => (Status::Multiple, Some(solution)),
        })
    }

    fn drawing(&mut self, job: &Job<'_>, puzzle: &AnyPuzzle, status: Status, solution: Option<&Grid<i32>>) -> Reply {
        let mut picture = job.picture(puzzle, solution);
        match status {
            Status::Multiple => self.show_differences(puzzle, &mut picture),
            Status::None => self.show_conflict(puzzle, &mut picture),
            Status::Unknown => picture.note("Unknown: the search was stopped before it had an answer."),
            _ => {}
        }
        self.session.showing(status, picture)
    }

    fn show_differences(&mut self, puzzle: &AnyPuzzle, picture: &mut Picture) {
        if let Ok(Some(candidates)) = self.commentator.candidates(puzzle.as_puzzle()) {
            picture.differences(&candidates);
            picture.note("More than one solution. Where they differ, a cell shows each value that it can take.");
        } else {
            picture.note("More than one solution. This is one of them.");
        }
        if let AnyPuzzle::Variant(variant) = puzzle
            && !variant.decorations().is_empty()
        {
            let drawings = variant.decorations().join(", ");
            picture.note(format_args!("Its drawings ({drawings}) may stand for rules that are given only in words."));
        }
    }

    fn show_conflict(&mut self, puzzle: &AnyPuzzle, picture: &mut Picture) {
        match self.commentator.conflict(puzzle.as_puzzle()) {
            Ok(Some(conflict)) => picture.note(format_args!("No solution, since {conflict}.")),
            _ => picture.note("No solution. `dwindle explain` takes the time to say why."),
        }
    }

    fn unreadable(&self, job: &Job<'_>, error: &ReadError) -> Reply {
        job.unreadable(error, self.invalid(job, error))
    }

    /// What takes the place of an answer to a bad record.
    fn invalid(&self, job: &Job<'_>, error: &dyn std::error::Error) -> String {
        match self.args.output {
            Output::Json => {
                let own =
                    [("status", json!("invalid")), ("solution", json!(null)), ("error", json!(error.to_string()))];
                json_line(own.into_iter().chain(origin(job)))
            }
            output => output.invalid().into(),
        }
    }
}

fn line(puzzle: &AnyPuzzle, status: Status, solution: Option<&Grid<i32>>) -> String {
    let mut line = solution.map_or_else(|| status.name().to_owned(), |solution| puzzle.solution_line(solution));
    line.push_str(if status == Status::Multiple { " multiple\n" } else { "\n" });
    line
}

fn json(
    job: &Job<'_>,
    puzzle: &AnyPuzzle,
    status: Status,
    solution: Option<&Grid<i32>>,
    statistics: &Statistics,
) -> String {
    let answer = [
        ("status", json!(status.name())),
        ("solution", json!(solution.map(|solution| puzzle.solution_line(solution)))),
        ("kind", json!(puzzle.kind().name())),
    ];
    let statistics = json!({
        "decisions": statistics.decisions(),
        "failures": statistics.failures(),
        "seconds": statistics.time().as_secs_f64(),
    });
    json_line(answer.into_iter().chain(origin(job)).chain([("statistics", statistics)]))
}

fn origin(job: &Job<'_>) -> [(&'static str, serde_json::Value); 3] {
    [("file", json!(job.source)), ("line", json!(job.record.line())), ("title", json!(job.record.title()))]
}
