//! Where every syntax puts its records, and the text that it does not read.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{AnyPuzzle, Kind, Line, Record, Unread};
use crate::grid::{MAX_LATIN_SIDE, TextError};
use crate::puzzles::Kinds;
use crate::sudoku::text::cells::CLASSIC_CELLS;
use crate::sudoku::{Board, BoardError, Shape, Variant};

/// A syntax that is read a line at a time.
pub(super) trait Syntax: Send + Sync {
    fn push(&mut self, line: Line<'_>, records: &mut Records);

    /// Ends the record under way.
    fn finish(&mut self, records: &mut Records);

    /// Whether a `>` or a tag at the end of a line is its own, and no mark of a quotation.
    fn keeps_markup(&self) -> bool {
        false
    }
}

/// What the caller has said about every puzzle of an input.
#[derive(Clone, Debug)]
pub(super) struct Settings {
    pub(super) kinds: Arc<Kinds>,
    pub(super) kind: Option<Kind>,
    pub(super) boxes: Option<Shape>,
}

impl Settings {
    /// The same, for puzzles of another kind.
    pub(super) fn with_kind(&self, kind: Option<Kind>) -> Self {
        Self { kind, ..self.clone() }
    }

    /// The kind that has a name. The one that was asked for need not be in the list.
    pub(super) fn find(&self, name: &str) -> Option<Kind> {
        self.kinds.find(name).or(self.kind.filter(|kind| kind.names().contains(&name)))
    }

    /// Whether bare cells may be a sudoku's.
    #[inline]
    pub(super) fn allows_sudoku(&self) -> bool {
        match self.kind {
            Some(kind) => kind == Kind::Sudoku || kind == Kind::of::<Variant>(),
            None => self.kinds.iter().any(|kind| kind == Kind::Sudoku),
        }
    }

    /// Whether a line is a 9x9 in digits and dots, as nearly all lines of a large file are, and needs nothing more.
    #[inline]
    pub(super) fn is_classic(&self, line: Line<'_>) -> bool {
        let is_clean = || line.text.bytes().fold(true, |all, byte| all & (byte.is_ascii_digit() | (byte == b'.')));
        line.text.len() == CLASSIC_CELLS && is_clean() && self.boxes.is_none() && self.allows_sudoku()
    }

    /// The record of a sudoku from a form that has only its cells.
    pub(super) fn sudoku(&self, line: Line<'_>, board: Result<Board, BoardError>) -> Record {
        let outcome = match (board, self.boxes) {
            _ if !self.allows_sudoku() => Err(self.mismatch(line, Kind::Sudoku)),
            (Err(error), _) => Err(board_error(line, error)),
            (Ok(board), None) => Ok(board),
            (Ok(board), Some(boxes)) => {
                let size = board.size();
                let height = boxes.box_height();
                let width = boxes.box_width();
                let misfit =
                    |_| line.error(format_args!("boxes of {height}x{width} do not fit a {size}x{size} sudoku"));
                board.with_shape(boxes).map_err(misfit)
            }
        };
        Record::new(line.number, outcome.map(AnyPuzzle::Sudoku))
    }

    /// The record of a puzzle from a form that tells its kind. One with a sudoku's rules passes for any sudoku.
    pub(super) fn admit(&self, line: Line<'_>, puzzle: Result<AnyPuzzle, TextError>) -> Record {
        let admitted = puzzle.and_then(|puzzle| {
            let found = puzzle.kind();
            let is_alike = |kind: Kind| kind == found || kind.is_sudoku() && found.is_sudoku();
            let is_wanted = self.kind.map_or_else(|| self.kinds.iter().any(is_alike), is_alike);
            if is_wanted { Ok(puzzle) } else { Err(self.mismatch(line, found)) }
        });
        Record::new(line.number, admitted)
    }

    fn mismatch(&self, line: Line<'_>, found: Kind) -> TextError {
        match self.kind {
            Some(kind) => line.error(format_args!("expected a {kind} puzzle, but this is a {found}")),
            None => line.error(format_args!("this is a {found}, which is not among the kinds that can be read")),
        }
    }
}

fn board_error(line: Line<'_>, error: BoardError) -> TextError {
    let (what, expected, found) = match error {
        BoardError::CellCount { found, expected } => ("cells", expected, found),
        BoardError::RowCount { found, expected } => ("rows", expected, found),
        BoardError::RowLength { found, expected, .. } => ("cells in this row", expected, found),
        BoardError::Size { size: 1.. } => {
            return line.error(format_args!("more than the limit of {MAX_LATIN_SIDE} rows or columns"));
        }
        _ => return line.error(error),
    };
    line.error(format_args!("expected {expected} {what}, found {found}"))
}

/// The records that are ready, and the text that waits for the next.
pub(super) struct Records {
    pub(super) settings: Settings,
    pub(super) ready: VecDeque<Record>,
    pub(super) above: Vec<Unread>,
    pub(super) title: Option<String>,
    /// Whether any record has been added.
    pub(super) has_any: bool,
    /// Whether the rest of the input is not to be read.
    pub(super) has_given_up: bool,
}

impl Records {
    pub(super) fn new(settings: Settings) -> Self {
        Self { settings, ready: VecDeque::new(), above: Vec::new(), title: None, has_any: false, has_given_up: false }
    }

    /// Keeps a line of prose for the next record. The last such line is its title.
    pub(super) fn label(&mut self, line: Line<'_>) {
        Unread::note(line, &mut self.above);
        if line.text.contains(char::is_alphanumeric) {
            self.title = Some(line.text.into());
        }
    }

    /// Gives a record the text above it.
    #[inline]
    pub(super) fn head(&mut self, record: &mut Record) {
        if let Some(title) = self.title.take().filter(|_| record.title().is_none()) {
            record.set_title(&title);
        }
        for text in self.above.drain(..) {
            record.leave(text.as_line());
        }
        self.has_any = true;
    }

    #[inline]
    pub(super) fn add(&mut self, mut record: Record) {
        self.head(&mut record);
        self.ready.push_back(record);
    }

    pub(super) fn fail(&mut self, error: TextError) {
        self.add(Record::failed(error));
    }

    pub(super) fn give_up(&mut self, error: TextError) {
        self.fail(error);
        self.has_given_up = true;
    }
}
