//! The figures, colours and lettering that SVG pictures are made of. Lengths are in cells.

use super::canvas::length;
use super::pen::{Pen, Point};
use super::{Colour, Stroke};
use crate::grid::Cell;

pub(super) const BLACK: &str = "#000";
pub(super) const WHITE: &str = "#fff";
pub(super) const BLUE: &str = "#1a5fb4";
pub(super) const DARK: &str = "#333";
pub(super) const GREY: &str = "#888";
pub(super) const PALE: &str = "#d4d4d4";

/// The lettering of a clue.
pub(super) const GIVEN: &str = r##"fill="#000" font-weight="bold""##;

/// The width of a character, generously, as a share of the font's size.
pub(super) const ADVANCE: f64 = 0.6;
/// Steps to the four sides, clockwise.
pub(super) const SIDES: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

/// The lower layer of a line through two or more points.
pub(super) fn strokes(pen: &mut Pen, points: &[Point], stroke: Stroke) {
    match stroke {
        Stroke::Thermometer => {
            pen.stroke(points, PALE, 0.3);
            pen.circle(points[0], 0.38, PALE, "none");
        }
        Stroke::Arrow => {
            let (before, tip) = (points[points.len() - 2], points[points.len() - 1]);
            let forwards = (tip - before).unit();
            let tip = tip + forwards * 0.2;
            pen.stroke(&[points, &[tip]].concat(), GREY, 0.04);
            pen.stroke(&arrowhead(tip, forwards, 0.16), GREY, 0.04);
        }
        Stroke::Between => pen.stroke(points, GREY, 0.04),
        Stroke::Thin => {
            // Half a step more at each end takes a diagonal into its corners.
            let beyond = |end: Point, next: Point| end + (end - next) * 0.5;
            let last = points.len() - 1;
            let ends = [beyond(points[0], points[1]), beyond(points[last], points[last - 1])];
            pen.stroke(&[&ends[..1], points, &ends[1..]].concat(), GREY, 0.025);
        }
        Stroke::Band(colour) => pen.stroke(points, tint(colour), 0.26),
        Stroke::Pill => {}
    }
}

/// The upper layer of a line through two or more points.
pub(super) fn rings(pen: &mut Pen, points: &[Point], stroke: Stroke) {
    match stroke {
        Stroke::Arrow => pen.circle(points[0], 0.37, WHITE, GREY),
        Stroke::Between => {
            pen.circle(points[0], 0.37, WHITE, GREY);
            pen.circle(points[points.len() - 1], 0.37, WHITE, GREY);
        }
        Stroke::Pill => {
            pen.stroke(points, GREY, 0.86);
            pen.stroke(points, WHITE, 0.79);
        }
        Stroke::Thermometer | Stroke::Thin | Stroke::Band(_) => {}
    }
}

/// The sides of a cage, a little inside its cells, which are sorted.
pub(super) fn outline(cells: &[Cell]) -> Vec<[Point; 2]> {
    const REACH: f64 = 0.41;
    let mut sides = Vec::new();
    for &cell in cells {
        let inside = |(down, right)| cell.offset(down, right).is_some_and(|cell| cells.binary_search(&cell).is_ok());
        for out in SIDES.into_iter().filter(|&out| !inside(out)) {
            sides.push([(out.1, -out.0), (-out.1, out.0)].map(|along| {
                let extent = match (inside(along), inside((along.0 + out.0, along.1 + out.1))) {
                    (false, _) => REACH,         // an outer corner
                    (true, false) => 0.5,        // the side runs on
                    (true, true) => 1.0 - REACH, // an inner corner
                };
                Point::middle(cell) + Point::step(out) * REACH + Point::step(along) * extent
            }));
        }
    }
    sides
}

/// Words in centred rows that fill a square.
pub(super) fn draw_small(pen: &mut Pen, middle: Point, words: &[String], side: f64, style: &str) {
    let across = (words.len() as f64).sqrt().ceil().max(1.0);
    let pitch = (side / across).min(0.28);
    let rows = words.chunks(across as usize);
    let centred = |index: usize, count: usize| (index as f64 - (count - 1) as f64 / 2.0) * pitch;
    for (row, line) in rows.clone().enumerate() {
        for (column, word) in line.iter().enumerate() {
            let at = middle + Point(centred(column, line.len()), centred(row, rows.len()));
            pen.text(at, word, fitted(word, pitch, side / across), style);
        }
    }
}

pub(super) fn chevron(middle: Point, forwards: Point, size: f64) -> [Point; 3] {
    arrowhead(middle + forwards * (size / 2.0), forwards, size)
}

pub(super) fn arrowhead(tip: Point, forwards: Point, size: f64) -> [Point; 3] {
    let base = tip - forwards * size;
    let wing = forwards.turned() * size;
    [base + wing, tip, base - wing]
}

/// A font size, reduced if the text would be wider than `room`.
pub(super) fn fitted(text: &str, size: f64, room: f64) -> f64 {
    size.min(room / (ADVANCE * length(text) as f64))
}

/// Breaks text between words, or inside a word that is longer than a line.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        for piece in word.chars().collect::<Vec<_>>().chunks(width) {
            match lines.last_mut() {
                Some(line) if length(line) + piece.len() < width => line.extend([' '].iter().chain(piece)),
                _ => lines.push(piece.iter().collect()),
            }
        }
    }
    lines
}

pub(super) fn tint(colour: Colour) -> &'static str {
    match colour {
        Colour::Grey => PALE,
        Colour::Green => "#a8e6a3",
        Colour::Purple => "#e0bdf0",
        Colour::Blue => "#b5d8f7",
        Colour::Orange => "#fbcf9a",
    }
}
