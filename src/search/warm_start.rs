//! Trying the hinted values first.

use super::brancher::{Brancher, Node};
use crate::engine::{Literal, Reversible, Store};

/// Guesses each hint that is still open, in order. It has had its say at the first solution or restart, after
/// which the default search goes by the values that it has seen do best.
#[derive(Clone)]
pub(super) struct WarmStart {
    hints: Vec<Literal>,
    /// The hints before this position are true or false.
    next: Reversible,
}

impl WarmStart {
    pub(super) fn new(hints: Vec<Literal>) -> Self {
        Self { hints, next: Reversible::default() }
    }
}

impl Brancher for WarmStart {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        let start = node.get(self.next) as usize;
        let skipped = self.hints.get(start..)?.iter().take_while(|hint| hint.truth(node).is_some()).count();
        node.set(self.next, (start + skipped) as i64);
        self.hints.get(start + skipped).copied()
    }

    fn on_start(&mut self, node: &mut Node<'_>) {
        self.next = node.reversible(0);
    }

    fn on_solution(&mut self, _store: &Store) {
        self.hints.clear();
    }

    fn on_restart(&mut self) {
        self.hints.clear();
    }
}
