//! Triggers: the ways in which a variable can change, so that whoever waits for a fact need not look at every entry.
//!
//! A narrow variable has one for the loss of each value, numbered from its least. A wide one has three.

use super::fact::{Claim, Fact, unrotated};
use super::log::Time;
use crate::engine::store::Store;

const MIN_ROSE: usize = 0;
const MAX_FELL: usize = 1;
const SHRANK: usize = 2;

impl Store {
    pub(crate) fn trigger_count(&self, var: usize) -> usize {
        let origin = self.log().origin(var);
        if origin.is_narrow() { origin.word.ilog2() as usize + 1 } else { SHRANK + 1 }
    }

    /// The triggers that an entry sets off, as bits.
    #[inline]
    pub(crate) fn triggers_at(&self, time: Time) -> u64 {
        let entry = self.log().entry(time);
        let (before, origin) = (entry.before, self.log().origin(entry.var as usize));
        let after = self.past(time + 1).extent(entry.var as usize);
        if origin.is_narrow() {
            before.word << (before.min - origin.min) ^ after.word << (after.min - origin.min)
        } else {
            u64::from(after.min != before.min) << MIN_ROSE
                | u64::from(after.max != before.max) << MAX_FELL
                | 1 << SHRANK
        }
    }

    /// A trigger that must go off before a fact can come true. If it is true, one that went off when it came so.
    #[inline]
    pub(crate) fn trigger_of(&self, fact: Fact) -> usize {
        match fact.claim() {
            Claim::Lacks(values) => {
                let extent = match self.holds(fact) {
                    true => self.log().entry(self.since(fact)).before,
                    false => self.slots[fact.var()].extent,
                };
                // A bound that moves takes the values at its own end first.
                let left = extent.word & unrotated(extent.min, values);
                let last = if left & 1 == 1 { left.ilog2() } else { left.trailing_zeros() };
                (extent.min - self.log().origin(fact.var()).min) as usize + last as usize
            }
            Claim::Within(_, i32::MAX) => MIN_ROSE,
            Claim::Within(i32::MIN, _) => MAX_FELL,
            Claim::Within(..) | Claim::Outside(..) => SHRANK,
        }
    }
}
