//! The one rule: nothing that could be a clue or a rule is dropped.
//!
//! Whatever a form does not read comes here: a line of prose, a remark after a puzzle, a key of JSON, a column of a
//! table, an attribute of XML. It is harmless, or it casts a [`Doubt`] on its record.

use super::line::start_of;
use super::rules::{is_rule_name, is_typed_rule, is_whole_board_rule, squashed};
use super::{Cause, Kind, Line, ReadError, strings};
use crate::sudoku::text::is_region_map;

/// The keys and headings under which a puzzle stands.
const PUZZLE_KEYS: &[&str] = &["puzzle", "quiz", "quizzes", "question", "givens", "clues", "mission"];
/// A key that contains one of these holds something that only looks like a puzzle.
const SOLUTION_STEMS: &[&str] = &["solution", "solved", "answer"];
/// The keys that may hold anything: what is said about a puzzle, and the state of its play.
const METADATA: &[&str] = &[
    "id",
    "name",
    "title",
    "author",
    "by",
    "editor",
    "publisher",
    "copyright",
    "license",
    "source",
    "sourceurl",
    "url",
    "date",
    "created",
    "description",
    "comment",
    "comments",
    "intro",
    "explanation",
    "note",
    "notes",
    "tags",
    "version",
    "difficulty",
    "level",
    "grade",
    "rating",
    "techniques",
    "steps",
    "symmetry",
    "symmetric",
    "unique",
    "valid",
    "ok",
    "success",
    "minimal",
    "seed",
    "statistics",
    "stats",
    "size",
    "dimensions",
    "displaycharset",
    "saved",
    "state",
    "current",
    "progress",
    "completed",
    "commandstack",
];
/// The keys that say what kind a puzzle is.
const KIND_KEYS: &[&str] = &["kind", "type", "mode", "category"];
/// A word that starts with one of these speaks of a rule.
const RULE_STEMS: &[&str] = &[
    "diagonal",
    "knight",
    "antiknight",
    "antiking",
    "king's",
    "consecutive",
    "nonconsecutive",
    "disjoint",
    "windoku",
    "cage",
    "thermo",
    "arrow",
    "kropki",
    "sandwich",
    "renban",
    "whisper",
    "palindrom",
    "inequalit",
];
/// In a key, so does any of these. Prose uses them of any sudoku.
const RULE_KEY_STEMS: &[&str] =
    &["rule", "constraint", "variant", "region", "areas", "zone", "jigsaw", "killer", "hyper", "relation", "parity"];
/// The words that turn a mention of a rule into a statement of it.
const RULE_VERBS: &[&str] = &[
    "must",
    "may",
    "cannot",
    "also",
    "apart",
    "differ",
    "repeat",
    "repeats",
    "contain",
    "contains",
    "sum",
    "add",
    "increase",
    "unique",
    "distinct",
    "not",
    "apply",
    "applies",
    "constraint",
    "rule",
    "rules",
    "no",
];
/// Variants that need no clues of their own, and have no typed rule.
const OTHER_VARIETIES: &[&str] =
    &["x", "windoku", "hyper", "asterisk", "girandola", "centerdot", "centredot", "argyle"];
/// Values that turn a rule off.
const UNSET: &[&str] = &["", "null", "false", "0", "no", "n", "none", "off", "[]", "{}"];
const ORDINARY: &[&str] = &["classic", "standard", "normal", "regular", "plain", "vanilla", "sudoku"];

/// A reason to refuse a record.
#[derive(Clone, Debug)]
pub(super) struct Doubt {
    pub(super) error: ReadError,
    /// For text that only names a kind: a puzzle that turns out to be of that kind has lost nothing.
    pub(super) unless: Option<Kind>,
}

impl Doubt {
    pub(super) fn settle(&self, found: Kind) -> Result<(), ReadError> {
        match self.unless {
            Some(named) if found == named || found == Kind::Variant || !found.is_sudoku() => Ok(()),
            _ => Err(self.error.clone()),
        }
    }

    fn naming(kind: Kind, line: Line<'_>, text: &str) -> Self {
        let text = start_of(text.trim(), 60);
        let error = line.malformed(format_args!(
            "{text:?} speaks of rules that the puzzle does not have: type them below its grid, or make this a # comment"
        ));
        Self { error, unless: Some(kind) }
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

pub(super) fn is_puzzle_key(key: &str) -> bool {
    PUZZLE_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key.trim()))
}

