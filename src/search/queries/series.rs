//! What the searches of one query share: the assumptions, the seed and the limits.

use super::budget::Budget;
use crate::engine::{Domain, Var};
use crate::search::builder::Search;
use crate::search::limits::{Limited, StopReason, Stopped};
use crate::search::plan::Plan;
use crate::search::solver::Solver;

pub(super) struct Series {
    plan: Plan,
    budget: Budget,
}

impl Series {
    pub(super) fn new(solver: &mut Solver) -> Self {
        let Plan { assumed, assumed_sets, seed, limits, .. } = std::mem::take(&mut solver.plan);
        Self { plan: Plan { assumed, assumed_sets, seed, ..Plan::default() }, budget: Budget::new(limits) }
    }

    /// Passes on to the later searches what one has proved.
    pub(super) fn assume_in(&mut self, var: Var, values: &Domain) {
        self.plan.assume_in(var, values);
    }

    /// Runs one of the searches.
    pub(super) fn ask<T>(
        &mut self,
        solver: &mut Solver,
        question: impl FnOnce(Search<'_, Limited>) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        // A search that fails at its root is complete, so it would never notice by itself.
        if self.budget.remaining().failures == Some(0) && self.budget.spent().failures > 0 {
            return Err(Stopped::new(StopReason::Failures, 0));
        }
        let mut search = solver.search();
        search.solver().plan.clone_from(&self.plan);
        let answer = question(search.limit(self.budget.remaining()));
        self.budget.charge(solver.statistics());
        answer
    }

    /// Leaves the cost of them all as the solver's statistics.
    pub(super) fn finish(self, solver: &mut Solver) {
        solver.statistics.clone_from(self.budget.spent());
    }
}
