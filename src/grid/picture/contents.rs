//! What a cell holds, as SVG. Lengths are in cells.

use std::f64::consts::PI;

use super::figures::{BLACK, BLUE, GIVEN, WHITE, arrowhead, draw_small, fitted};
use super::pen::{Pen, Point};
use super::{Content, Picture, Square};

const SOLVED: &str = r##"fill="#1a5fb4""##;
const ON_DARK: &str = r##"fill="#fff""##;

impl Picture {
    /// A pearl lies behind the rest, which stands side by side and shrinks to fit.
    pub(super) fn draw_contents(&self, pen: &mut Pen, middle: Point, square: &Square) {
        let mut is_dark = square.is_dark();
        let mut radius = 0.33;
        let mut rest = Vec::new();
        for content in &square.contents {
            let &Content::Pearl { is_black } = content else {
                rest.push(content);
                continue;
            };
            pen.circle(middle, radius, if is_black { BLACK } else { WHITE }, if is_dark { WHITE } else { BLACK });
            (is_dark, radius) = (is_black, radius * 0.7);
        }
        if let [content] = square.contents.as_slice() {
            return self.draw_content(pen, middle, content, is_dark);
        }
        let room = if rest.len() < square.contents.len() { 0.7 } else { 1.0 };
        let width = room / rest.len() as f64;
        for (position, content) in rest.into_iter().enumerate() {
            let at = middle + Point((position as f64 + 0.5) * width - room / 2.0, 0.0);
            pen.scaled(at, width, |pen| self.draw_content(pen, Point(0.0, 0.0), content, is_dark));
        }
    }

    fn draw_content(&self, pen: &mut Pen, middle: Point, content: &Content, is_dark: bool) {
        let (given, solved) = if is_dark { (ON_DARK, ON_DARK) } else { (GIVEN, SOLVED) };
        let mut write = |text: &str, style| pen.text(middle, text, fitted(text, 0.58, 0.8), style);
        match *content {
            Content::Pearl { .. } => {}
            Content::Given(value) => write(&self.symbol(value), given),
            Content::Solved(value) => write(&self.symbol(value), solved),
            Content::Text(ref text) => {
                let words: Vec<String> = text.split_whitespace().map(str::to_owned).collect();
                if words.len() > 2 { draw_small(pen, middle, &words, 0.8, given) } else { write(text, given) }
            }
            Content::Arrow(direction, clue) => {
                // The arrow lies above the number, or right of it.
                let forwards = Point::step(direction.offset()).unit();
                let clue = clue.to_string();
                let aside = if forwards.1 == 0.0 { Point(0.0, -0.3) } else { Point(0.28, 0.0) };
                let (tail, tip) = (middle + aside - forwards * 0.27, middle + aside + forwards * 0.27);
                let ink = if is_dark { WHITE } else { BLACK };
                pen.stroke(&[tail, tip], ink, 0.04);
                pen.stroke(&arrowhead(tip, forwards, 0.11), ink, 0.04);
                pen.text(middle - aside * 0.4, &clue, fitted(&clue, 0.52, 0.55), given);
            }
            Content::Candidates(ref values) => {
                let symbols: Vec<String> = values.iter().map(|&value| self.symbol(value)).collect();
                draw_small(pen, middle, &symbols, 0.72, solved);
            }
            Content::Star => {
                let point = |index: u8| {
                    let (sin, cos) = (f64::from(index) * PI / 5.0).sin_cos();
                    middle + Point(sin, -cos) * if index.is_multiple_of(2) { 0.38 } else { 0.15 }
                };
                pen.path([(0..10).map(point).collect::<Vec<_>>()], solved);
            }
            Content::Lamp => pen.circle(middle, 0.3, if is_dark { WHITE } else { BLUE }, "none"),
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
}