pub(super) fn is_solution_key(key: &str) -> bool {
    has_stem(&squashed(key), SOLUTION_STEMS)
}

/// Whether whatever stands under this key is harmless.
pub(super) fn is_metadata(key: &str) -> bool {
    let name = squashed(key);
    let flag = name.strip_prefix("is").unwrap_or(&name);
    METADATA.contains(&name.as_str()) || METADATA.contains(&flag) || has_stem(&name, SOLUTION_STEMS)
}

pub(super) fn is_kind_key(key: &str) -> bool {
    KIND_KEYS.contains(&squashed(key).as_str())
}

pub(super) fn is_rule_key(key: &str) -> bool {
    let key = squashed(key);
    has_stem(&key, RULE_STEMS) || has_stem(&key, RULE_KEY_STEMS) || key.len() > 1 && is_variety(&key)
}

/// Whether some prose has a word for a rule, even if only in passing.
pub(super) fn mentions_rule(text: &str) -> bool {
    let text = text.to_lowercase();
    words(&text).any(|word| RULE_STEMS.iter().any(|stem| word.starts_with(stem))) && !text.contains("symmetr")
}

/// Judges a line of prose.
pub(super) fn of_prose(line: Line<'_>) -> Option<Doubt> {
    let text = line.text.trim();
    if names_cells(text) || is_private_clue(text) || is_typed_rule(text) && !is_variety(text) {
        return Some(Doubt::clue(line, text));
    }
    let has_verb = || words(&text.to_lowercase()).any(|word| RULE_VERBS.contains(&word));
    (is_variety(text) || mentions_rule(text) && has_verb()).then(|| Doubt::naming(Kind::Variant, line, text))
}

/// Judges what stands on a puzzle's own line: mostly ratings, names and dates, and by the million.
pub(super) fn of_remark(line: Line<'_>, remark: &str) -> Option<Doubt> {
    if !remark.bytes().any(|byte| byte.is_ascii_alphabetic()) {
        return None;
    }
    let could_name_cell =
        remark.as_bytes().array_windows().any(|[row, digit]| b"rR".contains(row) && digit.is_ascii_digit());
    if could_name_cell && words(remark).any(is_cell_name) || remark.split_ascii_whitespace().any(is_other_puzzle) {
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
    let (name, value) = (squashed(key), value.trim());
    let is_among = |values: &[&str]| values.iter().any(|known| known.eq_ignore_ascii_case(value));
    if is_metadata(key) {
        return None;
    }
    // No form but a frame gives boxes other than the usual ones.
    if is_about_boxes(&name) {
        return (!is_among(&["", "null", "true", "3", "3x3"])).then(|| unknown_key(line, key));
    }
    if is_among(UNSET) {
        return None;
    }
    let named_kind = named_kind(value).map(|kind| Doubt::naming(kind, line, value));
    if is_kind_key(key) {
        return named_kind;
    }
    if is_rule_key(key) {
        let is_filler = |word: &str| ORDINARY.contains(&word) || ["rules", "apply"].contains(&word);
        let is_ordinary = words(value).count() > 0 && words(&value.to_lowercase()).all(is_filler);
        let unless = named_kind.filter(|_| !names_cells(value)).and_then(|doubt| doubt.unless);
        return (!is_ordinary).then(|| Doubt { unless, ..unknown_key(line, key) });
    }
    let could_be_rule = value == "true" || is_region_map(value.as_bytes()) || is_other_puzzle(value);
    (could_be_rule || value.len() > 1 && of_prose(Line { text: value, ..line }).is_some())
        .then(|| unknown_key(line, key))
}

/// Judges a field of a table, where a list is only text with brackets.
pub(super) fn of_field(line: Line<'_>, heading: &str, value: &str) -> Option<Doubt> {
    let is_list = value.trim().starts_with(['[', '{']) && value.contains(|symbol: char| symbol.is_ascii_digit());
    if is_list && !is_metadata(heading) { Some(unknown_key(line, heading)) } else { of_entry(line, heading, value) }
}

pub(super) fn unknown_key(line: Line<'_>, key: &str) -> Doubt {
    line.error(Cause::UnknownRule(start_of(key.trim(), 60).into())).into()
}

/// The kind, other than plain sudoku, that a value such as "killer" or ipuz's address of a kind speaks of.
fn named_kind(value: &str) -> Option<Kind> {
    let name = squashed(value);
    let is_named = |kind: &&Kind| **kind != Kind::Sudoku && name.contains(&squashed(kind.name()));
    let is_ipuz_variant = value.contains("ipuz.org/") && !value.contains("ipuz.org/sudoku#");
    let is_variant = is_ipuz_variant || is_variety(value) || has_stem(&name, RULE_STEMS);
    Kind::ALL.iter().find(is_named).copied().or(is_variant.then_some(Kind::Variant))
}

/// Whether some text is only the name of a variant that has no clues to show for it, as "9x9 Diagonal Sudoku" is.
fn is_variety(text: &str) -> bool {
    let is_size = |word: &str| word.starts_with(|symbol: char| symbol.is_ascii_digit());
    let name = squashed(&words(text).filter(|word| !is_size(word)).collect::<String>()).replace("sudoku", "");
    OTHER_VARIETIES.contains(&name.as_str()) || is_whole_board_rule(&name)
}

/// Like `boxes` or `block_width`.
fn is_about_boxes(name: &str) -> bool {
    let measures = ["size", "shape", "width", "height", "rows", "cols", "columns"];
    let measure = ["box", "block", "subgrid"].iter().find_map(|word| name.strip_prefix(word));
    name == "box" || name.ends_with("boxes") || measure.is_some_and(|measure| measures.contains(&measure))
}

/// Cages beside givens, say. A link is more likely the puzzle's source.
fn is_other_puzzle(word: &str) -> bool {
    word.len() >= 64 && !word.contains("http") && strings::recognise(word).is_some()
}

fn has_stem(name: &str, stems: &[&str]) -> bool {
    stems.iter().any(|stem| name.contains(stem))
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '\'').filter(|word| !word.is_empty())
}

