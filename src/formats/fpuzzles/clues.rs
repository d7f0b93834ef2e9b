//! One clue of a key that lists them. Its fields follow from its rule's layout and number.

use std::collections::HashSet;

use super::item::{Item, parsed};
use crate::formats::json::tree::Value;
use crate::grid::{Cell, Direction, Side, TextError};
use crate::sudoku::Rule;
use crate::sudoku::variant::description::{Description, Layout, Number};
use crate::sudoku::variant::parts::Parts;

const STYLE: &[&str] = &["outlineC", "fontC", "baseC", "width"];

/// The rules that one clue stands for on a board of some size. There are none if it was left unfinished.
pub(super) fn read(clue: Item<'_>, rule: &Description, size: usize) -> Result<Vec<Rule>, TextError> {
    let place_fields: &[&str] = match rule.layout {
        Layout::Board => &[],
        Layout::Cell if clue.get("cells").is_some() => &["cells"],
        Layout::Cell | Layout::Outside => &["cell"],
        Layout::Pair | Layout::Set => &["cells"],
        Layout::Line | Layout::SetOnLine => &["lines"],
        Layout::Arrow => &["cells", "lines"],
        Layout::Copy => &["cells", "cloneCells"],
        Layout::Diagonal => &["cell", "cells", "direction"],
    };
    let number_fields: &[&str] = match rule.number {
        Number::None => &[],
        Number::Values => &["values"],
        _ => &["value"],
    };
    clue.allow_only(&[place_fields, number_fields, STYLE])?;
    let places = places(clue, rule.layout, size)?;
    // Cells cannot add up to 0, so that stands for no sum. Only a sandwich may be empty.
    let value = || Ok::<_, TextError>(clue.number("value")?.filter(|&sum| sum != 0 || rule.layout == Layout::Outside));
    let numbers = match rule.number {
        Number::None => Vec::new(),
        Number::Clue if value()?.is_none() => return Ok(Vec::new()),
        Number::Clue | Number::OptionalClue => Vec::from_iter(value()?),
        Number::Usually(usual) => vec![clue.number("value")?.unwrap_or(usual(size))],
        Number::Values => clue.numbers("values")?,
    };
    Ok(places.into_iter().map(|parts| (rule.make)(parts.with(numbers.iter().copied()))).collect())
}

/// The key `xv` lists two rules, which its values tell apart.
pub(super) fn read_xv(clue: Item<'_>) -> Result<Vec<Rule>, TextError> {
    clue.allow_only(&[&["cells", "value"], STYLE])?;
    let cells = clue.pair()?;
    let rule = clue.optional("value", "X or V", |value| match value.string()? {
        "X" | "x" => Some(Rule::X(cells)),
        "V" | "v" => Some(Rule::V(cells)),
        _ => None,
    });
    Ok(Vec::from_iter(rule?))
}

fn places(clue: Item<'_>, layout: Layout, size: usize) -> Result<Vec<Parts>, TextError> {
    // A click without a drag leaves a line of one cell.
    let lines = || Ok::<_, TextError>(clue.lines()?.into_iter().filter(|line| line.len() > 1));
    Ok(match layout {
        Layout::Board => Vec::new(),
        Layout::Cell if clue.get("cells").is_some() => clue.cells("cells")?.chunks(1).map(Parts::on).collect(),
        Layout::Cell => vec![Parts::on(&[clue.required("cell", "a cell of the grid", parsed)?])],
        Layout::Pair => vec![Parts::on(&clue.pair()?)],
        Layout::Set => vec![Parts::on(&clue.cells("cells")?)],
        Layout::SetOnLine => lines()?.map(each_cell_once).collect(),
        Layout::Line => lines()?.map(|line| Parts::on(&line)).collect(),
        Layout::Arrow => {
            let bulb = clue.cells("cells")?;
            if lines()?.any(|line| !bulb.contains(&line[0])) {
                return Err(clue.expected("lines", "lines that start on the bulb"));
            }
            // One cell too many is enough to have the bulb refused, and a huge one is not copied for every line.
            lines()?.map(|line| Parts::on(&bulb[..bulb.len().min(5)]).and(&line[1..])).collect()
        }
        Layout::Copy => vec![Parts::on(&clue.cells("cells")?).and(&clue.cells("cloneCells")?)],
        Layout::Outside => vec![beside_line(clue, size)?],
        Layout::Diagonal => vec![along_diagonal(clue, size)?],
    })
}

fn each_cell_once(mut line: Vec<Cell>) -> Parts {
    let mut seen = HashSet::new();
    line.retain(|&cell| seen.insert(cell));
    Parts::on(&line)
}

/// The row and column, counted from 1, of a clue that stands just outside the grid.
fn outside(clue: Item<'_>, size: usize) -> Result<(usize, usize), TextError> {
    clue.required("cell", "a place just outside the grid", |value| {
        let (row, column) = value.string()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        let (row, column): (usize, usize) = (row.parse().ok()?, column.parse().ok()?);
        let farthest = row.max(column);
        (farthest == size + 1 || farthest <= size && row.min(column) == 0).then_some((row, column))
    })
}

fn beside_line(clue: Item<'_>, size: usize) -> Result<Parts, TextError> {
    let inside = |place| (1..=size).contains(&place);
    let (side, index) = match outside(clue, size)? {
        (row, column) if inside(row) => (if column == 0 { Side::Left } else { Side::Right }, row - 1),
        (row, column) if inside(column) => (if row == 0 { Side::Top } else { Side::Bottom }, column - 1),
        _ => return Err(clue.expected("cell", "beside a row or a column")),
    };
    Ok(Parts::outside(side, index))
}

fn along_diagonal(clue: Item<'_>, size: usize) -> Result<Parts, TextError> {
    let direction = clue.required("direction", "UL, UR, DL or DR", diagonal)?;
    let (row, column) = outside(clue, size)?;
    let (down, right) = direction.offset();
    let on_grid = |cell: &Cell| cell.row() < size && cell.column() < size;
    let start = Cell::new(row, column).offset(down - 1, right - 1).filter(on_grid);
    let start = start.ok_or_else(|| clue.expected("direction", "into the grid"))?;
    let ray = std::iter::successors(Some(start), |cell| cell.step(direction).filter(on_grid));
    if clue.get("cells").is_some() && !ray.eq(clue.cells("cells")?) {
        return Err(clue.expected("cells", "the diagonal that the clue points along"));
    }
    Ok(Parts::diagonal(start, direction))
}

fn diagonal(value: &Value<'_>) -> Option<Direction> {
    match value.string()?.to_ascii_uppercase().as_str() {
        "UL" => Some(Direction::UpLeft),
        "UR" => Some(Direction::UpRight),
        "DL" => Some(Direction::DownLeft),
        "DR" => Some(Direction::DownRight),
        _ => None,
    }
}
