//! A picture as SVG, drawn from the back to the front. Lengths are in cells.

use super::canvas::length;
use super::figures::{
    ADVANCE, BLACK, BLUE, DARK, GIVEN, GREY, PALE, SIDES, WHITE, arrowhead, chevron, draw_small, fitted, outline,
    rings, strokes, tint, wrap,
};
use super::pen::{Pen, Point};
use super::{Badge, Colour, Mark, Picture, Ruling, Strands, Stroke};
use crate::grid::Side;

const CLUE: &str = r##"fill="#000""##;
const FROM_LEFT: &str = r##"fill="#000" text-anchor="start""##;
const FROM_LEFT_ON_DARK: &str = r##"fill="#fff" text-anchor="start""##;

/// The distance from one outside clue to the next.
const CLUE_PITCH: f64 = 0.7;
/// The depth of the band around the grid that the clues of diagonals take. Other outside clues stand beyond it.
const DIAGONAL_BAND: f64 = 0.75;
const NOTE_SIZE: f64 = 0.28;
const MARGIN: f64 = 0.25;
/// More than this would run together.
const MOST_STRANDS: usize = 16;

impl Picture {
    /// An SVG document, black on white, fit to print. Givens are bold, and solved cells are blue.
    pub fn to_svg(&self) -> String {
        self.drawing().to_svg()
    }

