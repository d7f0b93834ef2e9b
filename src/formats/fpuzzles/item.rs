//! The fields of one JSON object, as f-puzzles writes them.

use std::fmt::Display;

use serde_json::{Map, Value};

use crate::formats::Line;
use crate::grid::Cell;
use crate::grid::TextError;

/// The puzzle, a cell of its grid or one of its clues.
#[derive(Clone, Copy)]
pub(super) struct Item<'a> {
    line: Line<'a>,
    /// The key that it was found under.
    pub(super) name: &'a str,
    fields: &'a Map<String, Value>,
}

impl<'a> Item<'a> {
    pub(super) fn new(line: Line<'a>, name: &'a str, value: &'a Value) -> Result<Self, TextError> {
        let fields = value.as_object().ok_or_else(|| line.error(format_args!("{name}: expected an object")))?;
        Ok(Self { line, name, fields })
    }

    pub(super) fn keys(self) -> impl Iterator<Item = &'a str> {
        self.fields.keys().map(String::as_str)
    }

    /// Refuses any other key by name, since it might change what the item means.
    pub(super) fn allow_only(self, known: &[&[&str]]) -> Result<(), TextError> {
        match self.keys().find(|key| !known.iter().any(|keys| keys.contains(key)) && !self.is_empty(key)) {
            Some(key) => Err(self.unknown(format_args!("{}.{key}", self.name))),
            None => Ok(()),
        }
    }

    pub(super) fn unknown(self, rule: impl Display) -> TextError {
        self.line.unknown(rule)
    }

    pub(super) fn expected(self, key: &str, what: &str) -> TextError {
        let found = self.get(key).map_or("missing".into(), Value::to_string);
        self.line.error(format_args!("{}: {key:?} should be {what}, but is {found:.40}", self.name))
    }

    /// A field, unless it is absent, null or empty text.
    pub(super) fn get(self, key: &str) -> Option<&'a Value> {
        self.fields.get(key).filter(|value| !value.is_null() && value.as_str() != Some(""))
    }

    /// Whether a field says nothing, whatever its key means.
    pub(super) fn is_empty(self, key: &str) -> bool {
        self.get(key).is_none_or(|value| value.as_array().is_some_and(Vec::is_empty))
    }

    pub(super) fn is_null(self, key: &str) -> bool {
        self.fields.get(key).is_some_and(Value::is_null)
    }

    /// A field that may be absent, but is otherwise what `read` accepts.
    pub(super) fn optional<T>(
        self,
        key: &str,
        what: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, TextError> {
        self.get(key).map(|value| read(value).ok_or_else(|| self.expected(key, what))).transpose()
    }

    pub(super) fn required<T>(
        self,
        key: &str,
        what: &str,
        read: impl Fn(&'a Value) -> Option<T>,
    ) -> Result<T, TextError> {
        self.optional(key, what, read)?.ok_or_else(|| self.expected(key, what))
    }

    pub(super) fn switch(self, key: &str) -> Result<bool, TextError> {
        Ok(self.optional(key, "true or false", Value::as_bool)?.unwrap_or(false))
    }

    pub(super) fn number(self, key: &str) -> Result<Option<i32>, TextError> {
        self.optional(key, "a whole number", number)
    }

    pub(super) fn numbers(self, key: &str) -> Result<Vec<i32>, TextError> {
        Ok(self.optional(key, "a list of numbers", |value| list(value, number))?.unwrap_or_default())
    }

    pub(super) fn cell(self) -> Result<Cell, TextError> {
        self.required("cell", "a cell of the grid", cell)
    }

    pub(super) fn cells(self, key: &str) -> Result<Vec<Cell>, TextError> {
        self.required(key, "a list of cells of the grid", |value| list(value, cell))
    }

    pub(super) fn pair(self) -> Result<[Cell; 2], TextError> {
        self.required("cells", "two cells of the grid", |value| list(value, cell)?.try_into().ok())
    }

    pub(super) fn lines(self) -> Result<Vec<Vec<Cell>>, TextError> {
        self.required("lines", "lists of cells of the grid", |value| list(value, |line| list(line, cell)))
    }

    /// The objects listed under a key.
    pub(super) fn items(self, key: &'a str) -> Result<Vec<Self>, TextError> {
        let values = self.optional(key, "a list", Value::as_array)?;
        values.into_iter().flatten().map(|value| Self::new(self.line, key, value)).collect()
    }
}

pub(super) fn list<'a, T>(value: &'a Value, read: impl Fn(&'a Value) -> Option<T>) -> Option<Vec<T>> {
    value.as_array()?.iter().map(read).collect()
}

/// Numbers often come as strings.
pub(super) fn number(value: &Value) -> Option<i32> {
    match value {
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_i64()?.try_into().ok(),
    }
}

fn cell(value: &Value) -> Option<Cell> {
    value.as_str()?.parse().ok()
}
