//! What the strategies that walk one tree have in common: restarting, and meeting each solution once.
//!
//! The level after the [`SEARCH_LEVEL`] holds the assumptions and the subproblem, and the open decisions lie above that.

use std::collections::HashSet;

use super::branching::Branching;
use super::context::{Context, Propagated};
use super::limits::StopReason;
use super::restarts::Restarter;
use crate::compile::{Problem, SEARCH_LEVEL};
use crate::engine::{DepthFirst, Store};

pub(crate) struct Tree {
    pub(crate) path: DepthFirst,
    pub(crate) branching: Branching,
    pub(super) restarter: Restarter,
    is_at_solution: bool,
    /// The projections of those solutions that search could meet again.
    pub(crate) seen: HashSet<Vec<i32>>,
}

impl Tree {
    pub(super) fn new(branching: Branching, restarter: Restarter) -> Self {
        Self { path: DepthFirst::default(), branching, restarter, is_at_solution: false, seen: HashSet::new() }
    }

    /// Leaves the latest subproblem, and opens the level of the next.
    pub(super) fn clear(&mut self, store: &mut Store) {
        store.backtrack_to(SEARCH_LEVEL);
        store.open_level();
        self.path.decisions.clear();
        self.seen.clear();
        self.is_at_solution = false;
    }

    /// Notes whether propagation has ended at a dead end.
    pub(super) fn arrive(&mut self, propagated: Propagated<'_>) -> Result<(), StopReason> {
        let failure = propagated?;
        self.path.is_at_leaf = failure.is_some();
        if let Some(failure) = failure {
            self.restarter.note_failure();
            self.branching.on_failure(&failure);
        }
        Ok(())
    }

    /// Drops the open decisions. What was refuted with none open stays refuted.
    pub(super) fn restart(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<(), StopReason> {
        while self.path.backtrack(&mut problem.engine.store).is_some() {}
        cx.count_restart();
        self.branching.on_restart();
        self.restarter.begin_run();
        self.arrive(cx.propagate(problem, None, |_, _| Ok(())))
    }

    /// Tells whether the solution in the store is a new one.
    pub(super) fn accept_solution(&mut self, problem: &Problem, cx: &Context<'_>) -> bool {
        let store = &problem.engine.store;
        (self.is_at_solution, self.path.is_at_leaf) = (true, true);
        if !self.seen.is_empty()
            && self.seen.contains(&store.values_of(cx.parameters.projection(&problem.metadata.model.vars)))
        {
            return false;
        }
        self.branching.on_solution(store);
        match &cx.parameters.objective {
            Some(objective) => objective.record(store, &problem.metadata.vars),
            // A restart would meet this solution again.
            None => {
                self.restarter.stop();
                true
            }
        }
    }

    /// If search is at a solution, drops the decisions whose refutations could only give the same projection.
    pub(super) fn leave_solution(&mut self, problem: &mut Problem, cx: &Context<'_>) {
        let parameters = &cx.parameters;
        let store = &mut problem.engine.store;
        let vars = &problem.metadata.vars;
        let (true, Some(projection)) = (std::mem::take(&mut self.is_at_solution), &parameters.distinct_on) else {
            return;
        };
        let values = store.values_of(projection);
        let mattered =
            |store: &Store| store.trailed_from(store.level_start()).any(|index| parameters.projects_on(vars[index]));
        while !mattered(store) && self.path.backtrack(store).is_some() {}
        // Only the refutation of a decision on some other variable can lead to it again.
        if !self.path.decisions.iter().all(|decision| parameters.projects_on(decision.var())) {
            self.seen.insert(values);
        }
    }
}
