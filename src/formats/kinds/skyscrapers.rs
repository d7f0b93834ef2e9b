//! Skyscrapers. As a plain grid it is a line of clues for each side, then the givens.

use super::cells::positive;
use super::description::{Description, GameId, Likeness, Maker, PlainGrid, Puzzlink};
use crate::formats::puzzlink::Body;
use crate::formats::sheet::Sheet;
use crate::formats::tatham::{Id, number, read_numbers, write_numbers};
use crate::formats::{AnyPuzzle, ReadError};
use crate::grid::{Grid, Side};
use crate::puzzles::Skyscrapers;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| Side::ALL.len() + rows, likeness, read: read_grid }),
    game_id: Some(GameId { game: "towers", read: read_id }),
    puzzlink: Some(Puzzlink { names: &["skyscrapers", "skyscraper", "building"], harmless_flags: "", read: read_link }),
    write_line: |puzzle| if let AnyPuzzle::Skyscrapers(puzzle) = puzzle { Some(write_id(puzzle)) } else { None },
    generator: Some(Maker {
        usual_size: 6,
        make: |size, generator, index| Skyscrapers::generate(size, generator, index).map(AnyPuzzle::Skyscrapers),
    }),
};

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    Likeness::Possible.when(sheet.body().len() <= Side::ALL.len() + sheet.rows())
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let size = sheet.latin_size()?;
    let mut views = Vec::new();
    for side in Side::ALL {
        let (line, clues) = sheet.row(positive)?;
        views.extend((0..).zip(clues).filter_map(|(index, seen)| Some((side, index, seen? as usize))));
        // Trying each side's clues as they come puts an error on their own line.
        Skyscrapers::new(Grid::filled(size, size, None), views.clone()).map_err(|error| line.bad_puzzle(error))?;
    }
    Skyscrapers::new(sheet.block(positive)?, views).map(AnyPuzzle::Skyscrapers).map_err(|error| sheet.locate(0, &error))
}

/// The clues at the top, bottom, left and right; then any givens.
fn read_id(id: &Id<'_>) -> Result<AnyPuzzle, ReadError> {
    let (line, size) = (id.line, id.latin_size("")?);
    let (fields, givens) = id.fields_and_givens(4 * size)?;
    let mut views = Vec::new();
    for (place, field) in fields.into_iter().enumerate().filter(|(_, field)| !field.is_empty()) {
        views.push((Side::ALL[place / size], place % size, number(line, field)?));
    }
    let givens = givens.map_or_else(|| Ok(Grid::filled(size, size, None)), |text| read_numbers(line, text, size))?;
    Skyscrapers::new(givens, views).map(AnyPuzzle::Skyscrapers).map_err(|error| line.bad_puzzle(error))
}

fn write_id(puzzle: &Skyscrapers) -> String {
    let (givens, size) = (puzzle.givens(), puzzle.givens().height());
    let mut fields = Side::ALL.map(|_| vec![String::new(); size]);
    for (side, index, seen) in puzzle.views() {
        fields[side as usize][index] = seen.to_string();
    }
    let id = format!("{size}:{}", fields.concat().join("/"));
    if givens.values().all(Option::is_none) { id } else { format!("{id},{}", write_numbers(givens)) }
}

/// In the same order as an ID.
fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let size = body.latin_size()?;
    let clues = body.numbers(4 * size)?.into_iter().enumerate();
    let views =
        clues.filter_map(|(place, seen)| Some((Side::ALL[place / size], place % size, seen.number()? as usize)));
    let givens =
        if body.is_read() { Grid::filled(size, size, None) } else { body.number_grid()?.map(|entry| entry.number()) };
    Skyscrapers::new(givens, views).map(AnyPuzzle::Skyscrapers).map_err(|error| body.refuse(error))
}
