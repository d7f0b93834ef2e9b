//! How a kind of puzzle is written down: as a plain grid, a link to puzz.link, or a game ID.
//!
//! Implement [`Genre`] for a [`Puzzle`](crate::grid::Puzzle), and add it to a list of
//! [`Kinds`](crate::puzzles::Kinds). Files, batches and the whole command then serve it.

pub mod cells;
mod genre;
mod puzzlink;
pub mod tatham;

pub use genre::{Genre, one_line};
pub use puzzlink::{Body, Codec, Entry};
