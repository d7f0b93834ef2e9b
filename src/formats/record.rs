//! One puzzle's share of the input, and which reader it goes to.

use std::collections::VecDeque;

use super::line::{Line, OwnedLine, is_time, without_comment};
use super::{AnyPuzzle, Cause, Kind, ReadError, fpuzzles, nonogram, plain, strings, sudoku};
use crate::grid::MAX_LATIN_SIDE;
use crate::sudoku::text::{read_field, read_separated};
use crate::sudoku::{Board, Shape};

/// The text of one puzzle, as a [`Reader`](super::Reader) found it.
///
/// Finding a record is cheap. The parsing is left to [`puzzle`](Self::puzzle), so that a batch can
/// do it on many threads.
#[derive(Clone, Debug)]
pub struct Record {
    line: u64,
    title: Option<Box<str>>,
    wanted: Wanted,
    body: Body,
}

/// What the caller has said about every puzzle of an input.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wanted {
    pub(super) kind: Option<Kind>,
    pub(super) boxes: Option<Shape>,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    /// One character a cell, or nine for pencil marks.
    SudokuLine(String),
    /// Every cell of a sudoku, with separators.
    SudokuCells(String),
    SudokuGrid(Vec<OwnedLine>),
    String(&'static strings::StringForm, String),
    FPuzzlesJson(Box<serde_json::Value>),
    Plain(Vec<OwnedLine>),
    Nonogram(Vec<OwnedLine>),
    Unreadable(Box<ReadError>),
}

impl Body {
    /// The forms that are one string and name themselves, at the start of some text.
    pub(super) fn of_string(text: &str) -> Option<Self> {
        let text = text.trim_start();
        // A link has `//` and `#` of its own, so only a space or a quote ends the string.
        let (word, rest) = match text.split_at_checked(1) {
            Some(("\"", quoted)) => (quoted.split('"').next()?, ""),
            // A killer may have these among its cells.
            Some((quote @ ("'" | "`"), quoted)) => {
                let word = quoted.split([' ', '\t']).next()?;
                (word.rsplit_once(quote).map_or(word, |(inside, _)| inside), "")
            }
            _ => text.split_once([' ', '\t']).unwrap_or((text, "")),
        };
        let form = strings::recognise(word).filter(|_| !is_time(word))?;
        // What follows may be the rest of a string that has a stray space in it.
        let rest = without_comment(rest).trim();
        let next = rest.split_whitespace().next().unwrap_or_default();
        let is_word =
            next.len() >= 4 && next.chars().skip(1).all(char::is_lowercase) && next.contains(['a', 'e', 'i', 'o', 'u']);
        let is_remark = rest.is_empty() || rest.starts_with(['(', '[', '"']) || is_word;
        Some(Self::String(form, if is_remark { word.to_owned() } else { format!("{word} {rest}") }))
    }

    /// The same forms after a number or a few words, as in `Game ID: 3:f_6,a6a6a6`.
    pub(super) fn after_label(text: &str) -> Option<Self> {
        // The first column of a table ends before the colon, and the commas of an ID come after it.
        let colon = text.find(':').unwrap_or(0);
        let start = |(place, symbol): (usize, char)| match symbol {
            ' ' | '\t' | '"' => Some(&text[place..]),
            ',' | ';' if place < colon => Some(&text[place + 1..]),
            _ => None,
        };
        let starts = text.char_indices().filter_map(start).take(8);
        let is_long = |rest: &&str| rest.split_whitespace().next().is_some_and(|word| word.len() >= 10);
        starts.filter(is_long).find_map(Self::of_string)
    }
}

impl Record {
    /// The line that the puzzle starts on, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The line of text above the puzzle, if it had one. It holds no control character but tabs.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Reads the puzzle.
    ///
    /// # Errors
    ///
    /// If the record is damaged, too large, ambiguous, or of another kind than was asked for.
    pub fn puzzle(&self) -> Result<AnyPuzzle, ReadError> {
        let at = |text| Line { number: self.line, text };
        let kind = self.wanted.kind;
        match &self.body {
            Body::SudokuLine(text) => self.sudoku(read_field(text).map_err(|error| at("").error(error.into()))),
            Body::SudokuCells(text) => self.sudoku(match read_separated(text) {
                Some(board) => board.map_err(|error| at("").error(error.into())),
                None => Err(at("").malformed(format_args!(
                    "these cells are no whole sudoku, and more than the limit of {MAX_LATIN_SIDE} in a row"
                ))),
            }),
            Body::SudokuGrid(rows) => self.sudoku(sudoku::grid::read(&OwnedLine::borrow_all(rows))),
            Body::String(form, text) => self.of_wanted_kind((form.read)(at(text), kind)?),
            Body::FPuzzlesJson(json) => self.of_wanted_kind(AnyPuzzle::Variant(fpuzzles::read_json(at(""), json)?)),
            Body::Plain(lines) => match plain::read(&OwnedLine::borrow_all(lines), kind)? {
                AnyPuzzle::Sudoku(board) => self.sudoku(Ok(board)),
                other => self.of_wanted_kind(other),
            },
            Body::Nonogram(lines) => {
                self.expect(&[Kind::Nonogram], "a nonogram")?;
                nonogram::read(&OwnedLine::borrow_all(lines))
            }
            Body::Unreadable(error) => Err((**error).clone()),
        }
    }

    fn sudoku(&self, board: Result<Board, ReadError>) -> Result<AnyPuzzle, ReadError> {
        self.expect(&[Kind::Sudoku, Kind::Variant], "a plain sudoku, or a grid that lacks its line of ROWS COLUMNS")?;
        let board = board?;
        let Some(boxes) = self.wanted.boxes else { return Ok(AnyPuzzle::Sudoku(board)) };
        let (size, height, width) = (board.size(), boxes.box_height(), boxes.box_width());
        let misfit = || Cause::BadPuzzle(format!("boxes of {height}x{width} do not fit a {size}x{size} sudoku"));
        board.with_shape(boxes).map(AnyPuzzle::Sudoku).map_err(|_| ReadError::new(self.line, misfit()))
    }

    fn of_wanted_kind(&self, puzzle: AnyPuzzle) -> Result<AnyPuzzle, ReadError> {
        let found = puzzle.broad_kind();
        if !(found.is_sudoku() && self.wanted.kind.is_some_and(Kind::is_sudoku)) {
            self.expect(&[found], &format!("a {found}"))?;
        }
        Ok(puzzle)
    }

    fn expect(&self, kinds: &[Kind], found: &str) -> Result<(), ReadError> {
        match self.wanted.kind {
            Some(kind) if !kinds.contains(&kind) => Err(ReadError::new(
                self.line,
                Cause::Malformed(format!("expected a {kind} puzzle, but this looks like {found}")),
            )),
            _ => Ok(()),
        }
    }
}

/// Where the parts of the splitter put what they find.
#[derive(Default)]
pub(super) struct Records {
    pub(super) ready: VecDeque<Record>,
    pub(super) wanted: Wanted,
    /// The title for the next record.
    pub(super) title: Option<Box<str>>,
    /// How many there have been.
    pub(super) count: u64,
}

impl Records {
    pub(super) fn add(&mut self, line: u64, body: Body) {
        self.count += 1;
        self.ready.push_back(Record { line, title: self.title.take(), wanted: self.wanted, body });
    }

    pub(super) fn fail(&mut self, error: ReadError) {
        self.add(error.line(), Body::Unreadable(Box::new(error)));
    }
}
