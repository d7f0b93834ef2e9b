//! Nonograms in `.non` files: lines of keys and values, with the clues under `rows` and `columns`.

use super::line::{Kept, is_comment};
use super::records::{Records, Syntax};
use super::{AnyPuzzle, Line, Unread, value};
use crate::grid::read::row::{without_comment, words};
use crate::grid::{MAX_SIDE, TextError};
use crate::puzzles::Nonogram;

/// For the rows and for the columns: the key that counts them, and the key that their clues follow.
const KEYS: [[&str; 2]; 2] = [["height", "rows"], ["width", "columns"]];

/// The keys of the format that change the puzzle, and cannot be modelled.
const REFUSED: [&str; 5] = ["color", "colour", "given", "givens", "filled"];

/// The keys whose value is a picture of the answer.
const PICTURES: [&str; 2] = ["goal", "saved"];

/// Whether a line gives the size, starts the clues or is a picture, which no title does.
pub(super) fn opens(text: &str) -> bool {
    let (key, value) = key_and_value(without_comment(text));
    let is_number = value.bytes().all(|byte| byte.is_ascii_digit());
    let opens_axis = |&[count, section]: &[&str; 2]| {
        key == count && is_number && !value.is_empty() || key == section && value.is_empty()
    };
    KEYS.iter().any(opens_axis) || key == PICTURES[0] && is_number
}

/// The lines of one puzzle.
#[derive(Default)]
pub(super) struct Non {
    lines: Kept,
    /// The keys that it has had, of those that a puzzle has once.
    seen: Vec<String>,
}

impl Syntax for Non {
    fn push(&mut self, line: Line<'_>, records: &mut Records) {
        let text = if line.text.contains('"') { line.text } else { without_comment(line.text) };
        // A spreadsheet pads every row to the widest.
        let line_of_key = Line { text: text.trim().trim_end_matches([' ', '\t', ',', ';']), ..line };
        let (key, _) = key_and_value(line_of_key.text);
        if let (true, Some(title)) = (self.seen.is_empty(), title_of(&records.above)) {
            records.title = Some(title);
            self.seen.push("title".into());
        }
        if key == "title" || KEYS.as_flattened().contains(&key.as_str()) {
            if self.seen.len() >= 4 && self.seen.contains(&key) {
                self.finish(records);
            }
            if !self.seen.contains(&key) {
                self.seen.push(key);
            }
        }
        if !is_comment(line.text) {
            self.lines.push(line_of_key);
        }
    }

    fn finish(&mut self, records: &mut Records) {
        let Self { lines: kept, .. } = std::mem::take(self);
        let (lines, mut others) = (kept.to_vec(), Vec::new());
        let Some(&first) = lines.first() else { return };
        let mut record = records.settings.admit(first, kept.within_limit().and_then(|()| read(&lines, &mut others)));
        for line in others {
            let (key, value) = key_and_value(line.text);
            let (name, text) = if key == "title" { ("title", value) } else { ("", line.text) };
            value::attach(&mut record, name, Line { text, ..line }, &records.settings);
        }
        records.add(record);
    }
}

/// The value of a `title` among the lines above the first key.
fn title_of(above: &[Unread]) -> Option<String> {
    above.iter().map(|line| key_and_value(line.text())).find(|(key, _)| key == "title").map(|(_, title)| title.into())
}

