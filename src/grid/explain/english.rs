//! Lists and names in English.

use std::fmt::Display;

use crate::grid::picture::harmless;

/// "a", "a and b", "a, b and c".
pub(crate) fn list(items: impl IntoIterator<Item: Display>, last_word: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {last_word} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// "rows 1 to 4", "boxes 1 and 3", "row 1 and box 4".
pub(super) fn list_of_rules(names: impl IntoIterator<Item: Display>) -> String {
    let names: Vec<String> = names.into_iter().map(|name| name.to_string()).collect();
    let numbered: Option<Vec<(&str, u32)>> =
        names.iter().map(|name| name.split_once(' ').and_then(|(noun, n)| Some((noun, n.parse().ok()?)))).collect();
    match numbered.as_deref() {
        Some(all @ [(noun, first), .., (_, last)]) if all.iter().all(|each| each.0 == *noun) => {
            let plural = if noun.ends_with(['s', 'x']) { "es" } else { "s" };
            if all.len() > 2 && all.is_sorted_by(|a, b| a.1.checked_add(1) == Some(b.1)) {
                format!("{noun}{plural} {first} to {last}")
            } else {
                format!("{noun}{plural} {}", list(all.iter().map(|each| each.1), "and"))
            }
        }
        _ => list(names, "and"),
    }
}

/// Text that may have come from a file, made safe for a terminal.
pub(super) fn plain(text: &str) -> String {
    text.chars().map(harmless).collect()
}
