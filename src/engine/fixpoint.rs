//! The propagation fixpoint: run the scheduled propagators until none is left. Each change to a domain schedules
//! the propagators that care about it, so at the end none of them has anything more to remove.

use super::{AnyPropagator, Cause, Conflict, Setup, Store};

/// A store and the propagators that prune it.
#[derive(Debug)]
pub(crate) struct Engine {
    pub(crate) store: Store,
    /// Each is known by its position here.
    pub(crate) propagators: Vec<Box<dyn AnyPropagator>>,
}

/// One run of a propagator.
#[derive(Clone, Copy)]
pub(crate) struct Propagation {
    pub(crate) propagator: usize,
    /// How many times it changed a domain.
    pub(crate) prunings: u64,
}

/// Why there is no fixpoint. Search must then backtrack.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Halt<Stop> {
    /// The current domains hold no solution. This propagator found that; with `None`, a guess or its opposite did.
    Failed(Option<usize>),
    /// The caller asked to stop.
    Stopped(Stop),
}

impl<Stop> From<Conflict> for Halt<Stop> {
    fn from(_: Conflict) -> Self {
        Self::Failed(None)
    }
}

impl Engine {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, propagators: Vec::new() }
    }

    pub(crate) fn add(&mut self, mut propagator: Box<dyn AnyPropagator>) {
        propagator.attach(&mut Setup(&mut self.store));
        let events =
            propagator.scope().into_iter().enumerate().map(|(position, var)| (var, propagator.wakes_on(position)));
        self.store.queue.register(events, propagator.cost(), propagator.is_idempotent());
        self.propagators.push(propagator);
    }

    /// Before the first fixpoint nothing has changed yet, and every propagator must run.
    pub(crate) fn schedule_all(&mut self) {
        for propagator in 0..self.propagators.len() {
            self.store.queue.schedule_all_changed(propagator);
        }
    }

    /// `after_run` hears of each run of a propagator, and may stop the fixpoint, as a time limit must.
    #[inline]
    pub(crate) fn fixpoint<Stop>(
        &mut self,
        mut after_run: impl FnMut(Propagation, &mut Store) -> Result<(), Stop>,
    ) -> Result<(), Halt<Stop>> {
        while self.run_next(&mut after_run)? {}
        Ok(())
    }

    /// Runs the next propagator, and tells whether one was scheduled.
    #[inline(always)]
    pub(crate) fn run_next<Stop>(
        &mut self,
        mut after_run: impl FnMut(Propagation, &mut Store) -> Result<(), Stop>,
    ) -> Result<bool, Halt<Stop>> {
        let Some(propagator) = self.store.queue.begin_next() else { return Ok(false) };
        let prunings_before = self.store.prunings;
        self.store.blame(Cause::Propagator(propagator as u32));
        let outcome = self.propagators[propagator].propagate(&mut self.store);
        self.store.queue.end_run();
        let prunings = self.store.prunings - prunings_before;
        let may_go_on = after_run(Propagation { propagator, prunings }, &mut self.store);
        outcome.map_err(|_| Halt::Failed(Some(propagator)))?;
        may_go_on.map_err(Halt::Stopped)?;
        Ok(true)
    }
}

impl Clone for Engine {
    fn clone(&self) -> Self {
        Self { store: self.store.duplicate(), propagators: self.propagators.clone() }
    }
}
