//! Other grid puzzles.
