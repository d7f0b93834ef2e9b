//! Hashi. As a plain grid it is one block of numbers, blanks, and `?` for an island with any number.

use super::cells::island;
use super::description::{Description, Likeness, PlainGrid, Puzzlink};
use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::Hashi;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness: |_| Likeness::RuledOut, read: read_grid }),
    puzzlink: Some(Puzzlink { names: &["hashi", "hashikake", "bridges"], harmless_flags: "", read: read_link }),
    ..Description::NOTHING
};

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let puzzle = Hashi::new(sheet.block(island)?.filter_map(|_, &island| island));
    puzzle.map(AnyPuzzle::Hashi).map_err(|error| sheet.locate(0, &error))
}

fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let puzzle = Hashi::new(body.number_grid()?.filter_map(|_, entry| entry.clue()));
    puzzle.map(AnyPuzzle::Hashi).map_err(|error| body.refuse(error))
}
