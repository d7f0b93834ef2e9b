//! The nogood store. A nogood is a set of facts that cannot all hold, so when all but one do, it rules
//! that one out.
//!
//! As with Chaff's two watched literals, each nogood watches its first two facts, and looks for another that does not
//! hold only when one of those comes true. Backtracking cannot make a fact true, so it need not touch the watches.

#[cfg(test)]
mod tests;
mod watches;

use super::fact::{Claim, Fact};
use super::watch_key;
use crate::compile::SEARCH_LEVEL;
use crate::engine::{Cause, Literal, Store, Time, ones};
use watches::{Watcher, Watches};

/// Half of the learnt nogoods are deleted when there are this many, and the bound then grows by a step.
const FIRST_BOUND: usize = if cfg!(test) { 4 } else { 2000 };
const BOUND_STEP: usize = if cfg!(test) { 1 } else { 300 };
const LAST_BOUND: usize = 100_000;
/// The same happens when they have this many facts between them, at 12 bytes each.
const MOST_FACTS: usize = 4 << 20;

/// Among nogoods that were used within this many conflicts, it is mostly the LBD that counts.
const RECENTLY: u64 = 100;

/// The work of examining a nogood, besides a tick for each of its facts.
const TICKS_PER_NOGOOD: usize = 8;

#[derive(Default)]
pub(super) struct Nogoods {
    /// By number. One that is deleted has no facts, and its number is free.
    nogoods: Vec<Nogood>,
    free: Vec<u32>,
    watches: Watches,
    /// The first entry of the log that the watches have not seen.
    head: Time,
    /// Nogoods of one fact or none, which have nothing to watch, and those just added.
    unwatched: Vec<u32>,
    pending: Vec<u32>,
    /// The store's level when the pending ones were last seen to.
    level: usize,
    learnt: usize,
    learnt_facts: usize,
    bound: usize,
    /// Counts the nogoods learnt.
    age: u64,
    pub(super) ticks: usize,
}

struct Nogood {
    facts: Box<[Fact]>,
    kind: Kind,
    /// Glucose's literal block distance: how many levels its facts came from. The fewer, the sooner it applies again.
    lbd: u32,
    /// When it last had a part in a conflict.
    last_used: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// It stands for a propagator, or rules out a solution.
    Permanent(Option<usize>),
    /// It stays until [`Nogoods::release_subtrees`].
    FinishedSubtree,
    Learnt,
}

/// All the facts of this nogood hold.
pub(super) struct Violated(pub(super) u32);

impl Nogoods {
    pub(super) fn new(variables: usize) -> Self {
        Self { watches: Watches::new(variables), head: 1, bound: FIRST_BOUND, ..Self::default() }
    }

    /// Adds a nogood for good, with no decision open. It may stand for a propagator.
    pub(super) fn keep(&mut self, store: &Store, literals: impl IntoIterator<Item = Literal>, origin: Option<usize>) {
        self.add_at_root(store, literals, Kind::Permanent(origin));
    }

    /// Adds a nogood that stays until the next [`release_subtrees`](Self::release_subtrees), with no decision open.
    pub(super) fn keep_subtree(&mut self, store: &Store, literals: impl IntoIterator<Item = Literal>) {
        self.add_at_root(store, literals, Kind::FinishedSubtree);
    }

    pub(super) fn release_subtrees(&mut self) {
        for nogood in self.nogoods.iter_mut().filter(|nogood| nogood.kind == Kind::FinishedSubtree) {
            nogood.kind = Kind::Learnt;
            self.learnt += 1;
            self.learnt_facts += nogood.facts.len();
        }
    }

    fn add_at_root(&mut self, store: &Store, literals: impl IntoIterator<Item = Literal>, kind: Kind) {
        let mut facts: Vec<Fact> = literals.into_iter().filter_map(|literal| Fact::of(literal, store)).collect();
        self.ticks += facts.len();
        facts.sort_by_key(|fact| fact.var());
        facts.dedup_by(|next, first| {
            (next.var() == first.var()).then(|| first.and(*next)).flatten().map(|both| *first = both).is_some()
        });
        facts.retain(|&fact| !fact.holds(store));
        if !facts.iter().any(|&fact| fact.is_false(store)) {
            let lbd = facts.len() as u32;
            self.add(store, Nogood { facts: facts.into(), kind, lbd, last_used: self.age });
        }
    }

