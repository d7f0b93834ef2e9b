//! Reading blocks of cells from lines of text.

use std::fmt::Display;

use thiserror::Error;

use super::{Grid, PuzzleError, check_size};

/// Why text could not be read, and on which line.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: {cause}")]
pub struct TextError {
    line: u64,
    cause: String,
}

impl TextError {
    /// The line, counted from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// What is wrong with it.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Reads a puzzle that was typed as blocks of cells.
///
/// Cells are separated by spaces; a row of one-character cells may leave them out.
/// Empty lines, comments from `#` or `//` on, a byte-order mark and any kind of line end are passed over.
///
/// ```
/// use dwindle::grid::{TextReader, number_or_blank};
///
/// let mut reader = TextReader::new("2 3 # rows and columns\n1 - 3\n. 5 .\n\naab\nabb");
/// let (rows, columns) = reader.size()?;
/// let givens = reader.block(rows, columns, number_or_blank)?;
/// let regions = reader.block(rows, columns, str::parse::<char>)?;
/// reader.finish()?;
/// assert_eq!(givens.row(0).to_vec(), [Some(1), None, Some(3)]);
/// assert_eq!(regions[(1, 1)], 'b');
/// # Ok::<(), dwindle::grid::TextError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TextReader<'a> {
    /// The lines still to be read, with their numbers, last first. None is empty.
    unread: Vec<(u64, &'a str)>,
    /// The number of the line read last.
    line: u64,
    /// For each block read, the line of each row.
    blocks: Vec<Vec<u64>>,
}

impl<'a> TextReader<'a> {
    /// A reader of this text.
    pub fn new(text: &'a str) -> Self {
        Self::of_contents(text, |line| trimmed(without_comment(line)))
    }

    /// A reader to which `#` and `//` are text like any other, for a puzzle that writes a black cell as `#`.
    pub fn without_comments(text: &'a str) -> Self {
        Self::of_contents(text, trimmed)
    }

    fn of_contents(text: &'a str, content: fn(&str) -> &str) -> Self {
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let mut unread: Vec<_> = (1..).zip(lines.map(content)).filter(|(_, line)| !line.is_empty()).collect();
        let line = unread.first().map_or(1, |&(number, _)| number);
        unread.reverse();
        Self { unread, line, blocks: Vec::new() }
    }

    /// The next line that is not empty, without reading it.
    pub fn peek(&self) -> Option<&'a str> {
        self.unread.last().map(|&(_, line)| line)
    }

    /// Reads the next line that is not empty, without its comment and outer spaces.
    pub fn line(&mut self) -> Result<&'a str, TextError> {
        let (number, line) = self.unread.pop().ok_or_else(|| self.error("the puzzle ends too soon"))?;
        self.line = number;
        Ok(line)
    }

    /// Reads a line `ROWS COLUMNS`, and refuses a size beyond [`MAX_SIDE`](super::MAX_SIDE).
    pub fn size(&mut self) -> Result<(usize, usize), TextError> {
        let numbers: Result<Vec<usize>, _> = self.line()?.split_whitespace().map(str::parse).collect();
        let Ok(&[rows, columns]) = numbers.as_deref() else {
            return Err(self.error("expected the numbers of rows and columns"));
        };
        check_size(rows, columns).map_err(|error| self.error(error))?;
        Ok((rows, columns))
    }

    /// Reads a line of exactly so many cells.
    pub fn row<T, E: Display>(
        &mut self,
        length: usize,
        mut parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Vec<T>, TextError> {
        let line = self.line()?;
        let mut words: Vec<&str> = line.split_whitespace().collect();
        if words.len() == 1 && length > 1 {
            words = line.split_inclusive(|_| true).collect();
        }
        if words.len() != length {
            return Err(self.error(format_args!("expected {length} cells, found {}", words.len())));
        }
        let cell = |(number, word): (usize, &'a str)| {
            parse(word).map_err(|cause| self.error(format_args!("cell {number} is {word:?}: {cause}")))
        };
        (1..).zip(words).map(cell).collect()
    }

    /// Reads so many lines of so many cells.
    pub fn block<T, E: Display>(
        &mut self,
        rows: usize,
        columns: usize,
        mut parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Grid<T>, TextError> {
        check_size(rows, columns).map_err(|error| self.error(error))?;
        let (mut values, mut lines) = (Vec::new(), Vec::new());
        for row in 0..rows {
            if self.unread.is_empty() {
                return Err(self.error(format_args!("expected {rows} rows, found {row}")));
            }
            values.push(self.row(columns, &mut parse)?);
            lines.push(self.line);
        }
        self.blocks.push(lines);
        Grid::from_rows(values).map_err(|error| self.error(error))
    }

    /// Refuses anything that is left unread.
    pub fn finish(&mut self) -> Result<(), TextError> {
        match self.line() {
            Ok(_) => Err(self.error("the puzzle is complete before this line")),
            Err(_) => Ok(()),
        }
    }

    /// An error on the line that was read last.
    pub fn error(&self, cause: impl Display) -> TextError {
        TextError { line: self.line, cause: cause.to_string() }
    }

    /// A constructor's error, placed on the line where a block (the first read is 0) has the cell at fault.
    pub fn locate(&self, block: usize, error: &PuzzleError) -> TextError {
        let row = error.cell().map_or(0, |cell| cell.row());
        let line = self.blocks.get(block).and_then(|lines| lines.get(row));
        TextError { line: *line.unwrap_or(&self.line), cause: error.to_string() }
    }
}

/// Reads a cell that holds a whole number, or is blank: `-`, `.` or `_`.
pub fn number_or_blank(word: &str) -> Result<Option<i32>, &'static str> {
    match word {
        "-" | "." | "_" => Ok(None),
        _ => word.parse().map(Some).map_err(|_| "expected a number, or - for a blank"),
    }
}

pub(crate) fn without_comment(line: &str) -> &str {
    let comment = [line.find('#'), line.find("//")].into_iter().flatten().min();
    &line[..comment.unwrap_or(line.len())]
}

fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}
