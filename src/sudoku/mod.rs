//! Sudoku of any size, and its variants.

mod alphabet;
mod board;
mod convert;
mod error;
mod shape;
pub(crate) mod text;
mod variant;

pub use alphabet::Alphabet;
pub use board::{Board, Clash};
pub use error::BoardError;
pub use shape::Shape;
pub use variant::{Rule, Variant};
