//! Depth-first search, with an explicit stack.
//!
//! The store's level 0 holds what is true of the model, level 1 the assumptions, and the next
//! the subproblem if the search is split. Above those, each open decision has a level.

use std::collections::HashSet;

use super::branching::Branching;
use super::solver::{Machine, Root};
use super::watch::Watch;
use super::{Domains, Failure, Solution, StopReason};
use crate::engine::{Conflict, Cost, Halt, Literal, Store};

pub(super) struct Dfs<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) branching: Branching<'a>,
    pub(super) watch: Watch<'a>,
    state: State,
    /// The latest decision or refutation.
    latest: Option<Literal>,
    /// The number of the current run between restarts, its length, and the failures left in it.
    run: (u64, u64),
    failures_left: u64,
    /// The distinguishing values of those solutions that search could meet again.
    seen: HashSet<Vec<i32>>,
    words_at_start: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    New,
    AtSolution,
    Done,
}

/// Whether a node may still hold a solution.
pub(super) type Alive = bool;

impl<'a> Dfs<'a> {
    pub(super) fn new(machine: &'a mut Machine, branching: Branching<'a>, watch: Watch<'a>) -> Self {
        let words_at_start = machine.engine.store.words_allocated();
        let (state, seen) = (State::New, HashSet::new());
        Self { machine, branching, watch, state, latest: None, run: (0, 0), failures_left: 0, seen, words_at_start }
    }

    /// Moves to the next solution, and tells whether there is one.
    pub(super) fn advance(&mut self) -> Result<bool, StopReason> {
        let mut alive = match std::mem::replace(&mut self.state, State::Done) {
            State::New => self.enter()?,
            State::AtSolution => {
                self.leave_solution();
                false
            }
            State::Done => return Ok(false),
        };
        loop {
            if !alive {
                let Some(next) = self.backtrack()? else { return Ok(false) };
                alive = next;
            } else if let Some(decision) = self.choose() {
                alive = self.decide(decision)?;
            } else if !self.seen.is_empty() && self.seen.contains(&self.distinguishing_values()) {
                self.leave_solution();
                alive = false;
            } else {
                self.accept_solution();
                return Ok(true);
            }
        }
    }

    pub(super) fn store(&mut self) -> &mut Store {
        &mut self.machine.engine.store
    }

    pub(super) fn solution(&self) -> Solution {
        let vars = self.watch.model_vars.clone();
        Solution { values: vars.iter().map(|&var| self.machine.engine.store.min(var)).collect(), vars }
    }

    pub(super) fn domains(&self) -> Domains {
        let vars = self.watch.model_vars.clone();
        Domains { domains: vars.iter().map(|&var| self.machine.engine.store.domain(var)).collect(), vars }
    }

    fn enter(&mut self) -> Result<Alive, StopReason> {
        let alive = self.assume()?;
        self.begin_run(0);
        // A split search backtracks into its first part, as it does into the others.
        Ok(alive && self.watch.plan.parts.is_none())
    }

    /// Propagates the model, if no earlier search has, and then the assumptions.
    pub(super) fn assume(&mut self) -> Result<Alive, StopReason> {
        self.watch.poll()?;
        if self.machine.root == Root::Pending {
            let outcome = self.machine.engine.first_fixpoint(&mut self.watch);
            self.machine.root = if self.survives(outcome)? { Root::Ready } else { Root::Refuted };
        }
        if self.machine.root == Root::Refuted {
            return Ok(false);
        }
        self.store().open_level();
        self.branching.start(&mut self.machine.engine.store);
        let plan = self.watch.plan;
        let alive = self.take_as_given(|store| plan.assume(store))?;
        if !alive {
            self.store().backtrack_to(0);
        }
        Ok(alive)
    }

    /// Moves to a subproblem of the assumptions.
    pub(super) fn enter_part(&mut self, part: &[Literal]) -> Result<Alive, StopReason> {
        self.store().backtrack_to(1);
        self.store().open_level();
        self.latest = None;
        self.begin_run(0);
        self.take_as_given(|store| part.iter().try_for_each(|literal| literal.enforce(store)))
    }

    fn take_as_given(&mut self, narrow: impl FnOnce(&mut Store) -> Result<(), Conflict>) -> Result<Alive, StopReason> {
        let mut alive = self.step(narrow)?;
        if let Some(assigned) = self.branching.assigned {
            let store = &self.machine.engine.store;
            let mut givens = self.watch.layout.vars.clone();
            givens.retain(|&var| store.is_fixed(var) && !assigned.contains(store, var));
            for var in givens {
                if alive {
                    assigned.insert(self.store(), var);
                    alive = self.step(|_| Ok(()))?;
                }
            }
        }
        Ok(alive)
    }

    pub(super) fn choose(&mut self) -> Option<Literal> {
        self.branching.choose(&mut self.machine.engine.store)
    }

    fn decide(&mut self, decision: Literal) -> Result<Alive, StopReason> {
        let (statistics, depth) = (&mut *self.watch.statistics, self.machine.decisions.len());
        if self.watch.plan.limits.decisions.is_some_and(|most| statistics.decisions >= most) {
            return Err(StopReason::Decisions);
        }
        statistics.decisions += 1;
        statistics.depth = statistics.depth.max(depth + 1);
        self.watch.tell(|observer| observer.decision(decision, depth));
        self.push_decision(decision);
        self.latest = Some(decision);
        let assigned = self.branching.assigned;
        self.step(|store| {
            decision.enforce(store)?;
            if let Some(assigned) = assigned.filter(|_| store.is_fixed(decision.var())) {
                assigned.insert(store, decision.var());
            }
            Ok(())
        })
    }