    pub(super) fn drawing(&self) -> Pen {
        let mut pen = Pen::default();
        self.draw_backgrounds(&mut pen);
        // Rings are opaque, so that the lines that leave them go underneath.
        for layer in [strokes, rings] {
            for (_, cells, stroke) in &self.lines {
                let mut points: Vec<Point> = cells.iter().map(|&cell| Point::middle(cell)).collect();
                points.resize(points.len().max(2), points[0]);
                layer(&mut pen, &points, *stroke);
            }
        }
        self.draw_borders(&mut pen);
        self.draw_strands(&mut pen);
        for (cells, _) in &self.cages {
            pen.path(outline(cells), r##"stroke="#000" stroke-dasharray="3 3" stroke-linecap="butt""##);
        }
        self.draw_labels(&mut pen);
        for (cell, square) in self.squares.iter() {
            self.draw_contents(&mut pen, Point::middle(cell), square);
        }
        self.draw_marks(&mut pen);
        self.draw_outside(&mut pen);
        self.frame(&mut pen);
        pen
    }

    fn draw_backgrounds(&self, pen: &mut Pen) {
        for (cell, square) in self.squares.iter() {
            let middle = Point::middle(cell);
            let has = |badge| square.badges.contains(&badge);
            if square.tints.is_empty() && (has(Badge::Minimum) || has(Badge::Maximum)) {
                pen.rectangle(middle, Point(1.0, 1.0), "#e8e8e8");
            }
            let width = 1.0 / square.tints.len().max(1) as f64;
            for (stripe, &colour) in square.tints.iter().enumerate() {
                let across = (stripe as f64 + 0.5) * width - 0.5;
                pen.rectangle(middle + Point(across, 0.0), Point(width, 1.0), tint(colour));
            }
            if square.is_dark() {
                // A tint shows as a margin.
                let side = if square.tints.is_empty() { 1.0 } else { 0.8 };
                pen.rectangle(middle, Point(side, side), DARK);
            }
            let (fill, ink) = if square.is_dark() { (GREY, WHITE) } else { (PALE, DARK) };
            if has(Badge::Square) {
                pen.rectangle(middle, Point(0.74, 0.74), fill);
            }
            if has(Badge::Circle) {
                pen.circle(middle, 0.38, fill, if has(Badge::Square) { ink } else { "none" });
            }
            for (_, sign) in [(Badge::Minimum, -1.0), (Badge::Maximum, 1.0)].into_iter().filter(|each| has(each.0)) {
                for out in SIDES.map(Point::step) {
                    pen.stroke(&chevron(middle + out * 0.39, out * sign, 0.08), ink, 0.025);
                }
            }
        }
    }

    fn draw_borders(&self, pen: &mut Pen) {
        let mut thin = Vec::new();
        let mut thick = Vec::new();
        let mut in_the_dark = Vec::new();
        for (border, sides) in self.sides().iter() {
            let lines = match sides {
                [Some(a), Some(b)] if a.region != b.region && a.is_black && b.is_black => &mut in_the_dark,
                [Some(a), Some(b)] if a.region != b.region => &mut thick,
                _ if self.ruling != Ruling::Usual => continue,
                [Some(_), Some(_)] => &mut thin,
                _ => &mut thick,
            };
            lines.push(border.0.cells().map(Point::corner));
        }
        pen.path(thin, &format!(r#"stroke="{GREY}""#));
        pen.path(in_the_dark, &format!(r#"stroke="{PALE}" stroke-width="3" stroke-linecap="butt""#));
        pen.path(thick, r##"stroke="#000" stroke-width="3" stroke-linecap="square""##);
    }

    /// The lines of a solution, over the dots that mark out a grid and under the rings at which they end.
    fn draw_strands(&self, pen: &mut Pen) {
        let blanks = self.squares.iter().filter(|(_, square)| square.is_blank());
        match self.ruling {
            Ruling::Usual => {}
            Ruling::Bare => blanks.for_each(|(cell, _)| pen.circle(Point::middle(cell), 0.03, PALE, "none")),
            Ruling::Dots => {
                for corner in self.sides().corners() {
                    pen.circle(Point::corner(corner.0), 0.06, BLACK, "none");
                }
            }
        }
        let (mut solid, mut dotted): (Vec<[Point; 2]>, Vec<_>) = Default::default();
        for (&place, &Strands { count, may_have_more }) in &self.strands {
            let [start, end] = Self::ends(place, Point::middle, Point::corner);
            let all = count.min(MOST_STRANDS) + usize::from(may_have_more);
            let pitch = (end - start).unit().turned() * (0.6 / all as f64).min(0.22);
            for strand in 0..all {
                let offset = pitch * (strand as f64 - (all - 1) as f64 / 2.0);
                let lines = if strand < count { &mut solid } else { &mut dotted };
                lines.push([start + offset, end + offset]);
            }
            if all == 0 {
                let middle = start + (end - start).unit() * 0.5;
                for arm in [Point(0.09, 0.09), Point(0.09, -0.09)] {
                    pen.stroke(&[middle - arm, middle + arm], BLUE, 0.04);
                }
            }
        }
        pen.path(dotted, &format!(r#"stroke="{BLUE}" stroke-width="3" stroke-dasharray="0 6""#));
        pen.path(solid, &format!(r#"stroke="{BLUE}" stroke-width="4""#));
        for (cell, square) in self.squares.iter().filter(|(_, square)| square.badges.contains(&Badge::Ring)) {
            // It hides the links that end at it, unless that would hide the cell's own colours too.
            let is_plain = !square.is_dark() && square.tints.is_empty() && square.badges.len() == 1;
            let outline = if square.is_dark() { WHITE } else { BLACK };
            pen.circle(Point::middle(cell), 0.42, if is_plain { WHITE } else { "none" }, outline);
        }
    }

    fn draw_labels(&self, pen: &mut Pen) {
        let plain = self.squares.iter().map(|(cell, square)| (cell, &square.label, false));
        let caged = self.cages.iter().map(|(cells, label)| (cells[0], label, true));
        for (cell, label, on_outline) in plain.chain(caged).filter(|(_, label, _)| !label.is_empty()) {
            let size = fitted(label, 0.24, 0.88);
            let start = Point::middle(cell) + Point(-0.44, -0.33);
            if on_outline {
                let patch = Point(size * ADVANCE * length(label) as f64, size);
                let colour = self.squares[cell].tints.first().map_or(WHITE, |&colour| tint(colour));
                pen.rectangle(start + Point(patch.0 / 2.0, 0.0), patch, colour);
            }
            let is_on_dark = self.squares[cell].is_dark() && !on_outline;
            pen.text(start, label, size, if is_on_dark { FROM_LEFT_ON_DARK } else { FROM_LEFT });
        }
    }

    fn draw_marks(&self, pen: &mut Pen) {
        for (first, second, mark) in &self.marks {
            let towards_first = Point::middle(*first) - Point::middle(*second);
            let middle = Point::middle(*second) + towards_first * 0.5;
            match mark {
                Mark::Less => {
                    pen.circle(middle, 0.17, WHITE, "none");
                    pen.stroke(&chevron(middle, towards_first, 0.12), BLACK, 0.045);
                }
                Mark::WhiteDot => pen.circle(middle, 0.11, WHITE, BLACK),
                Mark::BlackDot => pen.circle(middle, 0.11, BLACK, BLACK),
                Mark::Bar => {
                    let half = towards_first.turned() * 0.25;
                    pen.stroke(&[middle - half, middle + half], BLACK, 0.13);
                }
                Mark::Text(text) => {
                    pen.circle(middle, 0.18, WHITE, "none");
                    pen.text(middle, text, fitted(text, 0.32, 0.42), GIVEN);
                }
            }
        }
        for (cell, text) in &self.corners {
            let corner = Point::middle(*cell) + Point(0.5, 0.5);
            let words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
            pen.circle(corner, 0.27, WHITE, BLACK);
            draw_small(pen, corner, &words, 0.4, CLUE);
        }
    }

    fn draw_outside(&self, pen: &mut Pen) {
        let (height, width) = (self.squares.height() as f64, self.squares.width() as f64);
        let gap = 0.05 + self.diagonal_band();
        for (&(side, index), clues) in &self.outside {
            let along = index as f64 + 0.5;
            let before = -CLUE_PITCH * clues.len() as f64 - gap;
            for (position, clue) in clues.iter().enumerate() {
                let offset = CLUE_PITCH * (position as f64 + 0.5);
                let at = match side {
                    Side::Top => Point(along, before + offset),
                    Side::Bottom => Point(along, height + gap + offset),
                    Side::Left => Point(before + offset, along),
                    Side::Right => Point(width + gap + offset, along),
                };
                pen.text(at, clue, fitted(clue, 0.46, CLUE_PITCH - 0.08), CLUE);
            }
        }
        for (first, direction, clue) in &self.diagonal_clues {
            let step = Point::step(direction.offset());
            let (at, tip) = (Point::middle(*first) - step, Point::middle(*first) - step * 0.58);
            pen.text(at, clue, fitted(clue, 0.36, 0.6), CLUE);
            pen.stroke(&[at + step * 0.23, tip], BLACK, 0.025);
            pen.stroke(&arrowhead(tip, step.unit(), 0.09), BLACK, 0.025);
        }
    }

    fn diagonal_band(&self) -> f64 {
        if self.diagonal_clues.is_empty() { 0.0 } else { DIAGONAL_BAND }
    }

    /// Adds the title and the notes, and leaves room for them and for the outside clues.
    fn frame(&self, pen: &mut Pen) {
        let room = |side| MARGIN + self.diagonal_band() + CLUE_PITCH * self.depth(side) as f64;
        let left = -room(Side::Left);
        let mut right = self.squares.width() as f64 + room(Side::Right);
        let mut top = -room(Side::Top);
        let mut bottom = self.squares.height() as f64 + room(Side::Bottom);
        let footnotes = self.footnotes();
        if self.title.is_some() || !footnotes.is_empty() {
            right = right.max(4.0);
        }
        let line_length = |size: f64| ((right - MARGIN) / (size * ADVANCE)) as usize;
        for line in self.title.iter().flat_map(|title| wrap(title, line_length(0.45))).rev() {
            pen.text(Point(0.0, top - 0.2), &line, 0.45, FROM_LEFT);
            top -= 0.6;
        }
        for (colour, note) in footnotes {
            let indent = colour.map_or(0.0, |colour| {
                pen.stroke(&[Point(0.1, bottom + 0.15), Point(0.5, bottom + 0.15)], tint(colour), 0.2);
                0.75
            });
            for line in wrap(&note, line_length(NOTE_SIZE) - 4) {
                pen.text(Point(indent, bottom + 0.15), &line, NOTE_SIZE, FROM_LEFT);
                bottom += 0.42;
            }
        }
        (pen.top_left, pen.bottom_right) = (Point(left, top), Point(right, bottom));
    }

    /// A key to the coloured lines, and the notes.
    fn footnotes(&self) -> Vec<(Option<Colour>, String)> {
        let mut lines = Vec::new();
        for (name, _, stroke) in &self.lines {
            if let Stroke::Band(colour) = *stroke
                && !lines.contains(&(Some(colour), name.clone()))
            {
                lines.push((Some(colour), name.clone()));
            }
        }
        lines.extend(self.notes.iter().map(|note| (None, note.clone())));
        lines
    }
}
