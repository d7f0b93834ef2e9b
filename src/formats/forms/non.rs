//! Nonograms in `.non` files.

use std::borrow::Cow;

use super::context::Context;
use super::form::{Block, Form, Gathering, Rivals, Started, Taken};
use super::{one_line, prose, sudoku};
use crate::formats::harmless::{self, Doubt};
use crate::formats::line::{OwnedLine, is_comment, start_of};
use crate::formats::{AnyPuzzle, Cause, Line, ReadError, csv, strings};
use crate::grid::{MAX_SIDE, without_comment};
use crate::puzzles::Nonogram;

/// From a line that gives the size or starts the clues, which no title does.
pub(super) const FORM: Form = Form {
    recognise: |line, _| layout_key(without_comment(line)).map(|_| line),
    start: |_, _, context| {
        context.end_list();
        Some(Box::<File>::default())
    },
    interrupts: true,
};

/// A line such as `title "Cat"` before that. Without quotes, `By the sea` is a credit only under a title.
pub(super) const NOTE: Form = Form {
    recognise: |line, context| {
        let (key, value) = note(line.trim())?;
        let is_certain = value.starts_with('"') || ["title", "goal", "saved"].contains(&key);
        (is_certain || context.records.title.is_some()).then_some(key)
    },
    start: start_note,
    interrupts: false,
};

/// The keys that say nothing about the puzzle itself.
const NOTES: [&str; 8] = ["title", "by", "author", "copyright", "catalogue", "license", "goal", "saved"];

/// For the rows and for the columns: the key that counts them, and the key that their clues follow.
const KEYS: [[&str; 2]; 2] = [["height", "rows"], ["width", "columns"]];

/// The key and the value of a line that says nothing about the puzzle itself.
fn note(text: &str) -> Option<(&str, &str)> {
    Some(key_and_value(text)).filter(|(key, _)| NOTES.iter().any(|known| known.eq_ignore_ascii_case(key)))
}

fn start_note(line: Line<'_>, key: &str, context: &mut Context) -> Started {
    context.first_prose.get_or_insert(line.number);
    if key.eq_ignore_ascii_case("title") {
        prose::start(Line { text: note(line.text.trim())?.1.trim_matches('"'), ..line }, "", context);
    }
    None
}

fn layout_key(text: &str) -> Option<usize> {
    let mut words = text.split([' ', '\t', ':', '=', ',', ';', '"']).filter(|word| !word.is_empty());
    let key = words.next()?;
    let key = KEYS.as_flattened().iter().position(|known| known.eq_ignore_ascii_case(key))?;
    (words.count() <= 1).then_some(key)
}

/// The lines of one puzzle.
#[derive(Default)]
struct File {
    block: Block,
    /// Which of the [`KEYS`] have been seen.
    layout: [bool; 4],
    under: Under,
    doubt: Option<Doubt>,
}

impl File {
    fn is_whole(&self) -> bool {
        self.layout == [true; 4] && self.block.lines.len() < 8 * MAX_SIDE && read(&self.block.borrow()).is_ok()
    }

    fn ends_before(&self, text: &str) -> bool {
        let is_after_gap = self.block.ends_in_gap();
        let is_labelled_sudoku = || note(text).is_none() && self.under != Under::Picture && one_line::is_in(text);
        let is_string =
            || strings::find(text).is_some() || is_after_gap && one_line::find(text).is_some() || is_labelled_sudoku();
        let is_title = is_after_gap && text.starts_with(char::is_alphabetic) && !text.starts_with("colo");
        let is_next =
            || layout_key(text).is_some() || is_string() || (is_title || !self.under.takes(text)) && self.is_whole();
        sudoku::leading(text).is_some() && !self.under.takes_picture(text) || self.layout == [true; 4] && is_next()
    }
}

impl Gathering for File {
    fn push(&mut self, line: Line<'_>, _: Rivals, _: &mut Context) -> Taken {
        let text = line.text.trim();
        if is_comment(text) {
            return Taken::Yes;
        }
        let text = if text.contains('"') { text } else { without_comment(text).trim_end() };
        let unquoted = if text.starts_with('"') { csv::fields(text).join(" ").into() } else { Cow::from(text) };
        // A spreadsheet pads every row to the widest.
        let text = unquoted.trim_end_matches(|symbol| symbol == ' ' || csv::is_separator(symbol));
        if self.ends_before(text) {
            return Taken::No;
        }
        let (line, word) = (Line { text, ..line }, text.trim_start_matches(|symbol: char| !symbol.is_alphanumeric()));
        match layout_key(text) {
            Some(key) => self.layout[key] = true,
            None if note(text).is_some()
                || !word.starts_with(char::is_alphabetic)
                || self.under.takes_picture(text) && !word.contains(' ') => {}
            // The format says to pass over any other line. That goes as far as it is harmless.
            None => {
                let (key, value) = key_and_value(word);
                // The format's keys are in lower case, unlike the title of whatever comes next.
                let is_entry = key.starts_with(char::is_lowercase) || value == "true";
                let doubt =
                    || harmless::of_line(line).or_else(|| harmless::of_entry(line, key, value).filter(|_| is_entry));
                self.doubt = self.doubt.take().or_else(doubt);
                if word.len() < text.len() {
                    return Taken::Yes;
                }
            }
        }
        self.under = self.under.after(text);
        self.block.add(line);
        Taken::Yes
    }

