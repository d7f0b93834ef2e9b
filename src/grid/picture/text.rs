//! A picture as lines of text.
//!
//! ```text
//!      2   1        clues outside
//!    ┌7+─────┬      labels sit on the wall above their cell
//!  3 │ 1 < . │      a wall or a mark has a column of its own, with a space either side
//! ```
//!
//! If every wall runs right across the grid, as a sudoku's do, the rows and columns with no wall are left out.

use std::collections::BTreeMap;
use std::fmt;

use super::canvas::{Canvas, Style, length};
use super::walls::{Wall, Walls};
use super::{Content, Mark, Picture, Ruling, Square, legend, strands};
use crate::grid::{Cell, Place, Side};

/// A longer label would stretch every cell, so it goes in the legend.
const LONGEST_LABEL: usize = 9;

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Sheet::draw(self).render(false))
    }
}

impl Picture {
    /// The same text as it displays, with terminal styles: givens are bold, and solved cells are coloured.
    pub fn to_ansi(&self) -> String {
        Sheet::draw(self).render(true)
    }
}

/// A picture, laid out.
struct Sheet<'a> {
    picture: &'a Picture,
    walls: Walls<'a>,
    labels: BTreeMap<Cell, String>,
    /// What the grid has no room for.
    legend: Vec<String>,
    /// The width of the longest value. Values are aligned on their last digit.
    digits: usize,
    columns: Vec<Track>,
    rows: Vec<Track>,
    canvas: Canvas,
}

/// Where a row or column lies. One more than the grid has holds its far wall.
#[derive(Clone, Copy)]
struct Track {
    /// The place of the wall before it, if room is left for one.
    wall: Option<usize>,
    start: usize,
    size: usize,
}

impl<'a> Sheet<'a> {
    fn draw(picture: &'a Picture) -> Canvas {
        let values =
            picture.squares.values().flat_map(|square| &square.contents).filter_map(|content| match *content {
                Content::Given(value) | Content::Solved(value) => Some(length(&picture.symbol(value))),
                _ => None,
            });
        let mut sheet = Self {
            picture,
            walls: Walls::new(picture),
            labels: BTreeMap::new(),
            legend: legend::lines(picture),
            digits: values.max().unwrap_or(1),
            columns: Vec::new(),
            rows: Vec::new(),
            canvas: Canvas::default(),
        };
        sheet.place_labels();
        sheet.lay_out();
        if let Some(title) = &picture.title {
            sheet.canvas.append(title, Style::Given);
        }
        sheet.draw_walls();
        sheet.draw_strands();
        sheet.draw_cells();
        sheet.draw_marks();
        sheet.draw_outside();
        for line in sheet.legend.iter().chain(&picture.notes) {
            sheet.canvas.append(line, Style::Plain);
        }
        sheet.canvas
    }

    fn place_labels(&mut self) {
        let mut place = |cell: Cell, label: &String| {
            let fits = length(label) <= LONGEST_LABEL && !self.labels.contains_key(&cell);
            if fits && !label.is_empty() {
                self.labels.insert(cell, label.clone());
            }
            fits || label.is_empty()
        };
        for (cell, square) in self.picture.squares.iter() {
            if !place(cell, &square.label) {
                self.legend.push(format!("{cell}: {}", square.label));
            }
        }
        for (index, (cells, label)) in self.picture.cages.iter().enumerate() {
            if !(self.walls.shows_cage(index) && place(cells[0], label)) {
                self.legend.push(legend::entry(format!("cage {label}").trim_end(), cells));
            }
        }
    }

    fn lay_out(&mut self) {
        let (height, width) = self.picture.squares.size();
        let in_row = |row| (0..width).map(move |column| Cell::new(row, column));
        let in_column = |column| (0..height).map(move |row| Cell::new(row, column));
        let across: Vec<usize> =
            (0..=height).map(|row| in_row(row).filter(|&cell| self.walls.above(cell) != Wall::Open).count()).collect();
        let down: Vec<usize> = (0..=width)
            .map(|column| in_column(column).filter(|&cell| self.walls.left_of(cell) != Wall::Open).count())
            .collect();
        let holds = |test: fn(&Content) -> bool| self.picture.squares.values().any(|square| square.holds(test));
        let has_black = self.picture.squares.values().any(|square| square.is_black);
        let compact = across.iter().all(|&walls| walls == 0 || walls == width)
            && down.iter().all(|&walls| walls == 0 || walls == height)
            && !(has_black && holds(|content| matches!(content, Content::Given(_))))
            && !holds(|content| matches!(content, Content::Pearl { .. } | Content::Arrow(..)))
            && self.picture.ruling == Ruling::Usual
            && self.picture.strands.is_empty()
            && self.labels.is_empty()
            && self.picture.marks.is_empty()
            && self.picture.squares.values().all(|square| square.brackets().is_none());

        let top = usize::from(self.picture.title.is_some()) + self.picture.depth(Side::Top);
        let walled = across.iter().map(|&walls| !compact || walls > 0);
        self.rows = tracks(top, 0, walled.map(|wall| (wall, 1)));

        let beside = self.picture.outside.iter().filter(|((side, _), _)| *side == Side::Left);
        let left = beside.map(|(_, clues)| length(&clues.join(" ")) + 1).max();
        let least = self.least_width();
        let sizes = (0..=width).map(|column| {
            let squares = in_column(column).filter_map(|cell| self.picture.squares.get(cell));
            let widest = squares.map(|square| self.width(square) - usize::from(overhangs(square))).max();
            (!compact || down[column] > 0, widest.unwrap_or(0).max(least))
        });
        self.columns = tracks(left.unwrap_or(0), 1, sizes);
    }

