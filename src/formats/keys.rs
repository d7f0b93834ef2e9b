//! What a key of JSON, a table's heading or an attribute of XML says that it holds.

use super::rules::{is_rule_name, squashed};
use super::wording::{RULE_WORDS, is_variety};

/// The keys and headings under which a puzzle stands.
const PUZZLE_KEYS: &[&str] = &["puzzle", "quiz", "quizzes", "question", "givens", "clues", "mission"];
/// A key that contains one of these holds something that only looks like a puzzle.
const SOLUTION_STEMS: &[&str] = &["solution", "solved", "answer"];
/// The keys that may hold anything: what is said about a puzzle, and the state of its play.
#[rustfmt::skip]
const METADATA: &[&str] = &[
    "id", "name", "title", "author", "by", "editor", "publisher", "copyright", "license", "source", "sourceurl", "url",
    "date", "created", "timezone", "version", "tags", "seed", "size", "dimensions", "displaycharset",
    "difficulty", "level", "grade", "rating", "techniques", "steps", "hint", "explanation", "statistics", "stats",
    "symmetry", "symmetric", "unique", "valid", "ok", "success", "minimal",
    "saved", "state", "current", "progress", "completed", "commandstack",
];
/// Metadata in which a setter may state a rule.
const DESCRIPTIONS: &[&str] = &["description", "comment", "comments", "intro", "note", "notes"];
/// The keys that say what kind a puzzle is.
const KIND_KEYS: &[&str] = &["kind", "type", "mode", "category", "genre", "puzzletype", "gametype"];
/// In a key these speak of a rule, though prose uses them of any sudoku.
const RULE_STEMS: &[&str] =
    &["rule", "constraint", "variant", "region", "areas", "zone", "jigsaw", "killer", "hyper", "relation", "parity"];

pub(super) fn is_puzzle(key: &str) -> bool {
    PUZZLE_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key.trim()))
}

pub(super) fn is_solution(key: &str) -> bool {
    has_stem(&squashed(key), SOLUTION_STEMS)
}

pub(super) fn is_metadata(key: &str) -> bool {
    let name = squashed(key);
    let flag = name.strip_prefix("is").unwrap_or(&name);
    METADATA.contains(&name.as_str()) || METADATA.contains(&flag) || has_stem(&name, SOLUTION_STEMS)
}

pub(super) fn is_description(key: &str) -> bool {
    DESCRIPTIONS.iter().any(|known| known.eq_ignore_ascii_case(key.trim()))
}

pub(super) fn is_kind(key: &str) -> bool {
    KIND_KEYS.contains(&squashed(key).as_str())
}

pub(super) fn is_rule(key: &str) -> bool {
    let key = squashed(key);
    has_stem(&key, RULE_WORDS) || has_stem(&key, RULE_STEMS) || key.len() > 1 && is_variety(&key)
}

/// Whether a word only happens to have a rule's stem in it, as `Ozone` and `Hyperion` do.
pub(super) fn is_other_word(word: &str) -> bool {
    let (name, mut letters) = (squashed(word), word.trim().chars());
    let is_capitalised = letters.next().is_some_and(char::is_uppercase) && letters.all(char::is_lowercase);
    let is_stem = RULE_WORDS.iter().chain(RULE_STEMS).any(|stem| name == *stem);
    // A plural is likelier a list of rules, such as `Extraregions`.
    let is_rule = is_stem || name.ends_with('s') || name == "ruleset" || is_rule_name(word) || is_variety(word);
    is_capitalised && !is_rule
}

/// For a key such as `boxes` or `block_width`, whether it gives their height, and whether their width.
pub(super) fn sides_of_boxes(key: &str) -> Option<[bool; 2]> {
    let name = squashed(key);
    match ["box", "block", "subgrid"].iter().find_map(|word| name.strip_prefix(word)) {
        Some("height" | "rows") => Some([true, false]),
        Some("width" | "cols" | "columns") => Some([false, true]),
        Some("size" | "shape") => Some([true; 2]),
        _ => (name == "box" || name.ends_with("boxes")).then_some([true; 2]),
    }
}

fn has_stem(name: &str, stems: &[&str]) -> bool {
    stems.iter().any(|stem| name.contains(stem))
}
