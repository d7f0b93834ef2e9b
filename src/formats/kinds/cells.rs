//! What the cells of several kinds hold.

use std::hash::Hash;

use crate::grid::{Cell, Grid, PuzzleError};

pub(super) fn is_blank(text: &str) -> bool {
    matches!(text, "" | "-" | "." | "_" | "·")
}

pub(super) fn number(text: &str) -> Result<Option<i32>, &'static str> {
    match text.parse() {
        Ok(number @ 0..) => Ok(Some(number)),
        _ if is_blank(text) => Ok(None),
        _ => Err("expected a number, or - for a blank"),
    }
}

/// Where values start at 1, a 0 is one more way to write a blank.
pub(super) fn positive(text: &str) -> Result<Option<i32>, &'static str> {
    Ok(number(text)?.filter(|&number| number != 0))
}

/// An island with its number, or with a `?`.
pub(super) fn island(text: &str) -> Result<Option<Option<i32>>, &'static str> {
    match text {
        "?" => Ok(Some(None)),
        _ => Ok(positive(text).map_err(|_| "expected a number, ? for any, or - for a blank")?.map(Some)),
    }
}

pub(super) fn region_id(text: &str) -> Result<&str, &'static str> {
    if is_blank(text) { Err("expected the name of its region") } else { Ok(text) }
}

/// Each cage's cells, and the one clue among them.
pub(super) fn cages<T: Copy, Id: Eq + Hash>(
    clues: &Grid<Option<T>>,
    ids: &Grid<Id>,
) -> impl Iterator<Item = Result<(Vec<Cell>, T), PuzzleError>> {
    clues.regions(ids).map(|cage| {
        let mut found = cage.cells().iter().filter_map(|&cell| Some((cell, clues[cell]?)));
        match (found.next(), found.next()) {
            (Some((_, clue)), None) => Ok((cage.cells().to_vec(), clue)),
            (Some((first, _)), Some((second, _))) => Err(PuzzleError::TwoClues(first, second)),
            (None, _) => Err(PuzzleError::MissingClue(cage.cells()[0])),
        }
    })
}
