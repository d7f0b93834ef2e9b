//! A picture as lines of text.
//!
//! ```text
//!      2   1        clues outside
//!    ┌7+─────┬      labels sit on the wall above their cell
//!  3 │ 1 < . │      a wall or a mark has a column of its own, with a space either side
//! ```
//!
//! If every wall runs right across the grid, as a sudoku's do, the rows and columns with no wall are left out.

use std::fmt;

use super::canvas::{Canvas, Line, Position, Style, length};
use super::{Content, Mark, Picture, Ruling, Square, Strands, legend};
use crate::grid::{Border, Cell, Grid, Side};

const LIGHT: Line = Line { across: '─', upright: '│', weight: 1 };
const HEAVY: Line = Line { across: '━', upright: '┃', weight: 2 };
/// A region's border with a cage running through it.
const BROKEN: Line = Line { across: '┅', upright: '┇', weight: 2 };
const DOTTED: Line = Line { across: '┄', upright: '┊', weight: 0 };
const DOUBLE: Line = Line { across: '═', upright: '║', weight: 2 };
const TRIPLE: Line = Line { across: '≡', upright: '⦀', weight: 2 };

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
    walls: Vec<(Border, Line)>,
    /// What is written on the wall above each cell.
    labels: Grid<Option<&'a str>>,
    /// What the grid has no room for.
    legend: Vec<String>,
    /// The width of the longest value. Values are aligned on their last digit.
    digits: usize,
    columns: Vec<Track>,
    rows: Vec<Track>,
}

