//! Deciding what each line is: a puzzle, a part of one, a title or a comment.

use super::block::{self, Block};
use super::json::Json;
use super::line::{Line, OwnedLine, is_comment, without_comment};
use super::prose::{StrayRows, has_long_query, is_code, is_label, start_of};
use super::record::{Body, Records};
use super::sudoku::one_line::{self, Found};
use super::sudoku::pencil_marks::{Held, Wrapped};
use super::sudoku::regions::is_region_map;
use super::sudoku::row::{self, Part};
use super::sudoku::stack::{Ending, Stack};
use super::xml::Xml;
use super::{Cause, Kind, ReadError, csv, limits, markup, plain};
use crate::grid::MAX_LATIN_SIDE;
use crate::sudoku::text::{PENCIL_MARKS, could_be_tiny, is_blank};

/// How many skipped lines are remembered.
const SKIPPED_LINES: usize = 10;

/// The sections of a SadMan file that look like puzzles, and are not.
const PLAYER_SECTIONS: [&str; 5] = ["[state]", "[pencilmarks]", "[colours]", "[colors]", "[solution]"];

/// Takes the lines of an input one by one, and makes records of them.
#[derive(Default)]
pub(super) struct Splitter {
    pub(super) records: Records,
    inside: Inside,
    stack: Stack,
    wrapped: Wrapped,
    /// The last record, if it was a single line and no grid has started since.
    list: Option<List>,
    first_prose: Option<u64>,
    stray_rows: StrayRows,
    /// One more than the latest title, if that was a number. In a list, any other is a scrap of a puzzle.
    next_number: Option<u32>,
    skipped: Vec<u64>,
}

/// The record of several lines that is under way, other than a sudoku grid.
#[derive(Default)]
enum Inside {
    #[default]
    Nothing,
    Json(Json),
    Xml(Xml),
    Plain(Block),
    Nonogram(Block),
    /// A section of a SadMan file to pass over, with the rows that it has left.
    PlayerSection(usize),
}

/// What the last line of a one-a-line list was like.
#[derive(Clone, Copy, Default)]
struct List {
    /// The length of its sudoku, or 0 for any other puzzle.
    length: usize,
    column: usize,
    is_table: bool,
}

impl Splitter {
    pub(super) fn push(&mut self, line: Line<'_>) {
        let line = match self.inside {
            Inside::Xml(_) => line,
            _ => Line { text: markup::unwrap(line.text), ..line },
        };
        let is_between_records = matches!(self.inside, Inside::Nothing) && !self.stack.has_cells();
        let is_held = is_between_records && self.wrapped.push(line);
        if self.wrapped.is_whole() || !is_held && !self.wrapped.is_empty() {
            self.release_wrapped();
        }
        if !is_held {
            self.take(line);
        }
    }

    fn release_wrapped(&mut self) {
        match std::mem::take(&mut self.wrapped).finish() {
            Held::Lines(lines) => OwnedLine::borrow_all(&lines).into_iter().for_each(|line| self.take(line)),
            Held::Marks(number, marks) => {
                let line = Line { number, text: "" };
                let is_whole = line.expect_count("characters of pencil marks", PENCIL_MARKS, marks.len());
                self.string(
                    line,
                    is_whole.map_or_else(|error| Body::Unreadable(error.into()), |()| Body::SudokuLine(marks)),
                );
            }
        }
    }

    fn take(&mut self, line: Line<'_>) {
        if let (Inside::Nothing, Some(text)) = (&self.inside, one_line::leading(line.text)) {
            return self.sudoku(line, Found { text, column: 0, damage: None });
        }
        if let Err(error) = line.within_limit("bytes in a line", limits::LINE_BYTES, line.text.len()) {
            self.close();
            return self.records.fail(error);
        }
        if !self.continues_record(line) {
            self.start(line);
        }
    }

