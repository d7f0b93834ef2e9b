//! Finding the puzzles in a JSON value.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::line::{Line, OwnedLine};
use super::record::{Body, Records};
use super::sudoku::{one_line, row};
use super::{Cause, Kind, ReadError, fpuzzles};
use crate::grid::MAX_LATIN_SIDE;
use crate::sudoku::text::{could_be_tiny, is_blank};

/// An object that has one of these keys has its puzzle there, whatever else it holds.
const PUZZLE_KEYS: [&str; 7] = ["puzzle", "quiz", "quizzes", "question", "givens", "clues", "mission"];
/// Keys that contain one of these hold something that only looks like a puzzle.
const SOLUTION_KEYS: [&str; 3] = ["solution", "solved", "answer"];
/// Keys that contain one of these hold rules, which a plain sudoku would lose.
const RULE_KEYS: [&str; 8] = ["cage", "region", "areas", "thermo", "arrow", "diagonal", "knight", "constraint"];

/// Makes a record of each puzzle in `document`, which is strict JSON over any number of lines.
pub(super) fn find(document: Line<'_>, records: &mut Records) {
    match serde_json::from_str::<&RawValue>(document.text) {
        Ok(value) => Finder { document, counted: (0, document.number), records }.expect_puzzles(value),
        Err(error) => {
            let message = error.to_string();
            let cause = message.split(" at line").next().unwrap_or_default();
            let line = document.number + error.line().saturating_sub(1) as u64;
            records.fail(ReadError::new(line, Cause::Malformed(format!("bad JSON: {cause}"))));
        }
    }
}

struct Finder<'a> {
    document: Line<'a>,
    /// A position in the document and its line, so that line breaks are counted once.
    counted: (usize, u64),
    records: &'a mut Records,
}