/// Where a row or column lies. One more than the grid has holds its far wall.
#[derive(Clone, Copy)]
struct Track {
    /// Whether room is left for a wall before it.
    has_wall: bool,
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
            walls: walls(picture),
            labels: picture.squares.map(|_| None),
            legend: legend::lines(picture),
            digits: values.max().unwrap_or(1),
            columns: Vec::new(),
            rows: Vec::new(),
        };
        sheet.place_labels();
        sheet.lay_out();
        let mut canvas = Canvas::default();
        if let Some(title) = &picture.title {
            canvas.append(title, Style::Given);
        }
        sheet.draw_walls(&mut canvas);
        // Lines cover the dot of a blank cell, and pass under anything else.
        sheet.draw_cells(&mut canvas, Square::is_blank);
        sheet.draw_strands(&mut canvas);
        sheet.draw_cells(&mut canvas, |square| !square.is_blank());
        sheet.draw_brackets_and_marks(&mut canvas);
        sheet.draw_outside(&mut canvas);
        sheet.legend.iter().chain(&picture.notes).for_each(|line| canvas.append(line, Style::Plain));
        canvas
    }

    fn place_labels(&mut self) {
        let mut place = |cell: Cell, label: &'a str| {
            let fits = length(label) <= LONGEST_LABEL && self.labels[cell].is_none();
            if fits && !label.is_empty() {
                self.labels[cell] = Some(label);
            }
            fits || label.is_empty()
        };
        for (cell, square) in self.picture.squares.iter() {
            if !place(cell, &square.label) {
                self.legend.push(format!("{cell}: {}", square.label));
            }
        }
        for (number, (cells, label)) in self.picture.cages.iter().enumerate() {
            if !(self.picture.squares[cells[0]].cage == Some(number) && place(cells[0], label)) {
                self.legend.push(legend::entry(format!("cage {label}").trim_end(), cells));
            }
        }
    }

    fn lay_out(&mut self) {
        let (height, width) = self.picture.squares.size();
        // How many walls lie above each row, and left of each column.
        let (mut across, mut down) = (vec![0; height + 1], vec![0; width + 1]);
        for (border, _) in &self.walls {
            let (_, cell) = border.cells();
            if border.0.is_upright() { down[cell.column()] += 1 } else { across[cell.row()] += 1 }
        }
        let compact = across.iter().all(|&walls| walls == 0 || walls == width)
            && down.iter().all(|&walls| walls == 0 || walls == height)
            && !self.needs_gaps();

        let top = usize::from(self.picture.title.is_some()) + self.picture.depth(Side::Top);
        self.rows = tracks(top, 0, across.iter().map(|&walls| (!compact || walls > 0, 1)));

        let beside = self.picture.outside.iter().filter(|((side, _), _)| *side == Side::Left);
        let left = beside.map(|(_, clues)| length(&clues.join(" ")) + 1).max();
        let mut sizes = vec![self.least_width(); width + 1];
        for (cell, square) in self.picture.squares.iter() {
            sizes[cell.column()] = sizes[cell.column()].max(self.width(square) - usize::from(overhangs(square)));
        }
        self.columns = tracks(left.unwrap_or(0), 1, down.iter().map(|&walls| !compact || walls > 0).zip(sizes));
    }

    /// Whether something needs the room between cells that have no wall.
    fn needs_gaps(&self) -> bool {
        let Picture { squares, ruling, strands, marks, .. } = self.picture;
        let has_black = squares.values().any(|square| square.is_black);
        let is_roomy = |content: &Content| match content {
            Content::Given(_) => has_black,
            content => matches!(content, Content::Pearl { .. } | Content::Arrow(..)),
        };
        squares.values().any(|square| square.holds(is_roomy) || square.brackets().is_some())
            || self.labels.values().any(Option::is_some)
            || *ruling != Ruling::Usual
            || !strands.is_empty()
            || !marks.is_empty()
    }

    /// The width that all columns have. Only what a cell holds makes one wider.
    fn least_width(&self) -> usize {
        let stacks = self.picture.outside.iter();
        let stacks = stacks.filter(|((side, _), _)| matches!(side, Side::Top | Side::Bottom));
        let clues = stacks.flat_map(|(_, clues)| clues).map(|clue| length(clue));
        let sums = (self.picture.squares.values()).filter(|square| square.has_sums()).map(|square| self.width(square));
        // A label shares its wall with the padding, and with any mark on that wall.
        let marked = |cell| self.picture.marks.iter().any(|&(a, b, _)| a.max(b) == cell && a.row() != b.row());
        let labels = self
            .labels
            .filled_cells()
            .map(|(cell, label)| if marked(cell) { 2 * length(label) - 1 } else { length(label).saturating_sub(2) });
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

    /// Where the walls meet at a cell's top left corner. The cell may be just below or right of the grid.
    fn corner(&self, cell: Cell) -> Position {
        (self.rows[cell.row()].start - 1, self.columns[cell.column()].start - 2)
    }

    /// Where links meet in a cell: on the last digit of its value.
    fn middle(&self, cell: Cell) -> Position {
        let column = self.columns[cell.column()];
        (self.rows[cell.row()].start, column.start + (column.size + self.digits - 1) / 2)
    }

    fn draw_walls(&self, canvas: &mut Canvas) {
        // The last wall has its row even if it is not drawn.
        canvas.write(self.corner(self.picture.squares.size().into()), "", Style::Plain);
        for &(border, wall) in &self.walls {
            canvas.draw(border.0.cells().map(|end| self.corner(end)), wall, Style::Plain);
        }
        if self.picture.ruling == Ruling::Dots {
            for corner in self.picture.sides().corners() {
                canvas.write(self.corner(corner.0), "·", Style::Plain);
            }
        }
        for (cell, label) in self.labels.filled_cells() {
            let (y, x) = self.corner(cell);
            canvas.write((y, x + 1), label, Style::Given);
        }
    }

    fn draw_strands(&self, canvas: &mut Canvas) {
        // What is certain is drawn last, so that it shows where links cross.
        let (certain, others): (Vec<_>, Vec<_>) = self.picture.strands.iter().partition(|(_, lines)| lines.count > 0);
        for (&place, &Strands { count, may_have_more }) in others.into_iter().chain(certain) {
            let ends @ [start, end] = Picture::ends(place, |cell| self.middle(cell), |cell| self.corner(cell));
            let near_start = if start.1 == end.1 { (start.0 + 1, start.1) } else { (start.0, start.1 + 2) };
            match count {
                0 if may_have_more => canvas.draw(ends, DOTTED, Style::Open),
                0 => canvas.write(near_start, "×", Style::Solved),
                1 => canvas.draw(ends, HEAVY, Style::Solved),
                2 => canvas.draw(ends, DOUBLE, Style::Solved),
                _ => canvas.draw(ends, TRIPLE, Style::Solved),
            }
            if count > 0 && may_have_more {
                canvas.write(near_start, "?", Style::Open);
            }
        }
    }

    fn draw_cells(&self, canvas: &mut Canvas, is_due: fn(&Square) -> bool) {
        for (cell, square) in self.picture.squares.iter().filter(|(_, square)| is_due(square)) {
            let (y, column) = (self.rows[cell.row()].start, self.columns[cell.column()]);
            if square.is_black {
                // With the space after it, a one-character cell is about square.
                let padding = usize::from(column.has_wall);
                canvas.write((y, column.start - padding), &"█".repeat(padding + column.size + 1), Style::Plain);
            }
            let width = self.width(square);
            let mut end = column.start + (column.size + 1 - width) / 2 + width;
            for (text, style) in self.pieces(square).iter().rev() {
                end -= length(text);
                canvas.write((y, end), text, *style);
            }
        }
    }

    fn draw_brackets_and_marks(&self, canvas: &mut Canvas) {
        for (cell, square) in self.picture.squares.iter() {
            if let Some((_, [open, close])) = square.brackets() {
                let (y, column) = (self.rows[cell.row()].start, self.columns[cell.column()]);
                canvas.write((y, column.start - 1), open, Style::Plain);
                canvas.write((y, column.start + column.size), close, Style::Plain);
            }
        }
        // A longer mark is in the legend.
        for (first, second, mark) in self.picture.marks.iter().filter(|(.., mark)| length(mark.symbol()) == 1) {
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
            let position = if side_by_side {
                (row.start, column.start - 2)
            } else {
                (row.start - 1, column.start + column.size / 2)
            };
            canvas.write(position, symbol, Style::Given);
        }
    }

    fn draw_outside(&self, canvas: &mut Canvas) {
        let (height, width) = self.picture.squares.size();
        for (&(side, index), clues) in &self.picture.outside {
            if let Side::Left | Side::Right = side {
                let text = clues.join(" ");
                let x = match side {
                    Side::Left => self.columns[0].start - 3 - length(&text),
                    _ => self.columns[width].start,
                };
                canvas.write((self.rows[index].start, x), &text, Style::Given);
            } else {
                let first = match side {
                    Side::Top => self.rows[0].start - 1 - clues.len(),
                    _ => self.rows[height].start,
                };
                let column = self.columns[index];
                for (y, clue) in (first..).zip(clues) {
                    let x = column.start + (column.size + 1 - length(clue)) / 2;
                    canvas.write((y, x), clue, Style::Given);
                }
            }
        }
    }
}

