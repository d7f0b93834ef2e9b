//! SVG's shapes and text, measured in cells.

use std::ops::{Add, Mul, Sub};

use super::canvas::harmless;
use crate::grid::Cell;

/// Pixels to a cell's side.
const SCALE: f64 = 48.0;

/// A place or a step: so many cells right of the grid's top left corner, and so many down.
#[derive(Clone, Copy, Default)]
pub(super) struct Point(pub(super) f64, pub(super) f64);

impl Point {
    pub(super) fn middle(cell: Cell) -> Self {
        Self(cell.column() as f64 + 0.5, cell.row() as f64 + 0.5)
    }

    /// A cell's top left corner.
    pub(super) fn corner(cell: Cell) -> Self {
        Self(cell.column() as f64, cell.row() as f64)
    }

    pub(super) fn step((down, right): (isize, isize)) -> Self {
        Self(right as f64, down as f64)
    }

    /// This step, turned a quarter.
    pub(super) fn turned(self) -> Self {
        Self(-self.1, self.0)
    }

    /// This step, one cell long unless it is no step at all.
    pub(super) fn unit(self) -> Self {
        self * (1.0 / self.0.hypot(self.1).max(f64::EPSILON))
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self(self.0 * factor, self.1 * factor)
    }
}

/// Collects elements. `style` is always attributes of our own, never a user's text.
#[derive(Default)]
pub(super) struct Pen {
    elements: String,
    /// The corners of the part to show.
    pub(super) top_left: Point,
    pub(super) bottom_right: Point,
}

impl Pen {
    pub(super) fn stroke(&mut self, points: &[Point], colour: &str, width: f64) {
        let width = pixels(width);
        self.path([points], &format!(r#"stroke="{colour}" stroke-width="{width}""#));
    }

    /// One element for any number of separate lines.
    pub(super) fn path(&mut self, lines: impl IntoIterator<Item: AsRef<[Point]>>, style: &str) {
        let mut data = String::new();
        for line in lines {
            for (index, point) in line.as_ref().iter().enumerate() {
                let command = if index == 0 { 'M' } else { 'L' };
                data += &format!("{command}{} {}", pixels(point.0), pixels(point.1));
            }
        }
        if !data.is_empty() {
            self.elements += &format!("<path d=\"{data}\" {style}/>\n");
        }
    }

    pub(super) fn rectangle(&mut self, middle: Point, size: Point, colour: &str) {
        let corner = middle - size * 0.5;
        let [x, y, width, height] = [corner.0, corner.1, size.0, size.1].map(pixels);
        self.elements +=
            &format!("<rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{colour}\"/>\n");
    }

    pub(super) fn circle(&mut self, middle: Point, radius: f64, fill: &str, outline: &str) {
        let [x, y, radius] = [middle.0, middle.1, radius].map(pixels);
        self.elements += &format!(
            "<circle cx=\"{x}\" cy=\"{y}\" r=\"{radius}\" fill=\"{fill}\" stroke=\"{outline}\" stroke-width=\"1.5\"/>\n"
        );
    }

    /// Text whose digits are centred on a point, unless `style` anchors it otherwise.
    pub(super) fn text(&mut self, at: Point, text: &str, size: f64, style: &str) {
        // Not every renderer knows `dominant-baseline`, so the baseline is placed by hand.
        let [x, y, size] = [at.0, at.1 + 0.36 * size, size].map(pixels);
        let text = escape(text);
        self.elements += &format!("<text x=\"{x}\" y=\"{y}\" font-size=\"{size}\" {style}>{text}</text>\n");
    }

    /// What `draw` draws around the origin, scaled and moved to `middle`.
    pub(super) fn scaled(&mut self, middle: Point, factor: f64, draw: impl FnOnce(&mut Self)) {
        let [x, y] = [middle.0, middle.1].map(pixels);
        self.elements += &format!("<g transform=\"translate({x} {y}) scale({factor:.2})\">\n");
        draw(self);
        self.elements += "</g>\n";
    }

    /// Another drawing, moved so that its top left corner is here.
    pub(super) fn paste(&mut self, drawing: &Self, corner: Point) {
        let Point(right, down) = corner - drawing.top_left;
        let [x, y] = [right, down].map(pixels);
        self.elements += &format!("<g transform=\"translate({x} {y})\">\n{}</g>\n", drawing.elements);
    }

    /// The document, on white.
    pub(super) fn to_svg(&self) -> String {
        let (top_left, size) = (self.top_left, self.bottom_right - self.top_left);
        let [x, y, width, height] = [top_left.0, top_left.1, size.0, size.1].map(|cells| pixels(cells).round());
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\" \
             font-family=\"Helvetica, Arial, sans-serif\" text-anchor=\"middle\" \
             fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{}</svg>\n",
            self.elements
        )
    }
}

fn pixels(cells: f64) -> f64 {
    // Adding zero turns -0 into 0.
    (cells * SCALE * 10.0).round() / 10.0 + 0.0
}

/// Text as it stands in SVG or HTML.
pub fn escape(text: &str) -> String {
    let text: String = text.chars().map(harmless).collect();
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
