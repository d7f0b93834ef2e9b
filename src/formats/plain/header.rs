//! The line above a grid that gives its size, its kind, or both, in any order.

use crate::formats::line::Kept;
use crate::formats::records::Settings;
use crate::formats::{Kind, Line};
use crate::grid::read::row::{likely_cells, without_comment, words};

#[derive(Default)]
pub(super) struct Header {
    /// Its lines, which are two if the kind has one of its own.
    pub(super) lines: Kept,
    pub(super) size: Option<(usize, usize)>,
    pub(super) kind: Option<Kind>,
    /// The other words.
    pub(super) options: Vec<String>,
    /// Whether its size is two bare numbers, as no title's is.
    pub(super) is_certain: bool,
}

impl Header {
    pub(super) fn parse(line: Line<'_>, settings: &Settings) -> Option<Self> {
        let text = without_comment(line.text);
        if !text.contains(char::is_alphabetic)
            && (words(text).nth(5).is_some() || !text.contains([' ', ',', ';', '\t', '×']))
        {
            return None;
        }
        let mut words: Vec<&str> =
            words(text).map(|word| word.trim_matches(['(', ')', '[', ']', ':', '*'])).take(9).collect();
        words.retain(|word| !word.is_empty());
        let mut header = Self::default();
        header.lines.push(line);
        let mut rest = &words[..];
        while !rest.is_empty() {
            rest = &rest[header.take(rest, settings)..];
        }
        let numbers = header.options.iter().filter(|word| !word.starts_with(char::is_alphabetic));
        let is_header = match (header.kind, header.size) {
            (None, None) => false,
            // `Miracle Sudoku` is another kind.
            (Some(kind), None) if kind == Kind::Sudoku => header.options.is_empty(),
            (None, Some(size)) if header.is_certain => is_bare_size(size, &header.options, text, settings),
            _ => header.options.len() <= 2 && numbers.count() <= 1,
        };
        is_header.then_some(header)
    }

    /// Takes a size, a name or an option from the start of some words, and returns how many it was.
    fn take(&mut self, words: &[&str], settings: &Settings) -> usize {
        let size = match *words {
            _ if self.size.is_some() => None,
            [rows, "x" | "X" | "×", columns, ..] => Some((3, rows, columns)),
            [word, ..] if let Some((rows, columns)) = word.split_once(['x', 'X', '×']) => Some((1, rows, columns)),
            [rows, columns, ..] => Some((2, rows, columns)),
            _ => None,
        };
        if let Some((count, rows, columns)) = size
            && let Some(size) = number(rows).zip(number(columns))
        {
            (self.size, self.is_certain) = (Some(size), count == 2);
            return count;
        }
        let named = |count: usize| Some((count, settings.find(&words.get(..count)?.concat())?));
        let is_word = words[0].starts_with(char::is_alphabetic);
        match (is_word.then(|| named(2).or_else(|| named(1))).flatten(), self.kind) {
            // As in `Killer Sudoku`.
            (Some((count, kind)), Some(_)) if kind == Kind::Sudoku => count,
            (Some((count, kind)), earlier)
                if earlier.is_none_or(|earlier| earlier == Kind::Sudoku || earlier == kind) =>
            {
                self.kind = Some(kind);
                count
            }
            _ => {
                self.options.push(words[0].into());
                1
            }
        }
    }

    /// Adds a second line, unless it says again what the first did.
    pub(super) fn merge(&mut self, other: &Self) -> bool {
        let agrees =
            self.size.zip(other.size).is_none() && self.kind.zip(other.kind).is_none_or(|(own, other)| own == other);
        if agrees && self.lines.len() < 2 {
            (self.size, self.kind) = (self.size.or(other.size), self.kind.or(other.kind));
            self.is_certain |= other.is_certain;
            self.options.extend_from_slice(&other.options);
            other.lines.iter().for_each(|line| self.lines.push(line));
            return true;
        }
        false
    }

    /// The settings for the rows below.
    pub(super) fn settings(&self, settings: &Settings) -> Settings {
        settings.with_kind(self.kind.or(settings.kind))
    }

    /// Whether the rows below are taken for sudokus, with no other kind tried.
    pub(super) fn heads_stack(&self, settings: &Settings) -> bool {
        let settings = self.settings(settings);
        settings.allows_sudoku() && (self.size.is_none() || settings.kind == Some(Kind::Sudoku))
    }
}

/// Whether two numbers, and at most one more number or word, are a size and not the start of a row.
fn is_bare_size((rows, columns): (usize, usize), options: &[String], text: &str, settings: &Settings) -> bool {
    let is_option = |word: &String| {
        word.len() <= 2 && number(word).is_some() || word.len() > 2 && word.chars().all(char::is_alphabetic)
    };
    let starts_with_size =
        words(text).next().and_then(number).is_some() && options.len() <= 1 && options.iter().all(is_option);
    // A spreadsheet pads a header at its end, and has blanks anywhere in a row.
    let fields = likely_cells(text);
    let has_blank_between = fields
        .iter()
        .skip_while(|field| field.is_empty())
        .skip_while(|field| !field.is_empty())
        .any(|field| !field.is_empty());
    let is_boxes_of_4x4 = [rows, columns].iter().all(|side| (10..=44).contains(side) && side % 10 <= 4);
    // In a sudoku's row, two equal numbers would clash.
    let could_be_row = settings.allows_sudoku()
        && rows != columns
        && (fields.contains(&"") || is_boxes_of_4x4 || rows > 99 && !options.is_empty());
    starts_with_size && !has_blank_between && !could_be_row
}

fn number(word: &str) -> Option<usize> {
    let is_number =
        word.starts_with(|first| matches!(first, '1'..='9')) && word.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(usize::MAX))
}
