//! Star battle. As a plain grid it is the regions, under a first line that also has the number of stars.

use super::cells::region_id;
use super::description::{Description, Likeness, PlainGrid, Puzzlink};
use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::StarBattle;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness, read: read_grid }),
    puzzlink: Some(Puzzlink { names: &["starbattle"], harmless_flags: "", read: read_link }),
    ..Description::NOTHING
};

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    Likeness::Marked.when(sheet.has_number() || sheet.is_only_regions())
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let Some(stars) = sheet.take_number() else {
        return Err(sheet.header().malformed("a star battle's first line needs a third number: the stars in each row"));
    };
    StarBattle::new(&sheet.block(region_id)?, stars).map(AnyPuzzle::StarBattle).map_err(|error| sheet.locate(0, &error))
}

fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let stars = body.field()?;
    StarBattle::new(&body.rooms()?, stars).map(AnyPuzzle::StarBattle).map_err(|error| body.refuse(error))
}
