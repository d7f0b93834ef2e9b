//! From a fact, and the entry that made it true, to the earlier facts that it follows from.
//!
//! Every explanation is a refutation. Suppose that the variable took one of the values in question
//! that the entry removed. The cause then has no solution, and cites the facts that show it. Those
//! about the supposed variable are no premises: they tell which values the reason does *not* cover.
//! Such of those as are in question had gone before, and make one more fact.
//!
//! ```text
//! to explain   x >= 7, which x >= y + 2 made of x in 5..=9 when y was at least 5
//! suppose      x in 5..=6
//! cited        x <= 6, y >= 5     which covers every value below 7, so y >= 5 is the whole reason
//! ```

use smallvec::{SmallVec, smallvec};

use super::fact::{Claim, Fact, rotated, unrotated};
use super::log::Time;
use super::past::{Past, Supposition};
use super::reason::Reason;
use crate::engine::extent::Extent;
use crate::engine::propagator::Propagator;
use crate::engine::store::Store;

/// More values than this, of which a propagator cannot explain all at once, are not tried one by one.
const MOST_TO_TRY_IN_TURN: u64 = 64;

/// Cites why some domains hold no solution, and tells whether it could. If it is told that this is the
/// last attempt, it must.
trait Refuter: FnMut(&mut Reason<'_>, bool) -> bool {}
impl<F: FnMut(&mut Reason<'_>, bool) -> bool> Refuter for F {}

impl Store {
    /// Adds the facts from which a propagator derived `fact`, which came true at `time`.
    pub(in crate::engine) fn explain(
        &self,
        propagator: &mut dyn Propagator,
        time: Time,
        fact: Fact,
        facts: &mut Vec<Fact>,
    ) {
        self.trace_back(time, fact, facts, |reason: &mut Reason<'_>, is_last: bool| {
            ask(propagator, reason) || is_last && blame_scope(propagator, reason, self.log().run_start(time))
        });
    }

    /// Adds the facts from which a nogood derived `fact`, which came true at `time`.
    #[inline]
    pub(crate) fn explain_by(&self, nogood: &[Fact], time: Time, fact: Fact, facts: &mut Vec<Fact>) {
        self.trace_back(time, fact, facts, |reason: &mut Reason<'_>, _| {
            reason.cite_facts(nogood);
            true
        });
    }

    /// Adds the facts on which a propagator has just failed.
    pub(in crate::engine) fn explain_failure(&self, propagator: &mut dyn Propagator, facts: &mut Vec<Fact>) {
        let now = self.log().now();
        let mut reason = Reason::new(self.past(now), facts);
        if !ask(propagator, &mut reason) {
            blame_scope(propagator, &mut reason, now);
        }
    }

    #[inline]
    fn trace_back(&self, time: Time, fact: Fact, facts: &mut Vec<Fact>, refuter: impl Refuter) {
        match fact.claim() {
            Claim::Lacks(values) => self.trace_values(time, values, facts, refuter),
            Claim::Outside(low, high) => self.trace_ranges(time, smallvec![(low.into(), high.into())], facts, refuter),
            Claim::Within(..) => self.trace_ranges(time, gone_ranges(fact), facts, refuter),
        }
    }

    /// Tries all the values at once, and failing that a value at a time.
    #[inline]
    fn trace_values(&self, time: Time, mut values: u64, facts: &mut Vec<Fact>, mut refuter: impl Refuter) {
        let entry = self.log().entry(time);
        let (var, before) = (entry.var as usize, entry.before);
        loop {
            let lost = unrotated(before.min, values) & before.word;
            if lost == 0 {
                break;
            }
            let first = facts.len();
            let is_refuted = |&values: &u64| {
                refuter(&mut self.suppose(time, Extent::from_bits(before.min, values), facts), values.is_power_of_two())
            };
            let tried =
                [lost, lost & lost.wrapping_neg()].into_iter().find(is_refuted).expect("the last attempt succeeds");
            let mut uncovered = 0;
            take_facts_on(var, facts, first, |fact| {
                if let Claim::Lacks(values) = fact.claim() {
                    uncovered |= values;
                }
            });
            values &= uncovered & !rotated(before.min, tried);
        }
        if values != 0 {
            facts.push(Fact::new(var, Claim::Lacks(values)));
        }
    }

    /// Tries each range at once, and failing that a value at a time.
    fn trace_ranges(&self, time: Time, mut ranges: Ranges, facts: &mut Vec<Fact>, mut refuter: impl Refuter) {
        let entry = self.log().entry(time);
        let (var, origin) = (entry.var as usize, self.log().origin(entry.var as usize));
        while let Some((low, high)) = ranges.pop() {
            let Some(lost) = entry.before.within(low, high, &self.holes_at(var, entry.before, time)) else {
                facts.extend(Fact::gone(var, origin, low, high));
                continue;
            };
            let (first, is_last) = (facts.len(), !(2..=MOST_TO_TRY_IN_TURN).contains(&lost.size()));
            if refuter(&mut self.suppose(time, lost, facts), is_last) {
                let mut uncovered = Ranges::new();
                take_facts_on(var, facts, first, |fact| uncovered.extend(gone_ranges(fact)));
                facts.extend(
                    uncovered.iter().filter_map(|gone| Fact::gone(var, origin, gone.0.max(low), gone.1.min(high))),
                );
            } else {
                ranges.extend([(i64::from(lost.min) + 1, high), (low, lost.min.into())]);
            }
        }
    }

    #[inline]
    fn suppose<'a>(&'a self, time: Time, extent: Extent, facts: &'a mut Vec<Fact>) -> Reason<'a> {
        let supposed = Some(Supposition { var: self.log().entry(time).var as usize, extent, time });
        Reason::new(Past { store: self, time, supposed }, facts)
    }
}

