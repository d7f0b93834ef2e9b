//! Lazy reasons: from a fact, and the entry of the log that made it true, to the earlier facts that it
//! follows from.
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

use super::fact::{Claim, Fact, push_joining, rotated, unrotated};
use crate::engine::{Engine, PackedDomain, Past, Propagator, Reason, Removal, Store, Time, ones, shift};

/// More values than this, of which a propagator cannot explain all at once, are not tried one by one.
const MOST_TO_TRY_IN_TURN: u64 = 64;

/// Asks propagators for their reasons. Each method adds the facts of a reason to a list.
#[derive(Debug, Default)]
pub(crate) struct Reasons {
    /// What the entries before this time did is taken for granted, so a reason may as well cite it.
    pub(crate) granted: Time,
    /// Whether to check, even in a release build, that what a propagator cites was so.
    pub(crate) are_checked: bool,
    /// Scratch.
    cited: Vec<Removal>,
}

impl Reasons {
    /// The facts from which a propagator derived `fact`, which came true at `time`.
    pub(crate) fn of_pruning(
        &mut self,
        engine: &mut Engine,
        propagator: u32,
        time: Time,
        fact: Fact,
        facts: &mut Vec<Fact>,
    ) {
        let store = &engine.store;
        let propagator = &mut *engine.propagators[propagator as usize];
        trace_back(store, time, fact, facts, |mut past, is_last, facts| {
            self.ask(propagator, past, facts)
                || is_last && {
                    past.time = start_of_run(store, time);
                    self.blame_scope(propagator, past, facts);
                    true
                }
        });
    }

    /// The facts on which a propagator has just failed.
    pub(crate) fn of_failure(&mut self, engine: &mut Engine, propagator: usize, facts: &mut Vec<Fact>) {
        let now = engine.store.past(engine.store.log().now());
        let propagator = &mut *engine.propagators[propagator];
        if !self.ask(propagator, now, facts) {
            self.blame_scope(propagator, now, facts);
        }
    }

    /// The facts from which a nogood derived `fact`, which came true at `time`.
    #[inline]
    pub(crate) fn of_nogood(store: &Store, nogood: &[Fact], time: Time, fact: Fact, facts: &mut Vec<Fact>) {
        trace_back(store, time, fact, facts, |_, _, facts| {
            facts.extend_from_slice(nogood);
            true
        });
    }

    fn ask(&mut self, propagator: &mut dyn Propagator, past: Past<'_>, facts: &mut Vec<Fact>) -> bool {
        let first = facts.len();
        if !propagator.explain(&mut self.begin(past)) {
            return false;
        }
        add_facts(past.store, &self.cited, facts);
        if (cfg!(debug_assertions) || self.are_checked)
            && let Some(fact) = facts[first..].iter().find(|fact| !fact.held_in(past))
        {
            let kind = propagator.kind();
            let var = fact.var();
            let values = fact.allowed(past.store);
            panic!("{kind} cited that x{var} is in {values}, which was not so");
        }
        true
    }

    /// The reason that any sound propagator has: all that its scope had lost.
    fn blame_scope(&mut self, propagator: &dyn Propagator, past: Past<'_>, facts: &mut Vec<Fact>) {
        let mut reason = self.begin(past);
        propagator.scope().into_iter().for_each(|var| reason.cite_domain(var));
        add_facts(past.store, &self.cited, facts);
    }

    fn begin<'a>(&'a mut self, past: Past<'a>) -> Reason<'a> {
        self.cited.clear();
        Reason::new(past, self.granted.max(1), &mut self.cited)
    }
}

