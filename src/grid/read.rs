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
    /// What there were too few or too many of, how many were expected, and how many found.
    miscount: Option<(&'static str, usize, usize)>,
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

    #[cfg(feature = "formats")]
    pub(crate) fn miscount(&self) -> Option<(&'static str, usize, usize)> {
        self.miscount
    }
}

/// Reads a puzzle that was typed as blocks of cells.
///
/// Cells are separated by spaces; a row of one-character cells may leave them out. If the line of
/// [`size`](Self::size) has commas, semicolons or tabs, as a spreadsheet saves it, the rows may too.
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
    /// What parts the cells of a grid that a spreadsheet saved.
    separator: Option<char>,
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
        Self { unread, line, blocks: Vec::new(), separator: None }
    }

    /// A reader of numbered lines that are already clean, and follow a line of size which the caller has read.
    #[cfg(feature = "formats")]
    pub(crate) fn under_header(line: u64, header: &str, body: impl DoubleEndedIterator<Item = (u64, &'a str)>) -> Self {
        Self { unread: body.rev().collect(), line, blocks: Vec::new(), separator: separator_of(header) }
    }

    #[cfg(feature = "formats")]
    pub(crate) fn line_number(&self) -> u64 {
        self.line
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
        let line = self.line()?;
        self.separator = separator_of(line);
        let words = line.split(|symbol: char| symbol.is_whitespace() || Some(symbol) == self.separator);
        let numbers: Result<Vec<usize>, _> = words.filter(|word| !word.is_empty()).map(str::parse).collect();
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
        parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Vec<T>, TextError> {
        let line = self.line()?;
        self.parse_cells(self.cells(line, length), length, parse)
    }

    /// Splits a row in the first way that gives so many cells, or else in the most likely way.
    pub(crate) fn cells(&self, line: &'a str, length: usize) -> Vec<&'a str> {
        let fields = |separator: char| {
            let mut fields: Vec<&str> = line.split(separator).map(str::trim).collect();
            // A spreadsheet pads every row to the widest.
            while fields.len() > length && fields.last() == Some(&"") {
                fields.pop();
            }
            fields
        };
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_packed = words.len() == 1 && length > 1;
        match self.separator {
            Some(separator) if line.contains(separator) && (separator != '\t' || words.len() != length) => {
                fields(separator)
            }
            _ if words.len() != length && line.contains('\t') => fields('\t'),
            _ if is_packed && line.contains(',') && line.chars().count() != length => fields(','),
            _ if is_packed => line.split_inclusive(|_| true).collect(),
            _ => words,
        }
    }

    /// Parses the cells of the line that was read last.
    pub(crate) fn parse_cells<T, E: Display>(
        &self,
        cells: Vec<&'a str>,
        length: usize,
        mut parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Vec<T>, TextError> {
        if cells.len() != length {
            return Err(self.miscount("cells", length, cells.len()));
        }
        let cell = |(number, word): (usize, &'a str)| {
            let shown = word.char_indices().nth(20).map_or(word, |(end, _)| &word[..end]);
            parse(word).map_err(|cause| self.error(format_args!("cell {number} is {shown:?}: {cause}")))
        };
        (1..).zip(cells).map(cell).collect()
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
                return Err(self.miscount("rows", rows, row));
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
        TextError { line: self.line, cause: cause.to_string(), miscount: None }
    }

    fn miscount(&self, what: &'static str, expected: usize, found: usize) -> TextError {
        let error = self.error(format_args!("expected {expected} {what}, found {found}"));
        TextError { miscount: Some((what, expected, found)), ..error }
    }

    /// A constructor's error, placed on the line where a block (the first read is 0) has the cell at fault.
    pub fn locate(&self, block: usize, error: &PuzzleError) -> TextError {
        let row = error.cell().map_or(0, |cell| cell.row());
        let line = self.blocks.get(block).and_then(|lines| lines.get(row));
        TextError { line: *line.unwrap_or(&self.line), ..self.error(error) }
    }
}

/// Reads a cell that holds a whole number, or is blank: `-`, `.` or `_`.
pub fn number_or_blank(word: &str) -> Result<Option<i32>, &'static str> {
    match word {
        "" | "-" | "." | "_" => Ok(None),
        _ => word.parse().map(Some).map_err(|_| "expected a number, or - for a blank"),
    }
}

fn separator_of(header: &str) -> Option<char> {
    let header = header.trim().trim_end_matches([' ', '\t', ',', ';']);
    [';', ',', '\t'].into_iter().find(|&separator| header.contains(separator))
}

pub(crate) fn is_spreadsheet_error(text: &str) -> bool {
    ["#N/A", "#REF!", "#VALUE!", "#DIV/0!", "#NUM!", "#NAME?", "#NULL!"].iter().any(|error| text.starts_with(error))
}

/// Some text without the `#` or `//` comment at its end.
pub(crate) fn without_comment(text: &str) -> &str {
    let starts_comment = |&(place, byte): &(usize, u8)| match byte {
        b'#' => !is_spreadsheet_error(&text[place..]),
        b'/' => text[place..].starts_with("//"),
        _ => false,
    };
    text.bytes().enumerate().find(starts_comment).map_or(text, |(place, _)| &text[..place])
}

fn trimmed(line: &str) -> &str {
    line.trim_start_matches('\u{feff}').trim()
}
