//! Nonograms in `.non` files.

use super::{AnyPuzzle, Cause, Line, ReadError};
use crate::grid::MAX_SIDE;
use crate::puzzles::Nonogram;

/// The keys that say nothing about the puzzle itself.
const NOTES: [&str; 8] = ["title", "by", "author", "copyright", "catalogue", "license", "goal", "saved"];

/// For the rows and for the columns: the key that counts them, and the key that their clues follow.
const KEYS: [(&str, &str); 2] = [("height", "rows"), ("width", "columns")];

/// The key and the value of a line that says nothing about the puzzle itself.
pub(super) fn note(text: &str) -> Option<(&str, &str)> {
    Some(key_and_value(text)).filter(|(key, _)| NOTES.iter().any(|known| known.eq_ignore_ascii_case(key)))
}

/// What the latest key lets follow it on lines of their own.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Under {
    #[default]
    Nothing,
    Clues,
    /// A picture of the solution.
    Picture,
}

impl Under {
    /// What may follow this line.
    pub(super) fn after(self, text: &str) -> Self {
        match key_and_value(text).0.to_ascii_lowercase().as_str() {
            "rows" | "columns" => Self::Clues,
            "goal" | "saved" => Self::Picture,
            _ if text.starts_with(char::is_alphabetic) => Self::Nothing,
            _ => self,
        }
    }

    /// Whether a line could belong to the puzzle here.
    pub(super) fn takes(self, text: &str) -> bool {
        let starts_well = |first: char| first.is_alphabetic() || self == Self::Clues && first.is_ascii_digit();
        text.chars().next().is_none_or(starts_well) || self.takes_picture(text)
    }

    /// Pictures come in many alphabets, but another puzzle would have larger digits.
    pub(super) fn takes_picture(self, text: &str) -> bool {
        self == Self::Picture && !text.contains(|symbol| matches!(symbol, '2'..='9'))
    }
}

/// Reads one puzzle. Its empty lines matter: each may be the clue of a clear row or column.
pub(super) fn read(lines: &[Line<'_>]) -> Result<AnyPuzzle, ReadError> {
    let first = lines.first().copied().unwrap_or(Line { number: 1, text: "" });
    let mut counts = [None; 2];
    let mut sections = [None; 2];
    for group in lines.chunk_by(|_, next| !has_key(next)) {
        let (line, clues) = (group[0], &group[1..]);
        let (key, value) = key_and_value(line.text);
        let key = key.to_ascii_lowercase();
        let repeated = || line.malformed(format_args!("{key:?} is given twice"));
        if let Some(axis) = KEYS.iter().position(|&(_, section)| section == key) {
            if sections[axis].replace((line, clues)).is_some() {
                return Err(repeated());
            }
            if !value.is_empty() {
                return Err(line.malformed(format_args!("the clues start on the line after {key:?}")));
            }
            continue;
        }
        if let Some(axis) = KEYS.iter().position(|&(count, _)| count == key) {
            let count = number(line, value)?;
            line.within_limit("rows or columns", MAX_SIDE, count)?;
            if counts[axis].replace(count).is_some() {
                return Err(repeated());
            }
        } else if matches!(key.as_str(), "color" | "colour") {
            return Err(line.error(Cause::UnknownRule(key)));
        }
        let is_picture = Under::Nothing.after(line.text) == Under::Picture;
        let mut unclaimed = group[usize::from(has_key(&line))..].iter().filter(|line| !line.text.is_empty());
        if let (Some(stray), false) = (unclaimed.next(), is_picture) {
            return Err(stray.malformed("this line is under neither \"rows\" nor \"columns\""));
        }
    }
    let [rows, columns] = [0, 1].map(|axis| {
        let missing = |key: &str| first.malformed(format_args!("the nonogram has no {key:?}"));
        let count = counts[axis].ok_or_else(|| missing(KEYS[axis].0))?;
        let (heading, clues) = sections[axis].ok_or_else(|| missing(KEYS[axis].1))?;
        section(heading, clues, KEYS[axis].1, count)
    });
    Nonogram::new(rows?, columns?).map(AnyPuzzle::Nonogram).map_err(|error| first.bad_puzzle(error))
}

/// The clues under a heading. Empty lines are only spacing if the others are enough, or once there are enough.
fn section(
    heading: Line<'_>,
    lines: &[Line<'_>],
    what: &'static str,
    count: usize,
) -> Result<Vec<Vec<usize>>, ReadError> {
    let is_written = |line: &&Line<'_>| !line.text.is_empty();
    if lines.iter().filter(is_written).count() == count {
        return lines.iter().filter(is_written).map(runs).collect();
    }
    let needed = lines.iter().rposition(|line| is_written(&line)).map_or(0, |last| last + 1);
    heading.expect_count(what, count, count.clamp(needed, lines.len()))?;
    lines[..count].iter().map(runs).collect()
}

fn runs(line: &Line<'_>) -> Result<Vec<usize>, ReadError> {
    let words = line.text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty());
    let runs: Vec<usize> = words.map(|word| number(*line, word)).collect::<Result<_, _>>()?;
    match runs[..] {
        [0] => Ok(Vec::new()),
        _ if runs.contains(&0) => {
            Err(line.bad_puzzle("a 0 stands for a clear line, so it cannot be one of several runs"))
        }
        _ => Ok(runs),
    }
}

fn number(line: Line<'_>, word: &str) -> Result<usize, ReadError> {
    word.parse().map_err(|_| line.malformed(format_args!("expected a number, found {word:.20?}")))
}

fn has_key(line: &Line<'_>) -> bool {
    line.text.starts_with(char::is_alphabetic)
}

fn key_and_value(text: &str) -> (&str, &str) {
    const SEPARATORS: [char; 6] = [' ', '\t', ':', '=', ',', ';'];
    let (key, value) = text.split_once(SEPARATORS).unwrap_or((text, ""));
    (key, value.trim_matches(SEPARATORS))
}
