//! A plain grid as a kind of puzzle sees it: a first line, and then blocks of cells of that size.

use std::collections::HashSet;
use std::fmt::Display;

use super::{Cause, Kind, Line, ReadError, csv};
use crate::grid::{Grid, MAX_LATIN_SIDE, MAX_SIDE, PuzzleError, TextReader, check_size};

/// `ROWS COLUMNS`, then perhaps the kind and its options.
#[derive(Clone, Debug)]
pub(super) struct Header<'a> {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) kind: Option<Kind>,
    /// The other words.
    pub(super) options: Vec<&'a str>,
}

impl<'a> Header<'a> {
    pub(super) fn parse(text: &'a str) -> Option<Self> {
        let mut words = csv::words(text);
        let first = words.next()?;
        let (rows, columns) = first.split_once(['x', 'X', '×']).or_else(|| Some((first, words.next()?)))?;
        let mut header = Self { rows: number(rows)?, columns: number(columns)?, kind: None, options: Vec::new() };
        for word in words.take(4) {
            match word.parse() {
                // As in `4 4 killer sudoku`.
                Ok(Kind::Sudoku) if header.kind.is_some() => {}
                Ok(kind) if header.kind.is_none() => header.kind = Some(kind),
                _ if ["easy", "medium", "hard", "expert"].iter().any(|grade| grade.eq_ignore_ascii_case(word)) => {}
                _ => header.options.push(word),
            }
        }
        let numbers = header.options.iter().filter(|word| !word.starts_with(char::is_alphabetic));
        (header.options.len() <= 2 && numbers.count() <= 1).then_some(header)
    }
}

fn number(word: &str) -> Option<usize> {
    let is_number = !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(usize::MAX))
}

/// A plain grid that is being read from the top.
#[derive(Clone, Debug)]
pub(crate) struct Sheet<'a> {
    /// Its options are those that have not been taken.
    header: Header<'a>,
    /// The header's line, then the others that are not empty.
    lines: Vec<Line<'a>>,
    reader: TextReader<'a>,
}

/// Looking at the sheet.
impl<'a> Sheet<'a> {
    pub(super) fn new(lines: &[Line<'a>]) -> Result<Self, ReadError> {
        let lines: Vec<_> = lines.iter().copied().filter(|line| !line.text.is_empty()).collect();
        let first = lines.first().copied().unwrap_or(Line { number: 1, text: "" });
        let header =
            Header::parse(first.text).ok_or_else(|| first.malformed("expected the numbers of rows and columns"))?;
        first.within_limit("rows or columns", MAX_SIDE, header.rows.max(header.columns))?;
        check_size(header.rows, header.columns).map_err(|error| first.bad_puzzle(error))?;
        let body = lines[1..].iter().map(|line| (line.number, line.text));
        Ok(Self { header, reader: TextReader::under_header(first.number, first.text, body), lines })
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

    /// The kind that the first line names.
    pub(super) fn kind(&self) -> Option<Kind> {
        self.header.kind
    }

    /// The size of a puzzle that is a Latin square.
    pub(super) fn latin_size(&self) -> Result<usize, ReadError> {
        self.header().expect_count("columns in a square", self.header.rows, self.header.columns)?;
        self.header().within_limit("rows", MAX_LATIN_SIDE, self.header.rows)?;
        Ok(self.header.rows)
    }

    pub(super) fn has_flag(&self, flag: &str) -> bool {
        self.header.options.iter().any(|word| word.eq_ignore_ascii_case(flag))
    }

    /// Whether the first line has a number after the size.
    pub(super) fn has_number(&self) -> bool {
        self.header.options.iter().any(|word| number(word).is_some())
    }

    /// The cells of the first block, as far as it goes.
    pub(super) fn first_cells(&self) -> impl Iterator<Item = &'a str> {
        self.body().iter().take(self.rows()).flat_map(|line| self.reader.cells(line.text, self.header.columns))
    }

    /// The words of the first block, whether or not they are as many as its cells should be.
    pub(super) fn first_words(&self) -> impl Iterator<Item = &'a str> {
        self.body().iter().take(self.rows()).flat_map(|line| csv::words(line.text))
    }

