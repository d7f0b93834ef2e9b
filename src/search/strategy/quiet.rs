//! A fast start, for a model that is one network and nothing else: the network guesses by itself, and does
//! not write to the store, which nobody reads.

use super::contract::{Outcome, Strategy};
use crate::constraints::network::Network;
use crate::engine::Literal;
use crate::search::context::Context;
use crate::search::limits::StopReason;

/// This many failures are allowed before a solution, divided by the number of variables: the larger the
/// model, the sooner a better heuristic pays.
const PATIENCE: u64 = 200_000;

#[derive(Default)]
pub(super) struct Quiet {
    decisions: Vec<Literal>,
    is_at_a_leaf: bool,
    /// The count of failures at which to give up.
    last_failure: u64,
}

fn network<'a>(cx: &Context<'a>) -> &'a Network {
    cx.overseer.layout.lone_network().expect("the strategy was chosen for it")
}

impl Strategy for Quiet {
    fn enter(&mut self, cx: &mut Context<'_>, part: &[Literal]) -> Result<bool, StopReason> {
        cx.store().backtrack_to(1);
        cx.store().open_level();
        network(cx).go_quiet(cx.store());
        self.decisions.clear();
        self.is_at_a_leaf = false;
        self.last_failure = cx.overseer.statistics.failures + PATIENCE / cx.overseer.layout.vars.len() as u64;
        Ok(cx.give(part)?.is_none())
    }

    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason> {
        loop {
            let next = if self.is_at_a_leaf {
                let Some(decision) = self.decisions.pop() else { return Ok(Outcome::Exhausted) };
                cx.close_level();
                cx.check_failures()?;
                if cx.overseer.statistics.failures >= self.last_failure {
                    return Ok(Outcome::Paused);
                }
                !decision
            } else if let Some(decision) = network(cx).guess(&cx.engine.store) {
                cx.open_decision(decision, self.decisions.len())?;
                self.decisions.push(decision);
                decision
            } else {
                (self.is_at_a_leaf, self.last_failure) = (true, u64::MAX);
                return Ok(Outcome::Solution);
            };
            self.is_at_a_leaf = cx.take(next)?.is_some();
        }
    }

    fn values(&self, cx: &Context<'_>) -> Vec<i32> {
        network(cx).values(&cx.engine.store)
    }
}
