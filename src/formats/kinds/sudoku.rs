//! Classic sudoku. As a plain grid it is one block of givens.

use super::cells::positive;
use super::description::{Description, Likeness, Maker, PlainGrid, Puzzlink};
use super::solo::{GAME_ID, board, usual_shape};
use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::grid::{GenerateError, Generator, PuzzleError};
use crate::sudoku::{Board, Shape};

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness, read: read_grid }),
    game_id: GAME_ID,
    puzzlink: Some(Puzzlink { names: &["sudoku"], harmless_flags: "", read: read_link }),
    write_line: |puzzle| if let AnyPuzzle::Sudoku(board) = puzzle { Some(board.to_line()) } else { None },
    generator: Some(Maker { usual_size: 9, make }),
};

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    if sheet.is_only_regions() {
        Likeness::RuledOut
    } else {
        Likeness::Possible.when(sheet.body().len() <= sheet.rows())
    }
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let shape = usual_shape(sheet)?;
    board(shape, &sheet.block(positive)?).map(AnyPuzzle::Sudoku).map_err(|error| sheet.locate(0, &error))
}

fn make(size: usize, generator: &mut Generator, index: u64) -> Result<AnyPuzzle, GenerateError> {
    let shape = Shape::of_size(size).map_err(|error| PuzzleError::Other(error.to_string()))?;
    // A smaller board, written out, could not be told from the start of a larger one.
    if size < 4 {
        return Err(PuzzleError::Other(format!("a sudoku needs at least 4 rows, not {size}")).into());
    }
    Board::generate(shape, generator, index).map(AnyPuzzle::Sudoku)
}

fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let shape = Shape::of_size(body.latin_size()?).map_err(|error| body.line.bad_puzzle(error))?;
    board(shape, &body.number_grid()?.map(|entry| entry.number()))
        .map(AnyPuzzle::Sudoku)
        .map_err(|error| body.refuse(error))
}
