//! Binairo. As a plain grid it is one block of zeros, ones and blanks.

use super::cells::number;
use super::description::{Description, GameId, Likeness, Maker, PlainGrid};
use crate::formats::sheet::Sheet;
use crate::formats::tatham::{Id, read_bits, write_bits};
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::Binairo;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness, read: read_grid }),
    game_id: Some(GameId { game: "unruly", read: read_id }),
    write_line: |puzzle| if let AnyPuzzle::Binairo(puzzle) = puzzle { Some(write_id(puzzle)) } else { None },
    generator: Some(Maker {
        usual_size: 10,
        make: |size, generator, index| Binairo::generate(size, generator, index).map(AnyPuzzle::Binairo),
    }),
    ..Description::NOTHING
};

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    let has_bits = sheet.first_numbers().min() == Some(0) && sheet.first_numbers().max() == Some(1);
    Likeness::Marked.when(sheet.has_flag("unique")).max(Likeness::Likely.when(has_bits))
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    let puzzle = Binairo::new(sheet.block(number)?).map_err(|error| sheet.locate(0, &error))?;
    Ok(AnyPuzzle::Binairo(if sheet.take_flag("unique") { puzzle.with_unique_lines() } else { puzzle }))
}

fn read_id(id: &Id<'_>) -> Result<AnyPuzzle, ReadError> {
    let givens = read_bits(id.line, &id.description, id.rectangle("u")?, false)?;
    let puzzle = Binairo::new(givens).map_err(|error| id.line.bad_puzzle(error))?;
    Ok(AnyPuzzle::Binairo(if id.has_flag('u') { puzzle.with_unique_lines() } else { puzzle }))
}

fn write_id(puzzle: &Binairo) -> String {
    let givens = puzzle.givens();
    let unique = if puzzle.has_unique_lines() { "u" } else { "" };
    format!("{}x{}{unique}:{}", givens.width(), givens.height(), write_bits(givens))
}
