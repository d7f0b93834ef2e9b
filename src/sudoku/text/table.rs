//! Boards written a row a line, and the frames, labels and margins around them.

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};

use super::cells::{PLAIN_BLANKS, decode};
use crate::grid::read::Line;
use crate::grid::read::row::{any_fields, has_exponent, is_bar, is_frame, likely_cells, words};
use crate::grid::{MAX_LATIN_SIDE, split_row};
use crate::sudoku::{Board, BoardError, Shape};

/// The sizes that a sheet with empty margins is cut down to, largest first.
const USUAL_SIDES: [usize; 10] = [64, 49, 36, 25, 16, 12, 9, 8, 6, 4];

/// The rows of one board, or of several that are equally wide.
pub(crate) struct Table<'a> {
    /// The commonest length of a row, so that a faulty first row is blamed and not believed.
    pub(crate) side: usize,
    pub(crate) rows: Vec<Row<'a>>,
}

pub(crate) struct Row<'a> {
    /// Its number in the file.
    pub(crate) line: u64,
    pub(crate) text: &'a str,
    is_frame: bool,
    cells: Vec<&'a str>,
}

impl Row<'_> {
    fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty())
    }
}

impl<'a> Table<'a> {
    /// The table in some lines that have been given [plain bars](with_plain_bars).
    pub(crate) fn new(lines: &'a [(u64, Cow<'_, str>)]) -> Self {
        let row = |(line, text): &'a (u64, Cow<'_, str>)| Row {
            line: *line,
            text,
            is_frame: is_frame(text),
            cells: likely_cells(text),
        };
        let mut rows: Vec<Row<'_>> = lines.iter().map(row).collect();
        let is_ruled_off = rows.get(1).is_some_and(|row| row.is_frame && row.text.contains('|'));
        drop_labels(&mut rows);
        let has_cells = rows.iter().any(|row| !row.is_frame);
        let written = || rows.iter().filter(|row| !row.is_frame || !has_cells);
        let widths: Vec<usize> = written().take(16).map(|row| row.cells.len()).collect();
        let votes = |width: &&usize| widths.iter().filter(|other| other == width).count();
        let side = widths.iter().rev().max_by_key(votes).copied().unwrap_or(0);
        // `---------` is a border, unless the grid's own blank is a dash.
        let is_blank = |stroke: &&str| !has_cells || written().any(|row| row.text.contains(stroke));
        let blanks: Vec<&str> = ["-", "_", "*"].into_iter().filter(is_blank).collect();
        for row in rows.iter_mut().filter(|row| row.cells.len() != side) {
            // Where a field is no cell, that is the fault, and not the length of its row.
            let fields = || Some(any_fields(row.text)).filter(|fields| fields.len() == side);
            if let Some(cells) = split_row(row.text, side).or_else(fields) {
                row.cells = cells;
            }
        }
        rows.retain(|row| {
            !row.is_frame || row.cells.len() == side && row.cells.iter().all(|cell| blanks.contains(cell))
        });
        let mut table = Self { side, rows };
        table.drop_heading(is_ruled_off);
        table.drop_margins();
        table
    }

    pub(crate) fn height(&self) -> usize {
        self.rows.len()
    }

    /// How many rows are of the right length.
    #[cfg(feature = "formats")]
    pub(crate) fn whole_rows(&self) -> usize {
        self.rows.iter().filter(|row| row.cells.len() == self.side).count()
    }

    /// The board in these rows, or the number of the line at fault and the fault.
    pub(crate) fn board(&self, rows: Range<usize>) -> Result<Board, (u64, BoardError)> {
        let (rows, expected) = (&self.rows[rows], self.side);
        let first = rows.first().map_or(0, |row| row.line);
        if !(1..=MAX_LATIN_SIDE).contains(&expected) {
            return Err((first, BoardError::Size { size: expected }));
        }
        if let Some((row, Row { line, cells, .. })) =
            rows.iter().enumerate().find(|(_, row)| row.cells.len() != expected)
        {
            return Err((*line, BoardError::RowLength { row, found: cells.len(), expected }));
        }
        if rows.len() != expected {
            return Err((first, BoardError::RowCount { found: rows.len(), expected }));
        }
        let cells: Vec<&str> = rows.iter().flat_map(|row| &row.cells).copied().collect();
        shape(rows).and_then(|shape| decode(shape, &cells)).map_err(|error| match error {
            BoardError::Value { cell, .. } => (rows[cell.row()].line, error),
            _ => (first, error),
        })
    }

    /// Drops a spare first row that names the columns. One that counts from 1 is as likely a row of the board, with the
    /// spare one elsewhere, unless it is ruled off as in Markdown.
    fn drop_heading(&mut self, is_ruled_off: bool) {
        let Some(head) = self.rows.first().filter(|_| self.rows.len() == self.side + 1) else { return };
        let is_heading = is_series(&head.cells) && (is_ruled_off || head.cells[0] != "1");
        if is_heading || is_ruled_off && head.is_empty() {
            self.rows.remove(0);
        }
    }

    /// Drops the empty rows and columns of a spreadsheet that cannot be the board's own.
    fn drop_margins(&mut self) {
        let is_empty = |rows: &[Row<'_>], column: usize| {
            rows.iter().all(|row| row.cells.get(column).is_none_or(|cell| cell.is_empty()))
        };
        let mut is_kept: Vec<bool> = (0..self.side).map(|column| !is_empty(&self.rows, column)).collect();
        // A board that writes its blanks has no other use for an empty row or column.
        let is_filled = |row: &Row<'_>| {
            row.is_empty() || row.cells.iter().zip(&is_kept).all(|(cell, kept)| !kept || !cell.is_empty())
        };
        let writes_blanks = self.rows.iter().flat_map(|row| &row.cells).any(|cell| matches!(*cell, "0" | "." | "-"));
        if writes_blanks && self.rows.iter().all(is_filled) {
            self.rows.retain(|row| !row.is_empty());
        } else {
            let kept = self.own_columns(&is_kept);
            is_kept = (0..self.side).map(|column| kept.contains(&column)).collect();
        }
        for row in self.rows.iter_mut().filter(|row| row.cells.len() <= is_kept.len()) {
            let mut is_kept = is_kept.iter();
            row.cells.retain(|_| is_kept.next() == Some(&true));
        }
        self.side = is_kept.iter().filter(|&&kept| kept).count();
        self.drop_empty_rows(is_kept.first() == Some(&false));
    }

    /// The columns of a board whose blanks are empty. Padding at the right is likelier than a margin at the left.
    fn own_columns(&self, is_written: &[bool]) -> Range<usize> {
        let start = is_written.iter().position(|&written| written).unwrap_or(0);
        let end = is_written.iter().rposition(|&written| written).map_or(0, |last| last + 1);
        let has_short_row = self.rows.iter().any(|row| row.cells.len() < self.side);
        let is_square = self.side == self.height() && !has_short_row && (start == 0 || !self.rows[0].is_empty());
        let mut sides = USUAL_SIDES.into_iter().filter(|side| (end - start..=self.side).contains(side));
        match sides.clone().find(|&side| side <= self.height()).or(sides.next()) {
            Some(side) if !is_square => end.saturating_sub(side)..end.max(side),
            _ => 0..self.side,
        }
    }

    /// The rows on which a board could start, if every other row is empty.
    pub(crate) fn starts(&self) -> RangeInclusive<usize> {
        let above = self.rows.iter().take_while(|row| row.is_empty()).count();
        let below = self.rows.iter().rev().take_while(|row| row.is_empty()).count();
        let spare = self.height().saturating_sub(self.side);
        spare.saturating_sub(below)..=spare.min(above)
    }

    fn drop_empty_rows(&mut self, has_left_margin: bool) {
        let (first, last) = self.starts().into_inner();
        let side = self.side.max(1);
        let rows = &mut self.rows;
        if rows.iter().all(Row::is_empty) && rows.len() != side {
            rows.clear();
        } else if first == last || has_left_margin && last + side == rows.len() {
            rows.drain(..last);
            rows.truncate(side);
        } else if (rows.len() + 1).is_multiple_of(side + 1)
            && rows.iter().skip(side).step_by(side + 1).all(Row::is_empty)
        {
            let mut places = (0..=side).cycle();
            rows.retain(|_| places.next() != Some(side));
        }
    }
}

