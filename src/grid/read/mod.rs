//! Reading blocks of cells from lines of text.

mod error;
pub(crate) mod row;

use std::fmt::Display;

pub use self::error::{TextError, printable};
pub use self::row::split_row;
use self::row::{Cut, is_frame, likely_cells, without_comment, words};
use super::{Cell, Grid, MAX_LATIN_SIDE, PuzzleError, check_size};

/// A line of text, or a part of one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Line<'a> {
    /// Counted from 1, in the whole input.
    pub(crate) number: u64,
    pub(crate) text: &'a str,
}

/// Says what is wrong with a cell, if anything.
type Fault<'f, 'a> = &'f mut dyn FnMut(&'a str) -> Option<String>;

/// A cursor over a puzzle that was typed as blocks of cells.
///
/// Rows are cut as [`split_row`] cuts them. Empty lines, frames, comments from `#` or `//` on, a byte-order mark and
/// any kind of line end are passed over.
///
/// Each `parse` reads one cell, or says what was expected. It sees each cell more than once, since a row may be
/// cut in several ways.
///
/// ```
/// use dwindle::grid::{TextReader, number_or_blank};
///
/// let mut reader = TextReader::new("2 3 # rows and columns\n1 - 3\n. 5 .\n\naab\nabb");
/// let givens = reader.grid(number_or_blank)?;
/// let regions = reader.grid(str::parse::<char>)?;
/// reader.finish()?;
/// assert_eq!(givens.row(0).to_vec(), [Some(1), None, Some(3)]);
/// assert_eq!(regions[(1, 1)], 'b');
/// # Ok::<(), dwindle::grid::TextError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TextReader<'a> {
    /// The lines that are not empty.
    lines: Vec<Line<'a>>,
    /// How many of them have been read.
    position: usize,
    /// The number of the line read last.
    line: u64,
    /// For each block read, the line of each row.
    blocks: Vec<Vec<u64>>,
    size: Option<(usize, usize)>,
    /// The words beside the size that are not yet taken, if a file's reader has read that line already.
    options: Option<Vec<&'a str>>,
    /// Whether a line was wanted after the last.
    has_run_out: bool,
}

impl<'a> TextReader<'a> {
    /// A reader of this text.
    pub fn new(text: &'a str) -> Self {
        Self::of_contents(text, without_comment)
    }

    /// A reader to which `#` and `//` are text like any other, for a puzzle that writes a black cell as `#`.
    pub fn without_comments(text: &'a str) -> Self {
        Self::of_contents(text, |line| line)
    }

    fn of_contents(text: &'a str, content: fn(&str) -> &str) -> Self {
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        let lines = lines.map(|line| content(line.trim_start_matches('\u{feff}')));
        Self::of_lines((1..).zip(lines).map(|(number, text)| Line { number, text }).collect())
    }

    fn of_lines(mut lines: Vec<Line<'a>>) -> Self {
        // Tabs alone may be a spreadsheet's row of blanks.
        lines.retain(|line| !line.text.trim().is_empty() || line.text.contains('\t'));
        let line = lines.first().map_or(1, |first| first.number);
        Self { lines, position: 0, line, blocks: Vec::new(), size: None, options: None, has_run_out: false }
    }

