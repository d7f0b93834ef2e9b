//! What the lines so far mean for the next.

use super::heading::Heading;
use crate::formats::line::is_comment;
use crate::formats::record::Body;
use crate::formats::records::Records;
use crate::formats::{Cause, Line, ReadError, harmless};
use crate::sudoku::text::labels_columns;

#[derive(Default)]
pub(crate) struct Context {
    pub(crate) records: Records,
    pub(crate) above: Above,
    pub(crate) first_prose: Option<u64>,
    /// The last record, if it was a single line and no grid has started since.
    pub(super) list: Option<List>,
    /// The heading of the table that the list is in.
    pub(super) heading: Option<Heading>,
    /// One more than the latest title, if that was a number. In a list, any other is a scrap of a puzzle.
    pub(super) next_number: Option<u32>,
    /// The line after a heading such as `Rules:`, or after a line under that.
    pub(super) under_rules: Option<u64>,
    pub(super) stray_rows: StrayRows,
    /// How many records there were after the latest sudoku grid, and its side.
    last_grid: Option<(u64, usize)>,
    /// The same for the latest refused block that had no grid above it, and why it was refused.
    last_block: Option<(u64, usize, ReadError)>,
}

impl Context {
    pub(super) fn end_list(&mut self) {
        (self.list, self.heading) = (None, None);
    }

    /// Adds a record of one line, after which no line is judged by its length or its columns.
    pub(super) fn add_to_list(&mut self, line: Line<'_>, body: Body) {
        self.list = Some(List::default());
        self.records.add(line.number, body);
    }

    /// Whether some text numbers the next puzzle, as the latest title did the last.
    pub(super) fn is_next_number(&self, text: &str) -> bool {
        self.next_number.is_some_and(|next| text.parse() == Ok(next))
    }

    /// Whether the lines so far were puzzles that could not be rows of a larger one.
    pub(super) fn is_in_list(&self) -> bool {
        self.list.is_some_and(|list| list.length != 16 && list.length != 25)
    }

    /// Refuses a line of a list. One that names cells is no damaged puzzle, but a clue of its neighbour.
    pub(super) fn refuse_line(&mut self, line: Line<'_>, cause: Cause) {
        match harmless::of_prose(line).filter(|doubt| doubt.unless.is_none()) {
            Some(doubt) => self.records.doubt(line, doubt),
            None => self.records.fail(line.error(cause)),
        }
    }

    /// Refuses a block of cells that is no sudoku. It may be the regions of a grid beside it that is as wide.
    pub(super) fn refuse_block(&mut self, width: usize, error: ReadError) {
        if self.last_grid == Some((self.records.count, width)) {
            self.records.doubt_last(Some(error.clone().into()));
        } else {
            self.last_block = Some((self.records.count + 1, width, error.clone()));
        }
        self.records.fail(error);
    }

    /// Notes that the newest record is a sudoku grid of this side.
    pub(super) fn note_grid(&mut self, side: usize) {
        let count = self.records.count;
        let above = self.last_block.take().filter(|&(after, width, _)| (after + 1, width) == (count, side));
        self.records.doubt_last(above.map(|(.., error)| error.into()));
        self.last_grid = Some((count, side));
    }
}

/// What the last line of a one-a-line list was like.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    /// The length of its sudoku, or 0 for any other puzzle.
    pub(super) length: usize,
    pub(super) column: usize,
    pub(super) is_table: bool,
}

/// The latest lines of prose, while they have one shape and no words.
#[derive(Default)]
pub(super) struct StrayRows {
    pub(super) first_line: u64,
    pub(super) count: u64,
    pub(super) width: usize,
}

/// The line above, comments aside.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Above {
    #[default]
    Gap,
    /// Indented numbers or letters that count up, as over the columns of a grid.
    Labels,
    /// Any other indented numbers, such as the clues over a drawing.
    Numbers,
    Text,
}

impl Above {
    #[inline]
    pub(crate) fn after(self, line: &str) -> Self {
        if line.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '.') {
            return Self::Text;
        }
        let (text, words) = (line.trim(), || line.split_whitespace().count());
        match text {
            "" => Self::Gap,
            _ if is_comment(text) => self,
            _ if !line.starts_with(' ') => Self::Text,
            _ if words() >= 4 && labels_columns(text, words()) => Self::Labels,
            _ if text.bytes().all(|byte| byte.is_ascii_digit() || byte == b' ') => Self::Numbers,
            _ => Self::Text,
        }
    }
}