/// Like `r4c7`, or several such run together.
fn is_cell_name(word: &str) -> bool {
    let Some((row, rest)) = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C'])) else {
        return false;
    };
    let is_rest = |symbol: char| symbol.is_ascii_digit() || "rRcC".contains(symbol);
    row.parse::<u16>().is_ok() && rest.starts_with(|symbol: char| symbol.is_ascii_digit()) && rest.chars().all(is_rest)
}

/// Whether some text has a cell such as `r4c7`, or several such as `C3`, `(2, 3)` or `row 2 column 3`.
fn names_cells(text: &str) -> bool {
    let is_coordinates = |rest: &str| {
        let pair = rest.split([')', ']']).next().and_then(|inside| inside.split_once(','));
        pair.is_some_and(|(row, column)| row.trim().parse::<u8>().is_ok() && column.trim().parse::<u8>().is_ok())
    };
    let is_line = |(word, number): (&str, &str)| {
        ["row", "col", "column"].iter().any(|line| line.eq_ignore_ascii_case(word)) && number.parse::<u8>().is_ok()
    };
    // An address may have anything in it.
    let words = text.split(' ').filter(|part| !part.contains("://")).flat_map(words);
    words.clone().any(is_cell_name)
        || words.clone().filter(|word| is_square_name(word)).count() > 1
        || words.clone().zip(words.skip(1)).any(is_line)
        || text.split(['(', '[']).skip(1).any(is_coordinates)
}

/// A clue in a layout of someone's own: `A1 = 5`, `cage 10 1 2`, `even: 11`, or only `3 0 1`.
fn is_private_clue(text: &str) -> bool {
    let numbers = words(text).filter(|word| word.len() <= 2 && word.parse::<u8>().is_ok()).count();
    let has_only_numbers =
        !text.starts_with(',') && text.chars().all(|symbol| symbol.is_ascii_digit() || " \t,;".contains(symbol));
    let is_relation = words(text).next().is_some_and(is_square_name) && text.contains(['<', '>', '=']);
    let is_under_name = text.split_once(':').is_some_and(|(name, rest)| {
        is_rule_name(name)
            && words(rest).all(|word| word.len() <= 3)
            && rest.contains(|symbol: char| symbol.is_ascii_digit())
    });
    is_relation || is_under_name || numbers >= 3 && has_only_numbers || numbers >= 2 && mentions_rule(text)
}

/// Like `C3`.
fn is_square_name(word: &str) -> bool {
    word.len() <= 3 && word.starts_with(|symbol: char| symbol.is_ascii_alphabetic()) && word[1..].parse::<u8>().is_ok()
}
