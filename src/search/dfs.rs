//! Depth-first search, with an explicit stack.
//!
//! The store's level 0 holds what is true of the model, level 1 the assumptions, and the next
//! the subproblem if the search is split. Above those, each open decision has a level.

use std::collections::HashSet;
use std::time::Instant;

use super::branching::Branching;
use super::solver::{Machine, Root};
use super::watch::{Clock, Watch};
use super::{Domains, Failure, Solution, StopReason};
use crate::engine::{Conflict, Cost, Halt, Literal, Store};

/// A solver and a search of it, brought together for a while.
pub(super) struct Dfs<'a> {
    pub(super) machine: &'a mut Machine,
    pub(super) branching: &'a mut Branching,
    pub(super) place: &'a mut Place,
    pub(super) watch: Watch<'a>,
}

/// What a search keeps between two solutions, beside the solver.
pub(super) struct Progress {
    pub(super) clock: Clock,
    pub(super) branching: Branching,
    pub(super) place: Place,
}

pub(super) struct Place {
    state: State,
    /// The latest decision or refutation.
    latest: Option<Literal>,
    failures_until_restart: u64,
    /// The least depth that search has come back to in this run.
    shallowest: usize,
    /// The distinguishing values of those solutions that search could meet again.
    seen: HashSet<Vec<i32>>,
}

impl Progress {
    pub(super) fn new(branching: Branching, started: Instant) -> Self {
        let place = Place {
            state: State::New,
            latest: None,
            failures_until_restart: 0,
            shallowest: usize::MAX,
            seen: HashSet::new(),
        };
        Self { clock: Clock::new(started), branching, place }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    New,
    AtSolution,
    Done,
}

/// Whether a node may still hold a solution.
pub(super) type Alive = bool;

impl Dfs<'_> {
    /// Moves to the next solution, and tells whether there is one.
    pub(super) fn advance(&mut self) -> Result<bool, StopReason> {
        let mut alive = match std::mem::replace(&mut self.place.state, State::Done) {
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
            } else if !self.place.seen.is_empty() && self.place.seen.contains(&self.distinguishing_values()) {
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
        let (store, vars) = (&self.machine.engine.store, self.watch.model_vars.clone());
        let values = match self.branching.quiet_network(self.watch.layout) {
            Some(network) => network.values(store),
            None => vars.iter().map(|&var| store.min(var)).collect(),
        };
        Solution { vars, values }
    }

    pub(super) fn domains(&self) -> Domains {
        let vars = self.watch.model_vars.clone();
        Domains { domains: vars.iter().map(|&var| self.machine.engine.store.domain(var)).collect(), vars }
    }

    fn enter(&mut self) -> Result<Alive, StopReason> {
        let alive = self.assume(self.watch.plan.parts.is_none())?;
        self.begin_run(true);
        // A split search backtracks into its first part, as it does into the others.
        Ok(alive && self.watch.plan.parts.is_none())
    }

    /// Propagates the model, if no earlier search has, and then the assumptions. Unless
    /// `may_go_quiet`, the store then shows the result.
    pub(super) fn assume(&mut self, may_go_quiet: bool) -> Result<Alive, StopReason> {
        self.watch.poll()?;
        if self.machine.root == Root::Refuted {
            self.record_failure(None);
        } else if self.machine.root == Root::Pending {
            let outcome = self.machine.engine.first_fixpoint(&mut self.watch);
            self.machine.root = if self.survives(outcome)? { Root::Ready } else { Root::Refuted };
        }
        if self.machine.root == Root::Refuted {
            return Ok(false);
        }
        self.store().open_level();
        let Watch { plan, layout, .. } = self.watch;
        self.branching.start(&mut self.machine.engine.store, layout);
        if may_go_quiet {
            self.branching.try_first_gear(&mut self.machine.engine.store, layout, plan);
        }
        let alive = self.take_as_given(|store| plan.assume(store))?;
        if !alive {
            self.store().backtrack_to(0);
        }
        Ok(alive)
    }

    /// Visits some nodes below the assumptions, passing over solutions, so that the branchers learn.
    pub(super) fn rehearse(&mut self, nodes: usize) -> Result<(), StopReason> {
        let mut next = Some(self.enter_part(&[], false)?);
        for _ in 0..nodes {
            let Some(alive) = next else { break };
            next = match alive.then(|| self.choose()).flatten() {
                Some(decision) => Some(self.decide(decision)?),
                None => self.backtrack()?,
            };
        }
        self.machine.decisions.clear();
        Ok(())
    }

    /// Moves to a subproblem of the assumptions.
    pub(super) fn enter_part(&mut self, part: &[Literal], may_go_quiet: bool) -> Result<Alive, StopReason> {
        self.store().backtrack_to(1);
        self.store().open_level();
        self.place.latest = None;
        if may_go_quiet {
            self.branching.try_first_gear(&mut self.machine.engine.store, self.watch.layout, self.watch.plan);
        }
        self.begin_run(true);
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
        self.branching.choose(&mut self.machine.engine.store, self.watch.layout, self.watch.plan)
    }

    fn decide(&mut self, decision: Literal) -> Result<Alive, StopReason> {
        let (statistics, depth) = (&mut *self.watch.statistics, self.machine.decisions.len());
        if self.watch.plan.limits.decisions.is_some_and(|most| statistics.decisions >= most) {
            return Err(StopReason::Decisions);
        }
        statistics.decisions += 1;
        statistics.depth = statistics.depth.max(depth + 1);
        self.watch.tell(|observer| observer.on_decision(decision, depth));
        self.machine.decisions.push(decision);
        self.store().open_level();
        self.place.latest = Some(decision);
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
            return parts.and_then(|parts| parts.take()).map(|part| self.enter_part(part, true)).transpose();
        };
        let (failures, depth) = (self.watch.statistics.failures, self.machine.decisions.len());
        self.place.shallowest = self.place.shallowest.min(depth);
        if self.place.failures_until_restart == 0 && self.branching.skips_restart(self.place.shallowest) {
            self.begin_run(false);
        }
        if self.watch.plan.limits.failures.is_some_and(|most| failures >= most.max(1)) {
            return Err(StopReason::Failures);
        } else if self.place.failures_until_restart == 0 && depth > 0 {
            return self.restart().map(Some);
        } else if self.branching.assigned.is_some() && self.store().is_fixed(decision.var()) {
            // Forward checking has tried the variable's last value.
            return Ok(Some(false));
        }
        self.watch.tell(|observer| observer.on_refutation(!decision, depth));
        self.place.latest = Some(!decision);
        self.step(|store| (!decision).enforce(store)).map(Some)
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
        self.watch.tell(|observer| observer.on_restart());
        let outcome = self.branching.restart(&mut self.machine.engine.store, self.watch.layout);
        self.begin_run(false);
        self.place.latest = None;
        self.step(|_| outcome)
    }

