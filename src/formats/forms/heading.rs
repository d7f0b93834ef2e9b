//! The line that names a table's columns.

use std::borrow::Cow;

use crate::formats::{csv, keys};

pub(super) struct Heading {
    pub(super) names: Vec<String>,
    pub(super) roles: Vec<Role>,
    /// The column that is named as the puzzle's.
    pub(super) puzzle: Option<usize>,
    pub(super) separator: char,
    /// Whether the puzzle comes first, and nothing after it matters.
    pub(super) is_simple: bool,
    /// Whether it is no title, as `Puzzle, Solution`, `Puzzle;12` and `Killer;hard` may be.
    pub(super) is_certain: bool,
}

/// What a column's name says that it holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Solution,
    Metadata,
    Rule,
    Other,
}

impl Heading {
    /// A heading has at least two names, and one of them is for a puzzle, a solution or a rule.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let separator = csv::separator(line).or_else(|| csv::separator(line.trim_matches('"')));
        let separator = separator.or(line.trim().starts_with('|').then_some('|'))?;
        let names = fields(line, separator);
        let is_words = |name: &str| name.len() < 36 && name.matches(char::is_alphabetic).count() > name.len() / 2;
        let is_name = |name: &str| (name.len() < 16 || is_words(name)) && name.split(' ').count() <= 4;
        if !names.iter().all(|name| is_name(name.trim())) || names.iter().filter(|name| !name.is_empty()).count() < 2 {
            return None;
        }
        let names: Vec<String> = names.iter().map(|name| name.trim().to_owned()).collect();
        let roles: Vec<Role> = names.iter().map(|name| role(name)).collect();
        // `clues` is as often their number.
        let puzzle = names.iter().position(|name| keys::is_puzzle(name) && !name.eq_ignore_ascii_case("clues"));
        let names_grid = puzzle.is_some() || roles.contains(&Role::Solution);
        // Prose has a space after its commas.
        let is_like_prose = line.contains(", ") || line.contains(",\t");
        let has_only_words = !is_like_prose && !line.contains([':', '=', '(', '[']);
        let has_number = names[1..].iter().any(|name| name.split(' ').any(|word| word.parse::<u32>().is_ok()));
        let is_table = names_grid && !(is_like_prose && has_number) || has_only_words && roles.contains(&Role::Rule);
        let is_certain = names_grid && !is_like_prose && !has_number;
        let mut heading = Self { names, roles, puzzle, separator, is_simple: false, is_certain };
        heading.is_simple = puzzle == Some(0) && (1..heading.names.len()).all(|column| heading.is_idle(column));
        is_table.then_some(heading)
    }

    /// Whether whatever a column holds is harmless.
    pub(super) fn is_idle(&self, column: usize) -> bool {
        matches!(self.roles.get(column), Some(Role::Solution | Role::Metadata))
    }
}

fn role(name: &str) -> Role {
    if keys::is_solution(name) {
        Role::Solution
    } else if keys::is_metadata(name) || name.eq_ignore_ascii_case("clues") {
        Role::Metadata
    } else if keys::is_rule(name) {
        Role::Rule
    } else {
        Role::Other
    }
}

/// The fields of a row of CSV, or of a table in Markdown.
pub(super) fn fields(row: &str, separator: char) -> Vec<Cow<'_, str>> {
    match separator {
        '|' => row.trim().trim_matches('|').split('|').map(|field| field.trim_matches([' ', '`']).into()).collect(),
        _ if !row.starts_with('"') => csv::fields_between(row, separator),
        _ => match &csv::fields_between(row, separator)[..] {
            // A spreadsheet that expected another separator has quoted the whole row.
            [whole] => {
                csv::fields_between(whole, separator).into_iter().map(|field| field.into_owned().into()).collect()
            }
            fields => fields.to_vec(),
        },
    }
}
