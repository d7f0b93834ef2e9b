//! Slitherlink. As a plain grid it is one block of numbers and blanks.

use super::cells::number;
use super::description::{Description, Likeness, Maker, PlainGrid, Puzzlink};
use crate::formats::puzzlink::{Body, address, write_small_numbers};
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::puzzles::Slitherlink;

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness: |_| Likeness::RuledOut, read: read_grid }),
    puzzlink: Some(Puzzlink { names: &["slither", "slitherlink"], harmless_flags: "", read: read_link }),
    write_line: |puzzle| if let AnyPuzzle::Slitherlink(puzzle) = puzzle { Some(write_link(puzzle)) } else { None },
    generator: Some(Maker {
        usual_size: 10,
        make: |size, generator, index| Slitherlink::generate(size, size, generator, index).map(AnyPuzzle::Slitherlink),
    }),
    ..Description::NOTHING
};

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    Slitherlink::new(sheet.block(number)?).map(AnyPuzzle::Slitherlink).map_err(|error| sheet.locate(0, &error))
}

fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    Slitherlink::new(body.small_numbers()?).map(AnyPuzzle::Slitherlink).map_err(|error| body.refuse(error))
}

fn write_link(puzzle: &Slitherlink) -> String {
    address("slither", puzzle.numbers().size(), &write_small_numbers(puzzle.numbers()))
}
