//! Rows that are taken for sudokus, since nothing names another kind. Several grids may touch.

use crate::formats::records::Settings;
use crate::formats::{AnyPuzzle, Kind, Line, Record};
use crate::grid::read::row::{is_frame, likely_cells, words};
use crate::grid::{Cell, TextError, TextReader};
use crate::puzzles::Jigsaw;
use crate::sudoku::text::cells::is_blank;
use crate::sudoku::text::line::{PENCIL_MARKS, read_cells, read_field};
use crate::sudoku::text::table::{Table, with_plain_bars};
use crate::sudoku::{Board, Shape};

/// Anything smaller is a scrap of something else.
pub(super) const SMALLEST_SIDE: usize = 4;

pub(super) const NAME_THE_KIND: &str = "name the kind above the grid, or with --puzzle";

/// The records of some rows: none if they are only a frame.
pub(super) fn read(rows: &[Line<'_>], settings: &Settings) -> Vec<Record> {
    let lines = with_plain_bars(rows);
    let table = Table::new(&lines);
    let (side, height) = (table.side, table.height());
    let row = |place: usize| Line { number: table.rows[place].line, text: table.rows[place].text };
    if height == 0 || height != side && rows.iter().all(|row| is_frame(row.text)) {
        return Vec::new();
    }
    if let Some(marks) = pencil_marks(rows).filter(|marks| marks.len() > PENCIL_MARKS / 2) {
        let count = row(0).expect_count("characters of pencil marks", PENCIL_MARKS, marks.len());
        return vec![count.map_or_else(Record::failed, |()| settings.sudoku(row(0), read_field(&marks)))];
    }
    if let Some(error) = drawing_fault(rows, settings) {
        return vec![Record::failed(error)];
    }
    if (height != side || side > 64) && are_whole_puzzles(&table) {
        return (0..height).map(|place| settings.sudoku(row(place), read_cells(row(place).text))).collect();
    }
    let refuse = |cause: &str| vec![Record::failed(row(0).error(cause))];
    if side < SMALLEST_SIDE || height == 1 {
        return refuse(&format!("these cells are no sudoku: for another puzzle, {NAME_THE_KIND}"));
    } else if table.starts().count() > 1 {
        return refuse(
            "some of the empty rows above and below this grid are its own: take out the others, or write 0 for a blank",
        );
    }
    let grids = (if height.is_multiple_of(side) { height } else { table.whole_rows() + side / 2 } / side).max(1);
    if grids > 1 && !height.is_multiple_of(side) {
        let cause = format!("the {height} rows from line {} do not divide into grids of {side}", row(0).number);
        return (0..grids).map(|grid| Record::failed(row(grid * side).error(&cause))).collect();
    }
    let boards: Vec<_> =
        (0..grids).map(|grid| table.board(grid * side..if grids > 1 { (grid + 1) * side } else { height })).collect();
    // The rows of such a block may be the regions or the clues of a grid that it touches.
    if let Some(odd) = boards.iter().position(|board| board.as_ref().is_ok_and(is_unlike_a_sudoku)) {
        let mut text = TextReader::under_header(row(0).number, (side, side), Vec::new(), rows);
        if let (1, Ok(jigsaw)) = (odd, Kind::of::<Jigsaw>().read(&mut text)) {
            return vec![settings.admit(row(0), Ok(jigsaw))];
        } else if settings.kind.is_none() {
            let cause = format!("most rows repeat a value, so this is no sudoku: {NAME_THE_KIND}");
            return (0..grids).map(|_| Record::failed(row(odd * side).error(&cause))).collect();
        }
    }
    let record = |(grid, board): (usize, Result<_, (u64, _)>)| match board {
        Ok(board) => {
            let mut record = settings.sudoku(row(grid * side), Ok(board));
            record.extras().is_kind_assumed = settings.kind.is_none();
            record
        }
        Err((number, error)) => settings.sudoku(Line { number, text: "" }, Err(error)),
    };
    boards.into_iter().enumerate().map(record).collect()
}

/// Whether the grid ends at an empty line, after rows in so many groups.
///
/// A grid may be parted into bands. It ends once another band of the usual height would be more too many than too few,
/// so a lost or spare row spoils only its own grid.
pub(super) fn is_complete(rows: &[Line<'_>], groups: usize) -> bool {
    if let Some(marks) = pencil_marks(rows).filter(|marks| marks.len() >= PENCIL_MARKS / 3 || rows.len() == groups) {
        return marks.len() == PENCIL_MARKS || !marks.len().is_multiple_of(PENCIL_MARKS / 3) && rows.len() > groups;
    }
    let lines = with_plain_bars(rows);
    let table = Table::new(&lines);
    let height = table.height();
    height > 0 && (2 * height * groups + height >= 2 * table.side * groups || are_whole_puzzles(&table))
}

/// Whether most rows are small sudokus by themselves. A 4x4 is as long as one row of a 16x16.
fn are_whole_puzzles(table: &Table<'_>) -> bool {
    // Nine groups of candidates have 81 digits too.
    table.side >= 16 && 2 * table.rows.iter().filter(|row| read_cells(row.text).is_ok()).count() > table.height()
}

/// Whether most rows repeat a value, which no slip of the pen does to a sudoku.
pub(super) fn is_unlike_a_sudoku(board: &Board) -> bool {
    let size = board.size();
    let givens = |row: usize| (0..size).filter_map(move |column| board.value(Cell::new(row, column)));
    let set = |row: usize| givens(row).fold(0_u64, |set, value| set | 1 << (value - 1));
    let repeating = (0..size).filter(|&row| (set(row).count_ones() as usize) < givens(row).count()).count();
    2 * repeating > size && (0..size).fold(0, |all, row| all | set(row)).count_ones() > 1
}

/// Whether a record is a large sudoku with no clash and enough givens, which no other kind's grid is by chance.
pub(super) fn is_surely_a_sudoku(record: &Record) -> bool {
    let Ok(AnyPuzzle::Sudoku(board)) = record.puzzle() else { return false };
    board.size() >= 9 && board.clash().is_none() && board.to_line().matches(|symbol| symbol != '.').count() >= 17
}

/// The start of 729 characters of pencil marks, if these rows are that.
///
/// Nine lines of 81 look like nine puzzles. But in pencil marks each cell has a candidate, and every digit stands in
/// its own place among its cell's nine, which a sudoku's could not without clashing.
pub(super) fn pencil_marks(rows: &[Line<'_>]) -> Option<String> {
    let mut marks = String::new();
    // Dashes are a frame if they have no candidate among them.
    for row in rows.iter().filter(|row| !row.text.contains("--") || row.text.contains(char::is_numeric)) {
        for symbol in words(row.text).flat_map(str::chars) {
            let is_in_place = is_blank(symbol) || symbol.to_digit(10) == Some(marks.len() as u32 % 9 + 1);
            marks.push(if is_blank(symbol) { '.' } else { symbol });
            if !is_in_place
                || marks.len() > PENCIL_MARKS
                || marks.len().is_multiple_of(9) && marks.ends_with(".........")
            {
                return None;
            }
        }
    }
    Some(marks)
}

pub(super) fn is_stroke(symbol: char) -> bool {
    matches!(symbol, '\u{2500}'..='\u{257f}')
}

/// Only a sudoku's boxes and givens can be read from what `draw` prints. A drawing that shows anything else is refused.
fn drawing_fault(lines: &[Line<'_>], settings: &Settings) -> Option<TextError> {
    let top = lines.first().filter(|top| top.text.trim_start().starts_with(|corner| matches!(corner, '┌'..='┏')))?;
    let boxes =
        |row: &str| Vec::from_iter(row.trim().trim_matches(is_stroke).split(is_stroke).map(|part| words(part).count()));
    let is_border =
        |line: &&str| line.trim_start().starts_with(|start| matches!(start, '┌'..='┏' | '└'..='┗' | '├'..='┣'));
    let (borders, mut rows): (Vec<&str>, Vec<_>) = lines.iter().map(|line| line.text).partition(is_border);
    rows.retain(|row| !likely_cells(row).is_empty());
    let widths = boxes(rows.first()?);
    let is_framed = |row: &&str| row.trim().starts_with(is_stroke) && row.trim().ends_with(is_stroke);
    let is_plain = |border: &&str| border.trim().chars().all(|symbol| is_stroke(symbol) && !"│┃┅┇".contains(symbol));
    // A board of prime size has its rows for boxes.
    let has_rows_for_boxes = Shape::of_size(rows.len()).is_ok_and(|shape| shape.box_height() == 1);
    let shows_boxes = borders.len() > 2 && (widths.len() > 1 || has_rows_for_boxes);
    let what = if !rows.iter().all(is_framed) {
        "clues outside the grid"
    } else if !borders.iter().all(is_plain) || rows.iter().any(|row| boxes(row) != widths || row.contains(['┅', '┇']))
    {
        "cages, regions or marks, and no boxes"
    } else if !shows_boxes && settings.kind.is_none() && settings.boxes.is_none() {
        "no boxes"
    } else {
        return None;
    };
    Some(top.error(format_args!("this drawing shows {what}: give the puzzle in the form that it was drawn from")))
}
