//! What a way of searching must do.

use super::context::Context;
use super::limits::StopReason;
use crate::compile::Problem;
use crate::engine::Literal;

/// A strategy is made for one search, of a problem that has been propagated and whose store is at the
/// [`SEARCH_LEVEL`](crate::compile::SEARCH_LEVEL). The levels above that are the strategy's.
pub(crate) trait Strategy: Send {
    /// Takes up the subproblem that these literals and the assumptions describe, and tells whether it may hold a
    /// solution. A search that is not split has one subproblem, with no literals.
    fn enter(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        subproblem: &[Literal],
    ) -> Result<bool, StopReason>;

    /// Moves on to the next solution in the subproblem.
    fn advance(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason>;

    /// The values of the model's variables, at a solution.
    fn values(&self, problem: &Problem) -> Vec<i32> {
        problem.values()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    Solution,
    /// The subproblem has no more solutions.
    Exhausted,
    /// The strategy has done its share of the work, and another is to go on.
    Paused,
}
