//! The keys that list clues.

use serde_json::Value;

use super::item::Item;
use crate::formats::ReadError;
use crate::grid::{Cell, Direction, Side};
use crate::sudoku::Rule;

/// The rules that one clue stands for on a board of some size. There are none if it was left unfinished.
type Reader = fn(Item<'_>, usize) -> Result<Vec<Rule>, ReadError>;

/// For a key that lists clues: the fields that a clue may have, and how to read one.
pub(super) fn reader(key: &str) -> Option<(&'static [&'static str], Reader)> {
    Some(match key {
        "odd" => (&["cell"], |clue, _| Ok(vec![Rule::Odd(clue.cell()?)])),
        "even" => (&["cell"], |clue, _| Ok(vec![Rule::Even(clue.cell()?)])),
        "minimum" => (&["cell"], |clue, _| Ok(vec![Rule::Minimum(clue.cell()?)])),
        "maximum" => (&["cell"], |clue, _| Ok(vec![Rule::Maximum(clue.cell()?)])),
        "extraregion" => (&["cells"], |clue, _| Ok(vec![Rule::ExtraRegion(clue.cells("cells")?)])),
        "killercage" => (&["cells", "value"], cage),
        "difference" => (&["cells", "value"], difference),
        "ratio" => (&["cells", "value"], ratio),
        "xv" => (&["cells", "value"], xv),
        "thermometer" => (&["lines"], |clue, _| lines(clue, Rule::Thermometer)),
        "palindrome" => (&["lines"], |clue, _| lines(clue, Rule::Palindrome)),
        "betweenline" => (&["lines"], |clue, _| lines(clue, Rule::Between)),
        "renban" => (&["lines"], |clue, _| lines(clue, renban)),
        "whispers" => (&["lines", "value"], whispers),
        "arrow" => (&["cells", "lines"], arrow),
        "clone" => (&["cells", "cloneCells"], clone),
        "quadruple" => (&["cells", "values"], quadruple),
        "littlekillersum" => (&["cell", "cells", "direction", "value"], little_killer),
        "sandwichsum" => (&["cell", "value"], sandwich),
        _ => return None,
    })
}

type Rules = Result<Vec<Rule>, ReadError>;

fn lines(clue: Item<'_>, rule: impl Fn(Vec<Cell>) -> Rule) -> Rules {
    // A click without a drag leaves a line of one cell.
    Ok(clue.lines()?.into_iter().filter(|line| line.len() > 1).map(rule).collect())
}

fn cage(clue: Item<'_>, _: usize) -> Rules {
    Ok(vec![Rule::Cage { cells: clue.cells("cells")?, sum: clue.number("value")? }])
}

fn difference(clue: Item<'_>, _: usize) -> Rules {
    Ok(vec![Rule::Difference { cells: clue.pair()?, by: clue.number("value")?.unwrap_or(1) }])
}

fn ratio(clue: Item<'_>, _: usize) -> Rules {
    Ok(vec![Rule::Ratio { cells: clue.pair()?, times: clue.number("value")?.unwrap_or(2) }])
}

fn xv(clue: Item<'_>, _: usize) -> Rules {
    let cells = clue.pair()?;
    clue.required("value", "X or V", |value| match value.as_str()? {
        "X" | "x" => Some(vec![Rule::X(cells)]),
        "V" | "v" => Some(vec![Rule::V(cells)]),
        _ => None,
    })
}

/// A line that closes or crosses itself still has each of its cells once.
fn renban(mut line: Vec<Cell>) -> Rule {
    let mut seen = std::collections::HashSet::new();
    line.retain(|&cell| seen.insert(cell));
    Rule::Renban(line)
}

fn whispers(clue: Item<'_>, size: usize) -> Rules {
    let gap = clue.number("value")?.unwrap_or(size.div_ceil(2) as i32);
    lines(clue, |line| Rule::Whispers { line, gap })
}

fn arrow(clue: Item<'_>, _: usize) -> Rules {
    let bulb = clue.cells("cells")?;
    let mut arrows = Vec::new();
    for line in clue.lines()?.iter().filter(|line| line.len() > 1) {
        if !bulb.contains(&line[0]) {
            return Err(clue.expected("lines", "lines that start on the bulb"));
        }
        // One cell too many is enough to have the bulb refused, and a huge one is not copied for every line.
        arrows.push(Rule::Arrow { bulb: bulb.iter().copied().take(5).collect(), shaft: line[1..].to_vec() });
    }
    Ok(arrows)
}

fn clone(clue: Item<'_>, _: usize) -> Rules {
    Ok(vec![Rule::Clone { cells: clue.cells("cells")?, copy: clue.cells("cloneCells")? }])
}

fn quadruple(clue: Item<'_>, _: usize) -> Rules {
    Ok(vec![Rule::Quadruple { cells: clue.cells("cells")?, values: clue.numbers("values")? }])
}

/// The row and column, counted from 1, of a clue that stands just outside the grid.
fn outside(clue: Item<'_>, size: usize) -> Result<(usize, usize), ReadError> {
    clue.required("cell", "a place just outside the grid", |value| {
        let (row, column) = value.as_str()?.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
        let (row, column): (usize, usize) = (row.parse().ok()?, column.parse().ok()?);
        let farthest = row.max(column);
        (farthest == size + 1 || farthest <= size && row.min(column) == 0).then_some((row, column))
    })
}

fn sandwich(clue: Item<'_>, size: usize) -> Rules {
    let inside = |place| (1..=size).contains(&place);
    let (side, index) = match outside(clue, size)? {
        (row, column) if inside(row) => (if column == 0 { Side::Left } else { Side::Right }, row - 1),
        (row, column) if inside(column) => (if row == 0 { Side::Top } else { Side::Bottom }, column - 1),
        _ => return Err(clue.expected("cell", "beside a row or a column")),
    };
    Ok(clue.number("value")?.map(|sum| Rule::Sandwich { side, index, sum }).into_iter().collect())
}

fn little_killer(clue: Item<'_>, size: usize) -> Rules {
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
    Ok(clue.number("value")?.map(|sum| Rule::LittleKiller { start, direction, sum }).into_iter().collect())
}

fn diagonal(value: &Value) -> Option<Direction> {
    match value.as_str()?.to_ascii_uppercase().as_str() {
        "UL" => Some(Direction::UpLeft),
        "UR" => Some(Direction::UpRight),
        "DL" => Some(Direction::DownLeft),
        "DR" => Some(Direction::DownRight),
        _ => None,
    }
}
