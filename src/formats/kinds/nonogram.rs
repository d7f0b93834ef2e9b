//! Nonograms. They have no plain grid, but files of their own.

use super::description::{Description, GameId};
use crate::formats::tatham::{Id, number, read_bits};
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::Nonogram;

pub(super) const DESCRIPTION: Description = Description {
    game_id: Some(GameId { game: "pattern", read: |id| read_id(id).map(AnyPuzzle::Nonogram) }),
    ..Description::NOTHING
};

/// The runs of each column, then of each row; then any givens.
fn read_id(id: &Id<'_>) -> Result<Nonogram, ReadError> {
    let (line, (height, width)) = (id.line, id.rectangle("")?);
    let (fields, givens) = id.fields_and_givens(width + height)?;
    let runs = |field: &str| match field {
        "" | "0" => Ok(Vec::new()),
        _ => field.split('.').map(|run| number(line, run)).collect(),
    };
    let mut columns: Vec<_> = fields.into_iter().map(runs).collect::<Result<_, _>>()?;
    let puzzle = Nonogram::new(columns.split_off(width), columns).map_err(|error| line.bad_puzzle(error))?;
    let Some(givens) = givens else { return Ok(puzzle) };
    puzzle.with_givens(read_bits(line, givens, (height, width), true)?).map_err(|error| line.bad_puzzle(error))
}
