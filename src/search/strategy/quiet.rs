//! A fast start, for a model that is one network and nothing else: the network guesses by itself, and does
//! not write to the store, which nobody reads.

use super::contract::{Outcome, Strategy};
use crate::constraints::network::Network;
use crate::engine::{Comparison, Literal};
use crate::search::context::Context;
use crate::search::limits::StopReason;

/// How many dead ends a fast start may meet before a solution: the larger the model, the sooner a better
/// heuristic pays.
pub(in crate::search) fn patience(vars: usize) -> u64 {
    // The unit tests run out of it on small models.
    (if cfg!(test) { 2000 } else { 200_000 }) / vars as u64
}

#[derive(Default)]
pub(super) struct Quiet {
    decisions: Vec<Literal>,
    is_at_a_leaf: bool,
    /// The dead ends and solutions met in this part.
    leaves: u64,
    has_solution: bool,
}

fn network<'a>(cx: &Context<'a>) -> &'a Network {
    cx.overseer.layout.lone_network().expect("the strategy was chosen for it")
}

impl Strategy for Quiet {
    fn enter(&mut self, cx: &mut Context<'_>, part: &[Literal]) -> Result<bool, StopReason> {
        cx.store().backtrack_to(1);
        cx.store().open_level();
        network(cx).go_quiet(cx.store());
        *self = Self::default();
        let (network, plan) = (network(cx), cx.overseer.plan);
        let is_equality = |literal: &&Literal| literal.comparison() == Comparison::Equal;
        let failure = cx.step(None, |store| {
            let literals = plan.assumed.iter().chain(part);
            network.assign(store, literals.clone().filter(is_equality).map(|given| (given.var(), given.value())))?;
            literals.filter(|literal| !is_equality(literal)).try_for_each(|literal| literal.enforce(store))?;
            plan.assumed_sets.iter().try_for_each(|(var, set)| store.restrict(*var, set))
        })?;
        Ok(failure.is_none())
    }

    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason> {
        self.advance_within(cx, if self.has_solution { u64::MAX } else { patience(cx.overseer.layout.vars.len()) })
    }

    fn values(&self, cx: &Context<'_>) -> Vec<i32> {
        network(cx).values(&cx.engine.store)
    }
}

impl Quiet {
    /// Moves on to the next solution, but pauses rather than go on after this many leaves.
    pub(super) fn advance_within(&mut self, cx: &mut Context<'_>, most_leaves: u64) -> Result<Outcome, StopReason> {
        loop {
            let next = if self.is_at_a_leaf {
                let Some(&decision) = self.decisions.last() else { return Ok(Outcome::Exhausted) };
                cx.check_failures()?;
                self.leaves += 1;
                if self.leaves >= most_leaves {
                    return Ok(Outcome::Paused);
                }
                self.decisions.pop();
                cx.close_level();
                !decision
            } else if let Some(decision) = network(cx).guess(&cx.engine.store) {
                cx.open_decision(decision, self.decisions.len())?;
                self.decisions.push(decision);
                decision
            } else {
                (self.is_at_a_leaf, self.has_solution) = (true, true);
                return Ok(Outcome::Solution);
            };
            self.is_at_a_leaf = cx.take(next)?.is_some();
        }
    }

    /// After a pause, gives up each node that is still to be searched, the next first: as the domains before a
    /// decision, the opposite of that decision, and the depth.
    pub(super) fn hand_over(&mut self, cx: &mut Context<'_>, mut take: impl FnMut(Vec<u64>, Literal, usize)) {
        while let Some(decision) = self.decisions.pop() {
            cx.close_level();
            take(network(cx).domains(&cx.engine.store), !decision, self.decisions.len());
        }
    }
}
