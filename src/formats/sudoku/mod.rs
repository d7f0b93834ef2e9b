//! Finding sudokus among the lines of a file. [`crate::sudoku`] reads the cells.

pub(super) mod grid;
pub(super) mod one_line;
pub(super) mod pencil_marks;
pub(super) mod regions;
pub(super) mod row;
pub(super) mod stack;
