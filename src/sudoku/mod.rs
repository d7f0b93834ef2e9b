//! Sudoku of any size, and its variants.
