//! A grid that is being gathered: which lines it takes, where it ends, and what it is read as.

use super::header::Header;
use super::shape::{Shape, could_be_title, has_one_bad_cell, is_row};
use super::sheet::{Reading, Readings, Sheet};
use super::stack::{self, NAME_THE_KIND, is_stroke};
use crate::formats::line::Kept;
use crate::formats::records::Settings;
use crate::formats::{AnyPuzzle, Kind, Line, Record, rules};
use crate::grid::read::row::{is_frame, likely_cells, without_comment, words};
use crate::grid::{Difficulty, TextError, split_row};
use crate::sudoku::Variant;

/// Past so many lines with no gap, sudokus are cut off without waiting for the end.
const MOST_LINES: usize = 4096;

/// A line of more words than this, and as wide as its grid, is a row whatever they are.
const MOST_WORDS_IN_PROSE: usize = 40;

#[derive(Default)]
pub(super) struct Block {
    pub(super) header: Header,
    lines: Kept,
    /// How many runs of touching lines there are.
    groups: usize,
    is_after_gap: bool,
    /// The cells in the first row.
    width: Option<usize>,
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

    pub(super) fn lines(&self) -> impl DoubleEndedIterator<Item = Line<'_>> + ExactSizeIterator + Clone {
        self.lines.iter()
    }

    fn rows(&self) -> Vec<(u64, &str)> {
        self.lines().map(|line| (line.number, line.text)).collect()
    }

    /// Whether it has rows that cannot be passed over as titles.
    pub(super) fn has_cells(&self) -> bool {
        self.has_cells || self.written > 2 || self.is_drawn && self.has_rows()
    }

    pub(super) fn has_rows(&self) -> bool {
        self.written > 0
    }

    /// The settings for its lines: its header may name the kind.
    pub(super) fn settings(&self, settings: &Settings) -> Settings {
        Settings { kind: self.header.kind.or(settings.kind), ..settings.clone() }
    }

    /// Whether its rows are taken for sudokus, with no other kind tried.
    fn is_stack(&self, settings: &Settings) -> bool {
        let settings = self.settings(settings);
        settings.allows_sudoku() && (self.header.size.is_none() || settings.kind == Some(Kind::Sudoku))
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

    /// Whether a line belongs to this grid.
    pub(super) fn takes(&self, line: Line<'_>, shape: &Shape, settings: &Settings) -> bool {
        let text = without_comment(line.text);
        let last = self.lines().next_back().map_or("", |last| last.text.trim_start());
        let is_drawing = last.contains(is_stroke) && !last.starts_with(|corner| matches!(corner, '└'..='┗'));
        if is_frame(text) && matches!(shape, Shape::Row) {
            // One grid's bottom border, then the next one's top.
            let is_border = |line: &str| is_frame(line) && line.contains(['+', '─', '━', '═']);
            return !(is_border(last) && is_border(text) && self.has_rows() && self.is_stack(settings));
        }
        if is_drawing && text.contains(is_stroke) {
            return true;
        }
        match self.is_stack(settings) {
            true => self.stack_takes(Line { text, ..line }, shape),
            false => self.sheet_takes(Line { text, ..line }, shape, settings),
        }
    }

    fn stack_takes(&self, line: Line<'_>, shape: &Shape) -> bool {
        let (count, width) = (self.lines().len(), self.width.unwrap_or(0));
        if count <= 100
            && let Some(marks) =
                stack::pencil_marks(&self.rows()).filter(|marks| marks.len() > 9 * count.min(2) || count > 9)
        {
            let with_line = [(0, marks.as_str()), (0, line.text)];
            if stack::pencil_marks(&with_line).is_some() || marks.len() == 729 || width > 64 {
                return stack::pencil_marks(&with_line).is_some();
            }
        }
        let fits = width >= stack::SMALLEST_SIDE && split_row(line.text, width).is_some();
        let is_whole = count > 0 && self.unframed.is_multiple_of(width.max(1));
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
                fits && !is_whole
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
            _ if width.is_none() || self.lines().len() > MOST_LINES => return false,
            _ => {}
        }
        let mut rows = self.rows();
        let wants_more = |before: Reading| before.has_run_out || self.header.size.is_none() && before.puzzle.is_err();
        if !self.reading(&rows, settings).is_some_and(wants_more) {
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
            && self.header.size.is_some_and(|(height, _)| !rows.len().is_multiple_of(height));
        rows.push((line.number, line.text));
        is_faulty_row
            || !starts_next
                && self.reading(&rows, settings).is_some_and(|after| after.puzzle.is_ok() || after.has_run_out)
    }

    /// Takes an empty line. Returns whether the grid ends there.
    pub(super) fn ends_at_gap(&mut self, settings: &Settings) -> bool {
        let is_second = std::mem::replace(&mut self.is_after_gap, true);
        let (is_stack, height) = (self.is_stack(settings), self.header.size.map(|(height, _)| height));
        if !self.has_rows() || height.is_some_and(|height| is_second || !is_stack && self.lines().len() < height) {
            return false;
        } else if self.lines().len() > MOST_LINES {
            return true;
        }
        let rows = self.rows();
        if is_stack {
            let is_one_square = self.groups == 1 && Some(self.written) == self.width;
            return is_one_square || stack::is_complete(&rows, self.groups);
        }
        let Some(reading) = self.reading(&rows, settings) else { return true };
        match self.header.size {
            // Another block would make it a jigsaw or a killer.
            Some((height, _)) if reading.kind == Kind::Sudoku || reading.puzzle.is_err() => {
                self.written >= height.saturating_mul(2) && !reading.has_run_out
            }
            Some(_) => true,
            None => (self.groups < rows.len() || is_second) && (reading.puzzle.is_ok() || !reading.has_run_out),
        }
    }

    fn first_line(&self) -> Option<Line<'_>> {
        self.header.lines().chain(self.lines()).next()
    }

    /// The likeliest reading of some rows under this header.
    fn reading(&self, rows: &[(u64, &str)], settings: &Settings) -> Option<Reading> {
        let Readings { fitting, nearest } = self.readings(rows, settings);
        fitting.into_iter().next().or(nearest)
    }

    /// The reading of the kind that is named, or else those of the kinds that fit.
    fn readings(&self, rows: &[(u64, &str)], settings: &Settings) -> Readings {
        let sheet =
            Sheet { header: &self.header, first: self.first_line().unwrap_or(Line { number: 0, text: "" }), rows };
        match self.settings(settings).kind {
            Some(kind) if kind != Kind::of::<Variant>() => Readings { fitting: vec![sheet.read(kind)], nearest: None },
            _ => sheet.try_kinds(
                settings,
                |puzzle| !matches!(puzzle, AnyPuzzle::Sudoku(board) if stack::is_unlike_a_sudoku(board)),
            ),
        }
    }

    /// Its records, which are none if it has only lines that can pass for titles.
    pub(super) fn read(&self, settings: &Settings) -> Vec<Record> {
        let Some(first) = self.first_line() else { return Vec::new() };
        if let Err(error) = self.lines.within_limit().and_then(|()| self.lines().try_for_each(Line::expect_text))
            && self.has_cells()
        {
            return vec![Record::failed(error)];
        }
        let is_named = !self.settings(settings).allows_sudoku();
        if !(self.has_cells()
            || self.header.is_certain
            || is_named && self.lines().len() > 1
            || is_named && self.header.size.is_some() && self.has_rows())
        {
            return Vec::new();
        }
        let (mut records, options) = self.read_rows(first, settings);
        for record in records.iter_mut().take(1) {
            self.account_for(options.as_deref(), record);
        }
        records
    }

    /// The records, and the words of the header that are left; or `None` if the header is only a title.
    fn read_rows(&self, first: Line<'_>, settings: &Settings) -> (Vec<Record>, Option<Vec<String>>) {
        let (rows, own) = (self.rows(), self.settings(settings));
        let as_sudokus = |settings: &Settings| stack::read(&rows, settings);
        let side_of = |record: &Record| {
            record.puzzle().ok().and_then(|puzzle| puzzle.downcast_ref().map(crate::sudoku::Board::size))
        };
        let has_size = |records: &[Record]| {
            self.header.size.is_none_or(|(height, width)| {
                height == width && records.iter().all(|record| side_of(record) == Some(height))
            })
        };
        let with_header = |records: Vec<Record>| match has_size(&records) {
            true => (records, Some(self.header.options.clone())),
            false => (records, None),
        };
        if self.is_stack(settings) {
            let records = as_sudokus(&own);
            let is_wrong = self.header.is_certain
                && (records.is_empty() || records.iter().all(Record::is_ok) && !has_size(&records));
            return if is_wrong {
                (vec![Record::failed(first.error("the grid below is not of this size"))], None)
            } else {
                with_header(records)
            };
        }
        // `Killer` may be how hard a sudoku is, and `Skyscrapers` the technique that it needs.
        let sudokus = if settings.allows_sudoku() && !(self.header.is_certain && own.kind != settings.kind) {
            as_sudokus(settings)
        } else {
            Vec::new()
        };
        let are_sudokus = !sudokus.is_empty() && sudokus.iter().all(Record::is_ok);
        let is_assumed = own.kind.is_none_or(|kind| kind == Kind::of::<Variant>());
        if !is_assumed && are_sudokus && sudokus.iter().all(stack::is_surely_a_sudoku) {
            return (sudokus, None);
        }
        let failed = |error: TextError| (vec![Record::new(first.number, Err(error))], Some(Vec::new()));
        let Readings { mut fitting, nearest } = self.readings(&rows, settings);
        let Some(reading) = fitting.pop() else {
            let is_title = !self.header.is_certain && sudokus.iter().any(Record::is_ok);
            let is_sudoku = is_title || are_sudokus && has_size(&sudokus);
            return if is_sudoku { with_header(sudokus) } else { failed(self.fault(first, nearest)) };
        };
        let could_be_several = is_assumed && !self.header.is_certain && are_sudokus && sudokus.len() > 1;
        if !fitting.is_empty() || could_be_several {
            let mut names: Vec<_> = fitting.iter().chain([&reading]).map(|reading| reading.kind.name()).collect();
            names.extend(fitting.is_empty().then_some("several sudokus"));
            return failed(first.error(format_args!("this could be {}: {NAME_THE_KIND}", names.join(" or "))));
        } else if reading.kind == Kind::Sudoku && are_sudokus {
            return with_header(sudokus);
        }
        let mut record = settings.admit(first, reading.puzzle);
        record.extras().is_kind_assumed = own.kind.is_none();
        (vec![record], Some(reading.options))
    }

    /// What is wrong with a grid that names no kind, and fits none.
    fn fault(&self, first: Line<'_>, nearest: Option<Reading>) -> TextError {
        let is_one_block = self.header.size.is_some_and(|(height, _)| height == self.lines().len());
        match nearest {
            Some(Reading { has_run_out: true, .. }) if is_one_block => {
                first.error(format_args!("this grid is no sudoku: {NAME_THE_KIND}"))
            }
            Some(Reading { kind, puzzle: Err(error), .. }) => TextError::new(
                error.line(),
                format_args!("{} (read as a {kind}; if it is not one, {NAME_THE_KIND})", error.cause()),
            ),
            _ => first.error(NAME_THE_KIND),
        }
    }

    /// Gives a record what is left of the header. Beside a bare size, a word must be an option, a rule or a grade.
    fn account_for(&self, options: Option<&[String]>, record: &mut Record) {
        for line in self.header.lines() {
            let own = |word: &&String| line.text.contains(word.as_str());
            let left: Option<Vec<&String>> = options.map(|options| options.iter().filter(own).collect());
            let is_bare =
                self.header.is_certain && words(line.text).filter(|word| word.parse::<usize>().is_ok()).count() >= 2;
            if !is_bare {
                record.set_title(line.text);
            }
            let Some(left) = left.filter(|left| is_bare || left.is_empty()) else {
                record.leave(line);
                continue;
            };
            for word in left.into_iter().map(|text| Line { text, ..line }) {
                if word.text.to_lowercase().parse::<Difficulty>().is_ok() {
                    record.leave(word);
                } else if rules::is_typed_rule(word.text) {
                    record.update(|puzzle| rules::add_typed(puzzle, &[word]));
                } else {
                    let cause = |kind| {
                        format!(
                            "\"{:.40}\" beside the size is not a kind of puzzle, or an option of a {kind}",
                            word.text
                        )
                    };
                    record.update(|puzzle| Err(word.error(cause(puzzle.kind()))));
                }
            }
        }
    }
}
