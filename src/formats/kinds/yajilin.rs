//! Yajilin. As a plain grid it is one block of blanks, arrows such as `2n`, and `x` for a clue that says nothing.

use super::cells::is_blank;
use super::description::{Description, Likeness, PlainGrid, Puzzlink};
use crate::formats::puzzlink::{Body, Entry};
use crate::formats::sheet::Sheet;
use crate::formats::{AnyPuzzle, ReadError};
use crate::grid::Direction;
use crate::puzzles::{Yajilin, YajilinCell};

pub(super) const DESCRIPTION: Description = Description {
    plain_grid: Some(PlainGrid { lines: |rows| rows, likeness, read: read_grid }),
    puzzlink: Some(Puzzlink { names: &["yajilin", "yajirin"], harmless_flags: "b", read: read_link }),
    ..Description::NOTHING
};

fn likeness(sheet: &Sheet<'_>) -> Likeness {
    let has_arrow = sheet.first_cells().any(|text| matches!(cell(text), Ok(YajilinCell::Arrow(..))));
    if has_arrow && sheet.first_cells().any(is_blank) { Likeness::Marked } else { Likeness::RuledOut }
}

fn cell(text: &str) -> Result<YajilinCell, &'static str> {
    let ways = [['n', 'N', '↑'], ['e', 'E', '→'], ['s', 'S', '↓'], ['w', 'W', '←']];
    let arrow =
        |(signs, way): ([char; 3], Direction)| Some(YajilinCell::Arrow(way, text.strip_suffix(signs)?.parse().ok()?));
    match text {
        "x" | "X" | "?" => Ok(YajilinCell::Mute),
        _ if is_blank(text) => Ok(YajilinCell::Open),
        _ => (ways.into_iter().zip(Direction::ORTHOGONAL).find_map(arrow))
            .ok_or("expected a number with n, e, s or w after it, x for a clue that says nothing, or - for a blank"),
    }
}

fn read_grid(sheet: &mut Sheet<'_>) -> Result<AnyPuzzle, ReadError> {
    Yajilin::new(sheet.block(cell)?).map(AnyPuzzle::Yajilin).map_err(|error| sheet.locate(0, &error))
}

fn read_link(body: &mut Body<'_>) -> Result<AnyPuzzle, ReadError> {
    let cells = body.arrows()?.map(|&arrow| match arrow {
        (_, Entry::Blank) => YajilinCell::Open,
        (Some(direction), Entry::Number(count)) => YajilinCell::Arrow(direction, count),
        _ => YajilinCell::Mute,
    });
    Yajilin::new(cells).map(AnyPuzzle::Yajilin).map_err(|error| body.refuse(error))
}
