//! Reading puzzle files as people have them, and working through a batch.
//!
//! A [`Reader`] cuts any input into [`Record`]s, each of which holds an [`AnyPuzzle`] or an error with its line and
//! cause. A [`Batch`] spreads the records over threads, and keeps their order.
//!
//! No reader asks what prose means, since a title and a rule in words look the same to a program. Whatever text is not
//! read goes with its record, as [`Unread`]. Dropping a rule can only add solutions, so that text matters only if the
//! puzzle turns out not to have exactly one, and it can then be shown to the user.
//!
//! ```
//! use std::io::Write;
//!
//! use dwindle::formats::{Batch, Reader, Record};
//! use dwindle::grid::PuzzleSolver;
//!
//! fn answer(solver: &mut PuzzleSolver, record: Record) -> Result<String, Box<dyn std::error::Error + Send + Sync>> {
//!     let puzzle = record.puzzle()?;
//!     let solution = solver.solve(puzzle.as_puzzle())?.ok_or("no solution")?;
//!     Ok(puzzle.solution_line(&solution))
//! }
//!
//! let file = "1.....2..3.....4\n11..............\n1.....2\n";
//! let mut output = Vec::new();
//! Batch::new().run(Reader::new(file.as_bytes()), PuzzleSolver::new, answer, |answers| {
//!     answers.into_iter().try_for_each(|answer| match answer {
//!         Ok(line) => writeln!(output, "{line}"),
//!         Err(error) => writeln!(output, "{error}"),
//!     })
//! })?;
//! assert!(output.starts_with(b"1243342143122134\nno solution\nline 3: "));
//! # Ok::<(), std::io::Error>(())
//! ```

mod batch;
mod fpuzzles;
mod json;
pub mod limits;
mod line;
mod lines;
mod non;
mod plain;
mod reader;
mod record;
mod records;
mod rules;
mod sadman;
mod table;
mod value;
mod whole;
mod xml;

pub use batch::Batch;
use line::Line;
pub use lines::Encoding;
pub use reader::Reader;
pub use record::{Record, SavedGame, Unread};
pub use rules::file::read_rules;

#[doc(no_inline)]
pub use crate::puzzles::{AnyPuzzle, Kind};
