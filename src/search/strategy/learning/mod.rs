//! Search that learns: propagate, and at a dead end derive a nogood and jump back to where it first applies.
//!
//! | File | Job |
//! |---|---|
//! | `learner` | The loop |
//! | `analysis` | From a conflict to a nogood |
//! | `nogoods` | Keeping nogoods, propagating them, and forgetting them |
//! | `activity` | Deciding on what the latest conflicts were about |

mod activity;
mod analysis;
mod learner;
mod nogoods;

use super::contract::{Outcome, Strategy, values_in};
use crate::engine::Literal;
use crate::search::brancher::AnyBrancher;
use crate::search::context::Context;
use crate::search::core::Core;
use crate::search::limits::StopReason;
pub(super) use learner::Learner;

/// A learner, and a core of its own, so that another strategy's search of the solver's core can wait meanwhile.
pub(super) struct Learning {
    pub(super) core: Core,
    pub(super) learner: Learner,
}

impl Learning {
    pub(super) fn new(cx: &Context<'_>, branchers: Vec<Box<dyn AnyBrancher>>) -> Self {
        // The network gives no reasons.
        let core = if cx.overseer.layout.fused.is_some() { cx.overseer.source.unfused() } else { cx.copy_of_core() };
        Self { core, learner: Learner::new(cx.overseer.plan, branchers) }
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
        values_in(&self.core.engine.store, cx)
    }
}