    /// The width that all columns have. Only what a cell holds makes one wider.
    fn least_width(&self) -> usize {
        let stacks = self.picture.outside.iter();
        let stacks = stacks.filter(|((side, _), _)| matches!(side, Side::Top | Side::Bottom));
        let clues = stacks.flat_map(|(_, clues)| clues).map(|clue| length(clue));
        let sums = (self.picture.squares.values()).filter(|square| square.has_sums()).map(|square| self.width(square));
        // A label shares its wall with the padding, and with any mark on that wall.
        let marked = |cell| self.picture.marks.iter().any(|&(a, b, _)| a.max(b) == cell && a.row() != b.row());
        let labels = self.labels.iter().map(|(&cell, label)| match marked(cell) {
            true => 2 * length(label) - 1,
            false => length(label).saturating_sub(2),
        });
        clues.chain(sums).chain(labels).fold(self.digits, usize::max)
    }

    /// What a cell shows, from left to right.
    fn pieces(&self, square: &Square) -> Vec<(String, Style)> {
        let mut pieces: Vec<(String, Style)> = Vec::new();
        for content in &square.contents {
            let (text, style) = self.content(content);
            let follows_word = pieces.last().is_some_and(|(last, _)| last.ends_with(char::is_alphanumeric));
            let gap = if follows_word && text.starts_with(char::is_alphanumeric) { " " } else { "" };
            pieces.push((format!("{gap}{text}"), style));
        }
        if square.is_blank() && self.picture.ruling != Ruling::Dots {
            pieces.push((".".to_owned(), Style::Plain));
        }
        pieces
    }

    /// The width of what a cell shows, with the spaces before it that align it with the longest value.
    fn width(&self, square: &Square) -> usize {
        let own: usize = self.pieces(square).iter().map(|(text, _)| length(text)).sum();
        own.max(self.digits + usize::from(overhangs(square)))
    }

    fn content(&self, content: &Content) -> (String, Style) {
        match *content {
            Content::Text(ref text) => (text.clone(), Style::Given),
            Content::Pearl { is_black } => (if is_black { "●" } else { "○" }.to_owned(), Style::Given),
            Content::Arrow(direction, clue) => (format!("{clue}{}", legend::arrow(direction)), Style::Given),
            Content::Given(value) => (self.picture.symbol(value), Style::Given),
            Content::Solved(value) => (self.picture.symbol(value), Style::Solved),
            Content::Star => ("★".to_owned(), Style::Solved),
            Content::Lamp => ("☼".to_owned(), Style::Solved),
            Content::Candidates(ref values) => {
                let symbols: Vec<String> = values.iter().map(|&value| self.picture.symbol(value)).collect();
                let short = symbols.iter().all(|symbol| length(symbol) == 1);
                (format!("{{{}}}", symbols.join(if short { "" } else { "," })), Style::Open)
            }
            Content::Sums { down, across } => {
                let [down, across] = [down, across].map(|sum| sum.map_or(String::new(), |sum| sum.to_string()));
                (format!("{down:>2}\\{across:<2}"), Style::Given)
            }
        }
    }

    fn draw_walls(&mut self) {
        for (row, track) in self.rows.iter().enumerate() {
            for (column, across) in self.columns.iter().enumerate() {
                let cell = Cell::new(row, column);
                if let Some(y) = track.wall {
                    let wall = self.walls.above(cell).horizontal().repeat(across.size + 2);
                    self.canvas.write(y, across.start - 1, &wall, Style::Plain);
                }
                if let (Some(y), Some(x)) = (track.wall, across.wall) {
                    self.canvas.write(y, x, &self.walls.junction(cell), Style::Plain);
                }
                if let (Some(x), true) = (across.wall, row + 1 < self.rows.len()) {
                    self.canvas.write(track.start, x, self.walls.left_of(cell).vertical(), Style::Plain);
                }
            }
        }
        for (cell, label) in &self.labels {
            let (y, x) = (self.rows[cell.row()].start, self.columns[cell.column()].start);
            self.canvas.write(y - 1, x - 1, label, Style::Given);
        }
    }

