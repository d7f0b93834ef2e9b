//! The keys of a variable's watch lists. A nogood that waits for a fact is filed under one value that must be lost before
//! the fact can come true, so it need not look at every change.
//!
//! A bitset variable has a key for each value, numbered from its least. A wide one has a key for each *bucket* of
//! neighbouring values, three times over:
//!
//! ```text
//! keys  0..32     the least value has risen past a value of the bucket
//! keys 32..64     the greatest value has fallen past one
//! keys 64..128    one has been lost in any way (these buckets are half as long)
//! ```

use super::fact::{Claim, Fact, unrotated};
use crate::engine::{Cause, PackedDomain, Store, Time};

/// A run of keys, whose number is a power of two.
#[derive(Clone, Copy)]
struct Buckets {
    first: u32,
    count: u32,
}

const MIN_ROSE: Buckets = Buckets { first: 0, count: 32 };
const MAX_FELL: Buckets = Buckets { first: 32, count: 32 };
const LOST: Buckets = Buckets { first: 64, count: 64 };

impl Buckets {
    /// The key of a value, where `origin` is the variable's domain when the log began.
    #[inline]
    fn key(self, origin: PackedDomain, value: i32) -> u32 {
        let shift = origin.max.abs_diff(origin.min).ilog2() + 1 - self.count.ilog2();
        self.first + (value.clamp(origin.min, origin.max).abs_diff(origin.min) >> shift)
    }

    /// The keys of the values from `low` to `high`, as bits.
    #[inline]
    fn keys(self, origin: PackedDomain, low: i32, high: i32) -> u128 {
        u128::MAX << self.key(origin, low) & u128::MAX >> (127 - self.key(origin, high))
    }
}

pub(crate) fn count(store: &Store, var: usize) -> usize {
    let origin = store.log().origin(var);
    (if origin.is_bitset() { origin.word.ilog2() } else { LOST.key(origin, origin.max) }) as usize + 1
}

/// The keys of the change at `time`, as bits.
#[inline]
pub(crate) fn changed_at(store: &Store, time: Time) -> u128 {
    let entry = store.log().entry(time);
    let (var, before) = (entry.var as usize, entry.before);
    let (origin, after) = (store.log().origin(var), store.past(time + 1).packed(var));
    if origin.is_bitset() {
        return (before.word << (before.min - origin.min) ^ after.word << (after.min - origin.min)).into();
    }
    let mut keys = 0;
    if after.min != before.min {
        keys |= MIN_ROSE.keys(origin, before.min, after.min - 1) | LOST.keys(origin, before.min, after.min - 1);
    }
    if after.max != before.max {
        keys |= MAX_FELL.keys(origin, after.max + 1, before.max) | LOST.keys(origin, after.max + 1, before.max);
    }
    // One pruning of a wide domain moves a bound or makes holes. One of a bitset, or a compacted one, may do both.
    if keys == 0 || before.is_bitset() || entry.cause == Cause::Forgotten {
        keys |= holes_made(store, var, before, after, time);
    }
    keys
}

/// The keys of the values that a wide variable lost between its bounds, at `time`.
fn holes_made(store: &Store, var: usize, before: PackedDomain, after: PackedDomain, time: Time) -> u128 {
    let origin = store.log().origin(var);
    if before.is_bitset() {
        let lost = before.word & !(after.word << after.min.abs_diff(before.min));
        LOST.keys(origin, before.min + lost.trailing_zeros() as i32, before.min + lost.ilog2() as i32)
    } else if store.log().entry(time).cause == Cause::Forgotten {
        LOST.keys(origin, after.min, after.max)
    } else {
        store.holes_made_at(var, time).fold(0, |keys, (low, high)| keys | LOST.keys(origin, low, high))
    }
}

/// The key of a change that must happen before a fact can come true. If it is true, of one that made it so.
#[inline(always)]
pub(crate) fn awaited_by(store: &Store, fact: Fact) -> usize {
    let var = fact.var();
    let origin = store.log().origin(fact.var());
    let key = match fact.claim() {
        Claim::Lacks(values) => {
            // A bound that moves takes the values at its own end first.
            let (domain, _) = last_open(store, fact);
            let left = domain.word & unrotated(domain.min, values);
            domain.min.abs_diff(origin.min) + if left & 1 == 1 { left.ilog2() } else { left.trailing_zeros() }
        }
        Claim::Within(low, high) if high == i32::MAX || low != i32::MIN && last_open(store, fact).0.min < low => {
            MIN_ROSE.key(origin, low.saturating_sub(1))
        }
        Claim::Within(_, high) => MAX_FELL.key(origin, high + 1),
        Claim::Outside(low, _) => {
            let (domain, time) = last_open(store, fact);
            LOST.key(origin, domain.run_from(low.into(), store.holes_at(var, time)).map_or(low, |run| run.0))
        }
    };
    key as usize
}

/// The fact's variable's domain when the fact last did not hold, and the time of that.
#[inline(always)]
fn last_open(store: &Store, fact: Fact) -> (PackedDomain, Time) {
    if !fact.holds(store) {
        return (store.packed_at(fact.var()), Time::MAX);
    }
    let time = fact.since(store);
    (store.log().entry(time).before, time)
}
