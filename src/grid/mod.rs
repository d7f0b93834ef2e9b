//! Grids, and what all grid puzzles share.