    fn pause(&mut self, _: &mut Context) -> bool {
        self.is_whole()
    }

    fn finish(self: Box<Self>, Context { records, .. }: &mut Context) -> Vec<OwnedLine> {
        let mut notes = self.block.lines.iter().filter_map(|line| note(&line.text));
        if let Some((_, title)) = notes.find(|(key, _)| key.eq_ignore_ascii_case("title")) {
            records.title = Some(start_of(title.trim_matches('"'), 200).into());
        }
        self.block.finish(|lines, _| read(lines), records);
        records.doubt_last(self.doubt.map(|doubt| doubt.error.into()));
        Vec::new()
    }
}

/// What the latest key lets follow it on lines of their own.
#[derive(Clone, Copy, Default, PartialEq)]
enum Under {
    #[default]
    Nothing,
    Clues,
    /// A picture of the solution.
    Picture,
}

impl Under {
    /// What may follow this line.
    fn after(self, text: &str) -> Self {
        match key_and_value(text).0.to_ascii_lowercase().as_str() {
            "rows" | "columns" => Self::Clues,
            "goal" | "saved" => Self::Picture,
            _ if text.starts_with(char::is_alphabetic) => Self::Nothing,
            _ => self,
        }
    }

    /// Whether a line could belong to the puzzle here.
    fn takes(self, text: &str) -> bool {
        let starts_well = |first: char| first.is_alphabetic() || self == Self::Clues && first.is_ascii_digit();
        text.chars().next().is_none_or(starts_well) || self.takes_picture(text)
    }

    /// Pictures come in many alphabets, but another puzzle would have larger digits.
    fn takes_picture(self, text: &str) -> bool {
        self == Self::Picture && !text.contains(|symbol| matches!(symbol, '2'..='9'))
    }
}

/// Reads one puzzle. Its empty lines matter: each may be the clue of a clear row or column.
fn read(lines: &[Line<'_>]) -> Result<AnyPuzzle, ReadError> {
    let mut counts = [None; 2];
    let mut sections = [None; 2];
    for group in lines.chunk_by(|_, next| !has_key(next)) {
        let (line, clues) = (group[0], &group[1..]);
        let (key, value) = key_and_value(line.text);
        let key = key.to_ascii_lowercase();
        let repeated = || line.malformed(format_args!("{key:?} is given twice"));
        if let Some(axis) = KEYS.iter().position(|&[_, section]| section == key) {
            if sections[axis].replace((line, clues)).is_some() {
                return Err(repeated());
            }
            if !value.is_empty() {
                return Err(line.malformed(format_args!("the clues start on the line after {key:?}")));
            }
            continue;
        }
        if let Some(axis) = KEYS.iter().position(|&[count, _]| count == key) {
            let count = number(line, value)?;
            line.within_limit("rows or columns", MAX_SIDE, count)?;
            if counts[axis].replace(count).is_some() {
                return Err(repeated());
            }
        } else if matches!(key.as_str(), "color" | "colour" | "given" | "givens" | "filled") {
            return Err(line.error(Cause::UnknownRule(key)));
        }
        let is_picture = Under::Nothing.after(line.text) == Under::Picture;
        let mut unclaimed = group[usize::from(has_key(&line))..].iter().filter(|line| !line.text.is_empty());
        if let (Some(stray), false) = (unclaimed.next(), is_picture) {
            return Err(stray.malformed("this line is under neither \"rows\" nor \"columns\""));
        }
    }
    let is_double_spaced = lines.windows(2).all(|pair| pair[0].text.is_empty() || pair[1].text.is_empty());
    let [rows, columns] = [0, 1].map(|axis| {
        let missing = |key: &str| lines[0].malformed(format_args!("the nonogram has no {key:?}"));
        let count = counts[axis].ok_or_else(|| missing(KEYS[axis][0]))?;
        let (heading, clues) = sections[axis].ok_or_else(|| missing(KEYS[axis][1]))?;
        section(heading, clues, KEYS[axis][1], count, is_double_spaced)
    });
    Nonogram::new(rows?, columns?).map(AnyPuzzle::Nonogram).map_err(|error| lines[0].bad_puzzle(error))
}

/// The clues under a heading. Empty lines are only spacing if the others are enough, or once there are enough.
fn section(
    heading: Line<'_>,
    lines: &[Line<'_>],
    what: &'static str,
    count: usize,
    is_double_spaced: bool,
) -> Result<Vec<Vec<usize>>, ReadError> {
    let is_written = |line: &&Line<'_>| !line.text.is_empty();
    if lines.iter().filter(is_written).count() == count {
        return lines.iter().filter(is_written).map(runs).collect();
    }
    if is_double_spaced {
        return Err(heading.malformed("every other line of this file is empty, so a clear line needs a 0"));
    }
    let needed = lines.iter().rposition(|line| is_written(&line)).map_or(0, |last| last + 1);
    heading.expect_count(what, count, count.clamp(needed, lines.len()))?;
    lines[..count].iter().map(runs).collect()
}

fn runs(line: &Line<'_>) -> Result<Vec<usize>, ReadError> {
    let runs: Vec<usize> = csv::words(line.text).map(|word| number(*line, word)).collect::<Result<_, _>>()?;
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
