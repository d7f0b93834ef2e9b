//! `dwindle generate`

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dwindle::formats::{AnyPuzzle, Kind};
use dwindle::grid::{GenerateError, Generator, PuzzleSolver};
use serde_json::json;

use crate::args::{Generate, Output};
use crate::reply::{Reply, Status, json_line};
use crate::session::Session;

pub(crate) fn run(args: &Generate, session: &Session) {
    // Small enough to type again, and to survive a JSON reader that knows only floats.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 24);
    let mut generator = Generator::new(seed).symmetry(args.symmetry).limit(session.limits(&args.effort));
    if let Some(difficulty) = args.difficulty {
        generator = generator.difficulty(difficulty);
    }
    let size = args.size.or(args.puzzle.generated_size()).expect("only kinds that can be generated are offered");
    session.show_progress(Some(args.count));
    let has_warned = AtomicBool::new(false);
    let start = || (generator.clone(), PuzzleSolver::new());
    let make = |(generator, solver): &mut (Generator, PuzzleSolver), index| {
        let made = AnyPuzzle::generate(args.puzzle, size, generator, index);
        session.step();
        match made {
            Ok(puzzle) => {
                let reply = reply(&puzzle, args.output, session, solver, (seed, index));
                if generator.was_minimal() || has_warned.swap(true, Relaxed) {
                    return reply;
                }
                reply.saying("each solution is proved unique, but at this size a few clues may be spare")
            }
            // What stops one puzzle is likely to stop them all, so the run ends here.
            Err(error @ GenerateError::Stopped(_)) => Reply { exit_code: 1, ..Reply::fatal(error) },
            Err(error) => Reply::fatal(error),
        }
    };
    session.run(args.effort.threads(), 0..args.count, start, |tools, indices, replies| {
        indices.iter().try_for_each(|&index| replies(make(tools, index)))
    });
}

fn reply(
    puzzle: &AnyPuzzle,
    output: Output,
    session: &Session,
    solver: &mut PuzzleSolver,
    (seed, index): (u64, u64),
) -> Reply {
    let line = || puzzle.to_line().expect("whatever is generated has a one-line form");
    let picture = || puzzle.as_puzzle().picture(None);
    Reply::done(match output {
        Output::Line => line() + "\n",
        Output::Json => {
            let solution = solver.solve(puzzle.as_puzzle()).ok().flatten();
            json_line([
                ("kind", json!(puzzle.kind().name())),
                ("puzzle", json!(line())),
                ("solution", json!(solution.map(|solution| puzzle.solution_line(&solution)))),
                ("seed", json!(seed)),
                ("index", json!(index)),
                ("grade", json!(solver.difficulty(puzzle.as_puzzle()).ok().flatten().map(|grade| grade.to_string()))),
            ])
        }
        // Only a sudoku's drawing can be read back. Any other goes in a comment, above its ID.
        Output::Grid if puzzle.kind() != Kind::Sudoku => {
            let comment: String =
                session.drawn(&picture()).trim_end().lines().map(|row| format!("# {row}\n")).collect();
            format!("{comment}{}\n\n", line())
        }
        Output::Grid | Output::Svg => return session.showing(Status::Solved, picture()),
    })
}
