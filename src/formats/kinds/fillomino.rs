//! Fillomino. As a plain grid it is one block of numbers and blanks.

use super::cells::positive;
use super::description::{Description, Likeness, PlainGrid, Puzzlink};
use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::Fillomino;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness: |_| Likeness::RuledOut, read: read_grid }),
    puzzlink: Some(Puzzlink { names: &["fillomino"], harmless_flags: "", read: read_link }),
    ..Description::NOTHING
};

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    Fillomino::new(sheet.block(positive)?).map(AnyPuzzle::Fillomino).map_err(|error| sheet.locate(0, &error))
}

fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let puzzle = Fillomino::new(body.number_grid()?.map(|entry| entry.number()));
    puzzle.map(AnyPuzzle::Fillomino).map_err(|error| body.refuse(error))
}
