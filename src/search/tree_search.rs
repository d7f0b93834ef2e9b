//! The engine's depth-first search as a strategy: with branchers, limits, restarts and an objective. It propagates to a
//! fixpoint at every node, which textbooks call maintaining arc consistency (MAC).

use super::branching::Branching;
use super::context::Context;
use super::limits::StopReason;
use super::restarts::Restarter;
use super::strategy::{Progress, Strategy};
use super::tree::Tree;
use crate::compile::{Metadata, Problem, SEARCH_LEVEL};
use crate::engine::{Engine, Guide, Halt, Literal, Propagation, Side, Store};

/// No more refutations are remembered, and no more literals are spent on telling them.
const MOST_TO_TELL: usize = 1 << 18;

pub(crate) struct TreeSearch {
    pub(crate) tree: Tree,
    /// The decisions whose subtrees are done, each with how many of the open ones lie above it; unless they are too many.
    refuted: Option<Vec<(Literal, usize)>>,
    is_paused: bool,
}

enum Interruption {
    Limit(StopReason),
    Pause,
    Restart,
}

impl Strategy for TreeSearch {
    fn enter(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        subproblem: &[Literal],
    ) -> Result<bool, StopReason> {
        self.tree.clear(&mut problem.engine.store);
        (self.refuted, self.is_paused) = (Some(Vec::new()), false);
        self.tree.arrive(cx.assume(problem, subproblem))?;
        self.tree.restarter.reset();
        Ok(!self.tree.path.is_at_leaf)
    }

    fn advance(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason> {
        if std::mem::take(&mut self.is_paused) {
            // Another search may have found a better solution meanwhile.
            self.tree.arrive(cx.propagate(problem, None, |_, _| Ok(())))?;
        }
        loop {
            self.tree.leave_solution(problem, cx);
            match self.next_solution(problem, cx, cx.parameters.subproblems.is_none()) {
                Ok(true) if self.tree.accept_solution(problem, cx) => return Ok(Progress::Solution),
                Ok(true) => {}
                Ok(false) => return Ok(Progress::Exhausted),
                Err(Interruption::Limit(reason)) => return Err(reason),
                Err(Interruption::Restart) => self.restart(problem, cx)?,
                Err(Interruption::Pause) => {
                    self.is_paused = true;
                    return Ok(Progress::Paused);
                }
            }
        }
    }
}

impl TreeSearch {
    pub(crate) fn new(branching: Branching, restarter: Restarter) -> Self {
        Self { tree: Tree::new(branching, restarter), refuted: None, is_paused: false }
    }

    fn next_solution(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        is_whole: bool,
    ) -> Result<bool, Interruption> {
        let Self { tree: Tree { path, branching, restarter, .. }, refuted, .. } = self;
        let mut guide = TreeGuide { cx, metadata: &problem.metadata, branching, restarter, refuted, is_whole };
        path.next_solution(&mut problem.engine, &mut guide)
    }

    fn restart(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<(), StopReason> {
        if let Some(refuted) = &mut self.refuted {
            refuted.retain(|&(_, depth)| depth == 0);
        }
        self.tree.restart(problem, cx)
    }

    /// Searches for a while, passing over solutions, so that the branchers find out where the failures are.
    pub(super) fn warm_up(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        ticks: u64,
    ) -> Result<(), StopReason> {
        cx.timer.pause_at = cx.timer.ticks + ticks;
        loop {
            match self.next_solution(problem, cx, false) {
                Ok(true) => {}
                Ok(false) | Err(Interruption::Pause) => break,
                Err(Interruption::Limit(reason)) => return Err(reason),
                Err(Interruption::Restart) => self.restart(problem, cx)?,
            }
        }
        cx.timer.pause_at = u64::MAX;
        Ok(())
    }

    /// The subtrees that are done, each as the decisions that lead to it, unless they are too many to tell. These are
    /// the nld-nogoods of Lecoutre and others.
    pub(crate) fn finished_subtrees(&self) -> Option<impl Iterator<Item = impl Iterator<Item = Literal>>> {
        let refuted = self.refuted.as_ref()?;
        let decisions = &self.tree.path.decisions;
        let length: usize = refuted.iter().map(|(_, depth)| depth + 1).sum();
        let path = move |&(last, depth): &(Literal, usize)| decisions[..depth].iter().copied().chain([last]);
        (length <= MOST_TO_TELL).then(|| refuted.iter().map(path))
    }
}

struct TreeGuide<'a, 'observers> {
    cx: &'a mut Context<'observers>,
    metadata: &'a Metadata,
    branching: &'a mut Branching,
    restarter: &'a mut Restarter,
    refuted: &'a mut Option<Vec<(Literal, usize)>>,
    /// No solution lies outside the tree, or has been passed over.
    is_whole: bool,
}

impl TreeGuide<'_, '_> {
    fn on_refutation(&mut self, refutation: Literal, depth: usize) -> Result<(), Interruption> {
        self.cx.check_failures().map_err(Interruption::Limit)?;
        if self.restarter.is_due(depth) {
            return Err(Interruption::Restart);
        }
        self.cx.count_refutation(refutation, depth);
        if let Some(refuted) = self.refuted {
            while refuted.pop_if(|&mut (_, below)| below > depth).is_some() {}
            refuted.push((!refutation, depth));
        }
        self.refuted.take_if(|refuted| refuted.len() > MOST_TO_TELL);
        Ok(())
    }
}

impl Guide for TreeGuide<'_, '_> {
    type Stop = Interruption;

    #[inline]
    fn choose(&mut self, engine: &mut Engine) -> Result<Option<Literal>, Interruption> {
        if self.cx.timer.is_pause_due() {
            return Err(Interruption::Pause);
        }
        if engine.store.level() == SEARCH_LEVEL + 1 && self.is_whole {
            self.cx.record_bound(&engine.store);
        }
        Ok(self.branching.choose(engine, self.metadata, self.cx))
    }

    #[inline]
    fn on_branch(
        &mut self,
        side: Side,
        literal: Literal,
        depth: usize,
        store: &mut Store,
    ) -> Result<(), Halt<Interruption>> {
        let counted = match side {
            Side::Decision => self.cx.count_decision(literal, depth).map_err(Interruption::Limit),
            Side::Refutation => self.on_refutation(literal, depth),
        };
        counted.map_err(Halt::Stopped)?;
        self.cx.count_node().map_err(|reason| Halt::Stopped(Interruption::Limit(reason)))?;
        Ok(self.cx.parameters.demand_better(store)?)
    }

    #[inline]
    fn on_propagation(&mut self, propagation: Propagation, store: &mut Store) -> Result<(), Interruption> {
        self.cx.count_propagation(self.metadata, propagation, store).map_err(Interruption::Limit)
    }

    fn on_failure(&mut self, literal: Literal, propagator: Option<usize>, store: &Store) {
        self.restarter.note_failure();
        self.branching.on_failure(&self.cx.count_failure(self.metadata, store, propagator, Some(literal)));
    }
}
