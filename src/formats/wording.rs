//! Telling the words of a rule from those of a title.

use super::Kind;
use super::rules::{is_whole_board_rule, squashed};

/// The words for a rule, without their [`ENDINGS`].
#[rustfmt::skip]
pub(super) const RULE_WORDS: &[&str] = &[
    "diagonal", "knight", "antiknight", "antiking", "king's", "consecutive", "nonconsecutive", "disjoint", "windoku",
    "cage", "thermo", "arrow", "kropki", "sandwich", "renban", "whisper", "palindrom", "inequality", "inequalities",
];
const ENDINGS: &[&str] = &["", "s", "'s", "e", "es", "d", "ed", "ly", "ic", "meter", "meters"];
/// The words that turn a mention of a rule into a statement of it.
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "must", "may", "cannot", "not", "no", "also", "both", "apart", "differ", "unique", "distinct", "repeat", "repeats",
    "contain", "contains", "sum", "add", "increase", "apply", "applies", "constraint", "rule", "rules",
];
/// With one of the [`LINKS`] and one of the [`RELATIONS`], these state a rule even if it has no name.
const SUBJECTS: &[&str] = &["cell", "cells", "digit", "digits", "numbers", "squares", "values"];
#[rustfmt::skip]
const LINKS: &[&str] = &[
    "must", "may", "cannot", "can't", "never", "is", "are", "have", "hold", "holds", "contain", "contains",
    "differ", "increase", "decrease",
];
/// What the rules of a plain sudoku have no need to say.
#[rustfmt::skip]
const RELATIONS: &[&str] = &[
    "adjacent", "neighbouring", "neighboring", "touch", "touching", "orthogonally", "apart", "separated", "joined",
    "grey", "gray", "shaded", "coloured", "colored", "circle", "circles", "circled", "bulb", "outside",
    "odd", "even", "prime", "sum", "sums", "product", "differ", "difference", "ratio",
    "greater", "larger", "smaller", "increase", "increasing", "decrease", "decreasing",
];
/// All that the rules of a plain sudoku do need.
#[rustfmt::skip]
const ORDINARY: &[&str] = &[
    "classic", "standard", "normal", "regular", "plain", "vanilla", "usual", "sudoku", "rules", "apply",
    "fill", "place", "put", "complete", "contain", "contains", "has", "appear", "appears", "repeat", "repeats",
    "grid", "row", "rows", "column", "columns", "box", "boxes", "block", "blocks", "cell", "cells", "empty",
    "digit", "digits", "number", "numbers", "once", "exactly", "only", "each", "every", "all", "must",
    "the", "a", "and", "or", "so", "that", "in", "into", "with", "without", "of", "from", "to", "through",
];
/// Variants that need no clues of their own, and have no typed rule.
const OTHER_VARIETIES: &[&str] =
    &["x", "windoku", "hyper", "asterisk", "girandola", "centerdot", "centredot", "argyle"];

pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '\'').filter(|word| !word.is_empty())
}

pub(super) fn is_among(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

fn is_number(word: &str) -> bool {
    word.starts_with(|symbol: char| symbol.is_ascii_digit())
}

/// The entry of [`RULE_WORDS`] that a word is a form of.
fn rule_word(word: &str) -> Option<&'static str> {
    let is_form_of = |stem: &&str| match word.split_at_checked(stem.len()) {
        Some((start, ending)) if start.eq_ignore_ascii_case(stem) => is_among(ending, ENDINGS),
        _ => false,
    };
    RULE_WORDS.iter().copied().find(is_form_of)
}

fn is_about_symmetry(text: &str) -> bool {
    text.contains("ymmetr") || text.contains("YMMETR")
}

/// Whether some prose has a word for a rule, even if only in passing.
pub(super) fn mentions_rule(text: &str) -> bool {
    words(text).any(|word| rule_word(word).is_some()) && !is_about_symmetry(text)
}

/// Whether some prose says anything of cells that could be a rule, given that it also says which.
pub(super) fn has_predicate(text: &str) -> bool {
    has_verb(text) || mentions_rule(text) || words(text).any(|word| is_among(word, RELATIONS))
}

