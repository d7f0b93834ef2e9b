//! Killer sudoku. As a plain grid it is each cage's sum in one of its cells, then the cages.

use super::cells::{positive, region_id};
use super::description::{Description, Likeness, PlainGrid};
use super::solo::{GAME_ID, add_cages, usual_shape};
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::sudoku::{Board, Variant};

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| 2 * rows, likeness, read: read_grid }),
    game_id: GAME_ID,
    ..Description::NOTHING
};

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    // A grid of candidates has large numbers too, but no blank.
    let has_blank = sheet.first_cells().any(|cell| positive(cell) == Ok(None));
    let is_square = sheet.first_cells().count() <= sheet.rows().pow(2);
    Likeness::Likely.when(has_blank && is_square && sheet.first_numbers().any(|number| number > sheet.rows()))
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let mut variant = Variant::new(Board::blank(usual_shape(sheet)?));
    let (sums, ids) = (sheet.block(positive)?, sheet.block(region_id)?);
    add_cages(&mut variant, &sums, &ids).map_err(|error| sheet.locate(0, &error))?;
    Ok(AnyPuzzle::Variant(variant))
}
