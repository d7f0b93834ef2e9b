//! Nurikabe. As a plain grid it is one block of numbers, blanks, and `?` for an island of any size.

use super::cells::island;
use super::description::{Description, Likeness, PlainGrid, Puzzlink};
use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::Nurikabe;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid {
        lines: |rows| rows,
        likeness: |_| Likeness::RuledOut,
        read: |sheet| read_grid(sheet).map(AnyPuzzle::Nurikabe),
    }),
    puzzlink: Some(Puzzlink {
        names: &["nurikabe"],
        harmless_flags: "",
        read: |body| read_link(body).map(AnyPuzzle::Nurikabe),
    }),
    ..Description::NOTHING
};

fn read_grid(sheet: &mut Sheet<'_>) -> Result<Nurikabe, ReadError> {
    Nurikabe::new(sheet.block(island)?.filter_map(|_, &island| island)).map_err(|error| sheet.locate(0, &error))
}

fn read_link(body: &mut Body<'_>) -> Result<Nurikabe, ReadError> {
    Nurikabe::new(body.number_grid()?.filter_map(|_, entry| entry.clue())).map_err(|error| body.refuse(error))
}