type Ranges = SmallVec<[(i64, i64); 2]>;

/// What a fact about a wide variable says is gone.
#[inline]
fn gone_ranges(fact: Fact) -> Ranges {
    match fact.claim() {
        Claim::Within(low, i32::MAX) => smallvec![(i64::MIN, i64::from(low) - 1)],
        Claim::Within(i32::MIN, high) => smallvec![(i64::from(high) + 1, i64::MAX)],
        Claim::Within(low, high) => smallvec![(i64::MIN, i64::from(low) - 1), (i64::from(high) + 1, i64::MAX)],
        Claim::Outside(low, high) => smallvec![(low.into(), high.into())],
        Claim::Lacks(_) => unreachable!("a variable has facts of one width"),
    }
}

/// Takes out the facts on one variable, of those from position `first` on.
#[inline]
fn take_facts_on(var: usize, facts: &mut Vec<Fact>, first: usize, mut take: impl FnMut(Fact)) {
    for position in (first..facts.len()).rev() {
        if facts[position].var() == var {
            take(facts.swap_remove(position));
        }
    }
}

fn ask(propagator: &mut dyn Propagator, reason: &mut Reason<'_>) -> bool {
    if !propagator.explain(reason) {
        reason.facts.truncate(reason.first);
        return false;
    }
    let Reason { past, facts, first } = reason;
    if cfg!(debug_assertions) || past.store.log().checks_reasons {
        let held = |fact: &Fact| past.store.held(*fact, past.extent(fact.var()), past.time_of(fact.var()));
        if let Some(fact) = facts[*first..].iter().find(|fact| !held(fact)) {
            let (kind, var, values) = (propagator.kind(), fact.var(), past.store.allowed_by(*fact));
            panic!("{kind} cited that x{var} is in {values}, which was not so");
        }
    }
    true
}

/// The reason that any sound propagator has: all that its scope had lost by `time`.
fn blame_scope(propagator: &dyn Propagator, reason: &mut Reason<'_>, time: Time) -> bool {
    reason.past.time = time;
    propagator.scope().into_iter().for_each(|var| reason.cite_domain(var));
    true
}
