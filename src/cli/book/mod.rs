//! `dwindle book`

mod html;

use std::sync::{Mutex, PoisonError};

use super::answer::{ask_each, status};
use super::args::{Book, Output};
use super::reply::{Reply, Status};
use super::session::Session;
use crate::Verdict;
use crate::grid::SolveError;
use html::Entry;

/// Every picture is held until the last has come, so there is a limit.
const MOST_PUZZLES: usize = 5000;

pub(crate) fn run(args: &Book, session: &Session) {
    let entries = Mutex::new(Vec::from_iter((0..MOST_PUZZLES).map(|_| None)));
    ask_each((&args.input, &args.effort, Output::Svg), session, |solver, puzzle, job| {
        if job.number >= MOST_PUZZLES {
            return Ok(Reply::fatal(format_args!("a book holds at most {MOST_PUZZLES} puzzles")));
        }
        let solution = match solver.verdict(puzzle.as_puzzle())? {
            Verdict::Unique(solution) => solution,
            verdict => {
                let count = if verdict.first().is_some() { "several solutions" } else { "no solution" };
                let reply = Reply { exit_code: 1, ..Reply::new(status(&verdict), String::new()) };
                return Ok(reply.saying(job.about(format_args!("this puzzle has {count}, and is left out"))));
            }
        };
        let mut reply = Reply::new(Status::Unique, String::new());
        let grade = match solver.difficulty(puzzle.as_puzzle()) {
            Err(SolveError::Stopped(stopped)) => {
                reply = reply.saying(job.about(format_args!("this puzzle is printed without a grade: {stopped}")));
                None
            }
            grade => grade?,
        };
        let entry = Entry {
            title: job.record.title().map(String::from),
            kind: puzzle.kind(),
            grade,
            puzzle: puzzle.as_puzzle().picture(None).to_svg(),
            answer: puzzle.as_puzzle().picture(Some(&solution)).to_svg(),
        };
        entries.lock().unwrap_or_else(PoisonError::into_inner)[job.number] = Some(entry);
        Ok(reply)
    });
    let entries = Vec::from_iter(entries.into_inner().unwrap_or_else(PoisonError::into_inner).into_iter().flatten());
    if !entries.is_empty() {
        let text = html::document(&args.title, &entries, args.per_page.into());
        session.print(vec![Reply { status: None, ..Reply::done(text) }]);
    }
}
