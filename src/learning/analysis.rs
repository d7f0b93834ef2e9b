//! From a conflict to a nogood.
//!
//! The facts of a conflict cannot all hold. The one that came true last is replaced by its reason, again
//! and again, until it is the only one from its level: the *first unique implication point*. Facts on
//! one variable are merged as they come. Last, a fact goes if the others imply it, which is MiniSat's
//! recursive minimisation.

use std::collections::{BTreeMap, BinaryHeap};

use super::fact::{Claim, Fact};
use super::nogoods::Nogoods;
use super::reasons::Reasons;
use super::vsids::Vsids;
use crate::compile::SEARCH_LEVEL;
use crate::engine::{Cause, Cost, Engine, Literal, Store, Time};
use crate::search::{StopReason, Timer};

/// Reasons are followed no deeper than this to show that a fact is implied.
const DEEPEST: usize = 24;

/// A nogood, with the fact that came true last first, and the one before it second.
pub(super) struct Learnt {
    pub(super) facts: Vec<Fact>,
    /// The levels of those two facts, or 0.
    pub(super) level: usize,
    pub(super) jump_level: usize,
    /// How many levels the facts came from.
    pub(super) lbd: u32,
}

#[derive(Clone, Copy)]
struct Premise {
    fact: Fact,
    /// When it came true, or 0 once it has been replaced.
    since: Time,
}

#[derive(Clone, Copy)]
enum Redundancy {
    Unknown,
    Implied(Fact),
    Needed,
}

#[derive(Default)]
pub(super) struct Analysis {
    premises: Vec<Premise>,
    /// By variable: one more than the position of its premise, holes aside.
    places: Vec<u32>,
    /// The position of each hole's premise. If a hole could have several, their number would multiply with each reason.
    holes: BTreeMap<Fact, usize>,
    /// Times and positions. An item is stale if that premise has another time by now.
    latest: BinaryHeap<(Time, u32)>,
    /// Facts that are still to be looked at.
    pub(super) cited: Vec<Fact>,
    pub(super) reasons: Reasons,
    /// By time, for dropping implied facts; and the times that have been examined.
    redundancies: Vec<Redundancy>,
    examined: Vec<Time>,
    /// By level: whether a premise comes from it.
    levels: Vec<bool>,
    ticks: usize,
}

impl Analysis {
    pub(super) fn new(variables: usize) -> Self {
        Self { places: vec![0; variables], ..Self::default() }
    }

    /// Analyses the conflict whose facts are [`cited`](Self::cited). `decisions` has one for each level above the root,
    /// and nothing is learnt of a conflict under the first `pinned` of them.
    pub(super) fn run(
        &mut self,
        engine: &mut Engine,
        nogoods: &mut Nogoods,
        vsids: &mut Vsids,
        decisions: &[Literal],
        pinned: usize,
        timer: &mut Timer,
    ) -> Result<Learnt, StopReason> {
        if decisions.is_empty() {
            self.cited.clear();
        }
        self.admit_cited(&engine.store, vsids);
        while let Some(place) = self.take_latest() {
            timer.tick(std::mem::take(&mut self.ticks))?;
            let Premise { fact, since } = self.premises[place];
            let entry = *engine.store.log().entry(since);
            self.premises[place].since = 0;
            if entry.level as usize <= SEARCH_LEVEL + pinned || !self.has_premise_at(&engine.store, entry.level) {
                self.premises[place].since = since;
                break;
            }
            match entry.cause {
                Cause::Propagator(propagator) => {
                    self.reasons.of_pruning(engine, propagator, since, fact, &mut self.cited)
                }
                Cause::Nogood(nogood) => {
                    Reasons::of_nogood(&engine.store, nogoods.used(nogood), since, fact, &mut self.cited)
                }
                Cause::Search | Cause::Forgotten => {
                    self.blame_decisions(&engine.store, &decisions[..entry.level as usize - SEARCH_LEVEL], fact, since)
                }
            }
            self.admit_cited(&engine.store, vsids);
        }
        vsids.decay();
        let learnt = self.conclude(engine, nogoods);
        timer.tick(std::mem::take(&mut self.ticks))?;
        Ok(learnt)
    }

    /// Makes premises of the cited facts, but for those that are taken for granted.
    #[inline]
    fn admit_cited(&mut self, store: &Store, vsids: &mut Vsids) {
        self.ticks += 16 + 6 * self.cited.len();
        while let Some(mut fact) = self.cited.pop() {
            let known = self.places[fact.var()].checked_sub(1).map(|place| place as usize);
            let own = known.filter(|&place| self.premises[place].since > 0).map(|place| self.premises[place]);
            if own.is_some_and(|own| own.fact.implies(fact)) {
                continue;
            }
            let mut since = fact.since(store);
            if since < self.reasons.granted {
                continue;
            }
            vsids.bump(store, fact);
            let is_hole = matches!(fact.claim(), Claim::Outside(..));
            if !is_hole && let Some(own) = own {
                fact = own.fact.and(fact).expect("neither is a hole");
                since = since.max(own.since);
            }
            let next = self.premises.len();
            let place = if is_hole { *self.holes.entry(fact).or_insert(next) } else { known.unwrap_or(next) };
            if place == self.premises.len() {
                self.premises.push(Premise { fact, since: 0 });
                if !is_hole {
                    self.places[fact.var()] = place as u32 + 1;
                }
            }
            if self.premises[place].since != since {
                self.latest.push((since, place as u32));
            }
            self.premises[place] = Premise { fact, since };
        }
    }

