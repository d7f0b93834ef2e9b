//! One puzzle's share of the input.

use std::fmt;

use super::{AnyPuzzle, Line, limits};
use crate::grid::printable;
use crate::grid::{Cell, TextError};
use crate::sudoku::Board;
use crate::sudoku::text::cells::CLASSIC_CELLS;
use crate::sudoku::text::line::read_classic;

/// One puzzle of an input, good or bad, with the text around it that was not read.
#[derive(Clone, Debug)]
pub struct Record {
    line: u64,
    body: Body,
    /// Most records of a large file have none.
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Debug)]
enum Body {
    /// The digits and dots of a 9x9, which take no allocation.
    Classic([u8; CLASSIC_CELLS]),
    Read(Box<Result<AnyPuzzle, TextError>>),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    pub(super) title: Option<String>,
    pub(super) unread: Vec<Unread>,
    pub(super) is_kind_assumed: bool,
    pub(super) saved_game: Option<SavedGame>,
}

impl Record {
    /// The line that the puzzle starts on, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The line of text above the puzzle, if it had one. It holds no control character but tabs.
    pub fn title(&self) -> Option<&str> {
        self.extras.as_ref()?.title.as_deref()
    }

    /// The puzzle.
    ///
    /// # Errors
    ///
    /// If the record is damaged, too large, ambiguous or of another kind than was asked for, or if it has cells or
    /// lists of numbers that were not read.
    #[inline]
    pub fn puzzle(&self) -> Result<AnyPuzzle, TextError> {
        match &self.body {
            Body::Classic(cells) => Ok(AnyPuzzle::Sudoku(read_classic(cells).expect("they are digits and dots"))),
            Body::Read(outcome) => (**outcome).clone(),
        }
    }

    /// The titles, remarks, keys and columns that came with the puzzle and were not read. Any of them may state a rule,
    /// so show them with any answer but a unique solution.
    pub fn unread(&self) -> &[Unread] {
        self.extras.as_ref().map_or(&[], |extras| &extras.unread)
    }

    /// Whether the puzzle is a grid that did not name its kind, so that it may be meant as another.
    pub fn is_kind_assumed(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.is_kind_assumed)
    }

    /// How far a player had come, if the file is a saved game.
    pub fn saved_game(&self) -> Option<&SavedGame> {
        self.extras.as_ref()?.saved_game.as_ref()
    }
}

impl Record {
    pub(super) fn new(line: u64, outcome: Result<AnyPuzzle, TextError>) -> Self {
        Self { line, body: Body::Read(Box::new(outcome)), extras: None }
    }

    /// The record of a line that [is classic](super::records::Settings::is_classic).
    #[inline]
    pub(super) fn classic(line: Line<'_>) -> Self {
        let cells = line.text.as_bytes().try_into().expect("it has a byte for each cell");
        Self { line: line.number, body: Body::Classic(cells), extras: None }
    }

    pub(super) fn failed(error: TextError) -> Self {
        Self::new(error.line(), Err(error))
    }

    pub(super) fn is_ok(&self) -> bool {
        !matches!(&self.body, Body::Read(outcome) if outcome.is_err())
    }

    /// Changes the puzzle, or refuses it. The first error stands.
    pub(super) fn update(&mut self, change: impl FnOnce(AnyPuzzle) -> Result<AnyPuzzle, TextError>) {
        self.body = Body::Read(Box::new(self.puzzle().and_then(change)));
    }

    pub(super) fn refuse(&mut self, error: TextError) {
        self.update(|_| Err(error));
    }

    pub(super) fn extras(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }

    /// Attaches some text that was not read.
    pub(super) fn leave(&mut self, text: Line<'_>) {
        Unread::note(text, &mut self.extras().unread);
    }

    pub(super) fn set_title(&mut self, title: &str) {
        self.extras().title = Some(shortened(title));
    }
}

/// Some text of an input that was not read. It displays as `line 1, "Miracle Sudoku"`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unread {
    line: u64,
    text: String,
}

impl Unread {
    /// Adds some text to a list, in the order of the lines, unless it is only separators or is there already.
    pub(super) fn note(text: Line<'_>, list: &mut Vec<Self>) {
        let unread = Self { line: text.number, text: shortened(text.text) };
        if !unread.text.is_empty() && list.len() < limits::UNREAD && !list.contains(&unread) {
            list.insert(list.partition_point(|other| other.line <= unread.line), unread);
        }
    }

    /// Its line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// The text, or `name: value` for a key, a column or an attribute. It holds no control character but tabs.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn as_line(&self) -> Line<'_> {
        Line { number: self.line, text: &self.text }
    }
}

impl fmt::Display for Unread {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, \"{}\"", self.line, self.text)
    }
}

fn shortened(text: &str) -> String {
    let text = printable(first_characters(text.trim_matches([' ', '\t', '\n', ',', ';', '|'])));
    if text.contains('\n') { text.replace('\n', " ") } else { text }
}

/// A value as it is quoted: `name: value`.
pub(super) fn named(name: &str, value: &str) -> String {
    [name, if name.is_empty() { "" } else { ": " }, first_characters(value)].concat()
}

/// As much of a text as is quoted.
fn first_characters(text: &str) -> &str {
    text.char_indices().nth(200).map_or(text, |(end, _)| &text[..end])
}

/// A sudoku as a player left it, in SadMan's `[State]`, HoDoKu's library, OpenSudoku's export or f-puzzles.
#[derive(Clone, Debug, PartialEq)]
pub struct SavedGame {
    puzzle: AnyPuzzle,
    entries: Vec<(Cell, i32)>,
    crossed_out: Vec<(Cell, i32)>,
}

impl SavedGame {
    /// The game that has come from some givens to a state, if it has begun.
    pub(super) fn new(givens: Board, state: &Board, crossed_out: Vec<(Cell, i32)>) -> Option<Self> {
        let cells = (0..state.size()).flat_map(|row| (0..state.size()).map(move |column| Cell::new(row, column)));
        let open = cells.filter(|&cell| givens.value(cell).is_none());
        let entries: Vec<_> = open.filter_map(|cell| Some((cell, state.value(cell)?))).collect();
        (entries.len() + crossed_out.len() > 0).then_some(Self {
            puzzle: AnyPuzzle::Sudoku(givens),
            entries,
            crossed_out,
        })
    }

    pub(super) fn with_entries(puzzle: AnyPuzzle, entries: Vec<(Cell, i32)>) -> Self {
        Self { puzzle, entries, crossed_out: Vec::new() }
    }

    /// The puzzle as it was set, with none of the player's work.
    pub fn puzzle(&self) -> &AnyPuzzle {
        &self.puzzle
    }

    /// The values that the player has filled in.
    pub fn entries(&self) -> &[(Cell, i32)] {
        &self.entries
    }

    /// The candidates that the player has crossed out.
    pub fn crossed_out(&self) -> &[(Cell, i32)] {
        &self.crossed_out
    }
}
