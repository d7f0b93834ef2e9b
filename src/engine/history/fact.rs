//! Facts: statements that some values of one variable are gone.
//!
//! A variable that spanned at most 64 values when the log began has one kind of fact, any set of
//! values. Value `v` is bit `v mod 64`, so two sets need no shift to be compared. A wider variable
//! has two kinds: its bounds, and a hole.

use super::log::Time;
use crate::engine::extent::{Extent, span};
use crate::engine::store::Store;
use crate::engine::{Comparison, Conflict, Domain, Literal, ones};

/// What a [`Fact`] says of its variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Claim {
    /// It has none of these values.
    Lacks(u64),
    /// It has no value outside these bounds.
    Within(i32, i32),
    /// It has no value from one to the other.
    Outside(i32, i32),
}

/// A variable and a [`Claim`], packed, as nogoods hold millions of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
pub(crate) struct Fact {
    /// The variable's number, above two bits for the kind of claim.
    head: u32,
    payload: u64,
}

impl Fact {
    #[inline]
    pub(crate) fn new(var: usize, claim: Claim) -> Self {
        let pair = |low: i32, high: i32| u64::from(low.cast_unsigned()) | u64::from(high.cast_unsigned()) << 32;
        let (kind, payload) = match claim {
            Claim::Lacks(values) => (0, values),
            Claim::Within(low, high) => (1, pair(low, high)),
            Claim::Outside(low, high) => (2, pair(low, high)),
        };
        Self { head: (var as u32) << 2 | kind, payload }
    }

    #[inline]
    pub(crate) fn var(self) -> usize {
        self.head as usize >> 2
    }

    #[inline]
    pub(crate) fn claim(self) -> Claim {
        let (low, high) = (self.payload as i32, (self.payload >> 32) as i32);
        match self.head & 3 {
            0 => Claim::Lacks(self.payload),
            1 => Claim::Within(low, high),
            _ => Claim::Outside(low, high),
        }
    }

    /// The one fact that says as much as two on the same variable, if there is one.
    #[inline]
    pub(crate) fn and(self, other: Self) -> Option<Self> {
        let claim = match (self.claim(), other.claim()) {
            (Claim::Lacks(a), Claim::Lacks(b)) => Claim::Lacks(a | b),
            (Claim::Within(a, b), Claim::Within(c, d)) => Claim::Within(a.max(c), b.min(d)),
            (Claim::Within(a, b), Claim::Outside(c, d)) if d < a || b < c => return Some(self),
            _ => return (self == other).then_some(self),
        };
        Some(Self::new(self.var(), claim))
    }

    #[inline]
    pub(crate) fn implies(self, other: Self) -> bool {
        self.and(other) == Some(self)
    }

    /// The fact that `low..=high` is gone, unless `origin` has none of it anyway.
    #[inline]
    pub(super) fn gone(var: usize, origin: Extent, low: i64, high: i64) -> Option<Self> {
        let (min, max) = (i64::from(origin.min), i64::from(origin.max));
        let claim = if origin.is_narrow() {
            let values = rotated(origin.min, origin.word & span(min, low, high));
            (values != 0).then_some(Claim::Lacks(values))?
        } else if low > high || high < min || low > max {
            return None;
        } else if low <= min && high < max {
            Claim::Within(high as i32 + 1, i32::MAX)
        } else if low > min && high >= max {
            Claim::Within(i32::MIN, low as i32 - 1)
        } else {
            Claim::Outside(low.max(min) as i32, high.min(max) as i32)
        };
        Some(Self::new(var, claim))
    }
}

/// From bits that count from `base`, to the bits of a [`Claim::Lacks`].
#[inline]
pub(super) fn rotated(base: i32, bits: u64) -> u64 {
    bits.rotate_left(base.cast_unsigned())
}

#[inline]
pub(super) fn unrotated(base: i32, values: u64) -> u64 {
    values.rotate_right(base.cast_unsigned())
}

impl Store {
    #[inline(always)]
    pub(crate) fn holds(&self, fact: Fact) -> bool {
        self.held(fact, self.slots[fact.var()].extent, Time::MAX)
    }

    /// Whether a fact held just before `time`, when its variable had this extent.
    #[inline(always)]
    pub(super) fn held(&self, fact: Fact, extent: Extent, time: Time) -> bool {
        match fact.claim() {
            Claim::Lacks(values) => rotated(extent.min, extent.word) & values == 0,
            Claim::Within(low, high) => low <= extent.min && extent.max <= high,
            Claim::Outside(low, high) => self.held_outside(fact.var(), extent, low, high, time),
        }
    }

