//! Heyawake. As a plain grid it is a block of numbers and blanks, and then a block of rooms.

use super::cells::{number, region_id};
use super::description::{Description, Likeness, PlainGrid, Puzzlink};
use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::Heyawake;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| 2 * rows, likeness: |_| Likeness::RuledOut, read: read_grid }),
    puzzlink: Some(Puzzlink { names: &["heyawake"], harmless_flags: "", read: read_link }),
    ..Description::NOTHING
};

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let puzzle = Heyawake::new(sheet.block(number)?, &sheet.block(region_id)?);
    puzzle.map(AnyPuzzle::Heyawake).map_err(|error| sheet.locate(0, &error))
}

fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let rooms = body.rooms()?;
    let firsts: Vec<_> = rooms.cells().filter(|&cell| rooms[cell] == cell).collect();
    let mut numbers = rooms.map(|_| None);
    for (&first, entry) in firsts.iter().zip(body.numbers(firsts.len())?) {
        numbers[first] = entry.number();
    }
    Heyawake::new(numbers, &rooms).map(AnyPuzzle::Heyawake).map_err(|error| body.refuse(error))
}
