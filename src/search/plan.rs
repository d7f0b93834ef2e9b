//! The settings of one search.

use std::sync::Arc;
use std::sync::atomic::{AtomicI64, AtomicUsize, Ordering};

use super::limits::{Cancel, Limits};
use super::restarts::Restarts;
use crate::engine::{Conflict, Domain, Literal, Store, Var};

/// What [`Search`](super::Search) collects, but for the branchers and the observer.
#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub(super) assumed: Vec<Literal>,
    pub(super) assumed_sets: Vec<(Var, Domain)>,
    pub(super) hints: Vec<Literal>,
    /// Plain variables, ascending.
    pub(super) distinct_on: Option<Vec<Var>>,
    pub(super) objective: Option<Objective>,
    pub(super) restarts: Option<Restarts>,
    pub(super) seed: u64,
    pub(super) limits: Limits,
    #[cfg(feature = "parallel")]
    pub(super) threads: Option<usize>,
    /// Which shard, from 0, and of how many.
    pub(super) shard: Option<(usize, usize)>,
    /// The subproblems to search, once the search has been split.
    pub(super) parts: Option<Arc<Parts>>,
    /// Stops the threads of a search whose answers are no longer wanted.
    pub(super) abandoned: Option<Cancel>,
}

impl Plan {
    /// Back to the defaults, but keeping the room for assumptions.
    pub(super) fn reset(&mut self) {
        let mut assumed = std::mem::take(&mut self.assumed);
        assumed.clear();
        *self = Self { assumed, ..Self::default() };
    }

    pub(super) fn assume_in(&mut self, var: Var, values: &Domain) {
        self.assumed_sets.push((var.base(), values.shifted(var.offset().saturating_neg())));
    }

    pub(super) fn assume(&self, store: &mut Store) -> Result<(), Conflict> {
        self.assumed.iter().try_for_each(|literal| literal.enforce(store))?;
        self.assumed_sets.iter().try_for_each(|(var, set)| store.restrict(*var, set))
    }

    /// Removes the objective's values that are no better than the best so far.
    #[inline]
    pub(super) fn demand_better(&self, store: &mut Store) -> Result<(), Conflict> {
        self.objective.as_ref().map_or(Ok(()), |objective| objective.demand_better(store))
    }

    /// A part that nobody has searched yet, for a thread that has taken so many.
    pub(super) fn next_part(&self, taken: usize) -> Option<&[Literal]> {
        match &self.parts {
            Some(parts) => parts.parts.get(parts.taken.fetch_add(1, Ordering::Relaxed)).map(Vec::as_slice),
            None => (taken == 0).then_some(&[]),
        }
    }

    /// Whether solutions that differ in this variable are different solutions.
    pub(super) fn distinguishes(&self, var: Var) -> bool {
        self.distinct_on.as_ref().is_none_or(|vars| vars.binary_search(&var.base()).is_ok())
    }
}

/// A subproblem: the decisions and refutations that lead to it.
pub(super) type Part = Vec<Literal>;

/// Subproblems with no solution in common, each handed out once.
#[derive(Debug)]
pub(super) struct Parts {
    pub(super) parts: Vec<Part>,
    pub(super) taken: AtomicUsize,
}

/// A variable to optimise. Its *cost* is its value, negated when maximising.
#[derive(Clone, Debug)]
pub(super) struct Objective {
    pub(super) var: Var,
    pub(super) maximize: bool,
    /// Shared by all threads.
    best_cost: Arc<AtomicI64>,
}

impl Objective {
    pub(super) fn new(var: Var, maximize: bool) -> Self {
        Self { var: var.base(), maximize, best_cost: Arc::new(i64::MAX.into()) }
    }

    pub(super) fn cost(&self, value: i32) -> i64 {
        if self.maximize { -i64::from(value) } else { value.into() }
    }

    pub(super) fn record(&self, store: &Store) {
        self.best_cost.fetch_min(self.cost(store.min(self.var)), Ordering::Relaxed);
    }

    fn demand_better(&self, store: &mut Store) -> Result<(), Conflict> {
        let most = self.best_cost.load(Ordering::Relaxed) - 1;
        if self.maximize { store.set_min(self.var, -most) } else { store.set_max(self.var, most) }
    }
}
