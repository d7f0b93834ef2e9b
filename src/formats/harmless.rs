//! The one rule: nothing that could be a clue or a rule is dropped.
//!
//! Whatever a form does not read comes here: a line of prose, a remark after a puzzle, a key of JSON, a column of a
//! table, an attribute of XML. It is harmless, or it casts a [`Doubt`] on its record.

use super::clues::{is_cell_name, is_private_clue, is_square_name, names_cells};
use super::line::start_of;
use super::rules::{is_rule_name, is_typed_rule};
use super::wording::{self, is_among, is_variety, words};
use super::{AnyPuzzle, Cause, Kind, Line, ReadError, keys, strings};
use crate::sudoku::Board;
use crate::sudoku::text::is_region_map;

/// Values that turn a rule off.
const UNSET: &[&str] = &["", "null", "false", "0", "no", "n", "none", "off", "[]", "{}"];

/// A reason to refuse a record.
#[derive(Clone, Debug)]
pub(super) struct Doubt {
    pub(super) error: ReadError,
    pub(super) unless: Option<Claim>,
}

/// What some text says of a puzzle. One that turns out to be so has lost nothing.
#[derive(Clone, Copy, Debug)]
pub(super) enum Claim {
    Kind(Kind),
    /// The height and the width of its boxes, as far as they are given.
    Boxes([Option<usize>; 2]),
}

impl Doubt {
    pub(super) fn settle(&self, puzzle: &AnyPuzzle) -> Result<(), ReadError> {
        let has_boxes = |sides: [Option<usize>; 2], board: &Board| {
            let own = [board.shape().box_height(), board.shape().box_width()];
            sides.into_iter().zip(own).all(|(side, own)| side.is_none_or(|side| side == own))
        };
        let is_so = match (self.unless, puzzle) {
            (None, _) => false,
            (Some(Claim::Boxes(sides)), AnyPuzzle::Sudoku(board)) => has_boxes(sides, board),
            (Some(Claim::Boxes(sides)), AnyPuzzle::Variant(variant)) => has_boxes(sides, variant.board()),
            (Some(Claim::Kind(kind)), _) if [kind, Kind::Variant].contains(&puzzle.kind()) => true,
            _ => !puzzle.kind().is_sudoku(),
        };
        if is_so { Ok(()) } else { Err(self.error.clone()) }
    }

    fn naming(kind: Kind, line: Line<'_>, text: &str) -> Self {
        let text = start_of(text.trim(), 60);
        let remedy = match kind.is_sudoku() {
            true => "type them below its grid".to_owned(),
            false => format!("give it a first line such as \"4 4 {kind}\""),
        };
        let error = line.malformed(format_args!(
            "{text:?} speaks of rules that the puzzle does not have: {remedy}, or make this a # comment"
        ));
        Self { error, unless: Some(Claim::Kind(kind)) }
    }

    fn clue(line: Line<'_>, text: &str) -> Self {
        line.malformed(format_args!(
            "{:?} may be a clue, but is not a rule such as \"thermometer: r1c1 r1c2\", nor a # comment",
            start_of(text.trim(), 60)
        ))
        .into()
    }
}

impl From<ReadError> for Doubt {
    fn from(error: ReadError) -> Self {
        Self { error, unless: None }
    }
}

/// Judges a line between puzzles, or one that a form has no use for. It may be `key: value`.
pub(super) fn of_line(line: Line<'_>) -> Option<Doubt> {
    let entry = line.text.split_once([':', '=']).filter(|(key, _)| key.trim().chars().all(char::is_alphabetic));
    let is_known = |key| keys::is_metadata(key) || keys::is_description(key) || keys::is_kind(key);
    match entry {
        Some((key, value)) if is_known(key) || is_among(key.trim(), &["boxes"]) => of_entry(line, key, value),
        _ => of_prose(line),
    }
}

pub(super) fn of_prose(line: Line<'_>) -> Option<Doubt> {
    let text = line.text.trim();
    if names_cells(text) || is_private_clue(text) || is_typed_rule(text) && !is_variety(text) {
        return Some(Doubt::clue(line, text));
    }
    let kind = if wording::has_variety(text) { Kind::Variant } else { wording::stated_kind(text)? };
    Some(Doubt::naming(kind, line, text))
}

