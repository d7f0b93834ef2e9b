//! Valid JSON in which no key is repeated, and whose values still know where they were written.

use std::collections::HashSet;
use std::fmt;

use serde_core::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::formats::{Line, limits};
use crate::grid::TextError;

/// A value. Its first character tells its type.
#[derive(Default)]
pub(crate) struct Value<'a> {
    /// Its text, and the line that it starts on.
    pub(crate) place: Line<'a>,
    /// The key that it stands under, in an object.
    pub(crate) key: String,
    string: Option<String>,
    inside: Vec<Self>,
}

impl<'a> Value<'a> {
    /// Parses a document, which may have any number of lines.
    pub(crate) fn parse(document: Line<'a>) -> Result<Self, TextError> {
        Self::at_depth(Line { text: document.text.trim(), ..document }, String::new(), 1)
    }

    fn at_depth(place: Line<'a>, key: String, depth: usize) -> Result<Self, TextError> {
        let mut value = Self { place, key, ..Self::default() };
        if !place.text.starts_with(['[', '{']) {
            value.string = place.text.starts_with('"').then(|| serde_json::from_str(place.text).ok()).flatten();
            return Ok(value);
        }
        place.within_limit("levels of nesting", limits::NESTING, depth)?;
        let (mut number, mut counted) = (place.number, 0);
        for (key, text) in parts(place.text).map_err(|error| placed(place, &error))? {
            let start = text.get().as_ptr().addr() - place.text.as_ptr().addr();
            number += place.text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count() as u64;
            counted = start;
            value.inside.push(Self::at_depth(Line { number, text: text.get() }, key, depth + 1)?);
        }
        // A parser would keep only the last value of a repeated key.
        let mut keys = HashSet::new();
        if let Some(again) = value.entries().into_iter().flatten().find(|entry| !keys.insert(&entry.key)) {
            return Err(again.place.error(format_args!("the key \"{:.40}\" is repeated", again.key)));
        }
        Ok(value)
    }

    pub(crate) fn string(&self) -> Option<&str> {
        self.string.as_deref()
    }

    /// What a string says, or any other value as it is written.
    pub(crate) fn text(&self) -> &str {
        self.string().unwrap_or(self.place.text)
    }

    pub(crate) fn items(&self) -> Option<&[Self]> {
        self.place.text.starts_with('[').then_some(&self.inside)
    }

    /// An object's values, in order.
    pub(crate) fn entries(&self) -> Option<&[Self]> {
        self.place.text.starts_with('{').then_some(&self.inside)
    }

    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        self.entries()?.iter().find(|entry| entry.key == key)
    }

    /// Whether it says nothing, whatever its key means.
    pub(crate) fn is_empty(&self) -> bool {
        matches!(self.place.text, "null" | "\"\"") || self.items().is_some_and(<[_]>::is_empty)
    }
}

/// The keys and values of an object, or the items of a list, which have empty keys.
fn parts(text: &str) -> Result<Vec<(String, &RawValue)>, serde_json::Error> {
    if text.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(text)?;
        return Ok(items.into_iter().map(|item| (String::new(), item)).collect());
    }
    let mut parser = serde_json::Deserializer::from_str(text);
    let entries = parser.deserialize_map(Entries)?;
    parser.end().map(|()| entries)
}

/// The parser's error, on its line of the input.
fn placed(document: Line<'_>, error: &serde_json::Error) -> TextError {
    if error.is_eof() {
        return document.error("the list or object that starts here does not end");
    }
    let message = error.to_string();
    let number = document.number + error.line().saturating_sub(1) as u64;
    TextError::new(number, format_args!("bad JSON: {}", message.split(" at line").next().unwrap_or_default()))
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