    fn drop_stale(&mut self) {
        while self.latest.peek().is_some_and(|&(since, place)| self.premises[place as usize].since != since) {
            self.latest.pop();
        }
    }

    fn take_latest(&mut self) -> Option<usize> {
        self.drop_stale();
        self.latest.pop().map(|(_, place)| place as usize)
    }

    fn has_premise_at(&mut self, store: &Store, level: u32) -> bool {
        self.drop_stale();
        self.latest.peek().is_some_and(|&(since, _)| store.log().entry(since).level == level)
    }

    /// Replaces a fact that has no reason, and all others from its level, by decisions. One on a wide variable
    /// can make several facts true. If the causes have been forgotten, it takes all the decisions.
    #[cold]
    fn blame_decisions(&mut self, store: &Store, decisions: &[Literal], fact: Fact, since: Time) {
        let entry = *store.log().entry(since);
        let decision = *decisions.last().expect("the level has one");
        let mut replaced = vec![fact];
        while self.has_premise_at(store, entry.level) {
            let place = self.take_latest().expect("there is one");
            self.premises[place].since = 0;
            replaced.push(self.premises[place].fact);
        }
        if entry.cause == Cause::Search {
            let opposite = Vec::from_iter(Fact::of(!decision, store));
            for fact in replaced {
                Reasons::of_nogood(store, &opposite, since, fact, &mut self.cited);
            }
            self.cited.extend(Fact::of(decision, store));
        } else {
            self.premises.iter_mut().for_each(|premise| premise.since = 0);
            self.cited.extend(decisions.iter().filter_map(|&decision| Fact::of(decision, store)));
        }
    }

    /// Drops the premises that the others imply, and clears up.
    fn conclude(&mut self, engine: &mut Engine, nogoods: &Nogoods) -> Learnt {
        let level_of = |engine: &Engine, premise: &Premise| engine.store.log().entry(premise.since).level as usize;
        let mut kept: Vec<Premise> = self.premises.iter().copied().filter(|premise| premise.since > 0).collect();
        kept.sort_unstable_by_key(|premise| (std::cmp::Reverse(premise.since), premise.fact));
        kept.dedup_by_key(|premise| premise.fact);
        self.redundancies.resize(self.redundancies.len().max(engine.store.log().now() as usize), Redundancy::Unknown);
        self.levels.clear();
        self.levels.resize(engine.store.level() + 1, false);
        kept.iter().for_each(|premise| self.levels[level_of(engine, premise)] = true);

        let mut is_first = true;
        kept.retain(|premise| {
            std::mem::take(&mut is_first) || !self.is_redundant(engine, nogoods, premise.fact, premise.since, 0)
        });

        self.examined.drain(..).for_each(|time| self.redundancies[time as usize] = Redundancy::Unknown);
        self.premises.drain(..).for_each(|premise| self.places[premise.fact.var()] = 0);
        self.latest.clear();
        self.holes.clear();
        let levels = || kept.iter().map(|premise| level_of(engine, premise));
        Learnt {
            level: levels().next().unwrap_or(0),
            jump_level: levels().nth(1).unwrap_or(0),
            lbd: 1 + levels().zip(levels().skip(1)).filter(|(a, b)| a != b).count() as u32,
            facts: kept.iter().map(|premise| premise.fact).collect(),
        }
    }

    /// Whether a fact follows from premises that came true before it. That order rules out a circle.
    fn is_redundant(&mut self, engine: &mut Engine, nogoods: &Nogoods, fact: Fact, since: Time, depth: usize) -> bool {
        match self.redundancies[since as usize] {
            Redundancy::Implied(known) if known.implies(fact) => return true,
            Redundancy::Needed => return false,
            _ => {}
        }
        let entry = *engine.store.log().entry(since);
        let first = self.cited.len();
        match entry.cause {
            _ if depth > DEEPEST || !self.levels[entry.level as usize] => return false,
            Cause::Search | Cause::Forgotten => return false,
            Cause::Propagator(propagator) if engine.propagators[propagator as usize].cost() != Cost::Low => {
                return false;
            }
            Cause::Propagator(propagator) => self.reasons.of_pruning(engine, propagator, since, fact, &mut self.cited),
            Cause::Nogood(nogood) => {
                Reasons::of_nogood(&engine.store, nogoods.facts(nogood), since, fact, &mut self.cited)
            }
        }
        self.ticks += 16 + 2 * (self.cited.len() - first);
        let follows = (first..self.cited.len()).all(|position| {
            let cited = self.cited[position];
            let premise = self.places[cited.var()].checked_sub(1).map(|place| self.premises[place as usize]);
            if premise.is_some_and(|premise| (1..since).contains(&premise.since) && premise.fact.implies(cited)) {
                return true;
            }
            let earlier = cited.since(&engine.store);
            earlier < self.reasons.granted || self.is_redundant(engine, nogoods, cited, earlier, depth + 1)
        });
        self.cited.truncate(first);
        self.redundancies[since as usize] = if follows { Redundancy::Implied(fact) } else { Redundancy::Needed };
        self.examined.push(since);
        follows
    }
}