    /// The input has nothing more for now, so a puzzle that looks whole is taken to be.
    pub(super) fn pause(&mut self) {
        self.stack.settle(Ending::Open, &mut self.records);
        let is_whole = match &self.inside {
            Inside::Plain(block) => block.is_whole_grid(self.records.wanted.kind),
            Inside::Nonogram(block) => block.is_whole_nonogram(),
            _ => false,
        };
        if is_whole {
            self.close();
        }
    }

    /// The input has ended, perhaps with an error.
    pub(super) fn finish(&mut self, error: Option<ReadError>) {
        self.release_wrapped();
        self.close();
        let only_prose = self.first_prose.filter(|_| self.records.count == 0);
        let no_puzzle =
            |line| ReadError::new(line, Cause::Malformed("this is text, but no puzzle in any known form".into()));
        if let Some(error) = error.or(only_prose.map(no_puzzle)) {
            self.records.fail(error);
        }
    }

    pub(super) fn skipped_lines(&self) -> &[u64] {
        &self.skipped
    }

    /// Ends whatever is under way.
    fn close(&mut self) {
        let records = &mut self.records;
        match std::mem::take(&mut self.inside) {
            Inside::Nothing | Inside::PlayerSection(_) => self.stack.settle(Ending::Closed, records),
            Inside::Json(json) => json.finish(records),
            Inside::Xml(xml) => xml.finish(records),
            Inside::Plain(block) => block.finish(Body::Plain, records),
            Inside::Nonogram(block) => {
                records.title =
                    block.nonogram_title().map(|title| start_of(title, 200).into()).or(records.title.take());
                block.finish(Body::Nonogram, records);
            }
        }
    }

    /// Gives a line to the record under way, or ends that record and returns false.
    fn continues_record(&mut self, line: Line<'_>) -> bool {
        let text = line.text.trim();
        let kind = self.records.wanted.kind;
        let is_taken = match &mut self.inside {
            Inside::Nothing => return false,
            Inside::Json(json) => json.push(line),
            Inside::Xml(xml) => xml.push(line, &mut self.records),
            Inside::Plain(block) => block.push_grid_line(line, kind),
            Inside::Nonogram(block) => block.push_nonogram_line(line),
            Inside::PlayerSection(rows) => {
                *rows -= usize::from(!text.is_empty() && *rows > 0);
                !text.starts_with(['[', '#']) && (*rows > 0 || text.is_empty())
            }
        };
        let is_over = match &self.inside {
            Inside::Json(json) => json.is_over(),
            Inside::Xml(xml) => xml.is_over(),
            _ => false,
        };
        if is_over || !is_taken {
            self.close();
        }
        is_taken
    }

    fn open(&mut self, inside: Inside, line: Line<'_>) {
        self.close();
        (self.inside, self.list) = (inside, None);
        self.continues_record(line);
    }

    /// Takes a line that no record under way has claimed.
    fn start(&mut self, line: Line<'_>) {
        let text = line.text.trim();
        let bare = without_comment(text).trim_end();
        if is_comment(text) {
            // `#12` may number a puzzle as well as hide one.
            if text.strip_prefix('#').is_some_and(|rest| rest.starts_with(|digit: char| digit.is_ascii_digit()))
                && (text.len() > 81 && one_line::find(text).is_some() || Body::after_label(text).is_some())
            {
                self.note_skipped(line);
            }
            self.stack.push(Part::Gap, line.into(), &mut self.records);
        } else if Json::starts(line.text) {
            self.open(Inside::Json(Json::new(line.number)), line);
        } else if Xml::starts(text) {
            self.open(Inside::Xml(Xml::new(line.number)), line);
        } else if PLAYER_SECTIONS.iter().any(|section| section.eq_ignore_ascii_case(text)) {
            self.close();
            self.inside = Inside::PlayerSection(9 + 1);
        } else if Block::is_nonogram_layout(bare) {
            self.open(Inside::Nonogram(Block::default()), line);
        } else if let Some((key, value)) = Block::nonogram_note(text, self.records.title.is_some()) {
            let title = self.records.title.take();
            self.prose(Line { text: value, ..line });
            if !key.eq_ignore_ascii_case("title") {
                self.records.title = title;
            }
        } else if let Some(body) = Body::of_string(text) {
            self.string(line, body);
        } else if let Some(found) = one_line::find(line.text).or_else(|| self.next_tiny(text)) {
            self.sudoku(line, found);
        } else if let Some(body) = Body::after_label(text) {
            self.string(line, body);
        } else if self.is_grid_header(line.text) {
            match self.records.wanted.kind {
                Some(Kind::Sudoku) => self.close(),
                _ => self.open(Inside::Plain(Block::default()), line),
            }
        } else {
            self.row_or_prose(line);
        }
    }

