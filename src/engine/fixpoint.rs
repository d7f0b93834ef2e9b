//! The propagation fixpoint: run the scheduled propagators until none is left. Each change to a domain schedules
//! the propagators that care about it, so at the end none of them has anything more to remove.

use std::mem::take;

use super::{AnyPropagator, Cause, Conflict, Cost, Setup, Store};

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
    /// There is no solution, as this propagator found, or else search itself.
    Failed(Option<usize>),
    /// The caller asked to stop.
    Stopped(Stop),
}

impl<Stop> Halt<Stop> {
    pub(crate) fn map_stop<Other>(self, convert: impl FnOnce(Stop) -> Other) -> Halt<Other> {
        match self {
            Self::Failed(propagator) => Halt::Failed(propagator),
            Self::Stopped(stop) => Halt::Stopped(convert(stop)),
        }
    }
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

    /// The fixpoint before any decision, in which every propagator runs.
    ///
    /// The last two lines are enough to be right, but take quadratic time on `a < b < c < ...`, as the upper bounds creep
    /// back one link a round. Running the links in reverse breadth-first order and then forwards settles any chain.
    pub(crate) fn first_fixpoint<Stop>(
        &mut self,
        mut after_run: impl FnMut(Propagation, &mut Store) -> Result<(), Stop>,
    ) -> Result<(), Halt<Stop>> {
        let outwards = self.links_breadth_first();
        for &propagator in outwards.iter().rev().chain(&outwards) {
            self.store.queue.clear();
            self.store.queue.schedule_all_changed(propagator);
            self.run_next(&mut after_run)?;
        }
        for propagator in 0..self.propagators.len() {
            self.store.queue.schedule_all_changed(propagator);
        }
        self.fixpoint(after_run)
    }

    /// The cheap propagators of a few variables, each after one that it shares a variable with, if there is one.
    fn links_breadth_first(&self) -> Vec<usize> {
        const MOST_IN_A_LINK: usize = 8;
        let links =
            self.propagators.iter().map(|each| each.cost() == Cost::Low && each.inputs().len() <= MOST_IN_A_LINK);
        let mut is_waiting: Vec<bool> = links.collect();
        let mut is_new = vec![true; self.store.slots.len()];
        let (mut order, mut expanded) = (Vec::new(), 0);
        for root in 0..self.propagators.len() {
            if take(&mut is_waiting[root]) {
                order.push(root);
            }
            while let Some(&id) = order.get(expanded) {
                for var in self.propagators[id].inputs().into_iter().filter(|var| take(&mut is_new[var.index()])) {
                    order.extend(self.store.queue.subscribers(var.index()).filter(|&id| take(&mut is_waiting[id])));
                }
                expanded += 1;
            }
        }
        order
    }
}

impl Clone for Engine {
    fn clone(&self) -> Self {
        Self { store: self.store.duplicate(), propagators: self.propagators.clone() }
    }
}
