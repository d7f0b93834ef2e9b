//! An element of XML, out of which its reader takes what it knows.

use crate::formats::{Line, limits, value};

/// Its children include its attributes, named as in `@type`, and any text before another child, which has no name.
pub(super) struct Element {
    pub(super) line: u64,
    pub(super) name: String,
    pub(super) text: String,
    pub(super) children: Vec<Element>,
}

impl Element {
    pub(super) fn new(line: u64, name: &str, text: &str) -> Self {
        Self { line, name: name.to_ascii_lowercase(), text: text.trim().into(), children: Vec::new() }
    }

    pub(super) fn place(&self) -> Line<'_> {
        Line { number: self.line, text: &self.text }
    }

    pub(super) fn is_puzzle(&self) -> bool {
        self.name == "game" || self.name == "puzzle"
    }

    /// Takes out the children that have a name.
    pub(super) fn take(&mut self, name: &str) -> Vec<Self> {
        self.children.extract_if(.., |child| child.name == name).collect()
    }

    pub(super) fn take_text(&mut self, name: &str) -> Option<String> {
        self.take(name).pop().map(|child| child.text)
    }

    /// Adds every text in it to a list of what was not read.
    pub(super) fn leave(mut self, unread: &mut Vec<Self>) {
        self.children.drain(..).for_each(|child| child.leave(unread));
        if !self.text.is_empty() && unread.len() < limits::UNREAD && !value::names_solution(&self.name) {
            unread.push(Self { name: self.name.replace('@', ""), ..self });
        }
    }
}