/// Turns what a propagator has cited into facts, but for what was so when the log began.
#[inline]
pub(super) fn add_facts(store: &Store, cited: &[Removal], facts: &mut Vec<Fact>) {
    let first = facts.len();
    let mut add = |fact: Option<Fact>| fact.into_iter().for_each(|fact| push_joining(facts, first, fact));
    for &removal in cited {
        match removal {
            Removal::Range(var, low, high) => add(Fact::gone(var, store.log().origin(var), low, high)),
            Removal::Bits { var, base, bits } => {
                let origin = store.log().origin(var);
                if origin.is_bitset() {
                    let gone = origin.word & shift(bits, base.saturating_sub(origin.min.into()));
                    add((gone != 0).then(|| Fact::new(var, Claim::Lacks(rotated(origin.min, gone)))));
                } else {
                    let (starts, ends) = (ones(bits & !(bits << 1)), ones(bits & !(bits >> 1)));
                    let value = |bit: usize| base.saturating_add(bit as i64);
                    for (low, high) in starts.zip(ends) {
                        add(Fact::gone(var, origin, value(low), value(high)));
                    }
                }
            }
        }
    }
}

/// The first of the entries up to `time` that one cause made in a row.
pub(super) fn start_of_run(store: &Store, time: Time) -> Time {
    let author = |time: Time| (store.log().entry(time).cause, store.log().entry(time).level);
    time - (1..time).rev().take_while(|&earlier| author(earlier) == author(time)).count() as Time
}

/// `refute` adds the facts by which some domains hold no solution, and tells whether it could. If it is told that
/// this is the last attempt, it must.
#[inline]
fn trace_back(
    store: &Store,
    time: Time,
    fact: Fact,
    facts: &mut Vec<Fact>,
    refute: impl FnMut(Past<'_>, bool, &mut Vec<Fact>) -> bool,
) {
    match fact.claim() {
        Claim::Lacks(values) => trace_values(store, time, values, facts, refute),
        Claim::Outside(low, high) => trace_ranges(store, time, smallvec![(low.into(), high.into())], facts, refute),
        Claim::Within(..) => trace_ranges(store, time, gone_ranges(fact), facts, refute),
    }
}

/// Tries all the values at once, and failing that a value at a time.
#[inline]
fn trace_values(
    store: &Store,
    time: Time,
    mut values: u64,
    facts: &mut Vec<Fact>,
    mut refute: impl FnMut(Past<'_>, bool, &mut Vec<Fact>) -> bool,
) {
    let entry = store.log().entry(time);
    let (var, before) = (entry.var as usize, entry.before);
    loop {
        let lost = unrotated(before.min, values) & before.word;
        if lost == 0 {
            break;
        }
        let first = facts.len();
        let is_refuted = |&values: &u64| {
            let past = store.past_supposing(time, PackedDomain::from_bits(before.min, values));
            refute(past, values.is_power_of_two(), facts)
        };
        let tried = [lost, lost & lost.wrapping_neg()].into_iter().find(is_refuted).expect("the last attempt succeeds");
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
fn trace_ranges(
    store: &Store,
    time: Time,
    mut ranges: Ranges,
    facts: &mut Vec<Fact>,
    mut refute: impl FnMut(Past<'_>, bool, &mut Vec<Fact>) -> bool,
) {
    let entry = store.log().entry(time);
    let var = entry.var as usize;
    let origin = store.log().origin(entry.var as usize);
    while let Some((low, high)) = ranges.pop() {
        let Some(lost) = entry.before.within(low, high, store.holes_at(var, time)) else {
            facts.extend(Fact::gone(var, origin, low, high));
            continue;
        };
        let first = facts.len();
        let is_last = !(2..=MOST_TO_TRY_IN_TURN).contains(&lost.size());
        if refute(store.past_supposing(time, lost), is_last, facts) {
            let mut uncovered = Ranges::new();
            take_facts_on(var, facts, first, |fact| uncovered.extend(gone_ranges(fact)));
            facts
                .extend(uncovered.iter().filter_map(|gone| Fact::gone(var, origin, gone.0.max(low), gone.1.min(high))));
        } else {
            ranges.extend([(i64::from(lost.min) + 1, high), (low, lost.min.into())]);
        }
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
