//! The fields of one JSON object, as f-puzzles writes them.

use std::str::FromStr;

use crate::formats::json::tree::Value;
use crate::grid::{Cell, TextError};

/// The puzzle, a cell of its grid or one of its clues.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    /// What a message calls it.
    name: &'a str,
    pub(super) json: &'a Value<'a>,
}

impl<'a> Item<'a> {
    pub(super) fn new(name: &'a str, json: &'a Value<'a>) -> Result<Self, TextError> {
        json.entries()
            .map(|_| Self { name, json })
            .ok_or_else(|| json.place.error(format_args!("{name}: expected an object")))
    }

    /// The fields that say something.
    pub(super) fn fields(self) -> impl Iterator<Item = &'a Value<'a>> {
        self.json.entries().into_iter().flatten().filter(|field| !field.is_empty())
    }

    /// Refuses any other key by name, since it might change what the item means.
    pub(super) fn allow_only(self, known: &[&[&str]]) -> Result<(), TextError> {
        match self.fields().find(|field| !known.iter().any(|keys| keys.contains(&&*field.key))) {
            Some(field) => Err(field.place.unknown(format_args!("{}.{}", self.name, field.key))),
            None => Ok(()),
        }
    }

    pub(super) fn expected(self, key: &str, what: &str) -> TextError {
        let found = self.get(key).map_or("missing".into(), |value| match value.string() {
            Some(text) => format!("\"{text}\""),
            None => value.text().replace('\n', ""),
        });
        self.json.place.error(format_args!("{}: {key:?} should be {what}, but is {found:.40}", self.name))
    }

    /// A field, unless it is absent, null or empty text.
    pub(super) fn get(self, key: &str) -> Option<&'a Value<'a>> {
        self.json.get(key).filter(|value| !matches!(value.place.text, "null" | "\"\""))
    }

    /// A field that may be absent, but is otherwise what `read` accepts.
    pub(super) fn optional<T>(
        self,
        key: &str,
        what: &str,
        read: impl Fn(&'a Value<'a>) -> Option<T>,
    ) -> Result<Option<T>, TextError> {
        self.get(key).map(|value| read(value).ok_or_else(|| self.expected(key, what))).transpose()
    }

    pub(super) fn required<T>(
        self,
        key: &str,
        what: &str,
        read: impl Fn(&'a Value<'a>) -> Option<T>,
    ) -> Result<T, TextError> {
        self.optional(key, what, read)?.ok_or_else(|| self.expected(key, what))
    }

    pub(super) fn switch(self, key: &str) -> Result<bool, TextError> {
        Ok(self.optional(key, "true or false", |value| value.place.text.parse().ok())?.unwrap_or(false))
    }

    pub(super) fn number(self, key: &str) -> Result<Option<i32>, TextError> {
        self.optional(key, "a whole number", parsed)
    }

    pub(super) fn numbers(self, key: &str) -> Result<Vec<i32>, TextError> {
        Ok(self.optional(key, "a list of numbers", |value| list(value, parsed))?.unwrap_or_default())
    }

    pub(super) fn cells(self, key: &str) -> Result<Vec<Cell>, TextError> {
        self.required(key, "a list of cells of the grid", |value| list(value, parsed))
    }

    pub(super) fn pair(self) -> Result<[Cell; 2], TextError> {
        self.required("cells", "two cells of the grid", |value| list(value, parsed)?.try_into().ok())
    }

    pub(super) fn lines(self) -> Result<Vec<Vec<Cell>>, TextError> {
        self.required("lines", "lists of cells of the grid", |value| list(value, |line| list(line, parsed)))
    }

    /// The objects listed under a key.
    pub(super) fn items(self, key: &'a str) -> Result<Vec<Self>, TextError> {
        self.optional(key, "a list", Value::items)?.into_iter().flatten().map(|value| Self::new(key, value)).collect()
    }
}

pub(super) fn list<'a, T>(value: &'a Value<'a>, read: impl Fn(&'a Value<'a>) -> Option<T>) -> Option<Vec<T>> {
    value.items()?.iter().map(read).collect()
}

/// A cell or a number. Numbers often come as strings.
pub(super) fn parsed<T: FromStr>(value: &Value<'_>) -> Option<T> {
    // To JSON, 4.0 and 4 are the same number.
    let text = value.text().trim();
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}
