//! Gathering the lines of a plain grid or of a `.non` file.

use super::line::{Line, OwnedLine, without_comment};
use super::record::{Body, Records};
use super::split::is_comment;
use super::{Kind, ReadError, limits, plain, sudoku_line};

/// The keys that every `.non` puzzle has exactly once.
const NONOGRAM_LAYOUT: [&str; 4] = ["width", "height", "rows", "columns"];

/// The lines of one record, up to the limit on its size.
#[derive(Default)]
pub(super) struct Block {
    lines: Vec<OwnedLine>,
    bytes: usize,
    too_large: Option<ReadError>,
    /// Which of [`NONOGRAM_LAYOUT`] have been seen.
    layout: [bool; 4],
}

impl Block {
    pub(super) fn add(&mut self, line: Line<'_>) {
        if self.too_large.is_none() {
            // A short line costs more than its text.
            self.bytes += line.text.len().max(size_of::<OwnedLine>());
            self.too_large = line.within_limit("bytes in a puzzle", limits::RECORD_BYTES, self.bytes).err();
            self.lines.push(Line { text: line.text.trim(), ..line }.into());
        }
    }

    pub(super) fn finish(self, form: fn(Vec<OwnedLine>) -> Body, records: &mut Records) {
        match (self.too_large, self.lines.first()) {
            (Some(error), _) => records.fail(error),
            (None, Some(first)) => records.add(first.number, form(self.lines)),
            (None, None) => {}
        }
    }

    pub(super) fn is_whole_grid(&self, kind: Option<Kind>) -> bool {
        self.too_large.is_none() && plain::is_complete(&OwnedLine::borrow_all(&self.lines), kind)
    }

    /// Takes the next line of a plain grid, unless it starts something else.
    pub(super) fn push_grid_line(&mut self, line: Line<'_>, kind: Option<Kind>) -> bool {
        let text = if is_comment(line.text.trim()) { "" } else { without_comment(line.text).trim() };
        // A spreadsheet quotes a clue that has a comma in it.
        let text = &text.replace('"', "");
        let is_after_gap = self.lines.last().is_some_and(|last| last.text.is_empty());
        if text.is_empty() && is_after_gap {
            return true;
        }
        if let (Some(header), false) = (self.lines.first(), text.is_empty()) {
            let words = text.split_whitespace().count();
            let columns =
                header.text.split_whitespace().nth(1).and_then(|number| number.parse().ok()).unwrap_or(usize::MAX);
            let is_header = plain::is_header(text);
            // A narrow grid's rows look like headers, and a short row does too.
            let is_next_header =
                is_header && is_after_gap && (words != columns || *text == header.text && columns == 2);
            let is_string = words == 1
                && (Body::of_string(line.text).is_some() || sudoku_line::find(text).is_some())
                && columns < 36;
            let is_prose = text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 2);
            let may_end = is_after_gap || is_header || is_prose && words != columns;
            if is_next_header || is_string || may_end && self.lines.len() < 8 * limits::SIDE && self.is_whole_grid(kind)
            {
                return false;
            }
        }
        self.add(Line { text, ..line });
        true
    }

    /// Takes the next line of a `.non` file, unless it starts the next puzzle.
    pub(super) fn push_nonogram_line(&mut self, line: Line<'_>) -> bool {
        let text = line.text.trim();
        if is_comment(text) {
            return true;
        }
        let text = if text.contains('"') { text } else { without_comment(text) };
        if layout_key(text).is_some_and(|key| std::mem::replace(&mut self.layout[key], true))
            && self.layout == [true; 4]
        {
            return false;
        }
        if self.layout == [true; 4] && Body::of_string(text).is_some() {
            return false;
        }
        self.add(Line { text, ..line });
        true
    }

    /// Whether a line gives a nonogram's size or starts its clues, which no title does.
    pub(super) fn is_nonogram_layout(text: &str) -> bool {
        layout_key(text).is_some()
    }

    /// Whether a line that starts with a `.non` key is more than the names of a table's columns.
    pub(super) fn is_nonogram_note(text: &str) -> bool {
        text.split_once([' ', '\t']).is_some_and(|(key, _)| key.chars().all(char::is_alphabetic))
    }
}

fn layout_key(text: &str) -> Option<usize> {
    let mut words = text.split([' ', '\t', ':', '=']).filter(|word| !word.is_empty());
    let key = words.next()?;
    let key = NONOGRAM_LAYOUT.iter().position(|known| known.eq_ignore_ascii_case(key))?;
    (words.count() <= 1).then_some(key)
}
