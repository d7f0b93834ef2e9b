//! The first phase of a search, for a model that is one fused propagator and nothing else. Decisions are chosen on the
//! bitboards, and nothing is written back to the store, which nobody reads.
//!
//! It pauses only before its first solution in a subproblem, and a general strategy then begins that afresh.

use std::sync::Arc;

use super::fusion::Fused;
use crate::compile::{Problem, SEARCH_LEVEL};
use crate::engine::{Comparison, DepthFirst, Literal, Store};
use crate::search::{Context, Progress, StopReason, Strategy};

/// How many dead ends the first phase may meet before a solution: the larger the model, the sooner a better
/// heuristic pays.
pub(crate) fn failure_budget(vars: usize) -> u64 {
    // The unit tests run out of it on small models.
    (if cfg!(test) { 2000 } else { 200_000 }) / vars as u64
}

pub(crate) struct BitboardSearch {
    pub(super) fused: Arc<Fused>,
    path: DepthFirst,
    /// The dead ends and solutions met in this subproblem.
    leaves: u64,
    has_solution: bool,
}

impl Strategy for BitboardSearch {
    fn enter(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        subproblem: &[Literal],
    ) -> Result<bool, StopReason> {
        self.path = DepthFirst::default();
        self.leaves = 0;
        self.has_solution = false;
        let bitboards = &self.fused.bitboards;
        let store = &mut problem.engine.store;
        store.backtrack_to(SEARCH_LEVEL);
        store.open_level();
        bitboards.detach(store);
        let is_equality = |literal: &&Literal| literal.comparison() == Comparison::Equal;
        let failure = cx.propagate(problem, None, |parameters, store| {
            let literals = parameters.assumed.iter().chain(subproblem);
            bitboards.assign(store, literals.clone().filter(is_equality).map(|given| (given.var(), given.value())))?;
            literals.filter(|literal| !is_equality(literal)).try_for_each(|literal| literal.enforce(store))?;
            parameters.assumed_sets.iter().try_for_each(|(var, set)| store.restrict(*var, set))
        })?;
        Ok(failure.is_none())
    }

    fn advance(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason> {
        let most_leaves = if self.has_solution { u64::MAX } else { failure_budget(problem.metadata.vars.len()) };
        self.advance_within(problem, cx, most_leaves)
    }

    fn values(&self, problem: &Problem) -> Vec<i32> {
        self.fused.bitboards.values(&problem.engine.store)
    }
}

impl BitboardSearch {
    pub(crate) fn new(fused: Arc<Fused>) -> Self {
        Self { fused, path: DepthFirst::default(), leaves: 0, has_solution: false }
    }

    /// Moves on to the next solution, but pauses rather than go on after this many leaves.
    pub(super) fn advance_within(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        most_leaves: u64,
    ) -> Result<Progress, StopReason> {
        loop {
            let store = &mut problem.engine.store;
            let next = if self.path.is_at_leaf {
                let Some(&decision) = self.path.decisions.last() else { return Ok(Progress::Exhausted) };
                cx.check_failures()?;
                self.leaves += 1;
                if self.leaves >= most_leaves {
                    return Ok(Progress::Paused);
                }
                self.path.backtrack(store);
                cx.count_refutation(!decision, self.path.decisions.len());
                !decision
            } else if let Some(decision) = self.fused.bitboards.guess(store) {
                cx.count_decision(decision, self.path.decisions.len())?;
                store.open_level();
                self.path.decisions.push(decision);
                decision
            } else {
                (self.path.is_at_leaf, self.has_solution) = (true, true);
                return Ok(Progress::Solution);
            };
            self.path.is_at_leaf = cx.propagate(problem, Some(next), |_, store| next.enforce(store))?.is_some();
        }
    }

    /// After a pause, gives up each node that is still to be searched, the next first: as the domains before a
    /// decision, the opposite of that decision, and the depth.
    pub(super) fn hand_over(&mut self, store: &mut Store, mut take: impl FnMut(Vec<u64>, Literal, usize)) {
        while let Some(decision) = self.path.backtrack(store) {
            take(self.fused.bitboards.domains(store), !decision, self.path.decisions.len());
        }
    }
}