    /// In a list of tiny sudokus, the next line is another, and not a row of a large one.
    fn next_tiny<'a>(&self, text: &'a str) -> Option<Found<'a>> {
        let text = text.split([' ', '\t', ',', ';']).next()?;
        let is_in_list = self.list.is_some_and(|list| list.length == text.len());
        (is_in_list && could_be_tiny(text)).then_some(Found { text, column: 0, damage: None })
    }

    /// `9 9` is the header of a plain grid, where `534 678 912` is a row of a sudoku.
    fn is_grid_header(&self, line: &str) -> bool {
        let text = &without_comment(line).replace('"', "");
        if !plain::is_header(text) {
            return false;
        }
        let words: Vec<_> = block::words(text).collect();
        let fields = row::fields(line);
        // As the start of a sudoku's row, two equal numbers would clash.
        let is_square = matches!(words[..], [rows, columns, ref rest @ ..]
            if rows == columns && !rows.starts_with('0') && !rest.iter().any(|extra| extra.parse::<u16>().is_ok() && extra.len() > 2));
        let is_small =
            words.iter().all(|word| word.parse::<u16>().is_err() || word.len() <= 2 && !word.starts_with('0'));
        let is_4x4_row =
            words.len() == 2 && words.iter().all(|word| word.len() == 2 && word.chars().all(|digit| digit <= '4'));
        match self.records.wanted.kind {
            Some(Kind::Sudoku) | None if is_4x4_row || fields.is_some() => {
                // A spreadsheet pads a header at its end. Padded to the width of a larger sudoku, it is a row of that.
                let has_gap =
                    fields.iter().flatten().skip_while(|field| !field.is_empty()).any(|field| !field.is_empty());
                let fits = |size: usize| {
                    size >= 3
                        && fields
                            .as_ref()
                            .is_none_or(|fields| fields.len() <= size + 1 || ![9, 10, 16, 25].contains(&fields.len()))
                };
                is_square
                    && !has_gap
                    && words[0].parse().is_ok_and(fits)
                    && text.trim_start_matches(' ').starts_with(words[0])
                    && !self.stack.has_cells()
            }
            Some(Kind::Sudoku) | None => is_small || is_square,
            Some(_) => true,
        }
    }

    /// Takes a record that is one line.
    fn string(&mut self, line: Line<'_>, body: Body) {
        self.close();
        self.list = Some(List::default());
        self.records.add(line.number, body);
    }

    fn sudoku(&mut self, line: Line<'_>, found: Found<'_>) {
        if self.records.count == 0 {
            self.stack.drop_heading();
        }
        self.close();
        let is_table = line.text.len() > found.text.len()
            && without_comment(line.text).trim_end_matches(['\t', ' ']).contains(csv::is_separator);
        let this = List { length: found.text.len(), column: found.column, is_table };
        let last = self.list.unwrap_or(this);
        let others = || one_line::others(line.text, found.text);
        if others().any(|other| {
            other != found.text && other.contains(is_blank) && other.contains(|symbol| matches!(symbol, '2'..='9'))
        }) {
            self.note_skipped(line);
        }
        let damage = found.damage.or_else(|| {
            if others().any(|other| is_region_map(other.as_bytes())) {
                Some(Cause::UnknownRule("regions".into()))
            } else if this.column > last.column && last.is_table && !found.text.contains(is_blank) {
                Some(Cause::Malformed(format!("column {} holds no puzzle", last.column + 1)))
            } else {
                // Seven by seven has no boxes: this is the start of something longer.
                (this.length == 49 && last.length > 49).then_some(Cause::WrongCount {
                    what: "cells",
                    expected: last.length,
                    found: 49,
                })
            }
        });
        self.list = Some(if damage.is_none() { this } else { last });
        match damage {
            None => self.records.add(line.number, Body::SudokuLine(found.text.to_owned())),
            Some(cause) => self.records.fail(line.error(cause)),
        }
    }

    fn row_or_prose(&mut self, line: Line<'_>) {
        let text = without_comment(line.text).trim();
        let part = row::part(line.text).or_else(|| self.stack.row_of_regions(text));
        let is_next_number = self.next_number.is_some_and(|next| text.parse() == Ok(next));
        let is_in_list = self.list.is_some_and(|list| list.length != 16 && list.length != 25);
        if let Some(list) = self.list.filter(|list| list.is_table && text.contains(csv::is_separator)) {
            if csv::is_empty(text) {
                return;
            }
            if text.contains(|symbol: char| symbol.is_ascii_digit()) && part != Some(Part::Cells(9)) {
                return self.records.fail(line.malformed(format_args!("column {} holds no puzzle", list.column + 1)));
            }
        }
        match part {
            Some(Part::Cells(width)) if width > MAX_LATIN_SIDE => {
                self.string(line, Body::SudokuCells(row::plainly(line.text)));
            }
            Some(Part::Cells(width))
                if !self.stack.has_cells() && is_label(text, width, is_in_list && !is_next_number) =>
            {
                self.prose(line)
            }
            Some(Part::Cells(width)) if is_in_list && width == text.len() && ![4, 6, 9, 16, 25].contains(&width) => {
                self.records.fail(line.malformed(format_args!("these {width} characters are too few for a puzzle")));
            }
            Some(Part::Cells(..8)) if text.parse::<u32>().is_ok() && self.stack.has_whole_grids() => self.prose(line),
            Some(part) => {
                if matches!(part, Part::Cells(8..)) {
                    self.stack.drop_heading();
                }
                self.list = self.list.filter(|_| !matches!(part, Part::Cells(_)));
                self.stack.push(part, line.into(), &mut self.records);
            }
            None if is_code(text, is_in_list) => {
                self.close();
                self.records
                    .fail(line.malformed(format_args!("{:?} starts no puzzle in any known form", start_of(text, 24))));
            }
            None => self.prose(line),
        }
    }

    fn note_skipped(&mut self, line: Line<'_>) {
        if self.skipped.len() < SKIPPED_LINES {
            self.skipped.push(line.number);
        }
    }

    fn prose(&mut self, line: Line<'_>) {
        self.close();
        self.first_prose.get_or_insert(line.number);
        if let Some(first) = self.stray_rows.push(line) {
            self.records.title = None;
            let cause = "these rows are no sudoku, and any other grid needs a first line of ROWS COLUMNS";
            return self.records.fail(ReadError::new(first, Cause::Malformed(cause.into())));
        }
        if self.list.is_some() || has_long_query(line.text) {
            self.note_skipped(line);
        }
        let title = line.text.trim_matches(|symbol| symbol == ' ' || csv::is_separator(symbol));
        self.next_number = title.parse::<u32>().ok().and_then(|number| number.checked_add(1));
        let is_column_names = title.contains(csv::is_separator) && !title.contains(", ");
        if !is_column_names && !title.eq_ignore_ascii_case("[puzzle]") {
            self.records.title = Some(start_of(title, 200).into());
        }
    }
}