    /// Adds a nogood whose first fact came true last, and whose second came true before that. It narrows at
    /// the next propagation.
    pub(super) fn learn(&mut self, store: &Store, facts: Vec<Fact>, lbd: u32) {
        if self.learnt >= self.bound || self.learnt_facts >= MOST_FACTS {
            self.reduce(store);
        }
        self.age += 1;
        self.learnt += 1;
        self.learnt_facts += facts.len();
        self.add(store, Nogood { facts: facts.into(), kind: Kind::Learnt, lbd, last_used: self.age });
    }

    fn add(&mut self, store: &Store, nogood: Nogood) {
        let number = self.free.pop().unwrap_or(self.nogoods.len() as u32);
        if let [first, second, ..] = *nogood.facts {
            let is_binary = nogood.facts.len() == 2;
            self.watches.add(store, Watcher { fact: first, blocker: second, nogood: number, is_binary });
            self.watches.add(store, Watcher { fact: second, blocker: first, nogood: number, is_binary });
            self.pending.push(number);
        } else {
            self.unwatched.push(number);
            self.level = usize::MAX;
        }
        match self.nogoods.get_mut(number as usize) {
            Some(place) => *place = nogood,
            None => self.nogoods.push(nogood),
        }
    }

    #[inline]
    pub(super) fn facts(&self, nogood: u32) -> &[Fact] {
        &self.nogoods[nogood as usize].facts
    }

    /// The facts of a nogood that has a part in a conflict.
    #[inline]
    pub(super) fn used(&mut self, nogood: u32) -> &[Fact] {
        self.nogoods[nogood as usize].last_used = self.age;
        self.facts(nogood)
    }

    /// The propagator that a nogood stands for, if any.
    pub(super) fn origin(&self, nogood: u32) -> Option<usize> {
        match self.nogoods[nogood as usize].kind {
            Kind::Permanent(origin) => origin,
            Kind::FinishedSubtree | Kind::Learnt => None,
        }
    }

    /// The log has lost its entries from `time` on, so those that take their place must be seen.
    pub(super) fn rewind(&mut self, time: Time) {
        self.head = self.head.min(time);
    }

    /// Follows the log up to its end.
    #[inline]
    pub(super) fn propagate(&mut self, store: &mut Store) -> Result<(), Violated> {
        if !self.pending.is_empty() || store.level() < self.level {
            self.apply_new(store)?;
        }
        while self.head < store.log().now() {
            let time = self.head;
            self.head += 1;
            let Some(first) = self.watches.first_list(store.log().entry(time).var as usize) else { continue };
            let keys = watch_key::changed_at(store, time);
            for key in ones(keys as u64).chain(ones((keys >> 64) as u64).map(|key| key + 64)) {
                if !self.watches.lists[first + key].is_empty() {
                    self.visit(store, first + key)?;
                }
            }
        }
        Ok(())
    }

    /// Applies the nogoods that no watcher would: those just added, and after backtracking those of one fact.
    fn apply_new(&mut self, store: &mut Store) -> Result<(), Violated> {
        if store.level() < self.level {
            self.pending.extend_from_slice(&self.unwatched);
            self.level = store.level();
            // What is done with no decision open is never undone.
            if self.level == SEARCH_LEVEL {
                self.unwatched.clear();
            }
        }
        while let Some(nogood) = self.pending.pop() {
            match *self.facts(nogood) {
                [] => return Err(Violated(nogood)),
                // An earlier one of these may have made the second fact true, and no other.
                [_, ref others @ ..] if !others.iter().all(|&fact| fact.holds(store)) => {}
                [first, ..] => rule_out(store, first, nogood).inspect_err(|_| self.pending.clear())?,
            }
        }
        Ok(())
    }

