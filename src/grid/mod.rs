//! A toolkit for grid puzzles.

mod cell;
mod check;
mod container;
mod error;
mod group;
mod picture;
mod read;

pub use cell::{Adjacency, Cell, Direction, Side};
pub use container::{Grid, MAX_SIDE, check_size};
pub use error::{PuzzleError, Violation};
pub use group::Group;
pub use picture::{Colour, Mark, Picture, Shape, Stroke};
pub use read::{TextError, TextReader, number_or_blank};
