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
            self.seen.extend((!self.seen.contains(&key)).then_some(key));
        }
        if !is_comment(line.text) {
            self.lines.push(line_of_key);
        }
    }

    fn finish(&mut self, records: &mut Records) {
        let Self { lines: kept, .. } = std::mem::take(self);
        let (mut lines, mut others, mut is_picture) = (Vec::new(), Vec::new(), false);
        for line in kept.iter() {
            let (key, _) = key_and_value(line.text);
            if [KEYS.as_flattened(), &REFUSED, &PICTURES].concat().contains(&key.as_str()) {
                is_picture = PICTURES.contains(&key.as_str());
                lines.push(line);
            } else if is_picture && !line.text.contains(|symbol| matches!(symbol, '2'..='9')) && !has_word(line.text) {
                // Pictures come in many alphabets, but another puzzle would have larger digits.
            } else if words(line.text)
                .next()
                .is_none_or(|first| first.starts_with(|symbol: char| symbol.is_ascii_digit() || symbol == '.'))
                && !has_word(line.text)
            {
                lines.push(line);
            } else {
                others.push(line);
            }
        }
        let Some(first) = kept.iter().next() else { return };
        let mut record = records.settings.admit(first, kept.within_limit().and_then(|()| read(first, &lines)));
        for line in others {
            match key_and_value(line.text) {
                (key, title) if key == "title" => {
                    value::attach(&mut record, &key, Line { text: title, ..line }, &records.settings)
                }
                _ => value::attach(&mut record, "", line, &records.settings),
            }
        }
        records.add(record);
    }
}

/// The value of a `title` among the lines above the first key.
fn title_of(above: &[Unread]) -> Option<String> {
    above.iter().map(|line| key_and_value(line.text())).find(|(key, _)| key == "title").map(|(_, title)| title.into())
}

/// Reads one puzzle. Its empty lines matter: each may be the clue of a clear row or column.
fn read(first: Line<'_>, lines: &[Line<'_>]) -> Result<AnyPuzzle, TextError> {
    let (mut counts, mut sections) = ([None; 2], [None; 2]);
    for group in lines.chunk_by(|_, next| !has_key(next)) {
        let (line, clues) = (group[0], &group[1..]);
        let (key, value) = key_and_value(line.text);
        let is_repeated = if let Some(axis) = KEYS.iter().position(|&[_, section]| section == key) {
            if !value.is_empty() {
                return Err(line.error(format_args!("the clues start on the line after {key:?}")));
            }
            sections[axis].replace((line, clues)).is_some()
        } else if REFUSED.contains(&key.as_str()) {
            return Err(line.unknown(key));
        } else if let Some(stray) = group.iter().find(|line| !has_key(line) && !line.text.is_empty()) {
            return Err(stray.error("this line is under neither \"rows\" nor \"columns\""));
        } else if let Some(axis) = KEYS.iter().position(|&[count, _]| count == key) {
            line.within_limit("rows or columns", MAX_SIDE, number(line, value)?)?;
            counts[axis].replace(number(line, value)?).is_some()
        } else {
            false
        };
        if is_repeated {
            return Err(line.error(format_args!("{key:?} is given twice")));
        }
    }
    let is_double_spaced = lines.windows(2).all(|pair| pair[0].text.is_empty() || pair[1].text.is_empty());
    let [rows, columns] = [0, 1].map(|axis| {
        let missing = |key: &str| first.error(format_args!("the nonogram has no {key:?}"));
        let count = counts[axis].ok_or_else(|| missing(KEYS[axis][0]))?;
        let (heading, clues) = sections[axis].ok_or_else(|| missing(KEYS[axis][1]))?;
        section(heading, clues, count, is_double_spaced)
    });
    Nonogram::new(rows?, columns?).map(AnyPuzzle::new).map_err(|error| first.error(error))
}

/// The clues under a heading. Empty lines are only spacing if the others are enough, or once there are enough.
fn section(
    heading: Line<'_>,
    lines: &[Line<'_>],
    count: usize,
    is_double_spaced: bool,
) -> Result<Vec<Vec<usize>>, TextError> {
    let is_written = |line: &&Line<'_>| !line.text.is_empty();
    if lines.iter().filter(is_written).count() == count {
        return lines.iter().filter(is_written).map(runs).collect();
    }
    if is_double_spaced {
        return Err(heading.error("every other line of this file is empty, so a clear line needs a 0"));
    }
    let needed = lines.iter().rposition(|line| is_written(&line)).map_or(0, |last| last + 1);
    heading.expect_count(&key_and_value(heading.text).0, count, count.clamp(needed, lines.len()))?;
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

fn has_key(line: &Line<'_>) -> bool {
    line.text.trim_start_matches('"').starts_with(char::is_alphabetic)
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
