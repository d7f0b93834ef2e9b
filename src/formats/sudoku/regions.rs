//! Signs that a grid is not a sudoku with the usual boxes, which it would be wrong to solve as one.

use crate::formats::line::Line;
use crate::grid::MAX_LATIN_SIDE;
use crate::sudoku::Shape;

/// Whether the cells of a square, in reading order, name as many equal regions as it has rows.
pub(crate) fn is_region_map<T: PartialEq>(cells: &[T]) -> bool {
    let size = cells.len().isqrt();
    if !(2..=MAX_LATIN_SIDE).contains(&size) || size * size != cells.len() {
        return false;
    }
    let across: usize = cells.chunks(size).map(|row| row.windows(2).filter(|pair| pair[0] == pair[1]).count()).sum();
    let down = cells.iter().zip(&cells[size..]).filter(|(above, below)| above == below).count();
    // A connected region has a like neighbour for all but one of its cells. Stripes are likelier a test of a solver.
    across + down >= size * (size - 1)
        && across > 0
        && down > 0
        && cells.iter().all(|id| cells.iter().filter(|other| *other == id).count() == size)
}

/// Whether these rows are such a map, with or without separators between its names.
pub(crate) fn are_regions(rows: &[Line<'_>]) -> bool {
    let ids: Vec<&str> = rows.iter().flat_map(|row| names(row.text)).collect();
    if ids.len() == rows.len() { is_region_map(ids.concat().as_bytes()) } else { is_region_map(&ids) }
}

pub(super) fn names(row: &str) -> impl Iterator<Item = &str> + Clone {
    row.split([' ', '\t', ',', ';']).filter(|name| !name.is_empty())
}

/// What the bars between a grid's cells show.
pub(super) enum Bars {
    /// There are none, or they say nothing about boxes.
    Mute,
    Boxes(Shape),
    /// They are in other places from row to row.
    Irregular,
}

impl Bars {
    pub(super) fn of(rows: &[Line<'_>], size: usize) -> Self {
        let cuts: Vec<_> = rows.iter().filter_map(|row| widths_between_bars(row.text, size)).collect();
        let sharing = |widths: &Vec<usize>| cuts.iter().filter(|other| *other == widths).count();
        match cuts.iter().max_by_key(|widths| sharing(widths)) {
            Some(widths) if cuts.len() > 2 && 2 * sharing(widths) <= cuts.len() => Self::Irregular,
            Some(widths) if sharing(widths) == size && widths.iter().all(|&width| width == widths[0] && width > 1) => {
                Shape::new(widths.len(), widths[0]).map_or(Self::Mute, Self::Boxes)
            }
            _ => Self::Mute,
        }
    }
}

/// How many cells lie between each bar and the next, if a row of `size` cells has bars inside it.
fn widths_between_bars(row: &str, size: usize) -> Option<Vec<usize>> {
    let parts = row.split(['|', '│', '┃', '║']).filter(|part| !part.trim().is_empty());
    parts.clone().nth(1)?;
    let words: Vec<_> = parts.clone().map(|part| part.split_whitespace().count()).collect();
    let symbols = parts.map(|part| part.chars().filter(|symbol| !symbol.is_whitespace()).count()).collect();
    [words, symbols].into_iter().find(|widths| widths.iter().sum::<usize>() == size)
}
