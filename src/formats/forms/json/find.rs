//! Finding the puzzles in a JSON value.

use serde_json::value::RawValue;

use crate::formats::forms::sudoku;
use crate::formats::harmless::{self, Doubt};
use crate::formats::line::{Line, OwnedLine};
use crate::formats::record::Body;
use crate::formats::records::Records;
use crate::formats::strict_json::{entries, items, string};
use crate::formats::{AnyPuzzle, clues, fpuzzles, keys, wording};
use crate::grid::MAX_LATIN_SIDE;
use crate::sudoku::text::{self, is_blank};

/// Makes a record of each puzzle in a document.
pub(super) fn puzzles(document: Line<'_>, value: &RawValue, records: &mut Records) {
    Finder { document, counted: (0, document.number), records }.expect_puzzles(value);
}

struct Finder<'a> {
    document: Line<'a>,
    /// A position in the document and its line, so that line breaks are counted once.
    counted: (usize, u64),
    records: &'a mut Records,
}

impl Finder<'_> {
    /// A value as a line, which is the one that it starts on.
    fn line<'v>(&mut self, value: &'v RawValue) -> Line<'v> {
        let position = value.get().as_ptr().addr() - self.document.text.as_ptr().addr();
        let (from, line) = self.counted;
        let breaks = self.document.text[from.min(position)..from.max(position)].matches('\n').count() as u64;
        self.counted = (position, if position < from { line - breaks } else { line + breaks });
        Line { number: self.counted.1, text: value.get() }
    }

    /// Makes at least one record of a value, if only an unreadable one.
    fn expect_puzzles(&mut self, value: &RawValue) {
        if !self.search(value) {
            let error = self.line(value).malformed("this JSON value holds no puzzle");
            self.records.fail(error);
        }
    }

    /// Returns whether it found any.
    fn search(&mut self, value: &RawValue) -> bool {
        let (before, line) = (self.records.count, self.line(value));
        if let Some(items) = items(value) {
            self.list(value, &items);
        } else if let Some(entries) = entries(value) {
            self.object(line, &entries);
        } else if let Some(body) = string(value).and_then(|text| sudoku::in_value(Line { text: &text, ..line })) {
            self.records.add(line.number, body);
        }
        self.records.count > before
    }

    fn object(&mut self, object: Line<'_>, entries: &[(String, &RawValue)]) {
        if entries.iter().any(|(key, value)| key == "grid" && has_objects_for_cells(value)) {
            let read = |lines: &[Line<'_>], _| fpuzzles::read(lines[0]).map(AnyPuzzle::Variant);
            return self.records.add(object.number, Body::line(read, object));
        }
        let before = self.records.count;
        // `clues` is as often their number.
        let named = entries.iter().position(|(key, value)| keys::is_puzzle(key) && value.get().len() > 8);
        let mut unread = Vec::new();
        for (place, (key, value)) in entries.iter().enumerate() {
            let count = self.records.count;
            if named == Some(place) {
                self.expect_puzzles(value);
            } else if named.is_some() || keys::is_solution(key) || is_rules(key, value) || !self.search(value) {
                unread.push((key, value));
            } else if let Some(doubt) = harmless::of_name(object, key) {
                self.records.doubt_since(count, &doubt);
            }
        }
        if self.records.count > before {
            for doubt in unread.into_iter().filter_map(|(key, value)| judge(object, key, value)).take(4) {
                self.records.doubt_since(before, &doubt);
            }
        }
    }

    fn list(&mut self, list: &RawValue, items: &[&RawValue]) {
        let rows: Vec<_> = items.iter().map(|item| row(item)).collect();
        if let Some((_, text)) = row(list).filter(|(width, _)| *width >= 16 && !rows.iter().any(Option::is_some)) {
            let line = Line { text: &text, ..self.line(list) };
            return self.records.add(line.number, sudoku::of_cells(line));
        }
        // Rows are about as many as they are wide. A list of whole puzzles is seldom so.
        let is_row = |row: &&(usize, String)| {
            row.0 >= 4
                && row.0 <= MAX_LATIN_SIDE
                && (row.0 == items.len() || ![16, 36, 64].contains(&row.0) || row.0.abs_diff(items.len()) == 1)
        };
        if items.len() > 1 && 2 * rows.iter().flatten().filter(is_row).count() > items.len() {
            let text = |(item, row): (&&RawValue, Option<(usize, String)>)| OwnedLine {
                number: self.line(item).number,
                text: row.map_or_else(|| item.get().to_owned(), |(_, text)| text),
            };
            let rows: Vec<_> = items.iter().zip(rows).map(text).collect();
            return self.records.add(rows[0].number, Body::Lines(sudoku::read_grid, rows));
        }
        // Either this is a list of puzzles, where each item is owed a record, or it is none.
        let (mut owed, first) = (Vec::new(), self.records.queue.len());
        for item in items {
            let place = self.records.queue.len();
            if !self.search(item) {
                owed.push((place, *item));
            }
        }
        if owed.len() < items.len() {
            let (mut found, mut next) = (self.records.queue.split_off(first), first);
            for (place, item) in owed {
                self.records.queue.extend(found.drain(..place - next));
                next = place;
                let error = self.line(item).malformed("this item of the list is no puzzle");
                self.records.fail(error);
            }
            self.records.queue.extend(found);
        }
    }
}

