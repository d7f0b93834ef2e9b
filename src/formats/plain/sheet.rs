//! What a header and its rows are read as: the kind that is named, the one kind that fits, or a stack of sudokus.

use std::cmp::Reverse;

use super::header::Header;
use super::stack::{self, NAME_THE_KIND};
use crate::formats::records::Settings;
use crate::formats::{AnyPuzzle, Kind, Line, Record, rules};
use crate::grid::read::row::{is_frame, likely_cells, words};
use crate::grid::{Difficulty, MAX_SIDE, TextError, TextReader, split_row};
use crate::sudoku::{Board, Variant};

/// What one kind made of some rows.
pub(super) struct Reading {
    pub(super) kind: Kind,
    pub(super) puzzle: Result<AnyPuzzle, TextError>,
    /// The words of the header that it did not take.
    options: Vec<String>,
    /// How many rows it read.
    progress: usize,
    /// Whether it wanted more.
    pub(super) has_run_out: bool,
}

/// Some records, and the words of the header that are left; or `None` if the header is only a title.
type Found = (Vec<Record>, Option<Vec<String>>);

pub(super) struct Sheet<'a> {
    pub(super) header: &'a Header,
    pub(super) rows: Vec<Line<'a>>,
    pub(super) settings: &'a Settings,
}

