//! The lines on links and borders, and how box-drawing characters show them.

use std::collections::BTreeMap;

use super::canvas::{Canvas, Style};
use super::{Picture, Strands};
use crate::grid::{Cell, Place};

/// The ends of a link or a border, given where each cell has its middle and its top left corner.
pub(super) fn ends<T>(place: Place, middle: impl Fn(Cell) -> T, corner: impl Fn(Cell) -> T) -> [T; 2] {
    match place {
        Place::Cell(cell) => [cell; 2].map(middle),
        Place::Link(link) => link.cells().map(middle),
        Place::Border(border) => border.corners().map(|end| corner(end.0)),
    }
}

/// By the sum of the ways that lines leave a point: up 1, right 2, down 4, left 8.
const JOINTS: [&str; 16] = [" ", "╹", "╺", "┗", "╻", "┃", "┏", "┣", "╸", "┛", "━", "┻", "┓", "┫", "┳", "╋"];

/// A line and a column of the canvas.
type Spot = (usize, usize);

/// Draws the links and the borders, given where each cell has its middle and its top left corner.
pub(super) fn draw(
    picture: &Picture,
    canvas: &mut Canvas,
    middle: impl Fn(Cell) -> Spot,
    corner: impl Fn(Cell) -> Spot,
) {
    let mut joints: BTreeMap<Spot, usize> = BTreeMap::new();
    // What is certain is drawn last, so that it shows where links cross.
    let mut lines: Vec<_> = picture.strands.iter().collect();
    lines.sort_by_key(|(_, strands)| strands.count > 0);
    for (&place, &Strands { count, may_have_more }) in lines {
        let [start, end] = ends(place, &middle, &corner);
        let is_upright = start.1 == end.1;
        let style = if count == 0 && may_have_more { Style::Open } else { Style::Solved };
        if count > 0 || may_have_more {
            let symbol = [["┄", "┊"], ["━", "┃"], ["═", "║"], ["≡", "⦀"]][count.min(3)][usize::from(is_upright)];
            (start.0 + 1..end.0).for_each(|y| canvas.write(y, start.1, symbol, style));
            (start.1 + 1..end.1).for_each(|x| canvas.write(start.0, x, symbol, style));
        }
        let (y, x) = if is_upright { (start.0 + 1, start.1) } else { (start.0, start.1 + 2) };
        match (count, may_have_more) {
            (0, false) => canvas.write(y, x, "×", style),
            (1.., true) => canvas.write(y, x, "?", Style::Open),
            _ => {}
        }
        if count > 0 {
            *joints.entry(start).or_default() |= if is_upright { 4 } else { 2 };
            *joints.entry(end).or_default() |= if is_upright { 1 } else { 8 };
        }
    }
    joints.into_iter().for_each(|((y, x), ways)| canvas.write(y, x, JOINTS[ways], Style::Solved));
}