/// Each line's number, and its text with `|` for the `+`, `:` or `*` between its boxes.
pub(crate) fn with_plain_bars<'a>(lines: &[Line<'a>]) -> Vec<(u64, Cow<'a, str>)> {
    let plain = |row: &'a str| {
        if !row.contains(['+', ':', '*']) || is_frame(row) || has_exponent(row) {
            return row.into();
        }
        // A star is a bar only if something else is the blank.
        let mut boxes = row.trim().trim_matches('*').split('*').map(|part| words(part).map(str::len).sum::<usize>());
        let has_blank = row.contains(|symbol| symbol != '*' && (symbol == '0' || PLAIN_BLANKS.contains(&symbol)));
        let has_stars = has_blank && boxes.next().is_some_and(|first| first > 1 && boxes.all(|cells| cells == first));
        row.replace(|symbol| "+:".contains(symbol) || symbol == '*' && has_stars, "|").into()
    };
    lines.iter().map(|line| (line.number, plain(line.text))).collect()
}

/// Drops the labels of a board whose rows and columns are both numbered or lettered, as in a book or a data frame.
fn drop_labels(rows: &mut Vec<Row<'_>>) {
    let Some(head) = rows.iter().position(|row| !row.is_frame) else { return };
    let labels = Vec::from_iter(rows[head + 1..].iter().filter(|row| !row.is_frame).map(|row| split_label(row.text).0));
    if is_series(&labels) && names_columns(&rows[head]) == labels.len() {
        rows.remove(head);
        for row in rows.iter_mut().filter(|row| !row.is_frame) {
            row.text = split_label(row.text).1;
            (row.is_frame, row.cells) = (is_frame(row.text), likely_cells(row.text));
        }
    }
    // Names such as `c1` can be no cells.
    let is_name = |word: &str| word.len() > 1 && word.starts_with(char::is_alphabetic);
    rows.retain(|row| !(words(row.text).all(is_name) && names_columns(row) >= 4));
}