fn has_verb(text: &str) -> bool {
    let next = words(text).skip(1).map(Some).chain([None]);
    // As in `No. 4`, `May 2024` and `3 May`.
    let is_label = |word, next: Option<&str>| is_among(word, &["no", "may"]) && next.is_none_or(is_number);
    words(text).zip(next).any(|(word, next)| is_among(word, VERBS) && !is_label(word, next))
}

/// The kind of sudoku whose rule some prose states.
pub(super) fn stated_kind(text: &str) -> Option<Kind> {
    let has = |list| words(text).any(|word| is_among(word, list));
    let is_before = |test: fn(&str) -> bool, next: &str| {
        words(text).zip(words(text).skip(1)).any(|(first, second)| test(first) && is_among(second, &[next]))
    };
    let relates_cells =
        has(SUBJECTS) && has(RELATIONS) && (has(LINKS) || is_before(|word| is_among(word, &["sum", "sums"]), "to"));
    let is_stated = mentions_rule(text) && (has_verb(text) || is_before(|word| rule_word(word).is_some(), "sudoku"));
    (relates_cells || is_stated).then(|| kind_with_rules(text))
}

/// A killer, if cages are the only rule that some text has a word for.
fn kind_with_rules(text: &str) -> Kind {
    let mut rules = words(text).filter_map(rule_word).peekable();
    if rules.peek().is_some() && rules.all(|rule| rule == "cage") { Kind::Killer } else { Kind::Variant }
}

/// Whether some text says no more than the rules of a plain sudoku.
pub(super) fn is_ordinary(text: &str) -> bool {
    // A few words and numbers, as in `cells 1 2`, are likelier a clue.
    let is_sentence = words(text).count() > 5;
    let is_filler = |word| is_among(word, ORDINARY) || is_sentence && word.len() <= 3 && is_number(word);
    words(text).next().is_some() && words(text).all(is_filler)
}

/// The kind, other than plain sudoku, that a value such as "killer" or ipuz's address of a kind speaks of.
pub(super) fn named_kind(value: &str) -> Option<Kind> {
    let name = squashed(value);
    let is_named = |kind: &&Kind| **kind != Kind::Sudoku && name.contains(&squashed(kind.name()));
    let is_ipuz_variant = value.contains("ipuz.org/") && !value.contains("ipuz.org/sudoku#");
    let is_variant = is_ipuz_variant || is_variety(value) || RULE_WORDS.iter().any(|word| name.contains(word));
    Kind::ALL.iter().find(is_named).copied().or_else(|| is_variant.then(|| kind_with_rules(value)))
}

/// The letters of some text, less those of a size such as `9x9` or `9 x 9`.
fn without_size(text: &str) -> String {
    let (mut letters, mut words) = (String::new(), words(text).peekable());
    while let Some(word) = words.next() {
        if !is_number(word) {
            letters += &squashed(word);
        } else if words.clone().nth(1).is_some_and(is_number) {
            words.next_if(|times| is_among(times, &["x"]));
        }
    }
    letters
}

/// Whether some text is only the name of a variant that has no clues to show for it, as "9x9 Diagonal Sudoku" is.
pub(super) fn is_variety(text: &str) -> bool {
    let name = without_size(text).replace("sudoku", "");
    OTHER_VARIETIES.contains(&name.as_str()) || is_whole_board_rule(&name)
}

/// Whether a title has such a name in it, as "Sudoku X, by Ann" does.
pub(super) fn has_variety(title: &str) -> bool {
    let parts = || title.split_whitespace();
    let is_sudoku = |part: &str| is_among(part.trim_end_matches([',', '.']), &["sudoku"]);
    let is_pair =
        |(first, second)| is_among(first, &["sudoku"]) && is_variety(second) || is_sudoku(second) && is_variety(first);
    let is_joined = |part: &str| part.contains("udoku") && is_variety(part);
    let has_name = parts().zip(parts().skip(1)).any(is_pair) || parts().any(is_joined);
    is_variety(title) || has_name && !is_about_symmetry(title)
}

/// The kind that some text is only the name of, if that is no sudoku. "Killer" is also a grade.
pub(super) fn other_kind(text: &str) -> Option<Kind> {
    let name = without_size(text);
    let is_named = |kind: &Kind| kind.name().bytes().filter(u8::is_ascii_alphabetic).eq(name.bytes());
    Kind::ALL.iter().copied().find(|kind| !kind.is_sudoku() && is_named(kind))
}
