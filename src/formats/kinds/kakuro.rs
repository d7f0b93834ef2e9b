//! Kakuro. As a plain grid it is one block of white cells, black cells and sums.

use super::cells::{number, positive};
use super::description::{Description, Likeness, PlainGrid, Puzzlink};
use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::grid::Grid;
use crate::puzzles::{Kakuro, KakuroCell};

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness, read: read_grid }),
    puzzlink: Some(Puzzlink { names: &["kakuro"], harmless_flags: "", read: read_link }),
    ..Description::NOTHING
};

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    Likeness::Marked.when(sheet.first_cells().any(|cell| cell.matches([',', '\\']).count() == 1))
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let layout = sheet.block(kakuro_cell)?;
    if !layout.values().any(|cell| matches!(cell, KakuroCell::Sums { .. })) {
        return Err(sheet.header().bad_puzzle("the kakuro has no sums"));
    }
    Kakuro::new(layout).map(AnyPuzzle::Kakuro).map_err(|error| sheet.locate(0, &error))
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

/// A link's size leaves out the top row and the left column. Their sums come last, one for each run that they start.
fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let inner = body.runs(body.cells(), |body, symbol, list| {
        match symbol {
            'k'..='z' => list.extend(vec![KakuroCell::White; body.value(symbol, 36)? - 19]),
            '.' => list.push(KakuroCell::Black),
            _ => list.push(sums(linked_sum(body, symbol)?, next_sum(body)?)),
        }
        Ok(())
    })?;
    let (inner, (rows, columns)) = (body.grid(&inner), body.size);
    let mut layout =
        Grid::from_fn(rows + 1, columns + 1, |cell| cell.offset(-1, -1).map_or(KakuroCell::Black, |cell| inner[cell]));
    for column in (0..columns).filter(|&column| inner[(0, column)] == KakuroCell::White) {
        layout[(0, column + 1)] = sums(next_sum(body)?, None);
    }
    for row in (0..rows).filter(|&row| inner[(row, 0)] == KakuroCell::White) {
        layout[(row + 1, 0)] = sums(None, next_sum(body)?);
    }
    Kakuro::new(layout).map(AnyPuzzle::Kakuro).map_err(|error| body.refuse(error))
}

fn sums(down: Option<i32>, across: Option<i32>) -> KakuroCell {
    if down.or(across).is_some() { KakuroCell::Sums { down, across } } else { KakuroCell::Black }
}

fn next_sum(body: &mut Body<'_>) -> Result<Option<i32>, ReadError> {
    let symbol = body.symbol()?;
    linked_sum(body, symbol)
}

/// `1` to `j` are 1 to 19, and `A` to `Z` are 20 to 45.
fn linked_sum(body: &Body<'_>, symbol: char) -> Result<Option<i32>, ReadError> {
    match symbol {
        '-' | '0' => Ok(None),
        'A'..='Z' => Ok(Some(symbol as i32 - 'A' as i32 + 20)),
        _ => Ok(Some(body.value(symbol, 20)? as i32)),
    }
}
