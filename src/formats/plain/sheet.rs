//! A plain grid's header, and the lines after it as rows of cells.

use std::collections::HashSet;

use crate::formats::{Cause, Line, ReadError, csv};
use crate::grid::{Grid, MAX_LATIN_SIDE, MAX_SIDE, PuzzleError};

/// `ROWS COLUMNS`, and perhaps one more word.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    rows: usize,
    columns: usize,
    extra: Option<Extra>,
    /// What parts the cells of a grid that a spreadsheet saved.
    separator: Option<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Extra {
    Stars(usize),
    Unique,
    Adjacent,
}

impl Header {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let number =
            |word: &str| word.bytes().all(|byte| byte.is_ascii_digit()).then(|| word.parse().unwrap_or(usize::MAX));
        let text = text.trim().trim_end_matches([' ', '\t', ',', ';']);
        let mut words = text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
        let (rows, columns) = (number(words.next()?)?, number(words.next()?)?);
        let extra = match words.next() {
            None => None,
            Some(word) if word.eq_ignore_ascii_case("unique") => Some(Extra::Unique),
            Some(word) if word.eq_ignore_ascii_case("adjacent") => Some(Extra::Adjacent),
            Some(word) => Some(Extra::Stars(number(word)?)),
        };
        let separator = [';', ',', '\t'].into_iter().find(|&separator| text.contains(separator));
        words.next().is_none().then_some(Self { rows, columns, extra, separator })
    }
}

/// A record that is being read from the top.
#[derive(Clone, Debug)]
pub(super) struct Sheet<'a> {
    header: Header,
    /// The header's line, then the others that are not empty.
    lines: Vec<Line<'a>>,
    /// How many of them have been read.
    read: usize,
}

/// Reads one cell, or says what was expected.
pub(super) type Parse<'a, T> = fn(&'a str) -> Result<T, &'static str>;

impl<'a> Sheet<'a> {
    pub(super) fn new(lines: &[Line<'a>]) -> Result<Self, ReadError> {
        let lines: Vec<_> = lines.iter().copied().filter(|line| !line.text.is_empty()).collect();
        let first = lines.first().copied().unwrap_or(Line { number: 1, text: "" });
        let header =
            Header::parse(first.text).ok_or_else(|| first.malformed("expected the numbers of rows and columns"))?;
        first.within_limit("rows or columns", MAX_SIDE, header.rows.max(header.columns))?;
        crate::grid::check_size(header.rows, header.columns).map_err(|error| first.bad_puzzle(error))?;
        Ok(Self { header, lines, read: 1 })
    }

    pub(super) fn header(&self) -> Line<'a> {
        self.lines[0]
    }

    pub(super) fn body(&self) -> &[Line<'a>] {
        &self.lines[1..]
    }

    pub(super) fn rows(&self) -> usize {
        self.header.rows
    }

    pub(super) fn extra(&self) -> Option<Extra> {
        self.header.extra
    }

    /// The size of a puzzle that is a Latin square.
    pub(super) fn latin_size(&self) -> Result<usize, ReadError> {
        self.header().expect_count("columns in a square", self.header.rows, self.header.columns)?;
        self.header().within_limit("rows", MAX_LATIN_SIDE, self.header.rows)?;
        Ok(self.header.rows)
    }

    /// Whether a row has a cell such as `12,` or `,7`, whose comma does not part it from the next.
    pub(super) fn has_kakuro_sum(&self, text: &'a str) -> bool {
        text.contains('\\') || self.cells(text).iter().any(|cell| cell.contains(','))
    }

    /// Whether there is one block, with no blank, in which like cells lie together as in no solved sudoku.
    pub(super) fn is_only_regions(&self) -> bool {
        let rows: Vec<_> = self.body().iter().map(|line| self.cells(line.text)).collect();
        let is_name = |cell: &&str| cell.starts_with(char::is_alphanumeric) && !["0", "x", "X"].contains(cell);
        let names: HashSet<&str> = rows.iter().flatten().copied().collect();
        let like_pairs = rows.iter().flat_map(|row| row.windows(2)).filter(|pair| pair[0] == pair[1]).count();
        let has_stripes = rows.iter().all(|row| row.windows(2).all(|pair| pair[0] == pair[1]));
        self.extra().is_none()
            && [rows.len(), names.len(), self.header.columns] == [self.rows(); 3]
            && names.iter().all(is_name)
            && like_pairs >= self.rows()
            && !has_stripes
    }

    pub(super) fn line(&mut self) -> Result<Line<'a>, ReadError> {
        let line = self.lines.get(self.read).copied();
        let line = line.ok_or_else(|| self.lines[self.read - 1].malformed("the puzzle ends too soon"))?;
        self.read += 1;
        Ok(line)
    }

    /// Reads the next line as a row of cells.
    pub(super) fn row<T>(&mut self, parse: Parse<'a, T>) -> Result<(Line<'a>, Vec<T>), ReadError> {
        let line = self.line()?;
        Ok((line, self.parse_row(line, self.cells(line.text), parse)?))
    }

    pub(super) fn parse_row<T>(
        &self,
        line: Line<'_>,
        cells: Vec<&'a str>,
        parse: Parse<'a, T>,
    ) -> Result<Vec<T>, ReadError> {
        line.expect_count("cells", self.header.columns, cells.len())?;
        let cell = |(place, text): (usize, &'a str)| {
            parse(text)
                .map_err(|expected| line.malformed(format_args!("cell {place} is {text:.20?}: expected {expected}")))
        };
        (1..).zip(cells).map(cell).collect()
    }

    /// Reads a line for each row of the puzzle.
    pub(super) fn block<T>(&mut self, parse: Parse<'a, T>) -> Result<Grid<T>, ReadError> {
        let rows = (0..self.header.rows).map(|_| Ok(self.row(parse)?.1)).collect::<Result<Vec<_>, _>>()?;
        Grid::from_rows(rows).map_err(|error| self.header().bad_puzzle(error))
    }

    /// A constructor's error, on the line of its cell. So many lines lie between the header and that cell's block.
    pub(super) fn locate(&self, lines_before: usize, error: &PuzzleError) -> ReadError {
        let line = error.cell().and_then(|cell| self.body().get(lines_before + cell.row()));
        line.unwrap_or(&self.header()).error(Cause::BadPuzzle(error.to_string()))
    }

    /// Refuses any line that is left, other than a spreadsheet's empty row.
    pub(super) fn finish(&self) -> Result<(), ReadError> {
        let extra = self.lines[self.read..].iter().find(|line| !csv::is_empty(line.text));
        extra.map_or(Ok(()), |line| Err(line.malformed("the puzzle is complete before this line")))
    }

    /// Splits a row in the first way that gives the right number of cells, or else in the most likely way.
    fn cells(&self, text: &'a str) -> Vec<&'a str> {
        let columns = self.header.columns;
        let fields = |separator: char| {
            let mut fields: Vec<&str> = text.split(separator).map(str::trim).collect();
            // A spreadsheet pads every row to the widest.
            while fields.len() > columns && fields.last() == Some(&"") {
                fields.pop();
            }
            fields
        };
        let words: Vec<&str> = text.split_whitespace().collect();
        match self.header.separator {
            Some(separator) if text.contains(separator) && (separator != '\t' || words.len() != columns) => {
                fields(separator)
            }
            _ if words.len() == 1 && text.chars().count() == columns => text.split_inclusive(|_| true).collect(),
            _ if words.len() != columns && text.contains('\t') => fields('\t'),
            _ if words.len() == 1 && columns > 1 && text.contains(',') => fields(','),
            _ => words,
        }
    }
}
