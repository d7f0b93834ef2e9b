//! Variables read as Booleans, which are false when they are 0.

use crate::engine::{Literal, Past, Reason, ReversibleWords, Setup, Store, Var};

/// Domains, present or past.
pub(super) trait Truth {
    fn is_true(&self, var: Var) -> bool;
    fn is_false(&self, var: Var) -> bool;

    #[inline]
    fn is_open(&self, var: Var) -> bool {
        !self.is_true(var) && !self.is_false(var)
    }
}

impl Truth for Store {
    #[inline]
    fn is_true(&self, var: Var) -> bool {
        !self.contains(var, 0)
    }

    #[inline]
    fn is_false(&self, var: Var) -> bool {
        self.value(var) == Some(0)
    }
}

impl Truth for Past<'_> {
    #[inline]
    fn is_true(&self, var: Var) -> bool {
        !self.contains(var, 0)
    }

    #[inline]
    fn is_false(&self, var: Var) -> bool {
        self.value(var) == Some(0)
    }
}

/// Cites that a Boolean is true, or that it is false.
pub(super) fn cite_truth(reason: &mut Reason<'_>, var: Var) {
    let literal = Literal::equal(var, 0);
    reason.cite(if reason.is_true(var) { !literal } else { literal });
}

/// One of these that is true. One that is granted comes first, as citing it costs nothing.
pub(super) fn cheapest_true(reason: &Reason<'_>, vars: impl Iterator<Item = Var> + Clone) -> Option<Var> {
    let granted = reason.granted();
    vars.clone().find(|&var| granted.is_true(var)).or_else(|| vars.into_iter().find(|&var| reason.is_true(var)))
}

/// A set of numbers that only grows until search backtracks.
#[derive(Clone, Debug, Default)]
pub(super) struct Seen(Vec<ReversibleWords>);

impl Seen {
    pub(super) fn new(setup: &mut Setup<'_>, bound: usize) -> Self {
        Self((0..bound.div_ceil(64)).map(|_| setup.reversible_words(&[0])).collect())
    }

    #[inline]
    pub(super) fn contains(&self, store: &Store, number: usize) -> bool {
        store.words(self.0[number / 64])[0] >> (number % 64) & 1 == 1
    }

    /// Tells whether the number is new.
    #[inline]
    pub(super) fn insert(&self, store: &mut Store, number: usize) -> bool {
        let is_new = !self.contains(store, number);
        if is_new {
            store.words_mut(self.0[number / 64])[0] |= 1 << (number % 64);
        }
        is_new
    }
}
