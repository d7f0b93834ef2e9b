//! Questions that take many searches to answer.

mod budget;
mod candidates;
mod conflict;

pub use budget::Budget;
pub use conflict::Suspect;

use super::plan::Plan;
use super::{Limited, Search, Solver, StopReason, Stopped};

/// What the searches of one query share: the assumptions, the seed and the limits.
struct Series {
    plan: Plan,
    budget: Budget,
}

impl Series {
    fn new(solver: &mut Solver) -> Self {
        let Plan { assumed, assumed_sets, seed, limits, .. } = std::mem::take(&mut solver.plan);
        Self { plan: Plan { assumed, assumed_sets, seed, ..Plan::default() }, budget: Budget::new(limits) }
    }

    /// Runs one of the searches.
    fn ask<T>(
        &mut self,
        solver: &mut Solver,
        question: impl FnOnce(Search<'_, Limited>) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        // A search that fails at its root is complete, so it would never notice by itself.
        if self.budget.remaining().failures == Some(0) && self.budget.spent().failures > 0 {
            return Err(Stopped { reason: StopReason::Failures, solutions: 0 });
        }
        let mut search = solver.search();
        search.solver().plan.clone_from(&self.plan);
        let answer = question(search.limit(self.budget.remaining()));
        self.budget.charge(solver.statistics());
        answer
    }

    /// Leaves the cost of them all as the solver's statistics.
    fn finish(self, solver: &mut Solver) {
        solver.statistics.clone_from(self.budget.spent());
    }
}
