//! Solves a sudoku, and compares the three methods on it.
//!
//! ```text
//! cargo run --release --example sudoku              # a hard one, built in
//! cargo run --release --example sudoku PUZZLE       # a line of 81 characters, say
//! cargo run --release --example sudoku FILE         # the first puzzle in a file
//! ```

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;
use std::{env, fs};

use dwindle::formats::{AnyPuzzle, Kind, Reader};
use dwindle::grid::{Puzzle, PuzzleSolver, SolveError};
use dwindle::sudoku::Board;
use dwindle::{Limits, Method, Options, Verdict};

const HARD: &str = "...46.8..1....2........5..2..........9.....4..476..9..9.....3...16.5..9.5...91..8";

/// The classic methods can take hours on a large or awkward board.
const TIME_LIMIT: Duration = Duration::from_secs(5);

fn main() -> ExitCode {
    match read_board().and_then(|board| report(&board, &mut io::stdout())) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        // Whoever was reading, such as `head`, has had enough.
        Err(error) if error.downcast_ref().map(io::Error::kind) == Some(io::ErrorKind::BrokenPipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn read_board() -> Result<Board, Box<dyn Error>> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let argument = match arguments.as_slice() {
        [] => return Ok(HARD.parse()?),
        [argument] if argument != "--help" && argument != "-h" => argument,
        _ => return Err("give one puzzle, in quotes if it has spaces, or one file".into()),
    };
    let file = match fs::File::open(argument) {
        Ok(file) => file,
        Err(not_a_file) => {
            let neither = |error| format!("{argument:?} is neither a file ({not_a_file}) nor a puzzle ({error})");
            return Ok(argument.to_string_lossy().parse().map_err(neither)?);
        }
    };
    let mut records = Reader::new(file).kind(Kind::Sudoku);
    let record = records.next().ok_or("the file holds no puzzle")?;
    if records.next().is_some() {
        eprintln!("Taking the file's first puzzle. `dwindle solve` does them all.");
    }
    match record.puzzle()? {
        AnyPuzzle::Sudoku(board) => Ok(board),
        _ => Err("this is not a plain sudoku, but `dwindle solve` reads it".into()),
    }
}

/// Prints the board, its solution and the comparison. Returns whether a solution was found.
fn report(board: &Board, out: &mut impl Write) -> Result<bool, Box<dyn Error>> {
    let solver =
        |method| PuzzleSolver::new().options(Options::new().method(method)).limit(Limits::new().time(TIME_LIMIT));

    writeln!(out, "{}", board.picture(None))?;
    let verdict = solver(Method::Auto).verdict(board);
    match &verdict {
        Ok(Verdict::Unique(solution)) => writeln!(out, "It has one solution:\n{}", board.picture(Some(solution)))?,
        Ok(Verdict::Several(first, _)) => {
            writeln!(out, "It has several solutions. Here is one:\n{}", board.picture(Some(first)))?
        }
        Ok(Verdict::None) => match board.clash() {
            Some(clash) => writeln!(out, "It has no solution: {clash}.\n")?,
            None => writeln!(out, "It has no solution.\n")?,
        },
        Err(error) => writeln!(out, "No verdict: {error}.\n")?,
    }

    writeln!(out, "Searching for the first solution:")?;
    writeln!(out, "{:<10} {:>12} {:>12} {:>12}", "method", "decisions", "failures", "time")?;
    for method in [Method::Backtrack, Method::Singles, Method::Auto] {
        let mut solver = solver(method);
        let remark = match solver.solve(board) {
            Ok(_) => "",
            Err(SolveError::Stopped(_)) => "  (gave up)",
            Err(error) => return Err(error.into()),
        };
        let work = solver.statistics();
        writeln!(out, "{method:<10} {:>12} {:>12} {:>12.1?}{remark}", work.decisions(), work.failures(), work.time())?;
    }
    Ok(matches!(verdict, Ok(Verdict::Unique(_) | Verdict::Several(..))))
}
