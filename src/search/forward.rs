//! The bookkeeping of forward checking, where a variable with one value left is still unassigned.

use crate::engine::{Literal, ReversibleWords, Setup, Store, Var};

/// The set of variables that search has assigned.
#[derive(Clone, Copy, Debug)]
pub(super) struct Assigned(ReversibleWords);

impl Assigned {
    pub(super) fn new(store: &mut Store, variables: usize) -> Self {
        Self(Setup(store).reversible_words(&vec![0; variables.div_ceil(64)]))
    }

    pub(super) fn contains(self, store: &Store, var: Var) -> bool {
        store.words(self.0)[var.index() / 64] >> (var.index() % 64) & 1 == 1
    }

    /// Marks a fixed variable as assigned, and wakes its constraints.
    pub(super) fn insert(self, store: &mut Store, var: Var) {
        store.words_mut(self.0)[var.index() / 64] |= 1 << (var.index() % 64);
        store.check_forward(var);
    }

    /// The least value of the first unassigned variable with the fewest.
    pub(super) fn choose(self, store: &Store, vars: &[Var]) -> Option<Literal> {
        let mut best = (u64::MAX, None);
        for &var in vars.iter().filter(|&&var| !self.contains(store, var)) {
            let size = store.size(var);
            if size < best.0 {
                best = (size, Some(var));
            }
            if size == 1 {
                break;
            }
        }
        best.1.map(|var| Literal::equal(var, store.min(var)))
    }
}
