//! A named value: a key of JSON, a column of a table, or an element or attribute of XML.

use super::plain::{self, is_list_of_numbers};
use super::record::named;
use super::records::{Records, Settings};
use super::{AnyPuzzle, Line, Record};
use crate::grid::Grid;

/// The names under which a puzzle stands. With none of them, any value that reads as one is taken.
const PUZZLE_NAMES: [&str; 7] = ["puzzle", "quiz", "quizzes", "question", "givens", "clues", "mission"];

/// A name that contains one of these holds the answer, and no part of the question.
const SOLUTION_NAMES: [&str; 3] = ["solution", "solved", "answer"];

pub(super) fn names_puzzle(name: &str) -> bool {
    PUZZLE_NAMES.iter().any(|known| known.eq_ignore_ascii_case(name.trim()))
}

pub(super) fn names_solution(name: &str) -> bool {
    let has = |word: &str| name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()));
    SOLUTION_NAMES.into_iter().any(has)
}

/// The puzzle that a value holds, read as plain text. A damaged one counts only if the value is long.
pub(super) fn puzzle(value: Line<'_>, settings: &Settings) -> Option<Record> {
    // Only the game ID of a tiny puzzle is as short.
    if value.text.len() < 10 && !value.text.contains(':') {
        return None;
    }
    if settings.is_classic(value) {
        return Some(Record::classic(value));
    }
    let lines: Vec<_> = value.text.lines().map(|text| Line { text, ..value }).collect();
    let mut records = plain::read_all(&lines, settings).into_iter();
    let mut record = records.next()?;
    if records.next().is_some() {
        record.refuse(value.error("this value holds more than one puzzle"));
    }
    (record.is_ok() || value.text.len() >= 36).then_some(record)
}

/// Attaches a value that stands beside a record's puzzle. Cells or a list of numbers spoil the record.
pub(super) fn attach(record: &mut Record, name: &str, value: Line<'_>, settings: &Settings) {
    if value.text.trim().is_empty() {
        return;
    }
    let cells = if value.text.len() < 16 { None } else { puzzle(value, &settings.with_kind(None)) };
    match cells {
        Some(other) if is_same_game(record, &other) => {}
        None if !is_list_of_numbers(value.text) => {
            if name.eq_ignore_ascii_case("title") {
                record.set_title(value.text);
            }
            record.leave(Line { text: &named(name, value.text), ..value });
        }
        _ => spoil(record, if name.is_empty() { value.text } else { name }, value),
    }
}

pub(super) fn spoil(record: &mut Record, name: &str, place: Line<'_>) {
    let cause = "holds cells or numbers that cannot be read, and may be clues: if they are not, take it out";
    record.refuse(place.error(format_args!("\"{name:.40}\" {cause}")));
}

/// Whether another record is the same puzzle again, or the same sudoku with more of it filled in.
pub(super) fn is_same_game(record: &Record, other: &Record) -> bool {
    match (record.puzzle(), other.puzzle()) {
        (Ok(AnyPuzzle::Sudoku(board)), Ok(AnyPuzzle::Sudoku(other))) if board.size() == other.size() => {
            let cells = Grid::filled(board.size(), board.size(), ());
            let keeps_givens =
                cells.cells().all(|cell| board.value(cell).is_none_or(|given| other.value(cell) == Some(given)));
            keeps_givens && other.clash().is_none()
        }
        (own, other) => own.is_ok() && own == other,
    }
}

/// Keeps some text from between or after the documents of a file. Cells there are an error.
pub(super) fn leave_after(line: Line<'_>, records: &mut Records) {
    let settings = &records.settings;
    if puzzle(line, settings).is_some() || plain::is_grid_line(line, settings) && line.text.len() > 6 {
        records.fail(line.error("these cells are outside the document above: put them in a file of their own"));
    } else if line.text.contains(|symbol: char| !"[]{}(),; \t".contains(symbol)) {
        records.label(line);
    }
}
