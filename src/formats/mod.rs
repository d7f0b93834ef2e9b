//! Reading puzzle files as people have them, and working through a batch.

mod error;
mod fpuzzles;
mod killer;
mod kind;
pub mod limits;
mod line;

pub use error::{Cause, ReadError};
pub use kind::{Kind, UnknownKind};
use line::Line;
