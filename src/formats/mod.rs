//! Reading puzzle files as people have them, and working through a batch.
//!
//! A [`Reader`] cuts any input into [`Record`]s, each of which holds an [`AnyPuzzle`] or an error with its line and
//! cause. A [`Batch`] spreads the records over threads, and keeps their order.
//!
//! No reader asks what prose means, since a title and a rule in words look the same to a program. Whatever text is not
//! read goes with its record, as [`Unread`]. Dropping a rule can only add solutions, so that text matters only if the
//! puzzle turns out not to have exactly one, and it can then be shown to the user.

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
#[cfg(feature = "cli")]
pub(crate) use rules::file::read_rules;

#[doc(no_inline)]
pub use crate::puzzles::{AnyPuzzle, Kind};
