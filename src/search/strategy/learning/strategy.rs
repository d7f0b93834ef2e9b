//! Learning, as a strategy.

use super::learner::Learner;
use crate::engine::{Literal, Store};
use crate::search::brancher::AnyBrancher;
use crate::search::context::Context;
use crate::search::core::Core;
use crate::search::limits::StopReason;
use crate::search::strategy::contract::{Outcome, Strategy, values_in};

/// A learner, and a core of its own, so that another strategy's search of the solver's core can wait meanwhile.
pub(in crate::search::strategy) struct Learning {
    core: Core,
    learner: Learner,
}

impl Learning {
    pub(in crate::search::strategy) fn new(cx: &Context<'_>, branchers: Vec<Box<dyn AnyBrancher>>) -> Self {
        // The network gives no reasons.
        let core = if cx.overseer.layout.fused.is_some() { cx.overseer.source.unfused() } else { cx.copy_of_core() };
        Self { core, learner: Learner::new(cx.overseer.plan, branchers) }
    }

    /// Takes in what another search of the same part has done: the subtrees that it has finished, and a better solution.
    pub(in crate::search::strategy) fn catch_up(
        &mut self,
        cx: &mut Context<'_>,
        subtrees: impl Iterator<Item: Iterator<Item = Literal>>,
        best: Option<Vec<i32>>,
    ) {
        self.learner.catch_up(&mut cx.of(&mut self.core), subtrees, best);
    }

    pub(in crate::search::strategy) fn store(&self) -> &Store {
        &self.core.engine.store
    }

    pub(in crate::search::strategy) fn distinguishing_values(&self, cx: &Context<'_>) -> Vec<i32> {
        values_in(self.store(), cx.distinguishing_vars())
    }
}

impl Strategy for Learning {
    fn enter(&mut self, cx: &mut Context<'_>, part: &[Literal]) -> Result<bool, StopReason> {
        self.learner.enter(&mut cx.of(&mut self.core), part)
    }

    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason> {
        self.learner.advance(&mut cx.of(&mut self.core))
    }

    fn values(&self, cx: &Context<'_>) -> Vec<i32> {
        values_in(self.store(), &cx.overseer.source.model.vars)
    }
}
