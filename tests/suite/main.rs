//! The integration tests, in one binary so that they link once.
#[cfg(feature = "cli")]
mod command;
mod engine;
#[cfg(feature = "flatzinc")]
mod flatzinc;
mod grid;
#[cfg(feature = "cli")]
mod hitori;
mod layers;
mod lessons;
#[cfg(feature = "cli")]
mod making;
mod pencil_puzzles;
#[cfg(feature = "formats")]
mod puzzle_files;
mod puzzle_models;
#[cfg(feature = "formats")]
mod puzzlink;
mod queries;
#[cfg(feature = "formats")]
mod reading;
mod sudoku;
