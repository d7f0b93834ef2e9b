//! `dwindle solve`

use std::time::Duration;

use crate::formats::AnyPuzzle;
use crate::grid::{Grid, Picture, PuzzleSolver, SolveError};
use crate::{Options, Statistics, Verdict};
use serde_json::json;

use super::answer::{Posed, answer_all, failure, is_alone, object, puzzles_of, status};
use super::args::{Output, Solve};
use super::input::Job;
use super::reply::{Reply, Status};
use super::session::Session;

/// What may be spent on showing a conflict or where solutions differ, beyond the answer itself.
const CHEAP_DECISIONS: u64 = 100_000;
const CHEAP_TIME: Duration = Duration::from_secs(1);

pub(crate) fn run(args: &Solve, session: &Session) {
    let solver = || PuzzleSolver::new().options(Options::new().method(args.method)).limit(session.limits(&args.effort));
    answer_all((&args.input, &args.effort, args.output), session, &solver, &|solver, posed, replies| {
        let solver = if is_alone(posed) { &mut solver.clone().threads(args.effort.threads()) } else { solver };
        let mut writer = Writer::new(args, session);
        let mut reply = |at: usize, answer, cost: &Statistics| replies(writer.reply(&posed[at], answer, cost));
        if args.first {
            solver.solve_each(&puzzles_of(posed), |at, first, cost| reply(at, first.map(answer_of_first), cost))
        } else {
            solver.verdict_each(&puzzles_of(posed), |at, verdict, cost| reply(at, verdict.map(answer_of_verdict), cost))
        }
    });
    if args.stats {
        session.print_totals();
    }
}

/// The status of a puzzle, and its solution if one was found.
type Answer = (Status, Option<Grid<i32>>);

fn answer_of_first(solution: Option<Grid<i32>>) -> Answer {
    (if solution.is_some() { Status::Solved } else { Status::None }, solution)
}

fn answer_of_verdict(verdict: Verdict<Grid<i32>>) -> Answer {
    let status = status(&verdict);
    match verdict {
        Verdict::None => (status, None),
        Verdict::Unique(solution) | Verdict::Several(solution, _) => (status, Some(solution)),
    }
}

/// Puts answers into the form that was asked for.
struct Writer<'a> {
    output: Output,
    session: &'a Session,
    /// Works on the remarks, within a small budget.
    commentator: PuzzleSolver,
}

impl<'a> Writer<'a> {
    fn new(args: &Solve, session: &'a Session) -> Self {
        let time = args.effort.time_limit.map_or(CHEAP_TIME, |limit| limit.min(CHEAP_TIME));
        let cheap = session.limits(&args.effort).decisions(CHEAP_DECISIONS).time(time);
        Self { output: args.output, session, commentator: PuzzleSolver::new().limit(cheap) }
    }

    fn reply(&mut self, (job, puzzle): &Posed<'_>, answer: Result<Answer, SolveError>, cost: &Statistics) -> Reply {
        let (status, solution) = match answer {
            Ok(answer) => answer,
            Err(SolveError::Stopped(_)) => (Status::Unknown, None),
            Err(error) => return failure(self.output, job, &error),
        };
        let solution = solution.as_ref();
        let reply = match self.output {
            Output::Line => Reply::new(status, line(puzzle, status, solution)),
            Output::Json => Reply::new(status, json(job, puzzle, status, solution, cost)),
            Output::Grid | Output::Svg => self.drawing(job, puzzle, status, solution),
        };
        reply.costing(cost)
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
            picture.note(super::candidates::key_to(&candidates));
        } else {
            picture.note("More than one solution. This is one of them.");
        }
    }

    fn show_conflict(&mut self, puzzle: &AnyPuzzle, picture: &mut Picture) {
        match self.commentator.conflict(puzzle.as_puzzle()) {
            Ok(Some(conflict)) => picture.note(format_args!("No solution, since {conflict}.")),
            _ => picture.note("No solution. `dwindle explain` takes the time to say why."),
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
    let statistics = json!({
        "decisions": statistics.decisions(),
        "failures": statistics.failures(),
        "seconds": statistics.time().as_secs_f64(),
    });
    let solution = json!(solution.map(|solution| puzzle.solution_line(solution)));
    object(status, job, [("solution", solution), ("kind", json!(puzzle.kind().name())), ("statistics", statistics)])
}
