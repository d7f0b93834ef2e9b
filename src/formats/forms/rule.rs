//! A typed rule, or what is plainly meant as one. It goes with the puzzle above it.

use super::context::Context;
use super::form::{Form, Started};
use crate::formats::line::Line;
use crate::formats::record::Aside;
use crate::formats::{csv, harmless, keys, rules};

pub(super) const FORM: Form = Form { recognise, start, interrupts: true };

fn recognise<'a>(line: &'a str, _: &Context) -> Option<&'a str> {
    let text = line.trim().trim_start_matches('"');
    let could_be = text.starts_with(char::is_alphabetic) || text.starts_with('[');
    (could_be && (rule_key(text).is_some() || rules::is_typed_rule(text))).then_some(text)
}

/// The key and the value of a line such as `cages = [...]`, `Rules:` or `[Regions]`.
fn rule_key(text: &str) -> Option<(&str, &str)> {
    let section = text.strip_prefix('[').and_then(|rest| Some((rest.strip_suffix(']')?, "")));
    let (key, value) = section.or_else(|| text.split_once([':', '=']))?;
    let value = value.trim_start_matches(csv::is_separator).trim();
    let is_key = key.len() < 24 && key.trim().chars().all(|symbol| symbol.is_alphabetic() || "_-".contains(symbol));
    // A puzzle may be labelled with its kind, or with where it is from.
    let is_label = value.split_whitespace().any(|word| word.len() >= 36) && !key.ends_with(['s', 'S']);
    let is_place = key.eq_ignore_ascii_case("region")
        && value.starts_with(char::is_alphabetic)
        && !value.contains(char::is_numeric)
        && (value.contains(char::is_lowercase) || value.len() <= 3);
    let is_rule = is_key && !is_label && !is_place && keys::is_rule(key) && !keys::is_other_word(key);
    is_rule.then(|| (key.trim(), value))
}

fn start(line: Line<'_>, text: &str, context: &mut Context) -> Started {
    let is_under_heading = context.under_rules == Some(line.number);
    context.under_rules = is_under_heading.then_some(line.number + 1);
    let doubt = match rule_key(text).filter(|_| !rules::is_typed_rule(text)) {
        None => {
            context.records.aside(line, Aside::Rule(line.into()), rules::has_place(text));
            return None;
        }
        Some((key, "")) if ["rules", "constraints"].contains(&rules::squashed(key).as_str()) => {
            context.under_rules = Some(line.number + 1);
            return None;
        }
        Some((key, "")) => harmless::unknown_key(line, key),
        Some((key, value)) => harmless::of_entry(line, key, value)?,
    };
    context.records.doubt(line, doubt);
    None
}