/// Reads one puzzle, and lists the other lines. Its empty lines matter: each may be the clue of a clear row or column.
fn read<'a>(lines: &[Line<'a>], others: &mut Vec<Line<'a>>) -> Result<AnyPuzzle, TextError> {
    // The lines under each key that is known, after that key's own.
    let mut sections: Vec<(String, Vec<Line<'_>>)> = Vec::new();
    for &line in lines {
        let (key, _) = key_and_value(line.text);
        let is_picture = sections.last().is_some_and(|(key, _)| PICTURES.contains(&key.as_str()));
        let first_word = words(line.text).next().unwrap_or("0");
        if REFUSED.contains(&key.as_str()) {
            return Err(line.unknown(key));
        } else if KEYS.as_flattened().contains(&key.as_str()) && sections.iter().any(|(other, _)| *other == key) {
            return Err(line.error(format_args!("{key:?} is given twice")));
        } else if KEYS.as_flattened().contains(&key.as_str()) || PICTURES.contains(&key.as_str()) {
            sections.push((key, vec![line]));
        } else if is_picture && !line.text.contains(|symbol| matches!(symbol, '2'..='9')) && !has_word(line.text) {
            // Pictures come in many alphabets, but another puzzle would have larger digits.
        } else if has_word(line.text) || !first_word.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
            others.push(line);
        } else if let Some((_, clues)) = sections.last_mut().filter(|(key, _)| key == "rows" || key == "columns") {
            clues.push(line);
        } else if !line.text.is_empty() {
            return Err(line.error("this line is under neither \"rows\" nor \"columns\""));
        }
    }
    let under = |key: &str| {
        let found = sections.iter().find(|(other, _)| other == key).map(|(_, lines)| (lines[0], &lines[1..]));
        found.ok_or_else(|| lines[0].error(format_args!("the nonogram has no {key:?}")))
    };
    let is_double_spaced = lines.windows(2).all(|pair| pair[0].text.is_empty() || pair[1].text.is_empty());
    let [height, width] = KEYS.map(|[count, _]| {
        let (line, _) = under(count)?;
        let count = number(line, key_and_value(line.text).1)?;
        line.within_limit("rows or columns", MAX_SIDE, count).map(|()| count)
    });
    let [rows, columns] = [("rows", height?), ("columns", width?)]
        .map(|(key, count)| under(key).and_then(|(heading, clues)| section(heading, clues, count, is_double_spaced)));
    Nonogram::new(rows?, columns?).map(AnyPuzzle::new).map_err(|error| lines[0].error(error))
}

/// The clues under a heading. Empty lines are only spacing if the others are enough, or once there are enough.
fn section(
    heading: Line<'_>,
    lines: &[Line<'_>],
    count: usize,
    is_double_spaced: bool,
) -> Result<Vec<Vec<usize>>, TextError> {
    let (key, value) = key_and_value(heading.text);
    if !value.is_empty() {
        return Err(heading.error(format_args!("the clues start on the line after {key:?}")));
    }
    let is_written = |line: &&Line<'_>| !line.text.is_empty();
    if lines.iter().filter(is_written).count() == count {
        return lines.iter().filter(is_written).map(runs).collect();
    }
    if is_double_spaced {
        return Err(heading.error("every other line of this file is empty, so a clear line needs a 0"));
    }
    let needed = lines.iter().rposition(|line| is_written(&line)).map_or(0, |last| last + 1);
    heading.expect_count(&key, count, count.clamp(needed, lines.len()))?;
    lines[..count].iter().map(runs).collect()
}

fn runs(line: &Line<'_>) -> Result<Vec<usize>, TextError> {
    let runs: Vec<usize> = words(line.text).map(|word| number(*line, word)).collect::<Result<_, _>>()?;
    match runs[..] {
        [0] => Ok(Vec::new()),
        _ if runs.contains(&0) => Err(line.error("a 0 stands for a clear line, so it cannot be one of several runs")),
        _ => Ok(runs),
    }
}

fn number(line: Line<'_>, word: &str) -> Result<usize, TextError> {
    word.parse().map_err(|_| line.error(format_args!("expected a number, found \"{word:.20}\"")))
}

/// Whether two letters that differ stand side by side, as in no picture.
fn has_word(text: &str) -> bool {
    text.chars().zip(text.chars().skip(1)).any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
}

/// The first word in lower case, and the rest.
fn key_and_value(text: &str) -> (String, &str) {
    const SEPARATORS: [char; 7] = [' ', '\t', ':', '=', ',', ';', '"'];
    let text = text.trim_start_matches([' ', '"']);
    let (key, value) = text.split_once(SEPARATORS).unwrap_or((text, ""));
    (key.to_ascii_lowercase(), value.trim_matches(SEPARATORS))
}
