//! `dwindle generate`

use std::ffi::OsStr;
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::formats::limits::RECORD_BYTES;
use crate::formats::{AnyPuzzle, Batch, Kind, read_rules};
use crate::grid::{GenerateError, Generator, PuzzleSolver};
use crate::puzzles::{Jigsaw, Killer};
use crate::sudoku::{Board, Shape, Variant};
use serde_json::json;

use super::args::{Form, Generate, Output};
use super::convert::{as_variant, written};
use super::input::not_read;
use super::reply::{Reply, Status, json_line};
use super::session::Session;

/// How many sudokus are made at a time, where that is faster.
const TOGETHER: usize = 256;

pub(crate) fn run(args: &Generate, session: &Session) {
    // Small enough to type again, and to survive a JSON reader that knows only floats.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 24);
    let mut generator = Generator::new(seed).symmetry(args.symmetry).min_clues(args.min_clues);
    if let Some(difficulty) = args.difficulty {
        generator = generator.difficulty(difficulty);
    }
    if let Some(rating) = args.rating {
        generator = generator.rating(rating);
    }
    let size = args.size.or(args.puzzle.generated_size()).expect("only kinds that can be generated are offered");
    let rules = match args.rules.as_ref().map(|source| read(source, args, size, session)).transpose() {
        Ok(rules) => rules,
        Err(message) => return session.print(vec![Reply::error(message)]),
    };
    let cells = rules.as_ref().map_or(size, |rules| rules.board().size()).saturating_pow(2);
    if args.puzzle.is_sudoku() && args.min_clues > cells {
        return session.print(vec![Reply::error(format_args!("--min-clues is more than the {cells} cells"))]);
    }
    // Whoever wrote the rules wants every line and cage of them.
    generator = generator.keep_constraints(rules.is_some());
    let make = |generator: &mut Generator, index| match &rules {
        None => AnyPuzzle::generate(args.puzzle, size, generator, index),
        Some(rules) if args.puzzle == Kind::of::<Killer>() => {
            rules.generate_killer(generator, index).map(AnyPuzzle::new)
        }
        Some(rules) if args.puzzle == Kind::of::<Jigsaw>() => {
            rules.generate_jigsaw(generator, index).map(AnyPuzzle::new)
        }
        Some(rules) => rules.generate(generator, index).map(AnyPuzzle::new),
    };
    // A bar would stand still until the one puzzle was made.
    session.show_progress((args.count > 1).then_some(args.count));
    // Clues that were asked for are no surprise.
    let has_warned = AtomicBool::new(args.min_clues > 0);
    let start = || (generator.clone().limit(session.limits(&args.effort)), PuzzleSolver::new());
    let answer = |made, index, generator: &Generator, solver: &mut PuzzleSolver| {
        session.step();
        match made {
            Ok(puzzle) => {
                let reply = reply(&puzzle, args.output, session, solver, (seed, index));
                // After Ctrl-C the generator speaks of a puzzle that was left unfinished.
                if generator.was_minimal() || session.is_interrupted() || has_warned.swap(true, Relaxed) {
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
        if session.is_interrupted() {
            return replies(Reply { is_fatal: true, ..Reply::default() });
        }
        let Some(shape) = shape else {
            return indices.iter().try_for_each(|&index| {
                let made = make(generator, index);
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

/// The variant that `--rules` gives, as a file or as the text itself.
fn read(source: &OsStr, args: &Generate, size: usize, session: &Session) -> Result<Variant, String> {
    if !args.puzzle.is_sudoku() {
        return Err(format!("--rules is for a sudoku, a killer or a jigsaw, and not for a {}", args.puzzle));
    }
    let (name, mut bytes) = (source.to_string_lossy(), Vec::new());
    let shape = Shape::of_size(size).map_err(|error| error.to_string())?;
    let opened: io::Result<Box<dyn Read>> =
        if source == "-" { Ok(Box::new(io::stdin())) } else { File::open(source).map(|file| Box::new(file) as _) };
    let outcome = opened.and_then(|file| file.take(RECORD_BYTES as u64 + 1).read_to_end(&mut bytes));
    if bytes.len() > RECORD_BYTES {
        return Err(format!("{name}: more than the limit of {RECORD_BYTES} bytes in a puzzle"));
    }
    let record = read_rules(if outcome.is_ok() { &bytes } else { name.as_bytes() }, shape);
    let (puzzle, record) = record.and_then(|record| Ok((record.puzzle()?, record))).map_err(|error| match outcome {
        Ok(_) => format!("{name}: {error}"),
        Err(cause) => format!("{name}: {cause}; and as a rule: {}", error.cause()),
    })?;
    session.print(Vec::from_iter(not_read(record.unread()).map(|doubt| Reply::note(format_args!("{name}: {doubt}")))));
    let variant = as_variant(&puzzle).ok_or_else(|| format!("{name}: this is a {}, and no sudoku", puzzle.kind()))?;
    match (variant.board().size(), args.size) {
        (found, Some(size)) if found != size => Err(format!("{name}: the grid has {found} rows, but --size is {size}")),
        (found @ ..4, _) => Err(format!("a sudoku needs at least 4 rows, not {found}")),
        _ => Ok(variant),
    }
}

/// The shape of the sudokus that are asked for, if they are so quick to make that nobody waits for a batch.
fn shape_to_make_together(args: &Generate, size: usize) -> Option<Shape> {
    let is_plain = args.rules.is_none() && args.difficulty.is_none() && args.rating.is_none();
    let is_quick = args.puzzle == Kind::Sudoku && (4..=9).contains(&size) && is_plain;
    Shape::of_size(size).ok().filter(|_| is_quick)
}

fn reply(
    puzzle: &AnyPuzzle,
    output: Output,
    session: &Session,
    solver: &mut PuzzleSolver,
    (seed, index): (u64, u64),
) -> Reply {
    let line = written(puzzle, Form::Line);
    let is_drawn = output == Output::Svg;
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
            // Typed rules are easier to read and to change than a link.
            let text = puzzle.to_line().or_else(|| written(puzzle, Form::Text)).unwrap_or(line);
            format!("{comment}{text}\n\n")
        }
        Output::Grid | Output::Svg => return session.showing(Status::Solved, picture()),
    })
}
