//! Facts, which lazy clause generation calls atomic constraints: statements that some values of one variable are gone.
//!
//! A variable that was a bitset when the log began has one kind of fact, any set of
//! values. Value `v` is bit `v mod 64`, so two sets need no shift to be compared. A wider variable
//! has two kinds: its bounds, and a hole.

use crate::engine::{Comparison, Conflict, Domain, Literal, PackedDomain, Past, Store, Time, Var, ones, span};
use crate::search::Nogood;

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
    /// This field is first so that a copy writes it with one store. A load that spans two stores stalls the CPU.
    payload: u64,
    /// The variable's number, above two bits for the kind of claim.
    head: u32,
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
    pub(super) fn gone(var: usize, origin: PackedDomain, low: i64, high: i64) -> Option<Self> {
        let (min, max) = (i64::from(origin.min), i64::from(origin.max));
        let claim = if origin.is_bitset() {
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

/// A fact and the store, which must be keeping a log.
impl Fact {
    /// The fact that says what a literal does, unless that was so when the log began.
    pub(crate) fn of(literal: Literal, store: &Store) -> Option<Self> {
        let (var, value) = (literal.var().index(), literal.var().to_base(literal.value()));
        let gone = |low, high| Self::gone(var, store.log().origin(var), low, high);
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
    pub(crate) fn of_losing(var: usize, values: &Domain, store: &Store) -> Vec<Self> {
        let origin = store.log().origin(var);
        let facts =
            values.ranges().filter_map(|run| Self::gone(var, origin, (*run.start()).into(), (*run.end()).into()));
        if origin.is_bitset() {
            Vec::from_iter(facts.reduce(|all, fact| all.and(fact).unwrap_or(all)))
        } else {
            facts.collect()
        }
    }

    #[inline(always)]
    pub(crate) fn holds(self, store: &Store) -> bool {
        self.held(store, store.packed_at(self.var()), Time::MAX)
    }

    pub(crate) fn held_in(self, past: Past<'_>) -> bool {
        self.held(past.store, past.packed(self.var()), past.time_of(self.var()))
    }

    /// Whether it held just before `time`, when its variable had this domain.
    #[inline(always)]
    fn held(self, store: &Store, domain: PackedDomain, time: Time) -> bool {
        match self.claim() {
            Claim::Lacks(values) => rotated(domain.min, domain.word) & values == 0,
            Claim::Within(low, high) => low <= domain.min && domain.max <= high,
            Claim::Outside(low, high) => self.held_outside(store, domain, low, high, time),
        }
    }

    fn held_outside(self, store: &Store, domain: PackedDomain, low: i32, high: i32, time: Time) -> bool {
        domain.run_from(low.into(), store.holes_at(self.var(), time)).is_none_or(|run| run.0 > high)
    }

    /// Whether it can no longer come true. This may miss a case that only holes show.
    #[inline(always)]
    pub(crate) fn is_false(self, store: &Store) -> bool {
        let domain = store.packed_at(self.var());
        match self.claim() {
            Claim::Lacks(values) => rotated(domain.min, domain.word) & !values == 0,
            Claim::Within(low, high) => domain.max < low || high < domain.min,
            Claim::Outside(low, high) => low <= domain.min && domain.max <= high,
        }
    }

    /// Removes the values that would make it true.
    #[inline]
    pub(crate) fn make_false(self, store: &mut Store) -> Result<(), Conflict> {
        let var = self.var();
        match self.claim() {
            Claim::Lacks(values) => store.keep(var, unrotated(store.packed_at(var).min, values)),
            Claim::Within(low, high) => store.remove_between(var, low.into(), high.into()),
            Claim::Outside(low, high) => {
                store.remove_between(var, i64::MIN, i64::from(low) - 1)?;
                store.remove_between(var, i64::from(high) + 1, i64::MAX)
            }
        }
    }

    /// When it came true, which it must have.
    #[inline]
    pub(crate) fn since(self, store: &Store) -> Time {
        let log = store.log();
        let Some((&latest, earlier)) = log.times(self.var()).split_last() else { return 0 };
        let was_open = |&time: &Time| !self.held(store, log.entry(time).before, time);
        if was_open(&latest) {
            return latest;
        }
        earlier[..earlier.partition_point(was_open)].last().copied().unwrap_or(0)
    }

    /// If it is a set of values: its variable's least value when the log began, and as bits from there, all the
    /// values then and those that the fact says are gone.
    #[inline]
    pub(crate) fn as_bits(self, store: &Store) -> Option<(i32, u64, u64)> {
        let (Claim::Lacks(values), origin) = (self.claim(), store.log().origin(self.var())) else { return None };
        Some((origin.min, origin.word, unrotated(origin.min, values) & origin.word))
    }

    /// The values that it leaves to its variable, of those within its bounds when the log began.
    pub(crate) fn allowed(self, store: &Store) -> Domain {
        let PackedDomain { min, max, word } = store.log().origin(self.var());
        match self.claim() {
            Claim::Lacks(values) => ones(word & !unrotated(min, values)).map(|bit| min + bit as i32).collect(),
            Claim::Within(low, high) => (low.max(min)..=high.min(max)).into(),
            Claim::Outside(low, high) => Domain::from(low..=high).complement().intersection(&(min..=max).into()),
        }
    }
}

/// Adds a fact to a list, or joins it to the last one if that is on the same variable and not before `first`.
#[inline]
pub(crate) fn push_joining(facts: &mut Vec<Fact>, first: usize, fact: Fact) {
    let last = facts[first..].last_mut().filter(|last| last.var() == fact.var());
    match last.and_then(|last| Some((last.and(fact)?, last))) {
        Some((both, last)) => *last = both,
        None => facts.push(fact),
    }
}

/// Each fact as its variable and the values that it leaves, which is how users see them.
pub(crate) fn to_nogood(facts: &[Fact], store: &Store, vars: &[Var]) -> Nogood {
    Nogood::new(facts.iter().map(|fact| (vars[fact.var()], fact.allowed(store))))
}
