//! The steps that every strategy is made of.

use std::sync::Arc;

use super::brancher::Failure;
use super::core::{Core, Root};
use super::limits::StopReason;
use super::overseer::Overseer;
use crate::engine::{Cause, Conflict, Engine, Halt, Literal, Store, Var};

/// What a node costs besides its propagators.
const WORK_PER_NODE: usize = 64;

/// An engine and a search of it, brought together for a while.
pub(super) struct Context<'a> {
    pub(super) engine: &'a mut Engine,
    pub(super) root: &'a mut Root,
    pub(super) overseer: Overseer<'a>,
}

/// What a step came to: nothing amiss so far, or a dead end.
pub(super) type Stepped<'a> = Result<Option<Failure<'a>>, StopReason>;

impl<'a> Context<'a> {
    #[inline]
    pub(super) fn store(&mut self) -> &mut Store {
        &mut self.engine.store
    }

    /// The same search, of another core.
    pub(super) fn of<'b>(&'b mut self, core: &'b mut Core) -> Context<'b> {
        Context { engine: &mut core.engine, root: &mut core.root, overseer: self.overseer.of(&core.layout) }
    }

    /// A copy of the core, as it is before any search.
    pub(super) fn copy_of_core(&self) -> Core {
        let mut core = Core::new(self.engine.clone(), Arc::clone(self.overseer.layout), *self.root);
        core.reset();
        core
    }

    /// Propagates the model, if no earlier search has, and tells whether it may have a solution.
    pub(super) fn propagate_root(&mut self) -> Result<bool, StopReason> {
        self.overseer.poll()?;
        if *self.root == Root::Refuted {
            self.fail(None, None);
        } else if *self.root == Root::Pending {
            let outcome = self.engine.first_fixpoint(&mut self.overseer);
            *self.root = if self.conclude(outcome, None)?.is_none() { Root::Ready } else { Root::Refuted };
        }
        Ok(*self.root == Root::Ready)
    }

    /// Takes the assumptions and a part of the search as given, and propagates.
    pub(super) fn give(&mut self, part: &[Literal]) -> Stepped<'a> {
        let plan = self.overseer.plan;
        self.step(None, |store| {
            plan.assume(store)?;
            part.iter().try_for_each(|literal| literal.enforce(store))
        })
    }

    /// Opens a level for a decision, with `depth` of them open already.
    #[inline]
    pub(super) fn open_decision(&mut self, decision: Literal, depth: usize) -> Result<(), StopReason> {
        self.count_decision(depth + 1)?;
        self.overseer.tell(|observer| observer.on_decision(decision, depth));
        self.store().open_level();
        Ok(())
    }

    /// Counts a decision that leaves this many open, if the limits allow another.
    #[inline]
    pub(super) fn count_decision(&mut self, depth: usize) -> Result<(), StopReason> {
        let statistics = &mut *self.overseer.statistics;
        if self.overseer.plan.limits.decisions.is_some_and(|most| statistics.decisions >= most) {
            return Err(StopReason::Decisions);
        }
        statistics.decisions += 1;
        statistics.depth = statistics.depth.max(depth);
        Ok(())
    }

    /// Undoes the latest level.
    #[inline]
    pub(super) fn close_level(&mut self) {
        let level = self.store().level();
        self.store().backtrack_to(level - 1);
    }

    /// Takes a decision or a refutation, and propagates.
    #[inline]
    pub(super) fn take(&mut self, literal: Literal) -> Stepped<'a> {
        self.step(Some(literal), |store| literal.enforce(store))
    }

    /// Narrows the store, asks for better than the best so far, and propagates.
    #[inline]
    pub(super) fn step(
        &mut self,
        latest: Option<Literal>,
        narrow: impl FnOnce(&mut Store) -> Result<(), Conflict>,
    ) -> Stepped<'a> {
        self.overseer.spend(WORK_PER_NODE)?;
        let (store, plan) = (&mut self.engine.store, self.overseer.plan);
        store.blame(Cause::Search);
        if narrow(store).and_then(|()| plan.demand_better(store)).is_err() {
            return Ok(Some(self.fail(None, latest)));
        }
        let outcome = self.engine.fixpoint(&mut self.overseer);
        self.conclude(outcome, latest)
    }

    fn conclude(&mut self, outcome: Result<(), Halt<StopReason>>, latest: Option<Literal>) -> Stepped<'a> {
        match outcome {
            Ok(()) => Ok(None),
            Err(Halt::Stopped(reason)) => Err(reason),
            Err(Halt::Failed(propagator)) => Ok(Some(self.fail(Some(propagator), latest))),
        }
    }

    /// Counts a dead end, and tells the observer of it.
    pub(super) fn fail(&mut self, propagator: Option<usize>, latest: Option<Literal>) -> Failure<'a> {
        let layout = self.overseer.layout;
        let origin = propagator.map(|propagator| layout.culprit(propagator, &self.engine.store));
        let failure = Failure {
            constraint: origin.map(|origin| origin.constraint),
            scope: origin.map_or(&[], |origin| &origin.scope),
            added: origin.map_or(&[], |origin| &origin.added),
            decision: latest,
        };
        self.overseer.statistics.failures += 1;
        self.overseer.tell(|observer| observer.on_failure(&failure));
        failure
    }

    /// To be asked before going on from a dead end.
    #[inline]
    pub(super) fn check_failures(&self) -> Result<(), StopReason> {
        match self.overseer.plan.limits.failures {
            Some(most) if self.overseer.statistics.failures >= most.max(1) => Err(StopReason::Failures),
            _ => Ok(()),
        }
    }

    /// At a solution: the values that tell it from others.
    pub(super) fn distinguishing_values(&self) -> Vec<i32> {
        self.distinguishing_vars().iter().map(|&var| self.engine.store.min(var)).collect()
    }

    pub(super) fn distinguishing_vars(&self) -> &'a [Var] {
        self.overseer.plan.distinct_on.as_ref().unwrap_or(&self.overseer.source.model.vars)
    }

    pub(super) fn note_restart(&mut self) {
        self.overseer.statistics.restarts += 1;
        self.overseer.tell(|observer| observer.on_restart());
    }
}