    fn visit(&mut self, store: &mut Store, list: usize) -> Result<(), Violated> {
        let mut watchers = std::mem::take(&mut self.watches.lists[list]);
        let (mut at, mut outcome) = (0, Ok(()));
        self.ticks += 4 + watchers.len();
        while let Some(watcher) = watchers.get_mut(at) {
            at += 1;
            if watcher.blocker.is_false(store) {
                continue;
            } else if watcher.fact.holds(store) {
                if watcher.is_binary {
                    self.ticks += TICKS_PER_NOGOOD + 2;
                    outcome = rule_out(store, watcher.blocker, watcher.nogood);
                    if outcome.is_err() { break } else { continue }
                }
                let facts = &mut self.nogoods[watcher.nogood as usize].facts;
                let other = if facts[0] == watcher.fact { facts[1] } else { facts[0] };
                watcher.blocker = other;
                if other.is_false(store) {
                    continue;
                }
                let open = facts[2..].iter().position(|&fact| !fact.holds(store));
                self.ticks += TICKS_PER_NOGOOD + open.unwrap_or(facts.len());
                let Some(open) = open else {
                    outcome = rule_out(store, other, watcher.nogood);
                    if outcome.is_err() { break } else { continue }
                };
                facts[0] = other;
                facts[1] = facts[2 + open];
                facts[2 + open] = watcher.fact;
                watcher.fact = facts[1];
            } else if matches!(watcher.fact.claim(), Claim::Within(i32::MIN, _) | Claim::Within(_, i32::MAX)) {
                continue;
            }
            // It has another fact to wait for, or another of its values.
            at -= 1;
            self.watches.add(store, watchers.swap_remove(at));
        }
        // A nogood may have several facts on one wide variable.
        watchers.append(&mut self.watches.lists[list]);
        self.watches.lists[list] = watchers;
        outcome
    }

    /// Deletes half of the learnt nogoods. It keeps those of low LBD or recent use, and those that are the cause of a narrowing.
    fn reduce(&mut self, store: &Store) {
        let mut is_needed: Vec<bool> = self.nogoods.iter().map(|nogood| nogood.kind != Kind::Learnt).collect();
        let log = store.log();
        for time in (1..log.now()).rev().take_while(|&time| log.entry(time).level as usize > SEARCH_LEVEL) {
            if let Cause::Nogood(nogood) = log.entry(time).cause {
                is_needed[nogood as usize] = true;
            }
        }
        self.free.iter().for_each(|&free| is_needed[free as usize] = true);
        let mut ranked: Vec<u32> =
            (0..).zip(&is_needed).filter_map(|(number, &needed)| (!needed).then_some(number)).collect();
        ranked.sort_by_cached_key(|&number| {
            let Nogood { lbd, last_used, .. } = self.nogoods[number as usize];
            (self.age - last_used + RECENTLY).saturating_mul(u64::from(lbd).pow(2))
        });
        for &number in &ranked[ranked.len() / 2..] {
            let facts = std::mem::take(&mut self.nogoods[number as usize].facts);
            self.learnt -= 1;
            self.learnt_facts -= facts.len();
            self.free.push(number);
        }
        let is_kept = |nogood: u32| !self.nogoods[nogood as usize].facts.is_empty();
        self.unwatched.retain(|&nogood| is_kept(nogood));
        self.watches.retain(is_kept);
        self.bound = LAST_BOUND.min(self.bound + BOUND_STEP).max(self.learnt + BOUND_STEP);
    }
}

#[inline]
fn rule_out(store: &mut Store, fact: Fact, nogood: u32) -> Result<(), Violated> {
    // Ruling out a hole takes two narrowings, and the first must not happen if the second would fail.
    if fact.holds(store) {
        return Err(Violated(nogood));
    }
    store.blame(Cause::Nogood(nogood));
    fact.make_false(store).map_err(|_| Violated(nogood))
}
