//! A board written a row a line.

use super::bars::{self, widths_between_bars};
use super::cells::decode;
use super::row::{LineKind, classify, content, has_star_bars, split_row};
use crate::grid::MAX_LATIN_SIDE;
use crate::sudoku::{Board, BoardError};

/// Gathers the lines of one grid. Each comes with its number in the file, to say where an error is.
#[derive(Debug, Default)]
pub(super) struct GridReader {
    rows: Vec<Row>,
    star_bars: bool,
}

#[derive(Debug)]
struct Row {
    line: u64,
    cells: Vec<String>,
    between_bars: Option<Vec<usize>>,
    /// Only dashes, stars or underscores: a border, or a row of blanks.
    doubtful: bool,
}

impl GridReader {
    /// Takes the next line, be it a row, a border or a comment. Fails only past the limits on size.
    pub(super) fn push(&mut self, number: u64, line: &str) -> Result<(), BoardError> {
        let (kind, line) = (classify(line), content(line));
        let doubtful = kind == LineKind::Frame;
        if kind == LineKind::Empty || doubtful && !line.chars().all(|symbol| "-*_|!¦│┃║ \t".contains(symbol)) {
            return Ok(());
        }
        self.star_bars |= !doubtful && has_star_bars(line);
        let cells: Vec<String> = split_row(line, self.star_bars).into_iter().map(String::from).collect();
        if doubtful && (cells.len() > MAX_LATIN_SIDE || self.rows.len() > 2 * MAX_LATIN_SIDE) {
            return Ok(());
        }
        self.add(Row { line: number, between_bars: widths_between_bars(line, cells.len()), cells, doubtful })
    }

    /// Takes a row that is already cut into cells, where an empty one is a blank.
    pub(super) fn push_fields(&mut self, number: u64, fields: Vec<&str>) -> Result<(), BoardError> {
        let cells = fields.into_iter().map(|field| field.trim().to_owned()).collect();
        self.add(Row { line: number, cells, between_bars: None, doubtful: false })
    }

    fn add(&mut self, row: Row) -> Result<(), BoardError> {
        let size = row.cells.len().max(self.certain().count() + usize::from(!row.doubtful));
        if size > MAX_LATIN_SIDE {
            return Err(BoardError::Size { size });
        }
        self.rows.push(row);
        Ok(())
    }

    /// The board, or the number of the line at fault and the fault.
    pub(super) fn finish(mut self) -> Result<Board, (u64, BoardError)> {
        // With nothing to be a border of, strokes are blanks.
        if self.certain().next().is_none() {
            self.rows.iter_mut().for_each(|row| row.doubtful = false);
        }
        let expected = self.width();
        let mut rows = self.with_blank_rows();
        if rows.len() != expected {
            rows = self.certain().collect();
        }
        if let Some((row, Row { line, cells, .. })) =
            rows.iter().enumerate().find(|(_, row)| row.cells.len() != expected)
        {
            return Err((*line, BoardError::RowLength { row, found: cells.len(), expected }));
        }
        let first = rows.first().map_or(0, |row| row.line);
        if rows.len() != expected {
            return Err((first, BoardError::RowCount { found: rows.len(), expected }));
        }
        let cells: Vec<&str> = rows.iter().flat_map(|row| &row.cells).map(String::as_str).collect();
        let barred: Vec<&[usize]> = rows.iter().filter_map(|row| row.between_bars.as_deref()).collect();
        bars::shape(&barred, expected).and_then(|shape| decode(shape, &cells)).map_err(|error| match error {
            BoardError::Value { cell, .. } => (rows[cell.row()].line, error),
            _ => (first, error),
        })
    }

    fn certain(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| !row.doubtful)
    }

    /// The commonest length of a row, so that a faulty first row is blamed and not believed.
    fn width(&self) -> usize {
        let mut votes = [0; MAX_LATIN_SIDE + 1];
        self.certain().for_each(|row| votes[row.cells.len()] += 1);
        let most = votes.iter().max();
        self.certain().map(|row| row.cells.len()).find(|&width| Some(&votes[width]) == most).unwrap_or(0)
    }

    /// The rows, with the doubtful ones that are of the right length and made of this grid's own blank.
    fn with_blank_rows(&self) -> Vec<&Row> {
        let width = self.width();
        let fits = |row: &&Row| {
            !row.doubtful
                || row.cells.len() == width
                    && row.cells.first().is_some_and(|first| self.certain().any(|row| row.cells.contains(first)))
        };
        self.rows.iter().filter(fits).collect()
    }
}