impl Sheet<'_> {
    /// The likeliest reading.
    pub(super) fn reading(&self) -> Option<Reading> {
        self.readings().into_iter().next()
    }

    pub(super) fn records(&self) -> Vec<Record> {
        let found = if self.header.heads_stack(self.settings) { self.as_stack() } else { self.as_any_kind() };
        let failed = |error| (vec![Record::new(self.first().number, Err(error))], Some(Vec::new()));
        let (mut records, options) = found.unwrap_or_else(failed);
        records.iter_mut().take(1).for_each(|record| self.account_for(options.as_deref(), record));
        records
    }

    fn first(&self) -> Line<'_> {
        self.header.lines.iter().next().or(self.rows.first().copied()).unwrap_or_default()
    }

    fn as_stack(&self) -> Result<Found, TextError> {
        let sudokus = stack::read(&self.rows, &self.header.settings(self.settings));
        let is_misfit = || sudokus.is_empty() || sudokus.iter().all(Record::is_ok) && !self.is_size_of(&sudokus);
        if self.header.is_certain && is_misfit() {
            return Err(self.first().error("the grid below is not of this size"));
        }
        Ok(self.under_header(sudokus))
    }

    fn is_size_of(&self, sudokus: &[Record]) -> bool {
        let size = |record: &Record| record.puzzle().ok()?.downcast_ref().map(Board::size).map(|side| (side, side));
        self.header.size.is_none() || sudokus.iter().all(|record| size(record) == self.header.size)
    }

    fn under_header(&self, sudokus: Vec<Record>) -> Found {
        let options = self.is_size_of(&sudokus).then(|| self.header.options.clone());
        (sudokus, options)
    }

    fn as_any_kind(&self) -> Result<Found, TextError> {
        let header = self.header;
        let settings = self.settings;
        let is_assumed = self.named_kind().is_none();
        // `Killer` may be how hard a sudoku is, and `Skyscrapers` the technique that it needs.
        let is_surely_named = header.is_certain && header.kind.is_some() && header.kind != settings.kind;
        let sudokus =
            if settings.allows_sudoku() && !is_surely_named { stack::read(&self.rows, settings) } else { Vec::new() };
        let are_sudokus = !sudokus.is_empty() && sudokus.iter().all(Record::is_ok);
        if !is_assumed && are_sudokus && sudokus.iter().all(stack::is_surely_a_sudoku) {
            return Ok((sudokus, None));
        }
        let mut readings = self.readings();
        let Some(reading) = readings.pop_if(|reading| !is_assumed || reading.puzzle.is_ok()) else {
            let is_title = !header.is_certain && sudokus.iter().any(Record::is_ok);
            let is_sudoku = is_title || are_sudokus && self.is_size_of(&sudokus);
            return if is_sudoku { Ok(self.under_header(sudokus)) } else { Err(self.fault(readings.pop())) };
        };
        let could_be_several = is_assumed && !header.is_certain && are_sudokus && sudokus.len() > 1;
        if !readings.is_empty() || could_be_several {
            let mut names: Vec<_> = readings.iter().chain([&reading]).map(|reading| reading.kind.name()).collect();
            if readings.is_empty() {
                names.push("several sudokus");
            }
            return Err(self.first().error(format_args!("this could be {}: {NAME_THE_KIND}", names.join(" or "))));
        } else if reading.kind == Kind::Sudoku && are_sudokus {
            return Ok(self.under_header(sudokus));
        }
        let mut record = settings.admit(self.first(), reading.puzzle);
        record.extras().is_kind_assumed = header.kind.or(settings.kind).is_none();
        Ok((vec![record], Some(reading.options)))
    }

    /// A variant is no one kind of grid: it may be any sudoku's.
    fn named_kind(&self) -> Option<Kind> {
        self.header.kind.or(self.settings.kind).filter(|&kind| kind != Kind::of::<Variant>())
    }

    /// The reading of the kind that is named; or else those of the kinds that fit; or else the one that came furthest.
    fn readings(&self) -> Vec<Reading> {
        if let Some(kind) = self.named_kind() {
            return vec![self.read(kind)];
        }
        let is_variant = self.header.kind.or(self.settings.kind).is_some();
        let is_tried = |kind: &Kind| kind.is_distinctive() && (!is_variant || kind.is_sudoku());
        let readings = self.settings.kinds.iter().filter(is_tried).map(|kind| self.read(kind));
        let (mut good, bad): (Vec<_>, Vec<_>) = readings.partition(|reading| reading.puzzle.is_ok());
        good.retain(
            |reading| !matches!(&reading.puzzle, Ok(AnyPuzzle::Sudoku(board)) if stack::is_unlike_a_sudoku(board)),
        );
        let fewest = good.iter().map(|reading| reading.options.len()).min();
        good.retain(|reading| Some(reading.options.len()) == fewest);
        if good.is_empty() { Vec::from_iter(furthest(bad)) } else { good }
    }

    /// Reads the rows as one kind. With no size given, it has the first that accounts for every row.
    fn read(&self, kind: Kind) -> Reading {
        if let Some(size) = self.header.size {
            return self.read_sized(kind, size);
        }
        let written: Vec<&str> = self.rows.iter().map(|row| row.text).collect();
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
        let mut text = TextReader::under_header(self.first().number, size, options, &self.rows);
        let fits = self.first().within_limit("rows or columns", MAX_SIDE, size.0.max(size.1));
        let puzzle = fits.and_then(|()| kind.read(&mut text)).map_err(|error| text.place(error));
        let options = text.options_left().iter().map(|&word| word.into()).collect();
        Reading { kind, puzzle, options, progress: text.position(), has_run_out: text.has_run_out() }
    }

    /// What is wrong with a grid that names no kind, and fits none.
    fn fault(&self, nearest: Option<Reading>) -> TextError {
        let is_one_block = self.header.size.is_some_and(|(height, _)| height == self.rows.len());
        match nearest {
            Some(Reading { has_run_out: true, .. }) if is_one_block => {
                self.first().error(format_args!("this grid is no sudoku: {NAME_THE_KIND}"))
            }
            Some(Reading { kind, puzzle: Err(error), .. }) => TextError::new(
                error.line(),
                format_args!("{} (read as a {kind}; if it is not one, {NAME_THE_KIND})", error.cause()),
            ),
            _ => self.first().error(NAME_THE_KIND),
        }
    }

    /// Gives a record what is left of the header. Beside a bare size, a word must be an option, a rule or a grade.
    fn account_for(&self, options: Option<&[String]>, record: &mut Record) {
        for line in self.header.lines.iter() {
            let left = Vec::from_iter(options.unwrap_or_default().iter().filter(|word| line.text.contains(*word)));
            let numbers = words(line.text).filter(|word| word.parse::<usize>().is_ok());
            let is_bare = self.header.is_certain && numbers.count() >= 2;
            if !is_bare {
                record.set_title(line.text);
            }
            if options.is_none() || !is_bare && !left.is_empty() {
                record.leave(line);
            } else {
                left.into_iter().for_each(|text| add_option(Line { text, ..line }, record));
            }
        }
    }
}

fn add_option(word: Line<'_>, record: &mut Record) {
    if word.text.to_lowercase().parse::<Difficulty>().is_ok() {
        record.leave(word);
    } else if rules::is_typed_rule(word.text) {
        record.update(|puzzle| rules::add_typed(puzzle, &[word]));
    } else {
        let cause = "beside the size is not a kind of puzzle, or an option of a";
        record.update(|puzzle| Err(word.error(format_args!("\"{:.40}\" {cause} {}", word.text, puzzle.kind()))));
    }
}

/// The first of the failures that read the most, and so is the likeliest to show the real fault.
fn furthest(failures: Vec<Reading>) -> Option<Reading> {
    let reach = |reading: &Reading| (reading.progress, reading.has_run_out, Reverse(reading.options.len()));
    failures.into_iter().min_by_key(|reading| Reverse(reach(reading)))
}
