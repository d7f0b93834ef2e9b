//! `dwindle count`

use dwindle::StopReason;
use dwindle::grid::{PuzzleSolver, SolveError};

use crate::args::Count;
use crate::input::{Job, answer_all};
use crate::reply::{Reply, Status};
use crate::session::Session;

const INVALID: &str = "invalid\n";

pub(crate) fn run(args: &Count, session: &Session) {
    let limits = session.limits(&args.effort);
    let mut solver = PuzzleSolver::new().limit(match args.limit {
        Some(most) => limits.solutions(most.get()),
        None => limits,
    });
    if let Some((part, parts)) = args.shard {
        solver = solver.shard(part, parts);
    }
    let threads = args.effort.threads();
    let start = || solver.clone();
    answer_all(&args.input, threads, session, start, |solver, job| match job.is_alone {
        true => count(args, &mut solver.clone().threads(threads), job),
        false => count(args, solver, job),
    });
    if args.stats {
        session.print_totals();
    }
}

fn count(args: &Count, solver: &mut PuzzleSolver, job: &Job<'_>) -> Reply {
    let puzzle = match job.record.puzzle() {
        Ok(puzzle) => puzzle,
        Err(error) => return job.unreadable(&error, INVALID),
    };
    let (status, text) = match solver.count(puzzle.as_puzzle()) {
        // One shard says nothing of the whole, and an empty one is no failure of its job.
        Ok(count) if args.shard.is_some() => (Status::Solved, format!("{count}\n")),
        Ok(0) => (Status::None, "0\n".into()),
        Ok(1) => (Status::Unique, "1\n".into()),
        Ok(count) => (Status::Multiple, format!("{count}\n")),
        Err(SolveError::Stopped(stopped)) => {
            let status = if stopped.reason() == StopReason::Solutions { Status::Solved } else { Status::Unknown };
            (status, format!("{}+\n", stopped.solutions()))
        }
        Err(error) => return Reply::new(Status::Invalid, INVALID.into()).saying(job.about(error)),
    };
    Reply::new(status, text).costing(solver.statistics())
}