/// What may be a row's label, and the rest.
fn split_label(row: &str) -> (&str, &str) {
    let row = row.trim_start_matches([' ', '"', '|']);
    let (label, rest) = row.split_at(row.find(|symbol: char| !symbol.is_ascii_alphanumeric()).unwrap_or(0));
    let rest = rest.strip_prefix('"').unwrap_or(rest);
    (label, rest.strip_prefix([',', ';', '\t']).unwrap_or(rest))
}

/// How many columns a row numbers or letters, if it does so.
fn names_columns(row: &Row<'_>) -> usize {
    let labels: Vec<&str> = row.cells.iter().copied().filter(|label| !label.is_empty()).collect();
    if is_series(&labels) { labels.len() } else { 0 }
}

/// Whether labels count up from 0, 1 or A. A number may have letters before it.
fn is_series(labels: &[&str]) -> bool {
    let labels = || labels.iter().copied();
    let number = |label: &str| label.trim_start_matches(char::is_alphabetic).parse::<usize>().ok();
    let counts_from = |first: usize| labels().zip(first..).all(|(label, expected)| number(label) == Some(expected));
    let is_letter = |(label, letter): (&str, u8)| label.as_bytes().eq_ignore_ascii_case(&[letter]);
    labels().len() > 1
        && (counts_from(0) || counts_from(1) || labels().len() <= 26 && labels().zip(b'a'..).all(is_letter))
}

/// The boxes that the bars of all the rows show, or else the usual ones.
fn shape(rows: &[Row<'_>]) -> Result<Shape, BoardError> {
    let size = rows.len();
    let barred: Vec<Vec<usize>> = rows
        .iter()
        .filter(|row| row.text.contains(is_bar))
        .filter_map(|row| widths_between_bars(row.text, size))
        .collect();
    let sharing = |widths: &Vec<usize>| barred.iter().filter(|&other| other == widths).count();
    match barred.iter().max_by_key(|widths| sharing(widths)) {
        Some(widths) if barred.len() > 2 && 2 * sharing(widths) <= barred.len() => Err(BoardError::IrregularBars),
        Some(widths) if sharing(widths) == size && widths.iter().all(|&width| width == widths[0] && width > 1) => {
            Shape::new(widths.len(), widths[0])
        }
        _ => Shape::of_size(size),
    }
}

/// How many cells lie between each bar and the next, if a row of `size` cells has bars inside it.
fn widths_between_bars(row: &str, size: usize) -> Option<Vec<usize>> {
    let parts: Vec<&str> = row.trim().trim_matches(is_bar).split(is_bar).filter(|part| !part.is_empty()).collect();
    let counts = parts.iter().map(|part| words(part).count()).collect();
    let symbols = parts.iter().map(|part| words(part).flat_map(str::chars).count()).collect();
    let fits = |widths: &Vec<usize>| widths.iter().sum::<usize>() == size && !widths.contains(&0);
    [counts, symbols].into_iter().find(fits).filter(|_| (2..size).contains(&parts.len()))
}
