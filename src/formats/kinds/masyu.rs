//! Masyu. As a plain grid it is one block of blanks, and `w` or `b` for a pearl.

use super::cells::is_blank;
use super::description::{Description, Likeness, Maker, PlainGrid, Puzzlink};
use crate::formats::puzzlink::{Body, address, write_triples};
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::{Masyu, Pearl};

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness, read: read_grid }),
    puzzlink: Some(Puzzlink { names: &["masyu", "mashu", "pearl"], harmless_flags: "", read: read_link }),
    write_line: |puzzle| if let AnyPuzzle::Masyu(puzzle) = puzzle { Some(write_link(puzzle)) } else { None },
    generator: Some(Maker {
        usual_size: 10,
        make: |size, generator, index| Masyu::generate(size, size, generator, index).map(AnyPuzzle::Masyu),
    }),
    ..Description::NOTHING
};

/// By their numbers in a link.
const PEARLS: [Option<Pearl>; 3] = [None, Some(Pearl::White), Some(Pearl::Black)];

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    let has = |test: fn(Result<Option<Pearl>, &str>) -> bool| sheet.first_cells().map(pearl).any(test);
    let is_marked =
        has(|cell| matches!(cell, Ok(Some(_)))) && has(|cell| cell == Ok(None)) && !has(|cell| cell.is_err());
    if is_marked { Likeness::Marked } else { Likeness::RuledOut }
}

fn pearl(text: &str) -> Result<Option<Pearl>, &'static str> {
    match text {
        "w" | "W" | "○" => Ok(Some(Pearl::White)),
        "b" | "B" | "●" => Ok(Some(Pearl::Black)),
        _ if is_blank(text) => Ok(None),
        _ => Err("expected w or b for a pearl, or - for a blank"),
    }
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    Masyu::new(sheet.block(pearl)?).map(AnyPuzzle::Masyu).map_err(|error| sheet.locate(0, &error))
}

fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let puzzle = Masyu::new(body.triples()?.map(|&number| PEARLS[number as usize]));
    puzzle.map(AnyPuzzle::Masyu).map_err(|error| body.refuse(error))
}

fn write_link(puzzle: &Masyu) -> String {
    let numbers = puzzle.pearls().map(|pearl| PEARLS.iter().take_while(|&other| other != pearl).count());
    address("masyu", numbers.size(), &write_triples(&numbers))
}
