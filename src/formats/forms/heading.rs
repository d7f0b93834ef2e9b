//! The line that names a table's columns.

use std::borrow::Cow;

use crate::formats::{csv, harmless};

pub(super) struct Heading {
    pub(super) names: Vec<String>,
    /// The column that is named as the puzzle's.
    pub(super) puzzle: Option<usize>,
    pub(super) separator: char,
    /// Whether the puzzle comes first, and nothing after it matters.
    pub(super) is_simple: bool,
}

impl Heading {
    /// A heading has at least two names, and one of them is for a puzzle, a solution or a rule.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let separator = csv::separator(line)
            .or_else(|| csv::separator(line.trim_matches('"')))
            .or(line.trim().starts_with('|').then_some('|'))?;
        let names: Vec<String> = fields(line, separator).iter().map(|name| name.trim().to_owned()).collect();
        let is_known = |name: &&String| harmless::is_puzzle_key(name) || harmless::is_solution_key(name);
        // Prose has a space after its commas.
        let has_only_words = !line.contains(", ") && !line.contains([':', '=', '(', '[']);
        let is_table = names.iter().any(|name| is_known(&name))
            || has_only_words && names.iter().any(|name| harmless::is_rule_key(name));
        let is_name = |name: &String| name.len() < 16 || name.matches(char::is_alphabetic).count() > name.len() / 2;
        let are_names = names.iter().all(|name| is_name(name) && name.len() < 36 && name.split(' ').count() <= 4)
            && names.iter().filter(|name| !name.is_empty()).count() > 1;
        // `clues` is as often their number.
        let puzzle = names.iter().position(|name| harmless::is_puzzle_key(name) && !name.eq_ignore_ascii_case("clues"));
        let is_idle = |name: &String| harmless::is_metadata(name) || harmless::is_puzzle_key(name);
        let is_simple = puzzle == Some(0) && names.iter().all(is_idle);
        (is_table && are_names).then_some(Self { names, puzzle, separator, is_simple })
    }
}

/// The fields of a row of CSV, or of a table in Markdown.
pub(super) fn fields(row: &str, separator: char) -> Vec<Cow<'_, str>> {
    match separator {
        '|' => row.trim().trim_matches('|').split('|').map(|field| field.trim_matches([' ', '`']).into()).collect(),
        _ => match &csv::fields_between(row, separator)[..] {
            // A spreadsheet that expected another separator has quoted the whole row.
            [whole] => {
                csv::fields_between(whole, separator).into_iter().map(|field| field.into_owned().into()).collect()
            }
            fields => fields.to_vec(),
        },
    }
}
