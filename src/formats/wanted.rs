//! What the caller has said about every puzzle of an input.

use super::{AnyPuzzle, Cause, Kind, Line, ReadError};
use crate::sudoku::{Board, Shape};

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wanted {
    pub(super) kind: Option<Kind>,
    pub(super) boxes: Option<Shape>,
}

impl Wanted {
    /// A sudoku from a form that has only its cells.
    #[inline]
    pub(super) fn sudoku(self, line: Line<'_>, board: Result<Board, Cause>) -> Result<AnyPuzzle, ReadError> {
        self.expect_sudoku(line)?;
        let board = board.map_err(|cause| line.error(cause))?;
        let Some(boxes) = self.boxes else { return Ok(AnyPuzzle::Sudoku(board)) };
        let (size, height, width) = (board.size(), boxes.box_height(), boxes.box_width());
        let misfit = |_| line.bad_puzzle(format_args!("boxes of {height}x{width} do not fit a {size}x{size} sudoku"));
        board.with_shape(boxes).map(AnyPuzzle::Sudoku).map_err(misfit)
    }

    pub(super) fn expect_sudoku(self, line: Line<'_>) -> Result<(), ReadError> {
        match self.kind {
            None | Some(Kind::Sudoku | Kind::Variant) => Ok(()),
            Some(kind) => Err(line.malformed(format_args!(
                "expected a {kind} puzzle, but this looks like a plain sudoku, or a grid that lacks its line of ROWS COLUMNS"
            ))),
        }
    }

    /// Refuses a puzzle of another kind. A sudoku that states its own rules passes for any sudoku.
    pub(super) fn admit(self, line: Line<'_>, puzzle: &AnyPuzzle) -> Result<(), ReadError> {
        match (self.kind, puzzle.broad_kind()) {
            (Some(kind), found) if kind != found && !(kind.is_sudoku() && found.is_sudoku()) => {
                Err(line.malformed(format_args!("expected a {kind} puzzle, but this is a {}", puzzle.kind())))
            }
            _ => Ok(()),
        }
    }
}