    fn begin_run(&mut self, is_first: bool) {
        self.place.failures_until_restart = self.branching.begin_run(is_first, self.watch.layout);
        self.place.shallowest = usize::MAX;
    }

    /// Narrows the store, and propagates.
    #[inline]
    fn step(&mut self, narrow: impl FnOnce(&mut Store) -> Result<(), Conflict>) -> Result<Alive, StopReason> {
        self.watch.spend(Cost::Medium, 0)?;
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
        let origin = propagator.map(|propagator| self.watch.layout.culprit(propagator, &self.machine.engine.store));
        let failure = Failure {
            constraint: origin.map(|origin| origin.constraint),
            scope: origin.map_or(&[], |origin| &origin.scope),
            added: origin.map_or(&[], |origin| &origin.added),
            decision: self.place.latest,
        };
        self.watch.statistics.failures += 1;
        self.place.failures_until_restart = self.place.failures_until_restart.saturating_sub(1);
        self.watch.tell(|observer| observer.on_failure(&failure));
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
            None => self.place.failures_until_restart = u64::MAX,
        }
        self.place.state = State::AtSolution;
    }

    fn distinguishing_values(&self) -> Vec<i32> {
        let vars = self.watch.plan.distinct_on.iter().flatten();
        vars.map(|&var| self.machine.engine.store.min(var)).collect()
    }

    /// Drops the decisions whose opposites could only give the same distinguishing values.
    fn leave_solution(&mut self) {
        let Watch { plan, layout, .. } = self.watch;
        if plan.distinct_on.is_none() {
            return;
        }
        let values = self.distinguishing_values();
        let mattered =
            |store: &Store| store.trailed_from(store.level_start()).any(|index| plan.distinguishes(layout.vars[index]));
        while !mattered(self.store()) && self.undo_decision().is_some() {}
        // Only the opposite of a decision on some other variable can lead to them again.
        if !self.machine.decisions.iter().all(|decision| plan.distinguishes(decision.var())) {
            self.place.seen.insert(values);
        }
    }
}
