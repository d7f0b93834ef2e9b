//! `dwindle generate`

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::formats::{AnyPuzzle, Batch, Kind};
use crate::grid::{GenerateError, Generator, PuzzleSolver};
use crate::sudoku::{Board, Shape};
use serde_json::json;

use super::args::{Generate, Output};
use super::reply::{Reply, Status, json_line};
use super::session::Session;

/// How many sudokus are made at a time, where that is faster.
const TOGETHER: usize = 256;

pub(crate) fn run(args: &Generate, session: &Session) {
    // Small enough to type again, and to survive a JSON reader that knows only floats.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 24);
    let mut generator = Generator::new(seed).symmetry(args.symmetry);
    if let Some(difficulty) = args.difficulty {
        generator = generator.difficulty(difficulty);
    }
    if let Some(rating) = args.rating {
        generator = generator.rating(rating);
    }
    let size = args.size.or(args.puzzle.generated_size()).expect("only kinds that can be generated are offered");
    session.show_progress(Some(args.count));
    let has_warned = AtomicBool::new(false);
    let start = || (generator.clone().limit(session.limits(&args.effort)), PuzzleSolver::new());
    let answer = |made, index, generator: &Generator, solver: &mut PuzzleSolver| {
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
    let shape = shape_to_make_together(args, size);
    let batch = Batch::new().threads(args.effort.threads()).least_share(if shape.is_some() { TOGETHER } else { 1 });
    session.run(&batch, 0..args.count, start, |(generator, solver), indices, replies| {
        let Some(shape) = shape else {
            return indices.iter().try_for_each(|&index| {
                let made = AnyPuzzle::generate(args.puzzle, size, generator, index);
                replies(answer(made, index, generator, solver))
            });
        };
        // All are made, so none is left to other threads.
        for (board, &index) in Board::generate_each(shape, generator, indices.iter().copied()).into_iter().zip(indices)
        {
            _ = replies(answer(board.map(AnyPuzzle::Sudoku), index, generator, solver));
        }
        ControlFlow::Continue(())
    });
}

/// The shape of the sudokus that are asked for, if they are so quick to make that nobody waits for a batch.
fn shape_to_make_together(args: &Generate, size: usize) -> Option<Shape> {
    let is_quick =
        args.puzzle == Kind::Sudoku && (4..=9).contains(&size) && args.difficulty.is_none() && args.rating.is_none();
    Shape::of_size(size).ok().filter(|_| is_quick)
}

fn reply(
    puzzle: &AnyPuzzle,
    output: Output,
    session: &Session,
    solver: &mut PuzzleSolver,
    (seed, index): (u64, u64),
) -> Reply {
    let (line, is_drawn) = (puzzle.to_line(), output == Output::Svg);
    let Some(line) = line.or(is_drawn.then(String::new)) else {
        return Reply::fatal(format_args!("this {} has no link or line to print: try --output svg", puzzle.kind()));
    };
    let picture = || puzzle.as_puzzle().picture(None);
    Reply::done(match output {
        Output::Line => line + "\n",
        Output::Json => {
            let solution = solver.solve(puzzle.as_puzzle()).ok().flatten();
            let rating = solver.rate(puzzle.as_puzzle()).ok().flatten();
            json_line([
                ("kind", json!(puzzle.kind().name())),
                ("puzzle", json!(line)),
                ("solution", json!(solution.map(|solution| puzzle.solution_line(&solution)))),
                ("seed", json!(seed)),
                ("index", json!(index)),
                ("grade", json!(rating.map(|rating| rating.difficulty().to_string()))),
                ("rating", json!(rating.map(|rating| rating.value()))),
            ])
        }
        // Only a sudoku's drawing can be read back. Any other goes in a comment, above its ID.
        Output::Grid if puzzle.kind() != Kind::Sudoku => {
            let comment: String =
                session.drawn(&picture()).trim_end().lines().map(|row| format!("# {row}\n")).collect();
            format!("{comment}{line}\n\n")
        }
        Output::Grid | Output::Svg => return session.showing(Status::Solved, picture()),
    })
}
