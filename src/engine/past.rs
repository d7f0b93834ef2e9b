//! The domains as they were at some time in the log.

use std::iter::successors;
use std::ops::RangeInclusive;

use super::log::Time;
use super::packed::{Holes, PackedDomain};
use super::store::Store;
use super::{Comparison, Domain, Literal, Var, shift};

/// The domains at some earlier moment. It reads as a [`Store`] does, but has no reversible state.
#[derive(Clone, Copy, Debug)]
pub struct Past<'a> {
    pub(crate) store: &'a Store,
    /// The entries from this one on have not happened.
    pub(crate) time: Time,
    /// One variable may have fewer values than it had.
    pub(super) supposed: Option<Supposition>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Supposition {
    pub(super) var: usize,
    pub(super) domain: PackedDomain,
    /// Which of its holes count.
    pub(super) time: Time,
}

impl Store {
    /// The domains just before `time`.
    pub(crate) fn past(&self, time: Time) -> Past<'_> {
        Past { store: self, time, supposed: None }
    }

    /// The same, but the variable that lost values at `time` is supposed to have only these.
    #[inline]
    pub(crate) fn past_supposing(&self, time: Time, domain: PackedDomain) -> Past<'_> {
        let var = self.log().entry(time).var as usize;
        Past { store: self, time, supposed: Some(Supposition { var, domain, time }) }
    }

    /// The ranges that a wide variable lost between its bounds at `time`.
    pub(crate) fn holes_made_at(&self, var: usize, time: Time) -> impl Iterator<Item = (i32, i32)> {
        self.holes[var].iter().filter(move |hole| hole.made == time).map(|hole| (hole.low, hole.high))
    }

    /// The holes that a variable had just before `time`.
    #[inline]
    pub(crate) fn holes_at(&self, var: usize, time: Time) -> Holes<'_> {
        Holes { all: &self.holes[var], before: time }
    }
}

impl Past<'_> {
    /// The least value.
    #[inline]
    pub fn min(&self, var: Var) -> i32 {
        var.view_value(self.packed(var.index()).min)
    }

    /// The greatest value.
    #[inline]
    pub fn max(&self, var: Var) -> i32 {
        var.view_value(self.packed(var.index()).max)
    }

    /// How many values were left.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        self.packed(var.index()).size()
    }

    /// Whether one value was left.
    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        self.value(var).is_some()
    }

    /// The value, if only one was left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i32> {
        let domain = self.packed(var.index());
        (domain.min == domain.max).then(|| var.view_value(domain.min))
    }

    /// Whether `value` was left.
    #[inline]
    pub fn contains(&self, var: Var, value: impl Into<i64>) -> bool {
        self.window(var, var.to_base(value)) & 1 == 1
    }

    /// Sixty-four values at once: bit `i` tells whether `base + i` was left.
    #[inline]
    pub fn bits(&self, var: Var, base: i32) -> u64 {
        self.window(var, var.to_base(base))
    }

    /// The longest runs of consecutive values, ascending.
    pub fn ranges(&self, var: Var) -> impl Iterator<Item = RangeInclusive<i32>> + '_ {
        let domain = self.packed(var.index());
        let holes = self.holes(var.index());
        successors(domain.run_from(i64::MIN, holes), move |run| domain.run_from(i64::from(run.1) + 1, holes))
            .map(move |(low, high)| var.view_value(low)..=var.view_value(high))
    }

    /// The values, ascending.
    pub fn values(&self, var: Var) -> impl Iterator<Item = i32> + '_ {
        self.ranges(var).flatten()
    }

    /// A copy of the domain.
    pub fn domain(&self, var: Var) -> Domain {
        Domain::from_ranges(self.ranges(var))
    }

    /// Whether every value left made the literal true.
    #[inline]
    pub fn holds(&self, literal: Literal) -> bool {
        let (var, value) = (literal.var(), literal.value());
        match literal.comparison() {
            Comparison::Equal => self.value(var) == Some(value),
            Comparison::NotEqual => !self.contains(var, value),
            Comparison::AtMost => self.max(var) <= value,
            Comparison::GreaterThan => self.min(var) > value,
        }
    }

    /// These domains, but with the supposed variable given back all the values that it had.
    pub(crate) fn without_supposition(self) -> Self {
        Self { supposed: None, ..self }
    }

    /// Whether no value from `low` to `high` was left.
    pub(crate) fn lacks_range(&self, var: Var, low: i64, high: i64) -> bool {
        let domain = self.packed(var.index());
        domain.within(var.to_base(low), var.to_base(high), self.holes(var.index())).is_none()
    }

    #[inline]
    fn window(&self, var: Var, base: i64) -> u64 {
        let domain = self.packed(var.index());
        if domain.is_bitset() {
            shift(domain.word, i64::from(domain.min).saturating_sub(base))
        } else {
            domain.window(base, self.holes(var.index()))
        }
    }

    #[inline]
    pub(crate) fn packed(&self, var: usize) -> PackedDomain {
        if let Some(supposed) = self.supposed.filter(|supposed| supposed.var == var) {
            return supposed.domain;
        }
        let log = self.store.log();
        let times = log.times(var);
        if times.last().is_none_or(|&latest| latest < self.time) {
            return self.store.slots[var].domain;
        }
        log.entry(times[times.partition_point(|&time| time < self.time)]).before
    }

    pub(crate) fn time_of(&self, var: usize) -> Time {
        self.supposed.filter(|supposed| supposed.var == var).map_or(self.time, |supposed| supposed.time)
    }

    fn holes(&self, var: usize) -> Holes<'_> {
        self.store.holes_at(var, self.time_of(var))
    }
}