    fn held_outside(&self, var: usize, extent: Extent, low: i32, high: i32, time: Time) -> bool {
        extent.run_from(low.into(), &self.holes_at(var, extent, time)).is_none_or(|run| run.0 > high)
    }

    /// Whether a fact can no longer come true. It may miss a case that only holes show.
    #[inline(always)]
    pub(crate) fn rules_out(&self, fact: Fact) -> bool {
        let extent = self.slots[fact.var()].extent;
        match fact.claim() {
            Claim::Lacks(values) => rotated(extent.min, extent.word) & !values == 0,
            Claim::Within(low, high) => extent.max < low || high < extent.min,
            Claim::Outside(low, high) => low <= extent.min && extent.max <= high,
        }
    }

    /// Removes the values that would make a fact true.
    #[inline]
    pub(crate) fn rule_out(&mut self, fact: Fact) -> Result<(), Conflict> {
        let var = fact.var();
        match fact.claim() {
            Claim::Lacks(values) => self.keep(var, unrotated(self.slots[var].extent.min, values)),
            Claim::Within(low, high) => self.remove_between(var, low.into(), high.into()),
            Claim::Outside(low, high) => {
                self.remove_between(var, i64::MIN, i64::from(low) - 1)?;
                self.remove_between(var, i64::from(high) + 1, i64::MAX)
            }
        }
    }

    /// When a fact that holds came true.
    #[inline]
    pub(crate) fn since(&self, fact: Fact) -> Time {
        let log = self.log();
        let Some((&latest, earlier)) = log.times(fact.var()).split_last() else { return 0 };
        let was_open = |&time: &Time| !self.held(fact, log.entry(time).before, time);
        if was_open(&latest) {
            latest
        } else {
            earlier[..earlier.partition_point(was_open)].last().map_or(0, |&time| time)
        }
    }

    /// For a fact about a narrow variable: its least value when the log began, and as bits from there,
    /// all its values then and those that the fact says are gone.
    #[inline]
    pub(crate) fn spelt_in_bits(&self, fact: Fact) -> Option<(i32, u64, u64)> {
        let (Claim::Lacks(values), origin) = (fact.claim(), self.log().origin(fact.var())) else { return None };
        Some((origin.min, origin.word, unrotated(origin.min, values) & origin.word))
    }

    /// The fact that says what a literal does, unless that was so when the log began.
    pub(crate) fn fact(&self, literal: Literal) -> Option<Fact> {
        let (var, value) = (literal.var().index(), literal.var().to_base(literal.value()));
        let gone = |low, high| Fact::gone(var, self.log().origin(var), low, high);
        match literal.comparison() {
            Comparison::Equal => match (gone(i64::MIN, value - 1), gone(value + 1, i64::MAX)) {
                (Some(below), Some(above)) => below.and(above),
                (below, above) => below.or(above),
            },
            Comparison::NotEqual => gone(value, value),
            Comparison::AtMost => gone(value + 1, i64::MAX),
            Comparison::GreaterThan => gone(i64::MIN, value),
        }
    }

    /// Facts that together say that a variable has lost these values.
    pub(crate) fn facts_of_losing(&self, var: usize, values: &Domain) -> Vec<Fact> {
        let origin = self.log().origin(var);
        let facts =
            values.ranges().filter_map(|run| Fact::gone(var, origin, (*run.start()).into(), (*run.end()).into()));
        if origin.is_narrow() {
            Vec::from_iter(facts.reduce(|all, fact| all.and(fact).unwrap_or(all)))
        } else {
            facts.collect()
        }
    }

    /// The values that a fact leaves to its variable, of those within its bounds when the log began.
    pub(crate) fn allowed_by(&self, fact: Fact) -> Domain {
        let Extent { min, max, word } = self.log().origin(fact.var());
        match fact.claim() {
            Claim::Lacks(values) => ones(word & !unrotated(min, values)).map(|bit| min + bit as i32).collect(),
            Claim::Within(low, high) => (low.max(min)..=high.min(max)).into(),
            Claim::Outside(low, high) => Domain::from(low..=high).complement().intersection(&(min..=max).into()),
        }
    }
}
