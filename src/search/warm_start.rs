//! Trying the hinted values first.

use super::brancher::{Brancher, Node};
use crate::engine::{Literal, Reversible, Store, Var};

/// A [`Brancher`] that guesses some values in order, passing over those that are already taken or ruled out. It has had
/// its say at the first solution or restart.
///
/// [`Search::warm_start`](crate::Search::warm_start) puts one before all other branchers. Add one yourself to have it
/// asked later.
#[derive(Clone, Debug)]
pub struct WarmStart {
    hints: Vec<Literal>,
    /// The hints before this position are true or false.
    next: Reversible,
}

impl WarmStart {
    /// Guesses that each of these variables has its value.
    pub fn new(hints: impl IntoIterator<Item = (Var, i32)>) -> Self {
        let on_base = |(var, value): (Var, i32)| Some(Literal::equal(var.base(), var.to_base(value).try_into().ok()?));
        Self { hints: hints.into_iter().filter_map(on_base).collect(), next: Reversible::default() }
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
        self.hints.iter().for_each(|hint| hint.var().assert_belongs_to(&node.metadata.vars));
        self.next = node.reversible(0);
    }

    fn on_solution(&mut self, _store: &Store) {
        self.hints.clear();
    }

    fn on_restart(&mut self) {
        self.hints.clear();
    }
}
