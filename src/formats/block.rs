//! Gathering the lines of a plain grid or of a `.non` file.

use std::borrow::Cow;

use super::line::{Line, OwnedLine, is_comment, without_comment};
use super::record::{Body, Records};
use super::sudoku::one_line;
use super::{Kind, ReadError, csv, limits, nonogram, plain};
use crate::grid::MAX_SIDE;
use crate::sudoku::text::CLASSIC_CELLS;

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
    under: nonogram::Under,
}

impl Block {
    fn add(&mut self, line: Line<'_>) {
        if self.too_large.is_none() {
            // A short line costs more than its text.
            self.bytes += line.text.len().max(size_of::<OwnedLine>());
            self.too_large = line.within_limit("bytes in a puzzle", limits::RECORD_BYTES, self.bytes).err();
            self.lines.push(line.into());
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

    pub(super) fn is_whole_nonogram(&self) -> bool {
        self.layout == [true; 4] && nonogram::read(&OwnedLine::borrow_all(&self.lines)).is_ok()
    }

    /// Takes the next line of a plain grid, unless it starts something else.
    pub(super) fn push_grid_line(&mut self, line: Line<'_>, kind: Option<Kind>) -> bool {
        let text = if is_comment(line.text.trim()) { "" } else { without_comment(line.text) };
        let unquoted = unquote(text);
        // In a spreadsheet's rows, a tab at either end stands for an empty cell.
        let has_tabs = self.lines.first().is_some_and(|header| header.text.contains('\t')) && text.contains('\t');
        let text = if has_tabs { unquoted.trim_matches(' ') } else { unquoted.trim() };
        let is_after_gap = self.lines.last().is_some_and(|last| last.text.is_empty());
        if !text.is_empty() && self.ends_before(text, is_after_gap, kind) {
            return false;
        }
        if !(text.is_empty() && is_after_gap) {
            self.add(Line { text, ..line });
        }
        true
    }

    fn ends_before(&self, text: &str, is_after_gap: bool, kind: Option<Kind>) -> bool {
        let Some((header, body)) = self.lines.split_first() else { return false };
        let size = |place| words(&header.text).nth(place).and_then(|number| number.parse().ok()).unwrap_or(usize::MAX);
        let (rows, columns) = (size(0), size(1));
        let is_like_a_row = words(text).count() == columns;
        let is_header = plain::is_header(text);
        if is_header && is_after_gap {
            // A narrow grid's rows look like headers, but a gap before a row comes only between blocks.
            let read = body.iter().filter(|line| !line.text.is_empty()).count();
            let is_between_blocks = read.is_multiple_of(rows) || kind == Some(Kind::Skyscrapers) && read == 4;
            let is_square = words(text).next() == words(text).nth(1);
            if !is_like_a_row || is_square && !is_between_blocks {
                return true;
            }
        }
        if columns != CLASSIC_CELLS && one_line::leading(text).is_some() {
            return true;
        }
        if !text.contains([' ', '\t'])
            && columns < 36
            && (Body::of_string(text).is_some() || one_line::find(text).is_some())
        {
            return true;
        }
        let has_word = text.split(|symbol: char| !symbol.is_alphabetic()).any(|word| word.len() > 1);
        let is_rule = text.len() != columns && text.bytes().all(|byte| b"-=".contains(&byte));
        let is_prose = !is_like_a_row && (has_word || is_rule);
        (is_after_gap || is_header || is_prose) && self.lines.len() < 8 * MAX_SIDE && self.is_whole_grid(kind)
    }

    /// Takes the next line of a `.non` file, unless it starts the next puzzle.
    pub(super) fn push_nonogram_line(&mut self, line: Line<'_>) -> bool {
        let text = line.text.trim();
        if is_comment(text) {
            return true;
        }
        let text = if text.contains('"') { text } else { without_comment(text).trim_end() };
        let unquoted = if text.starts_with('"') { csv::fields(text).join(" ").into() } else { Cow::from(text) };
        // A spreadsheet pads every row to the widest.
        let text = unquoted.trim_end_matches(|symbol| symbol == ' ' || csv::is_separator(symbol));
        if layout_key(text).is_some_and(|key| std::mem::replace(&mut self.layout[key], true))
            && self.layout == [true; 4]
        {
            return false;
        }
        let is_after_gap = self.lines.last().is_some_and(|last| last.text.is_empty());
        let is_string = || Body::of_string(text).is_some() || is_after_gap && one_line::find(text).is_some();
        let is_title = || {
            is_after_gap
                && text.starts_with(char::is_alphabetic)
                && layout_key(text).is_none()
                && !text.starts_with("colo")
        };
        let is_whole = || self.lines.len() < 8 * MAX_SIDE && self.is_whole_nonogram();
        let is_sudoku = one_line::leading(text).is_some() && !self.under.takes_picture(text);
        if is_sudoku
            || self.layout == [true; 4] && (is_string() || (is_title() || !self.under.takes(text)) && is_whole())
        {
            return false;
        }
        self.under = self.under.after(text);
        self.add(Line { text, ..line });
        true
    }

    /// Whether a line gives a nonogram's size or starts its clues, which no title does.
    pub(super) fn is_nonogram_layout(text: &str) -> bool {
        layout_key(text).is_some()
    }

    /// The key and the value of a line such as `title "Cat"` or `goal 0110`, which says nothing of the puzzle itself.
    /// Without quotes, `By the sea` is a credit only if there is a title already.
    pub(super) fn nonogram_note(text: &str, has_title: bool) -> Option<(&str, &str)> {
        let (key, value) = nonogram::note(text)?;
        let is_certain = has_title || value.starts_with('"') || ["title", "goal", "saved"].contains(&key);
        is_certain.then(|| (key, value.trim_matches('"')))
    }

    /// The title among a nonogram's own lines.
    pub(super) fn nonogram_title(&self) -> Option<&str> {
        let mut notes = self.lines.iter().filter_map(|line| Self::nonogram_note(&line.text, true));
        notes.find(|(key, _)| key.eq_ignore_ascii_case("title")).map(|(_, title)| title)
    }
}

/// Takes off a spreadsheet's quotes. A comma inside them is a kakuro clue's, which may be a backslash instead.
fn unquote(text: &str) -> Cow<'_, str> {
    if !text.contains('"') {
        return text.into();
    }
    let cell = |field: &Cow<'_, str>| {
        // A whole row in one field keeps its commas.
        let commas = if field.contains(' ') { "," } else { "\\" };
        field.replace('"', "").replace(',', commas)
    };
    let cells: Vec<_> = csv::fields(text.trim_matches(' ')).iter().map(cell).collect();
    cells.join(&csv::separator(text).map(String::from).unwrap_or_default()).into()
}

/// The words of a header or a row, however a spreadsheet has separated them.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let has_spaces = text.trim().contains(' ');
    text.split(move |symbol| " \t;\"".contains(symbol) || symbol == ',' && !has_spaces).filter(|word| !word.is_empty())
}

fn layout_key(text: &str) -> Option<usize> {
    let mut words = text.split([' ', '\t', ':', '=', ',', ';', '"']).filter(|word| !word.is_empty());
    let key = words.next()?;
    let key = NONOGRAM_LAYOUT.iter().position(|known| known.eq_ignore_ascii_case(key))?;
    (words.count() <= 1).then_some(key)
}
