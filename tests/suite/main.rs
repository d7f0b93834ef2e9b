//! The integration tests, in one binary so that they link once.
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "formats")]
mod puzzle_files;
mod puzzle_models;
#[cfg(feature = "formats")]
mod reading;
mod sudoku;
