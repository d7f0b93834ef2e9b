//! The nogood store. A nogood is a set of facts that cannot all hold, so when all but one do, it rules
//! that one out.
//!
//! Each nogood watches its first two facts, and looks for another that does not hold only when one of
//! those comes true. Backtracking cannot make a fact true, so it need not touch the watches.

use crate::engine::{Cause, Event, Fact, Literal, Store};
use crate::search::knob;

/// The level of the store at which no decision is open.
pub(super) const ROOT: usize = 1;

/// Half of the learnt nogoods are forgotten when there are this many, and the bound then grows by a step.
const FIRST_BOUND: usize = 2000;
const BOUND_STEP: usize = 300;
const LAST_BOUND: usize = 100_000;
/// The same happens when they have this many facts between them, at 12 bytes each.
const MOST_FACTS: usize = 4 << 20;

#[derive(Default)]
pub(super) struct Nogoods {
    /// By number. One that is forgotten has no facts, and its number is free.
    nogoods: Vec<Nogood>,
    free: Vec<u32>,
    /// By variable, then by the change that can make the fact true: see [`list`].
    watchers: Vec<[Vec<Watcher>; 3]>,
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
    pub(super) work: usize,
}

struct Nogood {
    facts: Box<[Fact]>,
    tenure: Tenure,
    /// How many levels its facts came from. The fewer, the sooner it applies again.
    glue: u32,
    /// When it last had a part in a conflict.
    last_used: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Tenure {
    /// It stands for a propagator, or rules out a solution.
    Permanent(Option<usize>),
    /// It stays until [`Nogoods::release`].
    Held,
    Learnt,
}

#[derive(Clone, Copy)]
struct Watcher {
    fact: Fact,
    /// Another of its facts. While that is ruled out, the nogood need not be read.
    blocker: Fact,
    nogood: u32,
}

/// All the facts of this nogood hold.
pub(super) struct Violated(pub(super) u32);

const ON_MIN: usize = 0;
const ON_MAX: usize = 1;
const ON_ANY: usize = 2;

#[inline]
fn list(store: &Store, fact: Fact) -> usize {
    match store.comes_true_on(fact) {
        Event::Min => ON_MIN,
        Event::Max => ON_MAX,
        _ => ON_ANY,
    }
}

impl Nogoods {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            watchers: vec![Default::default(); variables],
            bound: knob("DB", FIRST_BOUND as f64) as usize,
            ..Self::default()
        }
    }

    /// Adds a nogood for good, with no decision open. It may stand for a propagator.
    pub(super) fn keep(&mut self, store: &Store, literals: impl IntoIterator<Item = Literal>, origin: Option<usize>) {
        self.add_at_root(store, literals, Tenure::Permanent(origin));
    }

    /// Adds a nogood that stays until the next [`release`](Self::release), with no decision open.
    pub(super) fn hold(&mut self, store: &Store, literals: impl IntoIterator<Item = Literal>) {
        self.add_at_root(store, literals, Tenure::Held);
    }

    pub(super) fn release(&mut self) {
        for nogood in self.nogoods.iter_mut().filter(|nogood| nogood.tenure == Tenure::Held) {
            nogood.tenure = Tenure::Learnt;
            (self.learnt, self.learnt_facts) = (self.learnt + 1, self.learnt_facts + nogood.facts.len());
        }
    }

    fn add_at_root(&mut self, store: &Store, literals: impl IntoIterator<Item = Literal>, tenure: Tenure) {
        let mut facts: Vec<Fact> = literals.into_iter().filter_map(|literal| store.fact(literal)).collect();
        self.work += facts.len();
        facts.sort_by_key(|fact| fact.var());
        facts.dedup_by(|next, first| {
            (next.var() == first.var()).then(|| first.and(*next)).flatten().map(|both| *first = both).is_some()
        });
        facts.retain(|&fact| !store.holds(fact));
        if !facts.iter().any(|&fact| store.rules_out(fact)) {
            let glue = facts.len() as u32;
            self.add(store, Nogood { facts: facts.into(), tenure, glue, last_used: self.age });
        }
    }

    /// Adds a nogood whose first fact came true last, and whose second came true before that. It narrows at
    /// the next propagation.
    pub(super) fn learn(&mut self, store: &Store, facts: Vec<Fact>, glue: u32) {
        if self.learnt >= self.bound || self.learnt_facts >= MOST_FACTS {
            self.forget_half(store);
        }
        (self.age, self.learnt, self.learnt_facts) = (self.age + 1, self.learnt + 1, self.learnt_facts + facts.len());
        self.add(store, Nogood { facts: facts.into(), tenure: Tenure::Learnt, glue, last_used: self.age });
    }

    fn add(&mut self, store: &Store, nogood: Nogood) {
        let number = self.free.pop().unwrap_or(self.nogoods.len() as u32);
        if let [first, second, ..] = *nogood.facts {
            self.watch(store, Watcher { fact: first, blocker: second, nogood: number });
            self.watch(store, Watcher { fact: second, blocker: first, nogood: number });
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
    fn watch(&mut self, store: &Store, watcher: Watcher) {
        self.watchers[watcher.fact.var()][list(store, watcher.fact)].push(watcher);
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
        match self.nogoods[nogood as usize].tenure {
            Tenure::Permanent(origin) => origin,
            Tenure::Held | Tenure::Learnt => None,
        }
    }

    /// Follows the log up to its end.
    #[inline]
    pub(super) fn propagate(&mut self, store: &mut Store) -> Result<(), Violated> {
        if !self.pending.is_empty() || store.level() < self.level {
            self.apply_new(store)?;
        }
        while let Some(time) = store.log_mut().next_unseen() {
            let var = store.log().entry(time).var as usize;
            let (min_rose, max_fell) = store.bounds_moved_since(time);
            for (list, has_changed) in [(ON_MIN, min_rose), (ON_MAX, max_fell), (ON_ANY, true)] {
                if has_changed && !self.watchers[var][list].is_empty() {
                    self.visit(store, var, list)?;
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
            if self.level == ROOT {
                self.unwatched.clear();
            }
        }
        while let Some(nogood) = self.pending.pop() {
            match *self.facts(nogood) {
                [] => return Err(Violated(nogood)),
                // An earlier one of these may have made the second fact true, and no other.
                [_, ref others @ ..] if !others.iter().all(|&fact| store.holds(fact)) => {}
                [first, ..] => rule_out(store, first, nogood).inspect_err(|_| self.pending.clear())?,
            }
        }
        Ok(())
    }

    fn visit(&mut self, store: &mut Store, var: usize, list: usize) -> Result<(), Violated> {
        let mut watchers = std::mem::take(&mut self.watchers[var][list]);
        let (mut at, mut outcome) = (0, Ok(()));
        self.work += 4 + watchers.len();
        while let Some(watcher) = watchers.get_mut(at) {
            at += 1;
            if !store.holds(watcher.fact) || store.rules_out(watcher.blocker) {
                continue;
            }
            let facts = &mut self.nogoods[watcher.nogood as usize].facts;
            if facts[0] == watcher.fact {
                facts.swap(0, 1);
            }
            watcher.blocker = facts[0];
            if store.rules_out(facts[0]) {
                continue;
            }
            let open = facts[2..].iter().position(|&fact| !store.holds(fact));
            self.work += 6 + open.unwrap_or(facts.len());
            if let Some(open) = open {
                facts.swap(1, 2 + open);
                let moved = Watcher { fact: facts[1], ..*watcher };
                self.watch(store, moved);
                at -= 1;
                watchers.swap_remove(at);
            } else {
                outcome = rule_out(store, facts[0], watcher.nogood);
                if outcome.is_err() {
                    break;
                }
            }
        }
        // A nogood may have several facts on one wide variable.
        watchers.append(&mut self.watchers[var][list]);
        self.watchers[var][list] = watchers;
        outcome
    }

    /// Keeps those of little glue or recent use, and those that are the cause of a narrowing.
    fn forget_half(&mut self, store: &Store) {
        let mut is_needed: Vec<bool> = self.nogoods.iter().map(|nogood| nogood.tenure != Tenure::Learnt).collect();
        let log = store.log();
        for time in log.granted..log.now() {
            if let Cause::Nogood(nogood) = log.entry(time).cause {
                is_needed[nogood as usize] = true;
            }
        }
        self.free.iter().for_each(|&free| is_needed[free as usize] = true);
        let mut ranked: Vec<u32> =
            (0..).zip(&is_needed).filter_map(|(number, &needed)| (!needed).then_some(number)).collect();
        let mode = knob("RED", 0.0) as u32;
        ranked.sort_by_cached_key(|&number| {
            let nogood = &self.nogoods[number as usize];
            let idle = self.age - nogood.last_used;
            match mode {
                0 => (idle + 100) * u64::from(nogood.glue).pow(2),
                1 => u64::from(nogood.glue) << 32 | idle,
                _ => idle,
            }
        });
        for &number in &ranked[ranked.len() / 2..] {
            let facts = std::mem::take(&mut self.nogoods[number as usize].facts);
            (self.learnt, self.learnt_facts) = (self.learnt - 1, self.learnt_facts - facts.len());
            self.free.push(number);
        }
        let is_kept = |nogood: u32| !self.nogoods[nogood as usize].facts.is_empty();
        self.unwatched.retain(|&nogood| is_kept(nogood));
        for watchers in self.watchers.iter_mut().flatten() {
            watchers.retain(|watcher| is_kept(watcher.nogood));
            watchers.shrink_to(4 * watchers.len() + 16);
        }
        self.bound =
            LAST_BOUND.min(self.bound + knob("DBSTEP", BOUND_STEP as f64) as usize).max(self.learnt + BOUND_STEP);
    }
}

#[inline]
fn rule_out(store: &mut Store, fact: Fact, nogood: u32) -> Result<(), Violated> {
    // Ruling out a hole takes two narrowings, and the first must not happen if the second would fail.
    if store.holds(fact) {
        return Err(Violated(nogood));
    }
    store.blame(Cause::Nogood(nogood));
    store.rule_out(fact).map_err(|_| Violated(nogood))
}
