//! Running propagators until none has more to remove.

use std::any::Any;
use std::mem::take;

use super::history::{Cause, Fact, Time};
use super::{AnyPropagator, Cost, Setup, Store};

/// A store and the propagators that narrow it.
#[derive(Debug)]
pub(crate) struct Engine {
    pub(crate) store: Store,
    propagators: Vec<Box<dyn AnyPropagator>>,
}

/// Why there is no fixpoint.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Halt<Stop> {
    /// The propagator with this number found a conflict.
    Failed(usize),
    /// The monitor called a stop.
    Stopped(Stop),
}

/// Hears of each run of a propagator, and may call a stop.
pub(crate) trait Monitor {
    type Stop;

    fn ran(&mut self, propagator: usize, cost: Cost, store: &mut Store) -> Result<(), Self::Stop>;
}

impl Clone for Engine {
    fn clone(&self) -> Self {
        Self { store: self.store.duplicate(), propagators: self.propagators.clone() }
    }
}

impl Engine {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, propagators: Vec::new() }
    }

    /// Adds a propagator. They are numbered from 0 in the order added.
    pub(crate) fn add(&mut self, mut propagator: Box<dyn AnyPropagator>) {
        propagator.attach(&mut Setup(&mut self.store));
        let scope = propagator.scope();
        let watched = scope.iter().enumerate().map(|(position, &var)| (var, propagator.wakes_on(position)));
        self.store.agenda.register(watched, propagator.cost(), propagator.is_idempotent());
        self.propagators.push(propagator);
    }

    /// Runs the propagators that are due until none is. After a [`Halt`], backtrack.
    #[inline]
    pub(crate) fn fixpoint<M: Monitor>(&mut self, monitor: &mut M) -> Result<(), Halt<M::Stop>> {
        while self.run_next(monitor)? {}
        Ok(())
    }

    /// Runs one propagator, if one is due.
    #[inline(always)]
    pub(crate) fn run_next<M: Monitor>(&mut self, monitor: &mut M) -> Result<bool, Halt<M::Stop>> {
        let Some((id, cost)) = self.store.agenda.begin_next() else { return Ok(false) };
        self.store.blame(Cause::Propagator(id as u32));
        let outcome = self.propagators[id].propagate(&mut self.store);
        self.store.agenda.end_run();
        let verdict = monitor.ran(id, cost, &mut self.store);
        outcome.map_err(|_| Halt::Failed(id))?;
        verdict.map_err(Halt::Stopped).map(|()| true)
    }

    /// Stops running the propagators that `is_replaced` accepts, for good.
    pub(crate) fn dismiss(&mut self, mut is_replaced: impl FnMut(usize, &dyn Any) -> bool) {
        let propagators = self.propagators.iter().enumerate();
        let dismissed: Vec<bool> = propagators.map(|(id, propagator)| is_replaced(id, &**propagator)).collect();
        self.store.agenda.unsubscribe(&dismissed);
    }

    /// From now on a propagator runs only when [`Store::wake_on`] names one of its variables.
    pub(crate) fn mute(&mut self) {
        self.store.agenda.mute();
    }

    pub(crate) fn is_cheap(&self, propagator: u32) -> bool {
        self.propagators[propagator as usize].cost() == Cost::Low
    }

    /// Adds the facts from which a propagator derived `fact`, which came true at `time`.
    pub(crate) fn explain(&mut self, propagator: u32, time: Time, fact: Fact, facts: &mut Vec<Fact>) {
        self.store.explain(&mut *self.propagators[propagator as usize], time, fact, facts);
    }

    /// Adds the facts on which a propagator has just failed.
    pub(crate) fn explain_failure(&mut self, propagator: usize, facts: &mut Vec<Fact>) {
        self.store.explain_failure(&mut *self.propagators[propagator], facts);
    }

    /// The first fixpoint, in which every propagator runs.
    ///
    /// A queue alone takes quadratic time on `a < b < c < ...`, as the upper bounds creep back one
    /// link a round. Two sweeps of the cheap propagators, inwards and outwards, settle any chain.
    pub(crate) fn first_fixpoint<M: Monitor>(&mut self, monitor: &mut M) -> Result<(), Halt<M::Stop>> {
        let outwards = self.cheap_breadth_first();
        for &id in outwards.iter().rev().chain(&outwards) {
            self.store.agenda.clear();
            self.store.agenda.wake(id);
            self.run_next(monitor)?;
        }
        (0..self.propagators.len()).for_each(|id| self.store.agenda.wake(id));
        self.fixpoint(monitor)
    }

    /// The cheap propagators, each after one that it shares a variable with, if there is one.
    fn cheap_breadth_first(&self) -> Vec<usize> {
        let mut is_waiting: Vec<bool> = self.propagators.iter().map(|each| each.cost() == Cost::Low).collect();
        let mut is_new = vec![true; self.store.slots.len()];
        let (mut order, mut expanded) = (Vec::new(), 0);
        for root in 0..self.propagators.len() {
            if take(&mut is_waiting[root]) {
                order.push(root);
            }
            while let Some(&id) = order.get(expanded) {
                for var in self.propagators[id].inputs().into_iter().filter(|var| take(&mut is_new[var.index()])) {
                    order.extend(self.store.agenda.watchers(var.index()).filter(|&id| take(&mut is_waiting[id])));
                }
                expanded += 1;
            }
        }
        order
    }
}