/// The walls of a picture. Regions have light ones, unless there are cages to tell them from.
fn walls(picture: &Picture) -> Vec<(Border, Line)> {
    let region_wall = if picture.cages.is_empty() { LIGHT } else { HEAVY };
    // In a kakuro, every cell has walls.
    let is_ruled = picture.squares.values().any(Square::has_sums);
    let wall = |sides: &[Option<&Square>; 2]| match sides {
        [Some(a), Some(b)] if a.region == b.region => (a.cage != b.cage || is_ruled).then_some(LIGHT),
        [Some(a), Some(b)] if a.cage.is_some() && a.cage == b.cage => Some(BROKEN),
        [Some(_), Some(_)] => Some(region_wall),
        _ => (picture.ruling == Ruling::Usual).then_some(region_wall),
    };
    picture.sides().iter().filter_map(|(border, sides)| Some((border, wall(sides)?))).collect()
}

/// Lays tracks of these sizes end to end, with or without a wall before each. The first always has room for one.
fn tracks(mut next: usize, padding: usize, sizes: impl Iterator<Item = (bool, usize)>) -> Vec<Track> {
    let place = |(index, (walled, size)): (usize, (bool, usize))| {
        let has_wall = walled || index == 0;
        let start = if has_wall { next + 1 + padding } else { next };
        next = start + size + padding;
        Track { has_wall, start, size }
    };
    sizes.enumerate().map(place).collect()
}

/// Whether a cell ends in an arrow that can go in the space after it.
fn overhangs(square: &Square) -> bool {
    matches!(square.contents.last(), Some(Content::Arrow(..))) && !square.is_black && square.brackets().is_none()
}
