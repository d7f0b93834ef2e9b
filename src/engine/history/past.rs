//! The domains as they were.

use std::borrow::Cow;
use std::iter::successors;
use std::ops::RangeInclusive;

use super::log::Time;
use crate::engine::extent::{Extent, Hole};
use crate::engine::store::Store;
use crate::engine::{Comparison, Domain, Literal, Var, shift};

/// The domains at some earlier moment. It reads as a [`Store`] does, but has no reversible state.
#[derive(Clone, Copy, Debug)]
pub struct Past<'a> {
    pub(super) store: &'a Store,
    /// The entries from this one on have not happened.
    pub(super) time: Time,
    /// One variable may have fewer values than it had.
    pub(super) supposed: Option<Supposition>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Supposition {
    pub(super) var: usize,
    pub(super) extent: Extent,
    /// Which of its holes count.
    pub(super) time: Time,
}

impl Store {
    /// The domains just before `time`.
    pub(crate) fn past(&self, time: Time) -> Past<'_> {
        Past { store: self, time, supposed: None }
    }

    /// The holes that go with an extent that a variable had just before `time`.
    pub(super) fn holes_at(&self, var: usize, extent: Extent, time: Time) -> Cow<'_, [Hole]> {
        let (holes, is_older) = (&self.holes[var][..], |hole: &Hole| hole.made < time);
        if extent.is_narrow() || time == Time::MAX || holes.iter().all(is_older) {
            holes.into()
        } else {
            holes.iter().copied().filter(is_older).collect()
        }
    }
}

impl Past<'_> {
    /// The least value.
    #[inline]
    pub fn min(&self, var: Var) -> i32 {
        var.show(self.extent(var.index()).min)
    }

    /// The greatest value.
    #[inline]
    pub fn max(&self, var: Var) -> i32 {
        var.show(self.extent(var.index()).max)
    }

    /// How many values were left.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        self.extent(var.index()).size()
    }

    /// Whether one value was left.
    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        self.value(var).is_some()
    }

    /// The value, if only one was left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i32> {
        let extent = self.extent(var.index());
        (extent.min == extent.max).then(|| var.show(extent.min))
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
        let extent = self.extent(var.index());
        let holes = self.holes(var.index(), extent);
        successors(extent.run_from(i64::MIN, &holes), move |run| extent.run_from(i64::from(run.1) + 1, &holes))
            .map(move |(low, high)| var.show(low)..=var.show(high))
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

    /// Whether no value from `low` to `high` was left.
    pub(crate) fn lacks_range(&self, var: Var, low: i64, high: i64) -> bool {
        let extent = self.extent(var.index());
        extent.within(var.to_base(low), var.to_base(high), &self.holes(var.index(), extent)).is_none()
    }

    #[inline]
    fn window(&self, var: Var, base: i64) -> u64 {
        let extent = self.extent(var.index());
        if extent.is_narrow() {
            shift(extent.word, i64::from(extent.min).saturating_sub(base))
        } else {
            extent.window(base, &self.holes(var.index(), extent))
        }
    }

    #[inline]
    pub(super) fn extent(&self, var: usize) -> Extent {
        if let Some(supposed) = self.supposed.filter(|supposed| supposed.var == var) {
            return supposed.extent;
        }
        let log = self.store.log();
        let times = log.times(var);
        if times.last().is_none_or(|&latest| latest < self.time) {
            return self.store.slots[var].extent;
        }
        log.entry(times[times.partition_point(|&time| time < self.time)]).before
    }

    pub(super) fn time_of(&self, var: usize) -> Time {
        self.supposed.filter(|supposed| supposed.var == var).map_or(self.time, |supposed| supposed.time)
    }

    fn holes(&self, var: usize, extent: Extent) -> Cow<'_, [Hole]> {
        self.store.holes_at(var, extent, self.time_of(var))
    }
}