    pub(super) fn first_numbers(&self) -> impl Iterator<Item = usize> {
        self.first_cells().filter_map(|cell| cell.parse().ok())
    }

    /// Whether there is one block, with no blank, in which like cells lie together as in no solved sudoku.
    pub(super) fn is_only_regions(&self) -> bool {
        let rows: Vec<_> = self.body().iter().map(|line| self.reader.cells(line.text, self.header.columns)).collect();
        let is_name = |cell: &&str| cell.starts_with(char::is_alphanumeric) && !["0", "x", "X"].contains(cell);
        let names: HashSet<&str> = rows.iter().flatten().copied().collect();
        let like_pairs = rows.iter().flat_map(|row| row.windows(2)).filter(|pair| pair[0] == pair[1]).count();
        let has_stripes = rows.iter().all(|row| row.windows(2).all(|pair| pair[0] == pair[1]));
        self.header.options.is_empty()
            && [rows.len(), names.len(), self.header.columns] == [self.rows(); 3]
            && names.iter().all(is_name)
            && like_pairs >= self.rows()
            && !has_stripes
    }
}

/// Reading the sheet. Each `parse` reads one cell, or says what was expected.
impl<'a> Sheet<'a> {
    /// Whether the first line has this word, which is thereby read.
    pub(super) fn take_flag(&mut self, flag: &str) -> bool {
        let has_flag = self.has_flag(flag);
        self.header.options.retain(|word| !word.eq_ignore_ascii_case(flag));
        has_flag
    }

    /// Reads the number that the first line has after the size.
    pub(super) fn take_number(&mut self) -> Option<usize> {
        let place = self.header.options.iter().position(|word| number(word).is_some())?;
        number(self.header.options.remove(place))
    }

    pub(super) fn line(&mut self) -> Result<Line<'a>, ReadError> {
        let text = self.reader.line()?;
        Ok(Line { number: self.reader.line_number(), text })
    }

    /// Reads the next line as a row of cells.
    pub(super) fn row<T, E: Display>(
        &mut self,
        parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<(Line<'a>, Vec<T>), ReadError> {
        let line = self.line()?;
        Ok((line, self.parse_cells(self.reader.cells(line.text, self.header.columns), parse)?))
    }

    /// Parses a row that the caller has cut out of the latest line.
    pub(super) fn parse_cells<T, E: Display>(
        &self,
        cells: Vec<&'a str>,
        parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Vec<T>, ReadError> {
        Ok(self.reader.parse_cells(cells, self.header.columns, parse)?)
    }

    /// Reads a line for each row of the puzzle.
    pub(super) fn block<T, E: Display>(
        &mut self,
        parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Grid<T>, ReadError> {
        Ok(self.reader.block(self.header.rows, self.header.columns, parse)?)
    }

    /// A constructor's error, on the line where a block (the first read is 0) has the cell at fault.
    pub(super) fn locate(&self, block: usize, error: &PuzzleError) -> ReadError {
        let line = error.cell().map_or(self.header().number, |_| self.reader.locate(block, error).line());
        ReadError::new(line, Cause::BadPuzzle(error.to_string()))
    }

    /// Refuses any word of the first line that is left, and any line but a spreadsheet's empty row.
    pub(super) fn finish(mut self) -> Result<(), ReadError> {
        if let Some(word) = self.header.options.first() {
            return Err(self.header().malformed(format_args!("{word:.20?} after the size is no option of this kind")));
        }
        while self.reader.peek().is_some_and(csv::is_empty) {
            self.reader.line()?;
        }
        Ok(self.reader.finish()?)
    }
}
