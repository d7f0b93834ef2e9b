//! A picture as SVG, drawn from the back to the front. Lengths are in cells.

use std::f64::consts::PI;

use super::canvas::length;
use super::figures::{
    ADVANCE, BLACK, DARK, GREY, PALE, SIDES, WHITE, arrowhead, chevron, draw_small, fitted, outline, rings, strokes,
    tint, wrap,
};
use super::pen::{Drawing, Pen, Point};
use super::{Badge, Colour, Content, Mark, Picture, Ruling, Stroke, legend};
use crate::grid::{Borders, Side};

const GIVEN: &str = r##"fill="#000" font-weight="bold""##;
const SOLVED: &str = r##"fill="#1a5fb4""##;
const STRAND: &str = "#1a5fb4";
const CLUE: &str = r##"fill="#000""##;
const ON_DARK: &str = r##"fill="#fff""##;
const FROM_LEFT: &str = r##"fill="#000" text-anchor="start""##;
const FROM_LEFT_ON_DARK: &str = r##"fill="#fff" text-anchor="start""##;

/// The distance from one outside clue to the next.
const CLUE_PITCH: f64 = 0.7;
const NOTE_SIZE: f64 = 0.28;
const MARGIN: f64 = 0.25;
/// More than this would run together.
const MOST_STRANDS: usize = 16;

impl Picture {
    /// An SVG document, black on white, fit to print. Givens are bold, and solved cells are blue.
    pub fn to_svg(&self) -> String {
        self.drawing().to_svg()
    }

