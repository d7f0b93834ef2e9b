//! A fast start that goes on in the sixteen lanes of [`lockstep`](crate::search::lockstep).
//!
//! An easy search would leave all but one of them empty. So it begins quietly, and the lanes take over its
//! open nodes once it has proved to be more than that.

use super::contract::{Outcome, Strategy};
use super::quiet::{Quiet, patience};
use crate::engine::Literal;
use crate::search::context::Context;
use crate::search::limits::StopReason;
use crate::search::lockstep::{Allowance, Forest};

/// The failures and solutions after which the lanes take over. Most lanes would stay empty in a shorter search.
const OPENING: u64 = 32;

#[derive(Default)]
pub(super) struct Lockstep {
    opening: Quiet,
    /// Has one tree, once the lanes have taken over. Most searches end sooner, and should not have to copy it.
    forest: Option<Box<Forest>>,
    /// The latest solution from the lanes.
    solved: Vec<u16>,
    /// The count of failures at which to give up.
    last_failure: u64,
}

impl Strategy for Lockstep {
    fn enter(&mut self, cx: &mut Context<'_>, part: &[Literal]) -> Result<bool, StopReason> {
        self.forest = None;
        self.last_failure = cx.overseer.statistics.failures + patience(cx.overseer.layout.vars.len());
        self.opening.enter(cx, part)
    }

    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason> {
        let outcome = self.find(cx)?;
        if outcome == Outcome::Solution {
            self.last_failure = u64::MAX;
        }
        Ok(outcome)
    }

    fn values(&self, cx: &Context<'_>) -> Vec<i32> {
        match &self.forest {
            Some(forest) => forest.chart().values(&self.solved),
            None => self.opening.values(cx),
        }
    }
}

impl Lockstep {
    fn find(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason> {
        let forest = match &mut self.forest {
            Some(forest) => forest,
            none => match self.opening.advance_within(cx, OPENING)? {
                Outcome::Paused => none.insert(take_over(&mut self.opening, cx).into()),
                outcome => return Ok(outcome),
            },
        };
        let length = forest.chart().node_length();
        loop {
            let tree = forest.oldest();
            if let Some(start) = tree.solved.len().checked_sub(length) {
                self.solved.clear();
                self.solved.extend(tree.solved.drain(start..));
                return Ok(Outcome::Solution);
            } else if tree.is_over() {
                return Ok(Outcome::Exhausted);
            }
            cx.check_failures()?;
            if cx.overseer.statistics.failures >= self.last_failure {
                return Ok(Outcome::Paused);
            }
            turn(forest, cx)?;
        }
    }
}

/// A forest whose one tree is what the quiet search has left to do.
fn take_over(opening: &mut Quiet, cx: &mut Context<'_>) -> Forest {
    let chart = cx.overseer.source.chart(cx.overseer.layout);
    let mut nodes = Vec::new();
    opening.hand_over(cx, |domains, refutation, depth| nodes.push(chart.node(&domains, refutation, depth)));
    nodes.reverse();
    let mut forest = Forest::new(chart);
    forest.plant(&nodes.concat(), Allowance::UNLIMITED);
    forest
}

/// Takes a turn, and counts its steps one by one, so that no statistic passes its limit.
fn turn(forest: &mut Forest, cx: &mut Context<'_>) -> Result<(), StopReason> {
    cx.overseer.spend(forest.chart().vars())?;
    forest.turn();
    let tally = std::mem::take(&mut forest.oldest().tally);
    cx.overseer.statistics.propagations[0].1 += tally.visits;
    for _ in 0..tally.decisions {
        cx.count_decision(tally.depth)?;
    }
    for _ in 0..tally.failures {
        cx.check_failures()?;
        cx.fail(None, None);
    }
    Ok(())
}
