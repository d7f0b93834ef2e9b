//! The rows of one sudoku grid, and the labels and margins around them.

use std::borrow::Cow;

use super::regions::is_region_map;
use super::row::{SMALLEST_SIDE, fields};
use crate::formats::line::Line;
use crate::formats::{ReadError, csv};
use crate::sudoku::Board;
use crate::sudoku::text::GridReader;

/// The fields of each row.
type Table<'a> = Vec<Vec<Cow<'a, str>>>;

/// Reads the rows of one grid, which are never none.
pub(crate) fn read(rows: &[Line<'_>]) -> Result<Board, ReadError> {
    if let [first, ..] = rows
        && rows.len() < SMALLEST_SIDE
    {
        return Err(first.malformed(match rows.len() {
            1 => "this line is neither a whole puzzle nor a row of a grid".into(),
            count => format!("a grid starts here, but has only {count} rows"),
        }));
    }
    let unlabelled = without_labels(rows);
    let mut rows = unlabelled.as_deref().unwrap_or(rows);
    let mut cells: Vec<_> = rows.iter().map(|row| fields(row.text)).collect();
    if cells.iter().all(Option::is_some) {
        let mut table: Table<'_> = cells.into_iter().flatten().collect();
        trim_margins(&mut table);
        rows = &rows[rows.len() - table.len()..];
        cells = table.into_iter().map(Some).collect();
    }
    let mut grid = GridReader::default();
    for (row, cells) in rows.iter().zip(cells) {
        let pushed = match cells {
            Some(cells) => grid.push_fields(row.number, cells),
            None => grid.push(row.number, row.text),
        };
        pushed.map_err(|error| row.error(error.into()))?;
    }
    let board = grid.finish().map_err(|(line, error)| ReadError::new(line, error.into()))?;
    if is_binairo(rows) && board.clash().is_some() {
        return Err(rows[0].malformed("this looks like a binairo, which needs a first line of ROWS COLUMNS"));
    }
    if board.clash().is_some() && is_region_map(&board.to_line().into_bytes()) {
        return Err(rows[0].malformed("this looks like a jigsaw's regions, which need its givens straight above them"));
    }
    Ok(board)
}

/// Whether the only values are 0 and 1, among blanks of another kind.
fn is_binairo(rows: &[Line<'_>]) -> bool {
    let has = |symbols: &[char]| rows.iter().any(|row| row.text.contains(symbols));
    !has(&['2', '3', '4', '5', '6', '7', '8', '9']) && has(&['0']) && has(&['.', '-', '_'])
}

/// The rows alone, if they and the columns are numbered or lettered, as in a book or a data frame.
fn without_labels<'a>(rows: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let (head, rows) = rows.split_first()?;
    if !labels_columns(head.text, rows.len()) {
        return None;
    }
    let split = |row: &Line<'a>| {
        let text = row.text.trim_start_matches([' ', '"', '|']);
        let (label, rest) = text.split_at(text.find(is_gap)?);
        let rest = rest.strip_prefix('"').unwrap_or(rest);
        Some((label, Line { text: rest.strip_prefix(csv::is_separator).unwrap_or(rest), ..*row }))
    };
    let (row_labels, rows): (Vec<_>, Vec<_>) = rows.iter().map(split).collect::<Option<_>>()?;
    is_series(&row_labels).then_some(rows)
}

/// Whether a row numbers or letters so many columns.
pub(super) fn labels_columns(row: &str, columns: usize) -> bool {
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
    let fits = |row: usize, (column, cell): (usize, &Cow<'_, str>)| {
        cell.is_empty() || row >= top && column >= left && cell.parse().is_ok_and(|value: usize| value <= side)
    };
    // With no margin at the left, an empty row is as likely one of the grid's own, and another the spare one.
    if left > 0 && table.iter().enumerate().all(|(row, cells)| cells.iter().enumerate().all(|cell| fits(row, cell))) {
        table.drain(..top);
        table.iter_mut().for_each(|row| drop(row.drain(..left)));
    }
}
