//! `dwindle explain`

use dwindle::Verdict;
use dwindle::formats::AnyPuzzle;
use dwindle::grid::{PuzzleSolver, SolveError};

use crate::args::Explain;
use crate::input::{Job, answer_all};
use crate::reply::{Reply, Status};
use crate::session::Session;

pub(crate) fn run(args: &Explain, session: &Session) {
    let start = || PuzzleSolver::new().limit(session.limits(&args.effort));
    let in_place = |word: &str| if args.dot { String::new() } else { format!("{word}\n\n") };
    answer_all(&args.input, args.effort.threads(), session, start, |solver, job| {
        let puzzle = match job.record.puzzle() {
            Ok(puzzle) => puzzle,
            Err(error) => return job.unreadable(&error, in_place("invalid")),
        };
        let reply = if args.dot { tree(solver, &puzzle, args.nodes) } else { steps(solver, &puzzle, job, session) };
        reply.unwrap_or_else(|error| {
            let status = if matches!(error, SolveError::Stopped(_)) { Status::Unknown } else { Status::Invalid };
            Reply::new(status, in_place(status.name())).saying(job.about(error))
        })
    });
}

fn steps(solver: &mut PuzzleSolver, puzzle: &AnyPuzzle, job: &Job<'_>, session: &Session) -> Result<Reply, SolveError> {
    let explanation = solver.explain(puzzle.as_puzzle())?;
    let drawing = session.drawn(&job.picture(puzzle, None));
    Ok(Reply::new(status(explanation.verdict()), format!("{drawing}{}\n\n", explanation.to_string().trim_end())))
}

fn tree(solver: &mut PuzzleSolver, puzzle: &AnyPuzzle, nodes: usize) -> Result<Reply, SolveError> {
    let verdict = solver.verdict(puzzle.as_puzzle())?;
    Ok(Reply::new(status(&verdict), solver.search_tree(puzzle.as_puzzle(), nodes)?))
}

fn status<S>(verdict: &Verdict<S>) -> Status {
    match verdict {
        Verdict::None => Status::None,
        Verdict::Unique(_) => Status::Unique,
        Verdict::Several(..) => Status::Multiple,
    }
}
