//! The first phase of a search, carried on in the sixteen lanes of [`lockstep`](super::lockstep).
//!
//! An easy search would leave all but one of them empty, and one iteration of the lanes takes about as long as a whole
//! easy search on bitboards. So it begins there, and the lanes take over its open nodes once it has proved to be harder.

use std::sync::Arc;

use super::bitboard_search::{BitboardSearch, failure_budget};
use super::fusion::Fused;
use super::lockstep::{Nodes, TreeBatch, TreeLimit};
use crate::compile::Problem;
use crate::engine::Literal;
use crate::search::{Context, Progress, StopReason, Strategy};

/// The failures and solutions after which the lanes take over. Most lanes would stay empty in a shorter search.
const OPENING: u64 = 32;

pub(crate) struct LockstepSearch {
    opening: BitboardSearch,
    /// Has one tree, once the lanes have taken over. Most searches end sooner, and should not have to copy it.
    batch: Option<Box<TreeBatch>>,
    /// The latest solution from the lanes.
    solved: Nodes,
    /// The count of failures at which to give up.
    last_failure: u64,
}

impl Strategy for LockstepSearch {
    fn enter(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        subproblem: &[Literal],
    ) -> Result<bool, StopReason> {
        self.batch = None;
        self.last_failure = cx.statistics.failures + failure_budget(problem.metadata.vars.len());
        self.opening.enter(problem, cx, subproblem)
    }

    fn advance(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason> {
        let progress = self.find(problem, cx)?;
        if progress == Progress::Solution {
            self.last_failure = u64::MAX;
        }
        Ok(progress)
    }

    fn values(&self, problem: &Problem) -> Vec<i32> {
        match &self.batch {
            Some(batch) => batch.tables().values(&self.solved),
            None => self.opening.values(problem),
        }
    }
}

impl LockstepSearch {
    pub(crate) fn new(fused: Arc<Fused>) -> Self {
        Self { opening: BitboardSearch::new(fused), batch: None, solved: Vec::new(), last_failure: 0 }
    }

    fn find(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason> {
        let batch = match &mut self.batch {
            Some(batch) => batch,
            none => match self.opening.advance_within(problem, cx, OPENING)? {
                Progress::Paused => none.insert(take_over(&mut self.opening, problem).into()),
                progress => return Ok(progress),
            },
        };
        let length = batch.tables().node_length();
        loop {
            let tree = batch.oldest();
            if let Some(start) = tree.solved.len().checked_sub(length) {
                self.solved.clear();
                self.solved.extend(tree.solved.drain(start..));
                return Ok(Progress::Solution);
            } else if tree.is_over() {
                return Ok(Progress::Exhausted);
            }
            cx.check_failures()?;
            if cx.statistics.failures >= self.last_failure {
                return Ok(Progress::Paused);
            }
            iterate(batch, cx)?;
        }
    }
}

/// A batch whose one tree is what the search on bitboards has left to do.
fn take_over(opening: &mut BitboardSearch, problem: &mut Problem) -> TreeBatch {
    let mut batch = TreeBatch::new(opening.fused.tables(&problem.metadata));
    let mut nodes = Vec::new();
    opening.hand_over(&mut problem.engine.store, |domains, refutation, depth| {
        nodes.push(batch.tables().node(&domains, refutation, depth))
    });
    nodes.reverse();
    batch.add(&nodes.concat(), TreeLimit::UNLIMITED);
    batch.oldest().counts.refutations = 1;
    batch
}

/// Makes an iteration, and counts its steps one by one, so that no statistic passes its limit.
fn iterate(batch: &mut TreeBatch, cx: &mut Context<'_>) -> Result<(), StopReason> {
    cx.timer.tick(batch.tables().vars())?;
    batch.iterate();
    let counts = std::mem::take(&mut batch.oldest().counts);
    cx.statistics.by_kind[0].propagations += counts.visits;
    cx.statistics.nodes += counts.refutations;
    for _ in 0..counts.decisions {
        cx.count_unobserved_decision(counts.depth)?;
    }
    for _ in 0..counts.failures {
        cx.check_failures()?;
        cx.statistics.failures += 1;
    }
    Ok(())
}