/// Whether an entry that may look like a puzzle is a rule of one.
fn is_rules(key: &str, value: &RawValue) -> bool {
    let has_only_cells = !value.get().contains("{\"") && !value.get().contains("http");
    let is_regions = || {
        let names: Vec<_> = wording::words(value.get()).take(MAX_LATIN_SIDE.pow(2) + 1).collect();
        text::is_region_map(&names) || text::is_region_map(names.concat().as_bytes())
    };
    has_only_cells && (keys::is_rule(key) || is_regions())
}

/// As the `grid` of f-puzzles has.
fn has_objects_for_cells(grid: &RawValue) -> bool {
    grid.get().chars().filter(|symbol| !symbol.is_whitespace()).take(3).eq("[[{".chars())
}

/// Judges an entry beside a puzzle.
fn judge(line: Line<'_>, key: &str, value: &RawValue) -> Option<Doubt> {
    let is_empty = !value.get().contains(char::is_alphanumeric);
    if keys::is_metadata(key) || keys::is_description(key) && string(value).is_none() {
        None
    } else if keys::is_rule(key) && value.get().starts_with('{') && !is_empty {
        Some(harmless::unknown_key(line, key))
    } else if let Some(entries) = entries(value) {
        entries.iter().find_map(|(key, value)| judge(line, key, value))
    } else if let Some(items) = items(value) {
        let is_place = |item: &&RawValue| !item.get().starts_with('"') && !is_empty;
        match items.iter().any(is_place) || clues::names_cells(value.get()) {
            true => Some(harmless::unknown_key(line, key)),
            false => items.iter().find_map(|item| judge(line, key, item)),
        }
    } else {
        harmless::of_entry(line, key, string(value).as_deref().unwrap_or(value.get()))
    }
}

/// The number of cells in a list of cells or a string of them, and the same as a line of text.
fn row(value: &RawValue) -> Option<(usize, String)> {
    if let Some(text) = string(value) {
        let is_cells = text.chars().all(|symbol| symbol.is_ascii_alphanumeric() || is_blank(symbol) || symbol == ' ');
        let width = text.chars().filter(|&symbol| symbol != ' ').count();
        return (is_cells
            && text.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
            && text::part(&text).is_some())
        .then_some((width, text));
    }
    let cell = |item: &&RawValue| {
        let text = string(item).unwrap_or_else(|| item.get().to_owned());
        // What would end a field must not, once the cells are joined.
        (!text.starts_with(['[', '{']) && text.len() <= 9).then(|| text::cell(&text).replace([',', ';', '#', '/'], "?"))
    };
    let cells: Vec<String> = items(value)?.iter().map(cell).collect::<Option<_>>()?;
    Some((cells.len(), cells.join(",")))
}
