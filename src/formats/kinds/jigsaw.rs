//! Jigsaw sudoku. As a plain grid it is the givens, then the regions.

use super::cells::{positive, region_id};
use super::description::{Description, Likeness, PlainGrid};
use super::solo::{GAME_ID, board};
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::sudoku::{Shape, Variant};

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| 2 * rows, likeness, read: read_grid }),
    game_id: GAME_ID,
    ..Description::NOTHING
};

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    let (rows, body) = (sheet.rows(), sheet.body());
    // A row of regions has no blank.
    Likeness::Possible.when(body.len() > rows + 4 || body.get(rows).is_some_and(|row| !row.text.contains(['-', '.'])))
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let size = sheet.latin_size()?;
    let shape = Shape::new(1, size).map_err(|error| sheet.header().bad_puzzle(error))?;
    let mut variant = Variant::new(board(shape, &sheet.block(positive)?).map_err(|error| sheet.locate(0, &error))?);
    variant.set_regions(&sheet.block(region_id)?).map_err(|error| sheet.locate(1, &error))?;
    Ok(AnyPuzzle::Variant(variant))
}
