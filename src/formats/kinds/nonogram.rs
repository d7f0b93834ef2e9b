//! Nonograms. They have no plain grid, but files of their own.

use super::description::{Description, GameId, Puzzlink};
use crate::formats::puzzlink::{Body, Entry};
use crate::formats::tatham::{Id, number, read_bits};
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::Nonogram;

pub(super) const DESCRIPTION: Description = Description {
    game_id: Some(GameId { game: "pattern", read: read_id }),
    puzzlink: Some(Puzzlink { names: &["nonogram"], harmless_flags: "", read: read_link }),
    ..Description::NOTHING
};

/// The runs of each column, then of each row; then any givens.
fn read_id(id: &Id<'_>) -> Result<AnyPuzzle, ReadError> {
    let (line, (height, width)) = (id.line, id.rectangle("")?);
    let (fields, givens) = id.fields_and_givens(width + height)?;
    let runs = |field: &str| match field {
        "" | "0" => Ok(Vec::new()),
        _ => field.split('.').map(|run| number(line, run)).collect(),
    };
    let mut columns: Vec<_> = fields.into_iter().map(runs).collect::<Result<_, _>>()?;
    let puzzle = Nonogram::new(columns.split_off(width), columns).map_err(|error| line.bad_puzzle(error))?;
    let Some(givens) = givens else { return Ok(AnyPuzzle::Nonogram(puzzle)) };
    puzzle
        .with_givens(read_bits(line, givens, (height, width), true)?)
        .map(AnyPuzzle::Nonogram)
        .map_err(|error| line.bad_puzzle(error))
}

/// Each column, then each row, has as many places as it could have runs. Its last run comes first.
fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let (height, width) = body.size;
    let (in_column, in_row) = (height.div_ceil(2), width.div_ceil(2));
    let places = body.numbers(width * in_column + height * in_row)?;
    if places.contains(&Entry::Unknown) {
        return Err(body.stray('.'));
    }
    let runs = |line: &[Entry]| {
        line.iter().rev().filter_map(|run| Some(run.number()? as usize)).filter(|&run| run > 0).collect()
    };
    let (columns, rows) = places.split_at(width * in_column);
    let puzzle = Nonogram::new(rows.chunks(in_row).map(runs).collect(), columns.chunks(in_column).map(runs).collect());
    puzzle.map(AnyPuzzle::Nonogram).map_err(|error| body.refuse(error))
}
