//! A small finite-domain constraint solver, with sudoku as its first instance.

mod compile;
mod constraints;
mod engine;
mod model;
mod search;

#[cfg(feature = "flatzinc")]
pub mod flatzinc;
#[cfg(feature = "formats")]
pub mod formats;
pub mod grid;
pub mod puzzles;
pub mod sudoku;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
