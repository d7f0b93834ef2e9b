//! A set of numbers that only grows until search backtracks.

use crate::engine::{Reversible, ReversibleWords, Setup, Store};

/// Each word is a block of its own, so that a level saves little of a large set.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReversibleSet {
    words: Vec<ReversibleWords>,
    len: Reversible,
}

impl ReversibleSet {
    /// An empty set, for numbers below `bound`.
    pub(crate) fn new(setup: &mut Setup<'_>, bound: usize) -> Self {
        let words = (0..bound.div_ceil(64)).map(|_| setup.reversible_words(&[0])).collect();
        Self { words, len: setup.reversible(0) }
    }

    #[inline]
    pub(crate) fn len(&self, store: &Store) -> usize {
        store.get(self.len) as usize
    }

    #[inline]
    pub(crate) fn contains(&self, store: &Store, number: usize) -> bool {
        store.words(self.words[number / 64])[0] >> (number % 64) & 1 == 1
    }

    /// Tells whether the number is new.
    #[inline]
    pub(crate) fn insert(&self, store: &mut Store, number: usize) -> bool {
        let is_new = !self.contains(store, number);
        if is_new {
            store.words_mut(self.words[number / 64])[0] |= 1 << (number % 64);
            store.set(self.len, store.get(self.len) + 1);
        }
        is_new
    }
}