/// Judges the key, the heading or the title that a puzzle stands under.
pub(super) fn of_name(line: Line<'_>, name: &str) -> Option<Doubt> {
    let kind = if name.len() > 1 && is_variety(name) { Kind::Variant } else { wording::other_kind(name)? };
    Some(Doubt::naming(kind, line, name))
}

/// Judges what stands on a puzzle's own line: mostly ratings, names and dates, and by the million.
pub(super) fn of_remark(line: Line<'_>, remark: &str) -> Option<Doubt> {
    if !remark.bytes().any(|byte| byte.is_ascii_alphabetic() || matches!(byte, b'<' | b'>')) {
        return None;
    }
    let could_name_cell =
        remark.as_bytes().array_windows().any(|[row, digit]| b"rR".contains(row) && digit.is_ascii_digit());
    let has_clue = could_name_cell && words(remark).any(is_cell_name)
        || remark.bytes().any(|byte| matches!(byte, b'<' | b'>')) && names_cells(remark);
    if has_clue || remark.split_ascii_whitespace().any(is_other_puzzle) {
        return Some(Doubt::clue(line, remark));
    }
    // A letter or two are as likely a label.
    let has_word = |field: &&str| field.bytes().filter(u8::is_ascii_alphabetic).count() > 3;
    let fields = remark.split([',', ';', '\t', '|']).filter(has_word);
    let mut fields =
        fields.flat_map(|field| field.split(' ').filter(move |&word| word != field).filter(has_word).chain([field]));
    fields
        .find(|field| is_variety(field) && !remark.contains("ymmetr"))
        .map(|field| Doubt::naming(Kind::Variant, line, field))
}

/// Judges a key, a heading or an attribute that holds a word, a number or some text.
pub(super) fn of_entry(line: Line<'_>, key: &str, value: &str) -> Option<Doubt> {
    let value = value.trim();
    let unknown = |unless| Doubt { unless, ..unknown_key(line, key) };
    if keys::is_metadata(key) {
        return None;
    }
    if keys::is_description(key) {
        return wording::stated_kind(value).map(|kind| Doubt::naming(kind, line, value));
    }
    if let Some(gives) = keys::sides_of_boxes(key) {
        return (!is_among(value, &["", "null", "true"])).then(|| unknown(boxes(gives, value)));
    }
    if is_among(value, UNSET) {
        return None;
    }
    if keys::is_rule(key) {
        let kind = wording::named_kind(value).filter(|_| !names_cells(value));
        return (!wording::is_ordinary(value)).then(|| unknown(kind.map(Claim::Kind)));
    }
    if keys::is_kind(key) {
        return wording::named_kind(value).map(|kind| Doubt::naming(kind, line, value));
    }
    let could_be_rule = value == "true" || is_region_map(value.as_bytes()) || is_other_puzzle(value);
    let has_places = is_square_name(value) || value.len() >= 16 && value.starts_with(['0', '1', '.']);
    let is_suspect = value.len() > 1 && of_prose(Line { text: value, ..line }).is_some();
    if could_be_rule || has_places && is_rule_name(key) || is_suspect {
        return Some(unknown(None));
    }
    if is_among(key, &["game"]) { of_name(line, value) } else { None }
}

/// What a value such as `3` or `2x3` says of those sides of the boxes that its key gives.
fn boxes(gives: [bool; 2], value: &str) -> Option<Claim> {
    let (height, width) = value.split_once(['x', 'X', '×']).unwrap_or((value, value));
    let sides = [height.trim().parse().ok()?, width.trim().parse().ok()?];
    Some(Claim::Boxes([0, 1].map(|side| gives[side].then_some(sides[side]))))
}

/// Judges a field of a table, where a list is only text with brackets.
pub(super) fn of_field(line: Line<'_>, heading: &str, value: &str) -> Option<Doubt> {
    let is_list = value.trim().starts_with(['[', '{']) && value.contains(|symbol: char| symbol.is_ascii_digit());
    let is_harmless = || keys::is_metadata(heading) || keys::is_description(heading);
    if is_list && !is_harmless() { Some(unknown_key(line, heading)) } else { of_entry(line, heading, value) }
}

pub(super) fn unknown_key(line: Line<'_>, key: &str) -> Doubt {
    line.error(Cause::UnknownRule(start_of(key.trim(), 60).into())).into()
}

/// Cages beside givens, say. A link is more likely the puzzle's source.
fn is_other_puzzle(word: &str) -> bool {
    word.len() >= 64 && !word.contains("http") && strings::recognise(word).is_some()
}