    pub(super) fn drawing(&self) -> Drawing {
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
            self.draw_content(&mut pen, Point::middle(cell), &square.content);
        }
        self.draw_marks(&mut pen);
        self.draw_outside(&mut pen);
        self.frame(pen)
    }

    fn draw_backgrounds(&self, pen: &mut Pen) {
        for (cell, square) in self.squares.iter() {
            let middle = Point::middle(cell);
            if let Some(colour) = square.content.is_dark().then_some(DARK).or(square.tint.map(tint)) {
                pen.rectangle(middle, Point(1.0, 1.0), colour);
            }
            match square.badge {
                Some(Badge::Circle) => pen.circle(middle, 0.38, PALE, "none"),
                Some(Badge::Square) => pen.rectangle(middle, Point(0.74, 0.74), PALE),
                Some(extreme @ (Badge::Minimum | Badge::Maximum)) => {
                    pen.rectangle(middle, Point(1.0, 1.0), "#e8e8e8");
                    let sign = if extreme == Badge::Maximum { 1.0 } else { -1.0 };
                    for out in SIDES.map(Point::step) {
                        pen.stroke(&chevron(middle + out * 0.39, out * sign, 0.08), DARK, 0.025);
                    }
                }
                Some(Badge::Ring) | None => {}
            }
        }
    }

    fn draw_borders(&self, pen: &mut Pen) {
        let (mut thin, mut thick) = (Vec::new(), Vec::new());
        for (cell, square) in self.squares.iter() {
            for (down, right) in SIDES {
                let beyond = cell.offset(down, right).and_then(|next| self.squares.get(next));
                let out = Point::step((down, right)) * 0.5;
                let middle = Point::middle(cell) + out;
                let side = [middle - out.turned(), middle + out.turned()];
                match beyond {
                    Some(_) if down + right < 0 => {} // The neighbour has drawn it.
                    Some(next) if next.region != square.region => thick.push(side),
                    _ if self.ruling != Ruling::Usual => {}
                    Some(_) => thin.push(side),
                    None => thick.push(side),
                }
            }
        }
        pen.path(thin, &format!(r#"stroke="{GREY}""#));
        pen.path(thick, r##"stroke="#000" stroke-width="3" stroke-linecap="square""##);
    }

    /// The lines of a solution, over the dots that mark out a grid and under the rings at which they end.
    fn draw_strands(&self, pen: &mut Pen) {
        let blanks = self.squares.iter().filter(|(_, square)| square.content == Content::Blank);
        match self.ruling {
            Ruling::Usual => {}
            Ruling::Bare => blanks.for_each(|(cell, _)| pen.circle(Point::middle(cell), 0.03, PALE, "none")),
            Ruling::Dots => {
                for corner in Borders::from_fn(&self.squares, drop).corners() {
                    pen.circle(Point::corner(corner), 0.06, BLACK, "none");
                }
            }
        }
        let mut strands: Vec<[Point; 2]> =
            self.borders.iter().map(|border| border.corners().map(Point::corner)).collect();
        for (link, &count) in &self.links {
            let [start, end] = link.cells().map(Point::middle);
            let count = count.min(MOST_STRANDS);
            let pitch = (end - start).unit().turned() * (0.6 / count as f64).min(0.22);
            let offsets = (0..count).map(|strand| pitch * (strand as f64 - (count - 1) as f64 / 2.0));
            strands.extend(offsets.map(|offset| [start + offset, end + offset]));
        }
        pen.path(strands, &format!(r#"stroke="{STRAND}" stroke-width="4""#));
        for (cell, _) in self.squares.iter().filter(|(_, square)| square.badge == Some(Badge::Ring)) {
            pen.circle(Point::middle(cell), 0.42, WHITE, BLACK);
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
                let colour = self.squares[cell].tint.map_or(WHITE, tint);
                pen.rectangle(start + Point(patch.0 / 2.0, 0.0), patch, colour);
            }
            let is_on_dark = self.squares[cell].content.is_dark() && !on_outline;
            pen.text(start, label, size, if is_on_dark { FROM_LEFT_ON_DARK } else { FROM_LEFT });
        }
    }

    fn draw_content(&self, pen: &mut Pen, middle: Point, content: &Content) {
        match *content {
            Content::Blank | Content::Black => {}
            Content::Given(value) | Content::Solved(value) => {
                let symbol = self.symbol(value);
                let style = if *content == Content::Given(value) { GIVEN } else { SOLVED };
                pen.text(middle, &symbol, fitted(&symbol, 0.58, 0.8), style);
            }
            Content::Sign(sign) => pen.text(middle, &sign.to_string(), 0.58, GIVEN),
            Content::Pearl { is_black } => pen.circle(middle, 0.33, if is_black { BLACK } else { WHITE }, BLACK),
            Content::Arrow(direction, clue) => {
                // The arrow lies above the number, or right of it.
                let (forwards, clue) = (Point::step(direction.offset()).unit(), clue.to_string());
                let aside = if forwards.1 == 0.0 { Point(0.0, -0.3) } else { Point(0.28, 0.0) };
                let (tail, tip) = (middle + aside - forwards * 0.27, middle + aside + forwards * 0.27);
                pen.stroke(&[tail, tip], BLACK, 0.04);
                pen.stroke(&arrowhead(tip, forwards, 0.11), BLACK, 0.04);
                pen.text(middle - aside * 0.4, &clue, fitted(&clue, 0.52, 0.55), GIVEN);
            }
            Content::OnBlack(clue) => {
                let clue = clue.to_string();
                pen.text(middle, &clue, fitted(&clue, 0.58, 0.8), ON_DARK);
            }
            Content::Candidates(ref values) => {
                let symbols: Vec<String> = values.iter().map(|&value| self.symbol(value)).collect();
                draw_small(pen, middle, &symbols, 0.72, SOLVED);
            }
            Content::Star => {
                let point = |index: u8| {
                    let (sin, cos) = (f64::from(index) * PI / 5.0).sin_cos();
                    middle + Point(sin, -cos) * if index.is_multiple_of(2) { 0.38 } else { 0.15 }
                };
                pen.path([(0..10).map(point).collect::<Vec<_>>()], SOLVED);
            }
            Content::Sums { down, across } => {
                pen.stroke(&[middle - Point(0.47, 0.47), middle + Point(0.47, 0.47)], WHITE, 0.02);
                for (sum, offset) in [(down, Point(-0.2, 0.25)), (across, Point(0.2, -0.25))] {
                    if let Some(sum) = sum.map(|sum| sum.to_string()) {
                        pen.text(middle + offset, &sum, fitted(&sum, 0.33, 0.5), ON_DARK);
                    }
                }
            }
        }
    }

    fn draw_marks(&self, pen: &mut Pen) {
        for (first, second, mark) in self.marks.iter().filter(|(a, b, _)| legend::share_a_side(*a, *b)) {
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
        for (&(side, index), clues) in &self.outside {
            let along = index as f64 + 0.5;
            let before = -CLUE_PITCH * clues.len() as f64 - 0.05;
            for (position, clue) in clues.iter().enumerate() {
                let offset = CLUE_PITCH * (position as f64 + 0.5);
                let at = match side {
                    Side::Top => Point(along, before + offset),
                    Side::Bottom => Point(along, height + 0.05 + offset),
                    Side::Left => Point(before + offset, along),
                    Side::Right => Point(width + 0.05 + offset, along),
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

    /// Adds the title and the notes, and leaves room for them and for the outside clues.
    fn frame(&self, mut pen: Pen) -> Drawing {
        let diagonal = if self.diagonal_clues.is_empty() { 0.0 } else { 0.75 };
        let room = |side| MARGIN + (CLUE_PITCH * self.depth(side) as f64).max(diagonal);
        let (left, mut right) = (-room(Side::Left), self.squares.width() as f64 + room(Side::Right));
        let (mut top, mut bottom) = (-room(Side::Top), self.squares.height() as f64 + room(Side::Bottom));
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
        pen.finish(Point(left, top), Point(right, bottom))
    }

    /// A key to the coloured lines, the marks that have no side to sit on, and the notes.
    fn footnotes(&self) -> Vec<(Option<Colour>, String)> {
        let mut lines = Vec::new();
        for (name, _, stroke) in &self.lines {
            if let Stroke::Band(colour) = *stroke
                && !lines.contains(&(Some(colour), name.clone()))
            {
                lines.push((Some(colour), name.clone()));
            }
        }
        let apart = self.marks.iter().filter(|(a, b, _)| !legend::share_a_side(*a, *b));
        lines.extend(apart.map(|(a, b, mark)| (None, format!("{a} {} {b}", mark.symbol()))));
        lines.extend(self.notes.iter().map(|note| (None, note.clone())));
        lines
    }
}
