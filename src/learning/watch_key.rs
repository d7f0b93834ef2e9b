//! The keys of a variable's watch lists: the ways in which it can change, so that a nogood that waits for a fact need
//! not look at every change.
//!
//! A bitset variable has one for the loss of each value, numbered from its least. A wide one has three.

use super::fact::{Claim, Fact, unrotated};
use crate::engine::{Store, Time};

const MIN_ROSE: usize = 0;
const MAX_FELL: usize = 1;
const SHRANK: usize = 2;

pub(crate) fn count(store: &Store, var: usize) -> usize {
    let origin = store.log().origin(var);
    if origin.is_bitset() { origin.word.ilog2() as usize + 1 } else { SHRANK + 1 }
}

/// The keys of the change at `time`, as bits.
#[inline]
pub(crate) fn changed_at(store: &Store, time: Time) -> u64 {
    let entry = store.log().entry(time);
    let (before, origin) = (entry.before, store.log().origin(entry.var as usize));
    let after = store.past(time + 1).packed(entry.var as usize);
    if origin.is_bitset() {
        before.word << (before.min - origin.min) ^ after.word << (after.min - origin.min)
    } else {
        u64::from(after.min != before.min) << MIN_ROSE | u64::from(after.max != before.max) << MAX_FELL | 1 << SHRANK
    }
}

/// The key of a change that must happen before a fact can come true. If it is true, of one that made it so.
#[inline]
pub(crate) fn awaited_by(store: &Store, fact: Fact) -> usize {
    match fact.claim() {
        Claim::Lacks(values) => {
            let domain = match fact.holds(store) {
                true => store.log().entry(fact.since(store)).before,
                false => store.packed_at(fact.var()),
            };
            // A bound that moves takes the values at its own end first.
            let left = domain.word & unrotated(domain.min, values);
            let last = if left & 1 == 1 { left.ilog2() } else { left.trailing_zeros() };
            (domain.min - store.log().origin(fact.var()).min) as usize + last as usize
        }
        Claim::Within(_, i32::MAX) => MIN_ROSE,
        Claim::Within(i32::MIN, _) => MAX_FELL,
        Claim::Within(..) | Claim::Outside(..) => SHRANK,
    }
}
