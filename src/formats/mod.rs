//! Reading puzzle files as people have them, and working through a batch.
//!
//! A [`Reader`] cuts any input into [`Record`]s, each of which parses to an [`AnyPuzzle`] or to a
//! [`ReadError`] with its line and cause. A [`Batch`] spreads the records over threads, and keeps
//! their order.

mod any;
mod batch;
mod block;
mod csv;
mod decode;
mod error;
mod fpuzzles;
mod json;
mod json_puzzles;
mod kind;
mod kinds;
pub mod limits;
mod line;
mod markup;
mod nonogram;
mod plain;
mod prose;
mod reader;
mod record;
mod sheet;
mod split;
mod strings;
mod sudoku;
mod tatham;
mod xml;

pub use batch::Batch;
pub use error::{Cause, ReadError};
pub use kind::{AnyPuzzle, Kind, UnknownKind};
use line::Line;
pub use reader::Reader;
pub use record::Record;
