//! A grid that is being gathered: which lines it takes, and where it ends.

use super::header::Header;
use super::shape::{Shape, could_be_title, has_one_bad_cell, has_one_word_among_cells, is_row};
use super::sheet::{Reading, Sheet};
use super::stack::{self, is_stroke};
use crate::formats::line::Kept;
use crate::formats::records::Settings;
use crate::formats::{Kind, Line, Record};
use crate::grid::read::row::{any_fields, is_frame, likely_cells, without_comment, words};
use crate::grid::{MAX_LATIN_SIDE, is_blank, split_row};

/// Past so many lines with no gap, sudokus are cut off without waiting for the end.
const MOST_LINES: usize = 4096;

/// A line of more words than this, and as wide as its grid, is a row whatever they are.
const MOST_WORDS_IN_PROSE: usize = 40;

#[derive(Default)]
pub(super) struct Block {
    pub(super) header: Header,
    pub(super) lines: Kept,
    /// How many runs of touching lines there are.
    groups: usize,
    is_after_gap: bool,
    /// The cells in the first row.
    pub(super) width: Option<usize>,
    /// How many lines are more than a frame.
    unframed: usize,
    /// How many of those are more than a spreadsheet's empty row.
    written: usize,
    /// Whether a line has box-drawing characters.
    is_drawn: bool,
    has_cells: bool,
}

impl Block {
    pub(super) fn under(header: Header) -> Self {
        Self { header, ..Self::default() }
    }

    /// Whether it has rows that cannot be passed over as titles.
    pub(super) fn has_cells(&self) -> bool {
        self.has_cells || self.written > 2 || self.is_drawn && self.has_rows()
    }

    pub(super) fn has_rows(&self) -> bool {
        self.written > 0
    }

    /// Whether its rows do not yet make whole squares.
    fn is_unfinished(&self) -> bool {
        self.lines.len() == 0 || !self.unframed.is_multiple_of(self.width.unwrap_or(0).max(1))
    }

    pub(super) fn add(&mut self, line: Line<'_>) {
        let text = without_comment(line.text);
        self.groups += usize::from(self.groups == 0 || std::mem::take(&mut self.is_after_gap));
        self.is_drawn |= text.contains(is_stroke);
        if !is_frame(text) {
            self.width.get_or_insert_with(|| likely_cells(text).len());
            self.unframed += 1;
            if words(text).next().is_some() {
                self.written += 1;
                self.has_cells = self.has_cells() || !could_be_title(text);
            }
        }
        self.lines.push(Line { text, ..line });
    }

    /// Whether a line is the next row of an unfinished sudoku, whatever else it could be. Most lines of a large file are.
    pub(super) fn goes_on_with(&self, row: &str, settings: &Settings) -> bool {
        let Some(width) = self.width.filter(|width| (stack::SMALLEST_SIDE..=MAX_LATIN_SIDE).contains(width)) else {
            return false;
        };
        row.bytes().all(|byte| byte.is_ascii_digit() || b". ,".contains(&byte))
            && self.is_unfinished()
            && self.header.heads_stack(settings)
            && split_row(row, width).is_some()
    }

    /// Whether a line belongs to this grid.
    pub(super) fn takes(&self, line: Line<'_>, shape: &Shape, settings: &Settings) -> bool {
        let text = without_comment(line.text);
        let last = self.lines.iter().next_back().map_or("", |last| last.text.trim_start());
        let is_drawing = last.contains(is_stroke) && !last.starts_with(|corner| matches!(corner, '└'..='┗'));
        if is_frame(text) && matches!(shape, Shape::Row) {
            // One grid's bottom border, then the next one's top.
            let is_border = |line: &str| is_frame(line) && line.contains(['+', '─', '━', '═']);
            return !(is_border(last) && is_border(text) && self.has_rows() && self.header.heads_stack(settings));
        }
        if is_drawing && text.contains(is_stroke) {
            return true;
        }
        if self.header.heads_stack(settings) {
            self.stack_takes(Line { text, ..line }, shape)
        } else {
            self.sheet_takes(Line { text, ..line }, shape, settings)
        }
    }

    fn stack_takes(&self, line: Line<'_>, shape: &Shape) -> bool {
        let (count, width) = (self.lines.len(), self.width.unwrap_or(0));
        if count <= 100
            && let Some(marks) =
                stack::pencil_marks(&self.lines.to_vec()).filter(|marks| marks.len() > 9 * count.min(2) || count > 9)
        {
            let goes_on = stack::pencil_marks(&[Line { text: &marks, ..line }, line]).is_some();
            if goes_on || marks.len() == 729 || width > 64 {
                return goes_on;
            }
        }
        let fits = width >= stack::SMALLEST_SIDE && split_row(line.text, width).is_some();
        let is_whole = !self.is_unfinished();
        match shape {
            Shape::Row if count >= MOST_LINES && is_whole => false,
            // A number may head a grid, or the next one.
            Shape::Row if !fits && self.width.is_some() && words(line.text).next().is_some() => {
                self.is_drawn && line.text.starts_with(' ')
                    || self.has_cells() && !(is_whole && could_be_title(line.text))
                    || !self.has_cells() && width < stack::SMALLEST_SIDE && likely_cells(line.text).len() == width
            }
            Shape::Row => true,
            // A word among many cells is a typo.
            Shape::Prose if self.has_rows() && has_one_bad_cell(line.text) => !is_whole,
            Shape::Prose => {
                (fits || any_fields(line.text).len() == width)
                    && !is_whole
                    && width >= 6
                    && line.text.matches(char::is_numeric).count() > 1
                    && words(line.text).count() > 2
            }
            Shape::Whole(_) => fits && is_row(line.text),
            _ => fits && !is_whole,
        }
    }

