//! What a strategy must do.

use crate::engine::{Literal, Store, Var};
use crate::search::context::Context;
use crate::search::limits::StopReason;

/// The store's level 0 holds what is true of the model, and level 1 what lasts for one search. The levels
/// above are the strategy's.
pub(in crate::search) trait Strategy: Send {
    /// A search begins. The store is at level 1, and the model has been propagated.
    fn start(&mut self, _cx: &mut Context<'_>) {}

    /// Takes up the part of the search that these literals and the assumptions describe, and tells whether
    /// it may hold a solution. A search that is not split is one part, with no literals.
    fn enter(&mut self, cx: &mut Context<'_>, part: &[Literal]) -> Result<bool, StopReason>;

    /// Moves on to the next solution in the part.
    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason>;

    /// The values of the model's variables, at a solution.
    fn values(&self, cx: &Context<'_>) -> Vec<i32> {
        values_in(&cx.engine.store, &cx.overseer.source.model.vars)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::search) enum Outcome {
    Solution,
    /// The part has no more solutions.
    Exhausted,
    /// The strategy has done its share of work. A fast start pauses only before its first solution in a part,
    /// and the general strategy then begins that part afresh.
    Paused,
}

pub(super) fn values_in(store: &Store, vars: &[Var]) -> Vec<i32> {
    vars.iter().map(|&var| store.min(var)).collect()
}
