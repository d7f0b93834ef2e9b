//! What the cells of plain grids often hold: parsers for [`TextReader::grid`], and readers of whole blocks.

use std::hash::Hash;

use crate::grid::{Cell, Grid, PuzzleError, TextError, TextReader, is_blank, number_or_blank};

/// A number or a blank, where a 0 is always one more way to write a blank, as among a sudoku's digits.
pub fn positive(text: &str) -> Result<Option<i32>, &'static str> {
    Ok(number_or_blank(text)?.filter(|&number| number != 0))
}

/// Makes blanks of the zeros of a block that has no other blanks, since programs often write them so.
///
/// Among other blanks a 0 was meant as a number. It stays, for the puzzle's constructor to refuse.
pub fn blank_zeros<T: Copy + PartialEq>(block: Grid<Option<T>>, zero: T) -> Grid<Option<T>> {
    if block.values().any(Option::is_none) { block } else { block.map(|cell| cell.filter(|&value| value != zero)) }
}

/// Reads a block of blanks and of numbers that start at 1. Its blanks [may be zeros](blank_zeros).
pub fn read_numbers(text: &mut TextReader<'_>) -> Result<Grid<Option<i32>>, TextError> {
    Ok(blank_zeros(text.grid(number_or_blank)?, 0))
}

/// As [`read_numbers`], but a blank becomes a hole, and a `?` for any number becomes `None`.
pub fn read_clues(text: &mut TextReader<'_>) -> Result<Grid<Option<i32>>, TextError> {
    let block = text.grid(|cell| match cell {
        "?" => Ok(Some(None)),
        _ => number_or_blank(cell)
            .map(|number| number.map(Some))
            .map_err(|_| "expected a number, ? for any, or - for a blank"),
    })?;
    Ok(blank_zeros(block, Some(0)).filter_map(|_, &clue| clue))
}

/// The name of a region or a cage, which is any word but a blank.
pub fn region(text: &str) -> Result<&str, &'static str> {
    let is_name = !is_blank(text) && !text.contains([',', ';', '|', '"']);
    if is_name { Ok(text) } else { Err("expected the name of its region") }
}

/// Each cage's cells, and the one clue among them.
pub fn cages<T: Copy, Id: Eq + Hash>(
    clues: &Grid<Option<T>>,
    ids: &Grid<Id>,
) -> Result<Vec<(Vec<Cell>, T)>, PuzzleError> {
    let with_clue = |cells: &[Cell]| {
        let mut found = cells.iter().filter_map(|&cell| Some((cell, clues[cell]?)));
        match (found.next(), found.next()) {
            (Some((_, clue)), None) => Ok((cells.to_vec(), clue)),
            (Some((first, _)), Some((second, _))) => Err(PuzzleError::TwoClues(first, second)),
            (None, _) => Err(PuzzleError::MissingClue(cells[0])),
        }
    };
    clues.regions(ids).map(|cage| with_clue(cage.cells())).collect()
}