impl Finder<'_> {
    fn line_of(&mut self, value: &RawValue) -> u64 {
        let position = value.get().as_ptr().addr() - self.document.text.as_ptr().addr();
        let (from, line) = if position < self.counted.0 { (0, self.document.number) } else { self.counted };
        self.counted = (position, line + self.document.text[from..position].matches('\n').count() as u64);
        self.counted.1
    }

    fn add(&mut self, value: &RawValue, body: Body) {
        let line = self.line_of(value);
        self.records.add(line, body);
    }

    fn fail(&mut self, value: &RawValue, cause: Cause) {
        let line = self.line_of(value);
        self.records.fail(ReadError::new(line, cause));
    }

    /// Makes at least one record of a value, if only an unreadable one.
    fn expect_puzzles(&mut self, value: &RawValue) {
        let before = self.records.count;
        self.search(value);
        if self.records.count == before {
            self.fail(value, Cause::Malformed("this JSON value holds no puzzle".into()));
        }
    }

    fn search(&mut self, value: &RawValue) {
        if let Some(items) = items(value) {
            self.list(value, &items);
        } else if let Ok(entries) = serde_json::from_str(value.get()) {
            self.object(value, entries);
        } else if let Some(body) = string(value).as_deref().and_then(puzzle_in_string) {
            self.add(value, body);
        }
    }

    fn object(&mut self, object: &RawValue, entries: BTreeMap<String, &RawValue>) {
        if entries.contains_key("grid")
            && let Ok(json) = serde_json::from_str(object.get())
            && fpuzzles::is_fpuzzles(&json)
        {
            return self.add(object, Body::FPuzzlesJson(Box::new(json)));
        }
        let mut entries: Vec<_> = entries.into_iter().map(|(key, value)| (key.to_lowercase(), value)).collect();
        entries.sort_by_key(|(_, value)| value.get().as_ptr());
        let is_set = |value: &RawValue| !["null", "false", "[]", "{}", "\"\""].contains(&value.get());
        if let Some((rule, _)) =
            entries.iter().find(|(key, value)| RULE_KEYS.iter().any(|rule| key.contains(rule)) && is_set(value))
        {
            return self.fail(object, Cause::UnknownRule(rule.clone()));
        }
        // `clues` is as often their number.
        let is_puzzle =
            |(key, value): &&(String, &RawValue)| PUZZLE_KEYS.contains(&key.as_str()) && value.get().len() > 8;
        let kind = entries.iter().find(|(key, _)| key == "kind" || key == "type");
        let kind = kind.and_then(|(_, name)| string(name)?.parse::<Kind>().ok()).filter(|&kind| kind != Kind::Sudoku);
        let names_itself = |value: &RawValue| string(value).is_some_and(|text| Body::of_string(&text).is_some());
        match entries.iter().find(is_puzzle) {
            Some((_, value))
                if let Some(kind) = kind
                    && !names_itself(value) =>
            {
                self.fail(object, Cause::Malformed(format!("this is said to be a {kind}, but has only a grid")));
            }
            Some((_, value)) => self.expect_puzzles(value),
            None => {
                let is_solution = |key: &str| SOLUTION_KEYS.iter().any(|word| key.contains(word));
                entries.iter().filter(|(key, _)| !is_solution(key)).for_each(|(_, value)| self.search(value));
            }
        }
    }

    fn list(&mut self, list: &RawValue, items: &[&RawValue]) {
        let rows: Vec<_> = items.iter().map(|item| row(item)).collect();
        if let Some(cells) = row(list).filter(|(width, _)| *width >= 16 && !rows.iter().any(Option::is_some)) {
            return self.add(list, Body::SudokuCells(cells.1));
        }
        // Rows are about as many as they are wide. A list of whole puzzles is seldom so.
        let is_row = |row: &&(usize, String)| {
            row.0 >= 4
                && row.0 <= MAX_LATIN_SIDE
                && (row.0 == items.len() || ![16, 36, 64].contains(&row.0) || row.0.abs_diff(items.len()) == 1)
        };
        if items.len() > 1 && 2 * rows.iter().flatten().filter(is_row).count() > items.len() {
            let text = |(item, row): (&&RawValue, Option<(usize, String)>)| OwnedLine {
                number: self.line_of(item),
                text: row.map_or_else(|| item.get().to_owned(), |(_, text)| text),
            };
            let first = items[0];
            let rows: Vec<_> = items.iter().zip(rows).map(text).collect();
            let line = rows.first().map_or_else(|| self.line_of(first), |row| row.number);
            return self.records.add(line, Body::SudokuGrid(rows));
        }
        // Either this is a list of puzzles, where each item is owed a record, or it is none.
        let mut owed = Vec::new();
        let first = (self.records.count, self.records.ready.len());
        for item in items {
            let (count, place) = (self.records.count, self.records.ready.len());
            self.search(item);
            if self.records.count == count {
                owed.push((place, *item));
            }
        }
        if self.records.count > first.0 {
            let mut found = self.records.ready.split_off(first.1);
            let mut next = first.1;
            for (place, item) in owed {
                self.records.ready.extend(found.drain(..place - next));
                next = place;
                self.fail(item, Cause::Malformed("this item of the list is no puzzle".into()));
            }
            self.records.ready.extend(found);
        }
    }
}

fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

fn string(value: &RawValue) -> Option<String> {
    value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok())?
}

/// The number of cells in a list of cells or a string of them, and the same as a line of text.
fn row(value: &RawValue) -> Option<(usize, String)> {
    if let Some(text) = string(value) {
        let is_cells = text.chars().all(|symbol| symbol.is_ascii_alphanumeric() || is_blank(symbol) || symbol == ' ');
        let width = text.chars().filter(|&symbol| symbol != ' ').count();
        return (is_cells
            && text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
            && row::part(&text).is_some())
        .then_some((width, text));
    }
    let cell = |item: &&RawValue| {
        let text = string(item).unwrap_or_else(|| item.get().to_owned());
        // What would end a field must not, once the cells are joined.
        (!text.starts_with(['[', '{']) && text.len() <= 9).then(|| row::cell(&text).replace([',', ';', '#', '/'], "?"))
    };
    let cells: Vec<String> = items(value)?.iter().map(cell).collect::<Option<_>>()?;
    Some((cells.len(), cells.join(",")))
}

fn puzzle_in_string(text: &str) -> Option<Body> {
    if let Some(body) = Body::of_string(text) {
        return Some(body);
    }
    let packed: String = text.split_whitespace().collect();
    match one_line::find(&packed) {
        Some(found) => Some(Body::SudokuLine(found.text.to_owned())),
        None if could_be_tiny(&packed) => Some(Body::SudokuLine(packed)),
        None => matches!(row::part(text), Some(row::Part::Cells(81..))).then(|| Body::SudokuCells(text.to_owned())),
    }
}
