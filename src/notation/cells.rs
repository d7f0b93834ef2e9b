//! What the cells of plain grids often hold. These are parsers for [`TextReader::grid`](crate::grid::TextReader::grid).

use std::hash::Hash;

use crate::grid::{Cell, Grid, PuzzleError, is_blank, number_or_blank};

/// A number or a blank, where values start at 1 and so a 0 is one more way to write a blank.
pub fn positive(text: &str) -> Result<Option<i32>, &'static str> {
    Ok(number_or_blank(text)?.filter(|&number| number != 0))
}

/// A blank, or else a clue: a [`positive`] number, or `?` for any.
pub fn clue(text: &str) -> Result<Option<Option<i32>>, &'static str> {
    match text {
        "?" => Ok(Some(None)),
        _ => Ok(positive(text).map_err(|_| "expected a number, ? for any, or - for a blank")?.map(Some)),
    }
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
