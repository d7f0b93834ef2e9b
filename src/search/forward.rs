//! The bookkeeping of forward checking, where a variable with one value left is still unassigned.

use crate::engine::{Literal, ReversibleWords, Setup, Store, Var};

/// The set of variables that search has assigned: the first of a row of one-word blocks, so that
/// a level saves one word and not the whole set.
#[derive(Clone, Copy, Debug)]
pub(super) struct Assigned(ReversibleWords);

impl Assigned {
    pub(super) fn new(store: &mut Store, variables: usize) -> Self {
        let blocks: Vec<_> = (0..=variables / 64).map(|_| Setup(store).reversible_words(&[0])).collect();
        Self(blocks[0])
    }

    pub(super) fn contains(self, store: &Store, var: Var) -> bool {
        store.words(self.0.later(var.index() / 64))[0] >> (var.index() % 64) & 1 == 1
    }

    /// Marks a fixed variable as assigned, and wakes its constraints.
    pub(super) fn insert(self, store: &mut Store, var: Var) {
        store.words_mut(self.0.later(var.index() / 64))[0] |= 1 << (var.index() % 64);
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