    /// Moves to the next node that is not below this one, if any is left.
    fn backtrack(&mut self) -> Result<Option<Alive>, StopReason> {
        let Some(decision) = self.undo_decision() else {
            let assumptions_hold = self.store().level() > 0;
            let parts = self.watch.plan.parts.as_ref().filter(|_| assumptions_hold);
            return parts.and_then(|parts| parts.take()).map(|part| self.enter_part(part)).transpose();
        };
        let (failures, depth) = (self.watch.statistics.failures, self.machine.decisions.len());
        if self.watch.plan.limits.failures.is_some_and(|most| failures >= most.max(1)) {
            return Err(StopReason::Failures);
        } else if self.failures_left == 0 && depth > 0 {
            return self.restart().map(Some);
        } else if self.branching.assigned.is_some() && self.store().is_fixed(decision.var()) {
            // Forward checking has tried the variable's last value.
            return Ok(Some(false));
        }
        self.watch.tell(|observer| observer.refutation(!decision, depth));
        self.latest = Some(!decision);
        self.step(|store| (!decision).enforce(store)).map(Some)
    }

    fn push_decision(&mut self, decision: Literal) {
        self.machine.decisions.push(decision);
        self.store().open_level();
    }

    fn undo_decision(&mut self) -> Option<Literal> {
        let decision = self.machine.decisions.pop()?;
        let level = self.store().level();
        self.store().backtrack_to(level - 1);
        Some(decision)
    }

    /// Drops the open decisions. What was refuted with none open stays refuted.
    fn restart(&mut self) -> Result<Alive, StopReason> {
        while self.undo_decision().is_some() {}
        self.watch.statistics.restarts += 1;
        self.watch.tell(|observer| observer.restart());
        self.branching.branchers.iter_mut().for_each(|brancher| brancher.on_restart());
        self.begin_run(self.run.0 + 1);
        self.latest = None;
        self.step(|_| Ok(()))
    }

    fn begin_run(&mut self, number: u64) {
        self.failures_left = self.branching.restarts.length(number, self.run.1);
        self.run = (number, self.failures_left);
    }

    /// Narrows the store, and propagates.
    #[inline]
    fn step(&mut self, narrow: impl FnOnce(&mut Store) -> Result<(), Conflict>) -> Result<Alive, StopReason> {
        self.watch.spend(Cost::Medium)?;
        let (store, objective) = (&mut self.machine.engine.store, &self.watch.plan.objective);
        let bound = |store: &mut Store| objective.as_ref().map_or(Ok(()), |goal| goal.demand_better(store));
        if narrow(store).and_then(|()| bound(store)).is_err() {
            self.record_failure(None);
            return Ok(false);
        }
        // No constraint caused these.
        self.watch.tell(|_| drop(store.take_narrowings()));
        let outcome = self.machine.engine.fixpoint(&mut self.watch);
        self.survives(outcome)
    }

    fn survives(&mut self, outcome: Result<(), Halt<StopReason>>) -> Result<Alive, StopReason> {
        match outcome {
            Ok(()) => return Ok(true),
            Err(Halt::Stopped(reason)) => return Err(reason),
            Err(Halt::Failed(propagator)) => self.record_failure(Some(propagator)),
        }
        Ok(false)
    }

    fn record_failure(&mut self, propagator: Option<usize>) {
        let origin = propagator.map(|propagator| &self.watch.layout.origins[propagator]);
        let failure = Failure {
            constraint: origin.map(|origin| origin.constraint),
            scope: origin.map_or(&[], |origin| &origin.scope),
            decision: self.latest,
        };
        self.watch.statistics.failures += 1;
        self.failures_left = self.failures_left.saturating_sub(1);
        self.watch.tell(|observer| observer.failure(failure.constraint));
        if self.machine.root == Root::Ready {
            self.branching.branchers.iter_mut().for_each(|brancher| brancher.on_failure(&failure));
        }
    }

    fn accept_solution(&mut self) {
        let store = &self.machine.engine.store;
        self.branching.branchers.iter_mut().for_each(|brancher| brancher.on_solution(store));
        match &self.watch.plan.objective {
            Some(objective) => objective.record(store),
            // A restart would meet this solution again.
            None => self.failures_left = u64::MAX,
        }
        self.state = State::AtSolution;
    }

    fn distinguishing_values(&self) -> Vec<i32> {
        let vars = self.watch.plan.distinct_on.iter().flatten();
        vars.map(|&var| self.machine.engine.store.min(var)).collect()
    }

    /// Drops the decisions whose opposites could only give the same distinguishing values.
    fn leave_solution(&mut self) {
        let plan = self.watch.plan;
        let Some(vars) = &plan.distinct_on else { return };
        let values = self.distinguishing_values();
        while let Some(decision) = self.undo_decision() {
            if !vars.iter().all(|&var| self.store().is_fixed(var)) {
                self.push_decision(decision);
                break;
            }
        }
        // Only the opposite of a decision on some other variable can lead to them again.
        if !self.machine.decisions.iter().all(|decision| plan.distinguishes(decision.var())) {
            self.seen.insert(values);
        }
    }
}

impl Drop for Dfs<'_> {
    fn drop(&mut self) {
        self.machine.decisions.clear();
        self.machine.engine.store.backtrack_to(0);
        self.machine.engine.store.free_words_from(self.words_at_start);
    }
}
