//! The rows of one sudoku grid, and the labels and margins around them.

use super::grid::GridReader;
use super::separated::separated_cells;
use crate::sudoku::{Board, BoardError};

/// A line, and its number in the file.
type Line<'a> = (u64, &'a str);
/// The fields of each row.
type Table<'a> = Vec<Vec<&'a str>>;

/// Reads the lines of one grid. An error comes with the number of the line at fault.
pub(crate) fn read_rows(rows: &[Line<'_>]) -> Result<Board, (u64, BoardError)> {
    let unlabelled = without_labels(rows);
    let mut rows = unlabelled.as_deref().unwrap_or(rows);
    let mut cells: Vec<_> = rows.iter().map(|(_, row)| separated_cells(row)).collect();
    if cells.iter().all(Option::is_some) {
        let mut table: Table<'_> = cells.into_iter().flatten().collect();
        trim_margins(&mut table);
        rows = &rows[rows.len() - table.len()..];
        cells = table.into_iter().map(Some).collect();
    }
    let mut grid = GridReader::default();
    for (&(number, row), cells) in rows.iter().zip(cells) {
        let pushed = match cells {
            Some(cells) => grid.push_fields(number, cells),
            None => grid.push(number, row),
        };
        pushed.map_err(|error| (number, error))?;
    }
    grid.finish()
}

/// The rows alone, if they and the columns are numbered or lettered, as in a book or a data frame.
fn without_labels<'a>(rows: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let (head, rows) = rows.split_first()?;
    if !labels_columns(head.1, rows.len()) {
        return None;
    }
    let split = |&(number, row): &Line<'a>| {
        let text = row.trim_start_matches([' ', '"', '|']);
        let (label, rest) = text.split_at(text.find(is_gap)?);
        let rest = rest.strip_prefix('"').unwrap_or(rest);
        Some((label, (number, rest.strip_prefix([',', ';', '\t']).unwrap_or(rest))))
    };
    let (row_labels, rows): (Vec<_>, Vec<_>) = rows.iter().map(split).collect::<Option<_>>()?;
    is_series(&row_labels).then_some(rows)
}

/// Whether a row numbers or letters so many columns.
pub(crate) fn labels_columns(row: &str, columns: usize) -> bool {
    let labels: Vec<_> = row.split(is_gap).filter(|label| !label.is_empty()).collect();
    // A blank in the corner is a cell.
    labels.len() == columns && is_series(&labels) && !row.contains(['.', '*', '_', '-'])
}

fn is_gap(symbol: char) -> bool {
    !symbol.is_ascii_alphanumeric()
}

/// Whether labels count up from 0, 1 or A.
fn is_series(labels: &[&str]) -> bool {
    let counts_from = |first: usize| labels.iter().zip(first..).all(|(label, number)| label.parse() == Ok(number));
    let is_letter = |(label, letter): (&&str, u8)| label.as_bytes().eq_ignore_ascii_case(&[letter]);
    counts_from(0) || counts_from(1) || labels.len() <= 26 && labels.iter().zip(b'a'..).all(is_letter)
}

/// Drops an empty last column that makes one too many, and the empty rows and columns before a grid that
/// does not start in the corner of its sheet.
fn trim_margins(table: &mut Table<'_>) {
    let (height, width) = (table.len(), table.first().map_or(0, Vec::len));
    if table.iter().any(|row| row.len() != width) {
        return;
    }
    if width == height + 1 && table.iter().all(|row| row[height].is_empty()) {
        return table.iter_mut().for_each(|row| row.truncate(height));
    }
    // A square of a usual size is a grid as it stands, however empty its edges.
    if width == height && ![5, 7, 10, 11, 17, 18, 26, 27].contains(&width) {
        return;
    }
    let Some(side) = [25, 16, 9, 6, 4].into_iter().find(|&side| side <= width.min(height)) else { return };
    let (top, left) = (height - side, width - side);
    let fits = |row: usize, (column, cell): (usize, &&str)| {
        cell.is_empty() || row >= top && column >= left && cell.parse().is_ok_and(|value: usize| value <= side)
    };
    // With no margin at the left, an empty row is as likely one of the grid's own, and another the spare one.
    if left > 0 && table.iter().enumerate().all(|(row, cells)| cells.iter().enumerate().all(|cell| fits(row, cell))) {
        table.drain(..top);
        table.iter_mut().for_each(|row| drop(row.drain(..left)));
    }
}
