//! Handing a grid's rows to its kind, or to each kind that it could be.

use std::cmp::Reverse;

use super::header::Header;
use crate::formats::records::Settings;
use crate::formats::{AnyPuzzle, Kind, Line};
use crate::grid::read::row::{is_frame, likely_cells, words};
use crate::grid::{MAX_SIDE, TextError, TextReader, split_row};

/// What one kind made of some rows.
pub(super) struct Reading {
    pub(super) kind: Kind,
    pub(super) puzzle: Result<AnyPuzzle, TextError>,
    /// The words of the header that it did not take.
    pub(super) options: Vec<String>,
    /// How many rows it read.
    progress: usize,
    /// Whether it wanted more.
    pub(super) has_run_out: bool,
}

/// What the kinds that were tried made of some rows.
pub(super) struct Readings {
    pub(super) fitting: Vec<Reading>,
    /// Of the others, the one that came furthest.
    pub(super) nearest: Option<Reading>,
}

pub(super) struct Sheet<'a> {
    pub(super) header: &'a Header,
    pub(super) first: Line<'a>,
    pub(super) rows: &'a [(u64, &'a str)],
}

impl Sheet<'_> {
    /// Reads the rows as one kind. With no size given, it has the first that accounts for every row.
    pub(super) fn read(&self, kind: Kind) -> Reading {
        if let Some(size) = self.header.size {
            return self.read_sized(kind, size);
        }
        let written: Vec<&str> = self.rows.iter().map(|&(_, row)| row).collect();
        let row = written.iter().find(|row| !is_frame(row)).unwrap_or(&"");
        let mut widths = vec![likely_cells(row).len(), words(row).count(), row.split_whitespace().count()];
        widths.dedup();
        let is_row = |row: &&&str, width| !is_frame(row) || split_row(row, width).is_some();
        let heights = |width| {
            let height = written.iter().filter(|row| is_row(row, width)).count();
            [height, height / 2].into_iter().chain(height / 2 + 1..height).map(move |height| (height, width))
        };
        // No kind has more than three lines for each row.
        let tries = if written.len() > 3 * MAX_SIDE { 1 } else { usize::MAX };
        let squares = (1..=written.len().min(MAX_SIDE)).rev().map(|side| (side, side));
        let sizes = widths
            .into_iter()
            .flat_map(heights)
            .chain(squares)
            .filter(|&(rows, columns)| rows > 0 && columns > 0)
            .take(tries);
        let mut failures = Vec::new();
        for reading in sizes.map(|size| self.read_sized(kind, size)) {
            if reading.puzzle.is_ok() {
                return reading;
            }
            failures.push(reading);
        }
        furthest(failures).unwrap_or_else(|| self.read_sized(kind, (1, 1)))
    }

    fn read_sized(&self, kind: Kind, size: (usize, usize)) -> Reading {
        let options = self.header.options.iter().map(String::as_str).collect();
        let mut text = TextReader::under_header(self.first.number, size, options, self.rows);
        let fits = self.first.within_limit("rows or columns", MAX_SIDE, size.0.max(size.1));
        let puzzle = fits.and_then(|()| kind.read(&mut text)).map_err(|error| text.place(error));
        let options = text.options_left().iter().map(|&word| word.into()).collect();
        Reading { kind, puzzle, options, progress: text.position(), has_run_out: text.has_run_out() }
    }

    /// Tries the kinds that need no name.
    pub(super) fn try_kinds(&self, settings: &Settings, fits: impl Fn(&AnyPuzzle) -> bool) -> Readings {
        let kinds =
            settings.kinds.iter().filter(|kind| kind.is_distinctive() && (settings.kind.is_none() || kind.is_sudoku()));
        let (mut good, bad): (Vec<_>, Vec<_>) =
            kinds.map(|kind| self.read(kind)).partition(|reading| reading.puzzle.is_ok());
        good.retain(|reading| reading.puzzle.as_ref().is_ok_and(&fits));
        let fewest = good.iter().map(|reading| reading.options.len()).min();
        good.retain(|reading| Some(reading.options.len()) == fewest);
        Readings { fitting: good, nearest: furthest(bad) }
    }
}

/// The first of the failures that read the most, and so is the likeliest to show the real fault.
fn furthest(failures: Vec<Reading>) -> Option<Reading> {
    let reach = |reading: &Reading| (reading.progress, reading.has_run_out, Reverse(reading.options.len()));
    failures.into_iter().min_by_key(|reading| Reverse(reach(reading)))
}
