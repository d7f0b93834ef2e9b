//! Valid JSON in which no key is repeated, and whose values still know where they were written.

use std::collections::HashSet;
use std::fmt;

use serde_core::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::{Line, limits};
use crate::grid::TextError;

/// Parses a document, which may have any number of lines.
pub(in crate::formats) fn parse(document: Line<'_>) -> Result<&RawValue, TextError> {
    let value = serde_json::from_str(document.text).map_err(|error| placed(document, &error))?;
    check(document, value, 1).map(|()| value)
}

/// The parser's error, on its line of the input.
pub(super) fn placed(document: Line<'_>, error: &serde_json::Error) -> TextError {
    let (message, number) = (error.to_string(), document.number + error.line().saturating_sub(1) as u64);
    TextError::new(number, format_args!("bad JSON: {}", message.split(" at line").next().unwrap_or_default()))
}

/// A parser would keep only the last value of a repeated key.
fn check(document: Line<'_>, value: &RawValue, depth: usize) -> Result<(), TextError> {
    let mut inside = items(value).unwrap_or_default();
    let mut keys = HashSet::new();
    for (key, value) in entries(value).unwrap_or_default() {
        if let Some(key) = keys.replace(key) {
            let above = &document.text[..value.get().as_ptr().addr() - document.text.as_ptr().addr()];
            let line = Line { number: document.number + above.matches('\n').count() as u64, ..document };
            return Err(line.error(format_args!("the key \"{key:.40}\" is repeated")));
        }
        inside.push(value);
    }
    inside.into_iter().filter(|value| value.get().starts_with(['[', '{'])).try_for_each(|value| {
        document.within_limit("levels of nesting", limits::NESTING, depth + 1)?;
        check(document, value, depth + 1)
    })
}

pub(super) fn items(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

pub(super) fn string(value: &RawValue) -> Option<String> {
    value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok())?
}

/// An object's keys and values, in order.
pub(super) fn entries(value: &RawValue) -> Option<Vec<(String, &RawValue)>> {
    let parse = || serde_json::Deserializer::from_str(value.get()).deserialize_map(Entries).ok();
    value.get().starts_with('{').then(parse)?
}

struct Entries;

impl<'a> Visitor<'a> for Entries {
    type Value = Vec<(String, &'a RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}
