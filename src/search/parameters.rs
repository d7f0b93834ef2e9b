//! The settings of one search.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::limits::Limits;
use super::objective::Objective;
use super::restarts::Restarts;
use crate::engine::{Conflict, Domain, Literal, Store, Var};

/// How far a search may depart from the branchers and the restarts that were chosen for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Freedom {
    /// Not at all: it searches their tree.
    #[default]
    None,
    /// They choose the decisions, but a search that learns takes turns with one that does not.
    Learning,
    /// They also take turns with the solver's own heuristics, on its own schedule of restarts. Where
    /// [learning](crate::Options::learning) is off there are no turns, and only those heuristics are used.
    Full,
}

/// What [`Search`](crate::Search) collects, but for the branchers and the observer.
#[derive(Clone, Debug, Default)]
pub(crate) struct Parameters {
    pub(crate) assumed: Vec<Literal>,
    pub(crate) assumed_sets: Vec<(Var, Domain)>,
    pub(crate) hints: Vec<(Var, i32)>,
    /// Plain variables, ascending.
    pub(crate) distinct_on: Option<Vec<Var>>,
    pub(crate) objective: Option<Objective>,
    pub(crate) freedom: Freedom,
    /// The variables that neighbourhoods are made of, and the share of them that the first keeps.
    pub(crate) neighbourhoods: Option<(Vec<Var>, f64)>,
    pub(crate) restarts: Option<Restarts>,
    pub(crate) seed: u64,
    pub(crate) limits: Limits,
    #[cfg(feature = "parallel")]
    pub(crate) threads: Option<usize>,
    /// Where threads run the searches of a portfolio side by side: which thread this is, from 0, and of how many.
    pub(crate) thread: Option<(usize, usize)>,
    /// Which shard, from 0, and of how many.
    pub(crate) shard: Option<(usize, usize)>,
    /// The subproblems to search, once the search has been split.
    pub(crate) subproblems: Option<Arc<Subproblems>>,
}

impl Parameters {
    /// The defaults, with the room that an earlier search had for its assumptions.
    pub(crate) fn reusing(mut assumed: Vec<Literal>) -> Self {
        assumed.clear();
        Self { assumed, ..Self::default() }
    }

    pub(crate) fn assume_in(&mut self, var: Var, values: &Domain) {
        self.assumed_sets.push((var.base(), values.shifted(var.offset().saturating_neg())));
    }

    /// Enforces the assumptions, and the literals of a subproblem.
    pub(crate) fn assume(&self, subproblem: &[Literal], store: &mut Store) -> Result<(), Conflict> {
        self.assumed.iter().try_for_each(|literal| literal.enforce(store))?;
        self.assumed_sets.iter().try_for_each(|(var, set)| store.restrict(*var, set))?;
        subproblem.iter().try_for_each(|literal| literal.enforce(store))
    }

    /// Removes the objective's values that are no better than the best so far.
    #[inline]
    pub(crate) fn demand_better(&self, store: &mut Store) -> Result<(), Conflict> {
        self.objective.as_ref().map_or(Ok(()), |objective| objective.demand_better(store))
    }

    /// A subproblem that nobody has searched yet, for a thread that has taken so many.
    pub(crate) fn next_subproblem(&self, taken: usize) -> Option<&[Literal]> {
        match &self.subproblems {
            Some(subproblems) => {
                subproblems.all.get(subproblems.taken.fetch_add(1, Ordering::Relaxed)).map(Vec::as_slice)
            }
            None => (taken == 0).then_some(&[]),
        }
    }

    /// The variables in which solutions must differ, of all those of the model.
    pub(crate) fn projection<'a>(&'a self, all: &'a [Var]) -> &'a [Var] {
        self.distinct_on.as_deref().unwrap_or(all)
    }

    /// Whether solutions that differ in this variable are different solutions.
    pub(crate) fn projects_on(&self, var: Var) -> bool {
        self.distinct_on.as_ref().is_none_or(|vars| vars.binary_search(&var.base()).is_ok())
    }
}

/// The decisions and refutations that lead to a subproblem.
pub(crate) type Subproblem = Vec<Literal>;

/// Subproblems with no solution in common, each handed out once.
#[derive(Debug)]
pub(crate) struct Subproblems {
    pub(crate) all: Vec<Subproblem>,
    pub(crate) taken: AtomicUsize,
}
