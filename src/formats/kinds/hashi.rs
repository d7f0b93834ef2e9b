//! Hashi. As a plain grid it is one block of numbers, blanks, and `?` for an island with any number.

use super::cells::island;
use super::description::{Description, Likeness, PlainGrid, Puzzlink};
use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::Hashi;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid {
        lines: |rows| rows,
        likeness: |_| Likeness::RuledOut,
        read: |sheet| read_grid(sheet).map(AnyPuzzle::Hashi),
    }),
    puzzlink: Some(Puzzlink {
        names: &["hashi", "hashikake", "bridges"],
        harmless_flags: "",
        read: |body| read_link(body).map(AnyPuzzle::Hashi),
    }),
    ..Description::NOTHING
};

fn read_grid(sheet: &mut Sheet<'_>) -> Result<Hashi, ReadError> {
    Hashi::new(sheet.block(island)?.filter_map(|_, &island| island)).map_err(|error| sheet.locate(0, &error))
}

fn read_link(body: &mut Body<'_>) -> Result<Hashi, ReadError> {
    Hashi::new(body.number_grid()?.filter_map(|_, entry| entry.clue())).map_err(|error| body.refuse(error))
}
