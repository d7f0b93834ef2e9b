//! Grids, and what all grid puzzles share.
//!
//! | To | Use |
//! |---|---|
//! | lay out cells, and speak of rows, regions or neighbours | [`Grid`], [`Cell`], [`Group`] |
//! | shade cells, or place shapes | [`Grid::connected`] and its kin, [`Polyomino`] |
//! | draw lines along borders or between cells | [`Borders`], [`Links`] |
//! | read a puzzle from text | [`TextReader`] |
//! | define a kind of puzzle | [`Puzzle`], with [`Clues`], [`Violation`] and [`Picture`] |
//! | solve, count, find a conflict or explain | [`solve`], [`verdict`], [`PuzzleSolver`] |
//! | teach the explainer a technique | [`Pattern`] |
//! | make puzzles | [`Generator`] |

mod answer;
mod candidates;
mod cell;
mod check;
mod clues;
mod container;
mod difficulty;
mod each;
mod error;
mod experiments;
mod explain;
mod generate;
mod group;
mod inquiry;
mod instance;
mod lines;
mod picture;
mod polyomino;
mod positions;
mod puzzle;
mod question;
pub(crate) mod read;
mod shading;
mod skyline;
mod solutions;
mod solver;

pub use candidates::Candidates;
pub use cell::{Adjacency, Cell, Direction, MAX_SIDE, Side};
pub use clues::Clues;
pub use container::{Grid, MAX_LATIN_SIDE, check_size};
pub use difficulty::Difficulty;
pub use error::{PuzzleError, Violation};
pub use experiments::model;
pub(crate) use explain::list;
pub use explain::{ConflictingClues, Digits, Explanation, Finding, Hint, Pattern, PencilMarks, Rating, Step, Unit};
pub use generate::{Flaw, GenerateError, Generator, Kept, Symmetry};
pub use group::Group;
pub use lines::{Border, Borders, Corner, Link, Links, Place};
pub use picture::escape;
pub use picture::{Badge, Colour, Mark, Picture, Ruling, Stroke};
pub use polyomino::Polyomino;
pub use puzzle::{Puzzle, RulesKey};
pub use read::{TextError, TextReader, is_blank, number_or_blank, printable, split_row};
pub use skyline::skyline;
pub use solutions::PuzzleSolutions;
pub use solver::{PuzzleSolver, SolveError, solve, verdict};