    /// Reads the next line that is not empty, without its comment and outer spaces.
    pub fn line(&mut self) -> Result<&'a str, TextError> {
        let line = self.next_unless(&mut |line| line.trim().is_empty());
        line.map(str::trim).ok_or_else(|| self.error("the puzzle ends too soon"))
    }

    fn next_unless(&mut self, is_skipped: &mut dyn FnMut(&'a str) -> bool) -> Option<&'a str> {
        let Some(skipped) = self.lines[self.position..].iter().position(|line| !is_skipped(line.text)) else {
            self.has_run_out = true;
            return None;
        };
        let Line { number, text } = self.lines[self.position + skipped];
        self.position = self.position + skipped + 1;
        self.line = number;
        Some(text)
    }

    /// Reads a line `ROWS COLUMNS`, and refuses a size beyond [`MAX_SIDE`](super::MAX_SIDE).
    ///
    /// A [`Genre`](crate::notation::Genre) is handed a reader that knows the size already, and gets that.
    pub fn size(&mut self) -> Result<(usize, usize), TextError> {
        if let (Some(size), Some(_)) = (self.size, &self.options) {
            return Ok(size);
        }
        let numbers: Result<Vec<usize>, _> = words(self.line()?).map(str::parse).collect();
        let Ok(&[rows, columns]) = numbers.as_deref() else {
            return Err(self.error("expected the numbers of rows and columns"));
        };
        check_size(rows, columns).map_err(|error| self.error(error))?;
        Ok(*self.size.insert((rows, columns)))
    }

    /// The [`size`](Self::size) of a Latin square, up to [`MAX_LATIN_SIDE`].
    pub fn latin_size(&mut self) -> Result<usize, TextError> {
        let (rows, columns) = self.size()?;
        latin_side(rows, columns).map_err(|error| self.error(error))
    }

    /// Whether this word stands beside the size, as in `6 6 unique`. It is thereby read.
    pub fn take_option(&mut self, option: &str) -> bool {
        self.take_word(|word| word.eq_ignore_ascii_case(option).then_some(())).is_some()
    }

    /// Reads a third number beside the size, as in `10 10 2`.
    pub fn take_number(&mut self) -> Option<usize> {
        self.take_word(|word| word.parse().ok())
    }

    fn take_word<T>(&mut self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let options = self.options.as_mut()?;
        let place = options.iter().position(|word| read(word).is_some())?;
        read(options.remove(place))
    }

    /// Reads a [`block`](Self::block) of the puzzle's [`size`](Self::size), after that if it has not been read.
    pub fn grid<T, E: Display>(&mut self, parse: impl FnMut(&'a str) -> Result<T, E>) -> Result<Grid<T>, TextError> {
        let (rows, columns) = self.size.map_or_else(|| self.size(), Ok)?;
        self.block(rows, columns, parse)
    }

    /// Reads so many lines of so many cells.
    pub fn block<T, E: Display>(
        &mut self,
        rows: usize,
        columns: usize,
        mut parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Grid<T>, TextError> {
        let cells = self.cut_block(rows, columns, &mut |cell| parse(cell).err().map(|cause| cause.to_string()))?;
        let values: Result<Vec<Vec<T>>, E> =
            cells.into_iter().map(|row| row.into_iter().map(&mut parse).collect()).collect();
        Grid::from_rows(values.map_err(|cause| self.error(cause))?).map_err(|error| self.error(error))
    }

    /// Reads a line of exactly so many cells.
    pub fn row<T, E: Display>(
        &mut self,
        length: usize,
        mut parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Vec<T>, TextError> {
        let cells = self.cut_row(length, &Cut::ALL, &mut |cell| parse(cell).err().map(|cause| cause.to_string()))?;
        let cells = cells.ok_or_else(|| self.error("the puzzle ends too soon"))?;
        cells.into_iter().map(|cell| parse(cell).map_err(|cause| self.error(cause))).collect()
    }

    fn cut_block(&mut self, rows: usize, columns: usize, fault: Fault<'_, 'a>) -> Result<Vec<Vec<&'a str>>, TextError> {
        check_size(rows, columns).map_err(|error| self.error(error))?;
        let start = (self.position, self.line);
        let mut read = |cuts: &[Cut]| {
            self.position = start.0;
            self.line = start.1;
            self.has_run_out = false;
            let row = |found| match self.cut_row(columns, cuts, fault)? {
                Some(cells) => Ok((self.line, cells)),
                None if rows == 1 => Err(self.error("the puzzle ends too soon")),
                None => Err(self.error(format_args!("expected {rows} rows, found {found}"))),
            };
            (0..rows).map(row).collect::<Result<(Vec<_>, Vec<_>), _>>()
        };
        // One cut for the whole block comes first, since only its neighbours show what the commas of `, 4, 6,` are.
        let alike = Cut::ALL.chunks(1).find_map(|cut| read(cut).ok());
        let (lines, cells) = alike.map_or_else(|| read(&Cut::ALL), Ok)?;
        self.blocks.push(lines);
        Ok(cells)
    }

    /// The cells of the next row, if there is one, by the first of the cuts that leaves no cell at fault.
    fn cut_row(
        &mut self,
        length: usize,
        cuts: &[Cut],
        fault: Fault<'_, 'a>,
    ) -> Result<Option<Vec<&'a str>>, TextError> {
        let mut first_fault = |cells: &[&'a str]| {
            (1..).zip(cells).find_map(|(number, cell)| {
                let shown = cell.char_indices().nth(20).map_or(*cell, |(end, _)| &cell[..end]);
                Some(format!("cell {number} is {shown:?}: {}", fault(cell)?))
            })
        };
        let Some(line) = self.next_unless(&mut |line| {
            let mut readings = Cut::ALL.iter().filter_map(|cut| cut.exactly(line, length));
            is_idle(line) && readings.all(|cells| first_fault(&cells).is_some())
        }) else {
            return Ok(None);
        };
        let mut cause = None;
        for cells in cuts.iter().filter_map(|cut| cut.exactly(line, length)) {
            let Some(fault) = first_fault(&cells) else { return Ok(Some(cells)) };
            cause.get_or_insert(fault);
        }
        Err(self.error(cause.unwrap_or_else(|| format!("expected {length} cells, found {}", likely_cells(line).len()))))
    }

    /// Refuses anything that is left unread, but for a frame or a spreadsheet's empty rows.
    pub fn finish(&mut self) -> Result<(), TextError> {
        match self.lines[self.position..].iter().find(|line| !is_idle(line.text)) {
            Some(line) => Err(TextError::new(line.number, "the puzzle is complete before this line")),
            None => Ok(()),
        }
    }

    /// An error on the line that was read last.
    pub fn error(&self, cause: impl Display) -> TextError {
        TextError::new(self.line, cause)
    }

    /// A constructor's error, placed on the line where a block (the first read is 0) has the cell at fault.
    pub fn locate(&self, block: usize, error: &PuzzleError) -> TextError {
        TextError::new(self.line_of(block, error.cell()), error)
    }

    fn line_of(&self, block: usize, cell: Option<Cell>) -> u64 {
        let row = cell.map_or(0, Cell::row);
        *self.blocks.get(block).and_then(|lines| lines.get(row)).unwrap_or(&self.line)
    }
}

/// For the reader of files, which reads the line of the size itself.
#[cfg(feature = "formats")]
impl<'a> TextReader<'a> {
    pub(crate) fn under_header(line: u64, size: (usize, usize), options: Vec<&'a str>, rows: &[Line<'a>]) -> Self {
        Self { line, size: Some(size), options: Some(options), ..Self::of_lines(rows.to_vec()) }
    }

    /// Gives a line to an error that came from a constructor.
    pub(crate) fn place(&self, error: TextError) -> TextError {
        if error.line() > 0 { error } else { TextError::new(self.line_of(0, error.cell), error.cause()) }
    }

    /// How many lines have been read.
    pub(crate) fn position(&self) -> usize {
        self.position
    }

    pub(crate) fn has_run_out(&self) -> bool {
        self.has_run_out
    }

    pub(crate) fn options_left(&self) -> &[&'a str] {
        self.options.as_deref().unwrap_or_default()
    }
}

/// Whether a line may say nothing: a frame, or a spreadsheet's empty row.
fn is_idle(line: &str) -> bool {
    is_frame(line) || words(line).next().is_none()
}

/// The side of a square that is small enough to be a Latin square.
pub(crate) fn latin_side(rows: usize, columns: usize) -> Result<usize, PuzzleError> {
    match rows {
        _ if rows != columns => Err(PuzzleError::Other(format!("this kind of puzzle is square, not {rows}x{columns}"))),
        ..=MAX_LATIN_SIDE => Ok(rows),
        _ => Err(PuzzleError::Other(format!("more than the limit of {MAX_LATIN_SIDE} rows"))),
    }
}

/// Whether a cell is blank: `-`, `.`, `_`, `·` or nothing.
pub fn is_blank(word: &str) -> bool {
    matches!(word, "" | "-" | "." | "_" | "·")
}

/// Reads a cell that holds a whole number, or [is blank](is_blank).
pub fn number_or_blank(word: &str) -> Result<Option<i32>, &'static str> {
    if is_blank(word) { Ok(None) } else { word.parse().map(Some).map_err(|_| "expected a number, or - for a blank") }
}
