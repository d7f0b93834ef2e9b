//! One search annotation as a brancher.

use crate::{Branch, Brancher, Failure, Literal, Node, Reversible, Store, Var};

/// A [`Branch`], which under `indomain` stays with its variable until every value has been tried.
#[derive(Clone, Debug)]
pub(super) struct Annotated {
    branch: Branch,
    stays: bool,
    /// The variables chosen on the way to this node, and how many they are. Later entries are stale.
    chosen: Vec<Var>,
    depth: Reversible,
}

impl Annotated {
    pub(super) fn new(branch: Branch, stays: bool) -> Self {
        Self { branch, stays, chosen: Vec::new(), depth: Reversible::default() }
    }
}

impl Brancher for Annotated {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        if !self.stays {
            return self.branch.choose(node);
        }
        self.chosen.truncate(node.get(self.depth) as usize);
        if let Some(&var) = self.chosen.last().filter(|&&var| !node.is_fixed(var)) {
            return Some(Literal::equal(var, node.min(var)));
        }
        let decision = self.branch.choose(node)?;
        self.chosen.push(decision.var());
        node.set(self.depth, self.chosen.len() as i64);
        Some(decision)
    }

    fn on_start(&mut self, node: &mut Node<'_>) {
        self.depth = node.reversible(0);
        self.branch.on_start(node);
    }

    fn on_failure(&mut self, failure: &Failure<'_>) {
        self.branch.on_failure(failure);
    }

    fn on_solution(&mut self, store: &Store) {
        self.branch.on_solution(store);
    }

    fn on_restart(&mut self) {
        self.branch.on_restart();
    }
}
