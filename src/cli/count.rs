//! `dwindle count`

use crate::StopReason;
use crate::grid::{PuzzleSolver, SolveError};

use super::answer::{answer_all, failure, is_alone, puzzles_of};
use super::args::{Count, Output};
use super::input::Job;
use super::reply::{Reply, Status};
use super::session::Session;

pub(crate) fn run(args: &Count, session: &Session) {
    let mut solver = PuzzleSolver::new();
    if let Some((part, parts)) = args.shard {
        solver = solver.shard(part, parts);
    }
    let start = || {
        let limits = session.limits(&args.effort);
        solver.clone().limit(match args.limit {
            Some(most) => limits.solutions(most.get()),
            None => limits,
        })
    };
    answer_all((&args.input, &args.effort, Output::Line), session, &start, &|solver, posed, replies| {
        let solver = if is_alone(posed) { &mut solver.clone().threads(args.effort.threads()) } else { solver };
        solver.count_each(&puzzles_of(posed), |at, count, cost| replies(reply(args, posed[at].0, count).costing(cost)))
    });
    if args.stats {
        session.print_totals();
    }
}

fn reply(args: &Count, job: &Job<'_>, count: Result<u64, SolveError>) -> Reply {
    let (status, text) = match count {
        // One shard says nothing of the whole, and an empty one is no failure of its job.
        Ok(count) if args.shard.is_some() => (Status::Solved, format!("{count}\n")),
        Ok(0) => (Status::None, "0\n".into()),
        Ok(1) => (Status::Unique, "1\n".into()),
        Ok(count) => (Status::Multiple, format!("{count}\n")),
        Err(SolveError::Stopped(stopped)) => {
            let status = if stopped.reason() == StopReason::Solutions { Status::Solved } else { Status::Unknown };
            (status, format!("{}+\n", stopped.solutions()))
        }
        Err(error) => return failure(Output::Line, job, &error),
    };
    Reply::new(status, text)
}
