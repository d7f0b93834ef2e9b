//! What a propagator reads and cites, to explain itself.

use std::ops::Deref;

use super::log::Time;
use super::past::Past;
use super::{Comparison, Literal, Var};

/// Values that a variable had lost. It is known by its index, and the values are those of no view.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Removal {
    /// From one value to the other, both included.
    Range(usize, i64, i64),
    /// The value `base + i`, for each bit `i`.
    Bits { var: usize, base: i64, bits: u64 },
}

/// Domains in which a constraint has no solution, and the facts about them that are cited as the
/// cause. See [`Propagator::explain`](crate::Propagator::explain).
///
/// It reads as a [`Past`]. Whatever is cited must be so in those domains; the `testing` harness and
/// a debug build check that. Like narrowings, citations take `i32` or `i64`.
#[derive(Debug)]
pub struct Reason<'a> {
    past: Past<'a>,
    /// The entries of the log before this time are [granted](Self::granted).
    granted: Time,
    cited: &'a mut Vec<Removal>,
}

impl<'a> Reason<'a> {
    /// Cites a literal.
    #[inline]
    pub fn cite(&mut self, literal: Literal) {
        let (var, value) = (literal.var(), i64::from(literal.value()));
        match literal.comparison() {
            Comparison::Equal => self.cite_bounds(var, value, value),
            Comparison::NotEqual => self.cite_removed(var, value),
            Comparison::AtMost => self.cite_max(var, value),
            Comparison::GreaterThan => self.cite_min(var, value + 1),
        }
    }

    /// Cites that `var` is at least `min`. The least that suffices makes the best reason.
    #[inline]
    pub fn cite_min(&mut self, var: Var, min: impl Into<i64>) {
        self.cite_removed_range(var, i64::MIN, min.into().saturating_sub(1));
    }

    /// Cites that `var` is at most `max`. The greatest that suffices makes the best reason.
    #[inline]
    pub fn cite_max(&mut self, var: Var, max: impl Into<i64>) {
        self.cite_removed_range(var, max.into().saturating_add(1), i64::MAX);
    }

    /// Cites that `var` is not `value`.
    #[inline]
    pub fn cite_removed(&mut self, var: Var, value: impl Into<i64>) {
        let value = value.into();
        self.cite_removed_range(var, value, value);
    }

    /// Cites that `var` has no value from `low` to `high`, both included.
    #[inline]
    pub fn cite_removed_range(&mut self, var: Var, low: impl Into<i64>, high: impl Into<i64>) {
        self.cited.push(Removal::Range(var.index(), var.to_base(low), var.to_base(high)));
    }

    /// Cites that `var` is not `base + i`, for each bit `i` of `bits`.
    #[inline]
    pub fn cite_removed_bits(&mut self, var: Var, base: i32, bits: u64) {
        self.cited.push(Removal::Bits { var: var.index(), base: var.to_base(base), bits });
    }

    /// Cites all that `var` has lost. For a fixed variable, that is to cite its value.
    #[inline]
    pub fn cite_domain(&mut self, var: Var) {
        let (past, var) = (self.past, var.base());
        let (origin, domain) = (past.store.log().origin(var.index()), past.packed(var.index()));
        if origin.is_bitset() {
            return self.cite_removed_bits(var, origin.min, !(domain.word << domain.min.abs_diff(origin.min)));
        }
        let mut from = i64::MIN;
        for run in past.ranges(var) {
            self.cite_removed_range(var, from, i64::from(*run.start()) - 1);
            from = i64::from(*run.end()) + 1;
        }
        self.cite_removed_range(var, from, i64::MAX);
    }

    /// When a narrowing is being explained: the [index](Var::index) of the variable that is supposed to
    /// take the values that it lost. It has a part in the conflict, so that is the place to start looking.
    #[inline]
    pub fn supposed(&self) -> Option<usize> {
        self.past.supposed.map(|supposed| supposed.var)
    }

    /// The domains that are taken for granted: those before any decision, and that of the supposed
    /// variable. Citing what is so in them is still needed, but costs nothing, so prefer it.
    #[doc(alias = "root")]
    #[inline]
    pub fn granted(&self) -> Past<'a> {
        Past { time: self.granted.min(self.past.time), ..self.past }
    }

    /// The domains alone, to go on reading while citing.
    #[inline]
    pub fn past(&self) -> Past<'a> {
        self.past
    }

    pub(crate) fn new(past: Past<'a>, granted: Time, cited: &'a mut Vec<Removal>) -> Self {
        Self { past, granted, cited }
    }

    /// Whether the variable was too wide for a bitset when the log began, so that its holes are dear to cite.
    pub(crate) fn is_wide(&self, var: Var) -> bool {
        !self.past.store.log().origin(var.index()).is_bitset()
    }

    #[inline]
    pub(crate) fn cite_bounds(&mut self, var: Var, min: i64, max: i64) {
        self.cite_min(var, min);
        self.cite_max(var, max);
    }
}

impl<'a> Deref for Reason<'a> {
    type Target = Past<'a>;

    fn deref(&self) -> &Past<'a> {
        &self.past
    }
}
