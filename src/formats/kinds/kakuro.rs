//! Kakuro. As a plain grid it is one block of white cells, black cells and sums.

use super::cells::{number, positive};
use super::description::{Description, Likeness, PlainGrid};
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::{Kakuro, KakuroCell};

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness, read: |sheet| read_grid(sheet).map(AnyPuzzle::Kakuro) }),
    ..Description::NOTHING
};

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    Likeness::Marked.when(sheet.first_cells().any(|cell| cell.contains([',', '\\'])))
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<Kakuro, ReadError> {
    let layout = sheet.block(kakuro_cell)?;
    if !layout.values().any(|cell| matches!(cell, KakuroCell::Sums { .. })) {
        return Err(sheet.header().bad_puzzle("the kakuro has no sums"));
    }
    Kakuro::new(layout).map_err(|error| sheet.locate(0, &error))
}

fn kakuro_cell(text: &str) -> Result<KakuroCell, &'static str> {
    let cell = match text.split_once([',', '\\']) {
        Some((down, across)) => {
            positive(down).and_then(|down| Ok(KakuroCell::Sums { down, across: positive(across)? }))
        }
        None => number(text).map(|number| match number {
            None => KakuroCell::Black,
            Some(0) => KakuroCell::White,
            Some(digit) => KakuroCell::Given(digit),
        }),
    };
    cell.map_err(|_| "expected 0 for a white cell, - for a black one, or DOWN,ACROSS")
}
