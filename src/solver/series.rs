//! What the searches of one query share: the assumptions, the seed and the limits.

use super::search::Search;
use super::state::Solver;
use crate::engine::{Domain, Var};
use crate::search::{Budget, Limited, Parameters, StopReason, Stopped};

pub(super) struct Series {
    parameters: Parameters,
    budget: Budget,
}

impl Series {
    pub(super) fn new(solver: &mut Solver) -> Self {
        let Parameters { assumed, assumed_sets, seed, limits, .. } = std::mem::take(&mut solver.parameters);
        Self {
            parameters: Parameters { assumed, assumed_sets, seed, ..Parameters::default() },
            budget: Budget::new(limits),
        }
    }

    /// Passes on to the later searches what one has proved.
    pub(super) fn assume_in(&mut self, var: Var, values: &Domain) {
        self.parameters.assume_in(var, values);
    }

    /// Runs one of the searches.
    pub(super) fn ask<T>(
        &mut self,
        solver: &mut Solver,
        question: impl FnOnce(Search<'_, Limited>) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        // A search that fails at its root is complete, so it would never notice by itself.
        if self.budget.remaining().failures == Some(0) && self.budget.spent().failures > 0 {
            return Err(Stopped::new(StopReason::Failures));
        }
        let mut search = solver.search();
        search.solver().parameters.clone_from(&self.parameters);
        let answer = question(search.limit(self.budget.remaining()));
        self.budget.charge(solver.statistics());
        answer
    }

    /// Leaves the cost of them all as the solver's statistics.
    pub(super) fn finish(self, solver: &mut Solver) {
        solver.statistics.clone_from(self.budget.spent());
    }
}