    /// Where links meet in a cell: on the last digit of its value.
    fn middle(&self, cell: Cell) -> (usize, usize) {
        let column = self.columns[cell.column()];
        (self.rows[cell.row()].start, column.start + (column.size + self.digits - 1) / 2)
    }

    fn draw_strands(&mut self) {
        let mut canvas = std::mem::take(&mut self.canvas);
        let corner = |cell: Cell| (self.rows[cell.row()].start - 1, self.columns[cell.column()].start - 2);
        strands::draw(self.picture, &mut canvas, |cell| self.middle(cell), corner);
        self.canvas = canvas;
    }

    fn draw_cells(&mut self) {
        let mut is_crossed = self.picture.squares.map(|_| false);
        for (place, strands) in &self.picture.strands {
            let Place::Link(link) = place else { continue };
            let passed = link.between().filter(|_| strands.count > 0 || strands.may_have_more);
            for cell in passed.chain(link.cells().into_iter().filter(|_| strands.count > 0)) {
                is_crossed.get_mut(cell).into_iter().for_each(|is_crossed| *is_crossed = true);
            }
        }
        for (cell, square) in self.picture.squares.iter() {
            let (y, column) = (self.rows[cell.row()].start, self.columns[cell.column()]);
            if square.is_black {
                // With the space after it, a one-character cell is about square.
                let padding = usize::from(column.wall.is_some());
                self.canvas.write(y, column.start - padding, &"█".repeat(padding + column.size + 1), Style::Plain);
            }
            if !square.is_blank() || !is_crossed[cell] {
                let width = self.width(square);
                let mut end = column.start + (column.size + 1 - width) / 2 + width;
                for (text, style) in self.pieces(square).iter().rev() {
                    end -= length(text);
                    self.canvas.write(y, end, text, *style);
                }
            }
            if let Some((_, [open, close])) = square.brackets() {
                self.canvas.write(y, column.start - 1, open, Style::Plain);
                self.canvas.write(y, column.start + column.size, close, Style::Plain);
            }
        }
    }

    fn draw_marks(&mut self) {
        for (first, second, mark) in &self.picture.marks {
            if !legend::fits_between(*first, *second, mark) {
                continue;
            }
            let later = first.max(second);
            let (row, column) = (self.rows[later.row()], self.columns[later.column()]);
            let side_by_side = first.row() == second.row();
            let symbol = match (mark, side_by_side, first < second) {
                (Mark::Less, true, false) => ">",
                (Mark::Less, false, true) => "∧",
                (Mark::Less, false, false) => "∨",
                (Mark::Bar, false, _) => "═",
                _ => mark.symbol(),
            };
            let (y, x) = match side_by_side {
                true => (row.start, column.start - 2),
                false => (row.start - 1, column.start + column.size / 2),
            };
            self.canvas.write(y, x, symbol, Style::Given);
        }
    }

    fn draw_outside(&mut self) {
        let (height, width) = self.picture.squares.size();
        for (&(side, index), clues) in &self.picture.outside {
            if let Side::Left | Side::Right = side {
                let text = clues.join(" ");
                let x = match side {
                    Side::Left => self.columns[0].start - 3 - length(&text),
                    _ => self.columns[width].start,
                };
                self.canvas.write(self.rows[index].start, x, &text, Style::Given);
            } else {
                let first = match side {
                    Side::Top => self.rows[0].start - 1 - clues.len(),
                    _ => self.rows[height].start,
                };
                let column = self.columns[index];
                for (y, clue) in (first..).zip(clues) {
                    let x = column.start + (column.size + 1 - length(clue)) / 2;
                    self.canvas.write(y, x, clue, Style::Given);
                }
            }
        }
    }
}

/// Lays tracks of these sizes end to end, with or without a wall before each. The first always has room for one.
fn tracks(mut next: usize, padding: usize, sizes: impl Iterator<Item = (bool, usize)>) -> Vec<Track> {
    let place = |(index, (walled, size)): (usize, (bool, usize))| {
        let wall = (walled || index == 0).then_some(next);
        let start = wall.map_or(next, |wall| wall + 1 + padding);
        next = start + size + padding;
        Track { wall, start, size }
    };
    sizes.enumerate().map(place).collect()
}

/// Whether a cell ends in an arrow that can go in the space after it.
fn overhangs(square: &Square) -> bool {
    matches!(square.contents.last(), Some(Content::Arrow(..))) && !square.is_black && square.brackets().is_none()
}
