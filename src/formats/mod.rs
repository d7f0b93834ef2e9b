//! Reading puzzle files as people have them, and working through a batch.
//!
//! A [`Reader`] cuts any input into [`Record`]s, each of which parses to an [`AnyPuzzle`] or to a
//! [`ReadError`] with its line and cause. A [`Batch`] spreads the records over threads, and keeps
//! their order.

mod any;
mod batch;
mod clues;
mod csv;
mod decode;
mod error;
mod forms;
mod fpuzzles;
mod harmless;
mod keys;
mod kind;
mod kinds;
pub mod limits;
mod line;
mod markup;
mod plain;
mod puzzlink;
mod reader;
mod record;
mod records;
mod rules;
mod sheet;
mod split;
mod strict_json;
mod strings;
mod tatham;
mod utf16;
mod wanted;
mod wording;

pub use batch::Batch;
pub use error::{Cause, ReadError};
pub use kind::{AnyPuzzle, Kind, UnknownKind};
use line::Line;
pub use reader::Reader;
pub use record::Record;