    /// Any word may name a region, and a narrow grid's rows look like sizes. So where the shape is in doubt, the kind is
    /// asked whether it can read on.
    fn sheet_takes(&self, line: Line<'_>, shape: &Shape, settings: &Settings) -> bool {
        let width = self.header.size.map(|(_, columns)| columns).or(self.width);
        let fits = width.is_some_and(|width| split_row(line.text, width).is_some());
        let is_cells = matches!(shape, Shape::Row) && !could_be_title(line.text);
        match shape {
            Shape::Row if fits || width.is_none() || is_cells && !self.is_after_gap => return true,
            _ if fits && width > Some(MOST_WORDS_IN_PROSE) => return true,
            Shape::Whole(_) | Shape::Rule if !fits => return false,
            _ if width.is_none() || self.lines.len() > MOST_LINES => return false,
            _ => {}
        }
        if self.header.size.is_none() && !self.is_after_gap && self.may_be_last_row(line, shape, fits, settings) {
            return true;
        }
        let mut sheet = self.sheet(settings);
        let wants_more = |before: Reading| before.has_run_out || self.header.size.is_none() && before.puzzle.is_err();
        if !sheet.reading().is_some_and(wants_more) {
            return false;
        }
        let is_faulty_row = match shape {
            Shape::Header(header) => {
                header.kind.is_none() && (self.has_rows() || self.header.is_certain) && !self.is_after_gap
            }
            Shape::Row => self.header.is_certain && is_cells || self.has_rows() && !self.is_after_gap,
            _ if self.is_after_gap => false,
            _ if self.has_rows() => fits || has_one_bad_cell(line.text),
            _ => has_one_bad_cell(line.text) && !line.text.starts_with([',', ';', '\t']),
        };
        let starts_next = matches!(shape, Shape::Header(_))
            && self.is_after_gap
            && self.header.size.is_some_and(|(height, _)| !self.lines.len().is_multiple_of(height));
        sheet.rows.push(line);
        is_faulty_row || !starts_next && sheet.reading().is_some_and(|after| after.puzzle.is_ok() || after.has_run_out)
    }

    /// With no size to say where a grid ends, the rows above a line may be a whole puzzle, and yet not the one meant. So
    /// a line that touches them is a row, good or faulty, if it could be meant as one.
    fn may_be_last_row(&self, line: Line<'_>, shape: &Shape, fits: bool, settings: &Settings) -> bool {
        match shape {
            Shape::Prose => fits && has_one_word_among_cells(line.text),
            Shape::Row | Shape::Header(Header { kind: None, .. }) => {
                let mut sheet = self.sheet(settings);
                sheet.rows.push(line);
                fits || words(line.text).any(is_blank) || sheet.reading().is_some_and(|after| after.puzzle.is_ok())
            }
            _ => false,
        }
    }

    /// Takes an empty line. Returns whether the grid ends there.
    pub(super) fn ends_at_gap(&mut self, settings: &Settings) -> bool {
        let is_second = std::mem::replace(&mut self.is_after_gap, true);
        let is_stack = self.header.heads_stack(settings);
        let height = self.header.size.map(|(height, _)| height);
        if !self.has_rows() || height.is_some_and(|height| is_second || !is_stack && self.lines.len() < height) {
            return false;
        } else if self.lines.len() > MOST_LINES {
            return true;
        }
        let sheet = self.sheet(settings);
        if is_stack {
            let is_one_square = self.groups == 1 && Some(self.written) == self.width;
            return is_one_square || stack::is_complete(&sheet.rows, self.groups);
        }
        let Some(reading) = sheet.reading() else { return true };
        match self.header.size {
            // Another block would make it a jigsaw or a killer.
            Some((height, _)) if reading.kind == Kind::Sudoku || reading.puzzle.is_err() => {
                self.written >= height.saturating_mul(2) && !reading.has_run_out
            }
            Some(_) => true,
            None => (self.groups < self.lines.len() || is_second) && (reading.puzzle.is_ok() || !reading.has_run_out),
        }
    }

    fn sheet<'a>(&'a self, settings: &'a Settings) -> Sheet<'a> {
        Sheet { header: &self.header, rows: self.lines.to_vec(), settings }
    }

    /// Its records, which are none if it has only lines that can pass for titles.
    pub(super) fn read(&self, settings: &Settings) -> Vec<Record> {
        if let Err(error) = self.lines.within_limit().and_then(|()| self.lines.iter().try_for_each(Line::expect_text))
            && self.has_cells()
        {
            return vec![Record::failed(error)];
        }
        let is_named = !self.header.settings(settings).allows_sudoku();
        let is_more_than_a_title = self.lines.len() > 1 || self.header.size.is_some() && self.has_rows();
        let is_puzzle = self.has_cells() || self.header.is_certain || is_named && is_more_than_a_title;
        if is_puzzle { self.sheet(settings).records() } else { Vec::new() }
    }
}
