//! The lines of a solution, in box-drawing characters.

use std::collections::BTreeMap;

use super::Picture;
use super::canvas::{Canvas, Style};
use crate::grid::Cell;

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
    let links = picture.links.iter().map(|(link, &strands)| (link.cells().map(&middle), strands));
    let borders = picture.borders.iter().map(|border| (border.corners().map(|end| corner(end.cell())), 1));
    let mut joints: BTreeMap<Spot, usize> = BTreeMap::new();
    for ([start, end], strands) in links.chain(borders) {
        let is_upright = start.1 == end.1;
        let symbol = match (strands, is_upright) {
            (1, false) => "━",
            (1, true) => "┃",
            (2, false) => "═",
            (2, true) => "║",
            (_, false) => "≡",
            (_, true) => "⦀",
        };
        (start.0 + 1..end.0).for_each(|y| canvas.write(y, start.1, symbol, Style::Solved));
        (start.1 + 1..end.1).for_each(|x| canvas.write(start.0, x, symbol, Style::Solved));
        *joints.entry(start).or_default() |= if is_upright { 4 } else { 2 };
        *joints.entry(end).or_default() |= if is_upright { 1 } else { 8 };
    }
    joints.into_iter().for_each(|((y, x), ways)| canvas.write(y, x, JOINTS[ways], Style::Solved));
}
