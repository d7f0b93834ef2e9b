//! Running propagators until none has more to remove.

use super::{AnyPropagator, Cost, Setup, Store, Var};

/// A store and the propagators that narrow it.
#[derive(Clone, Debug)]
pub(crate) struct Engine {
    pub(crate) store: Store,
    propagators: Vec<Box<dyn AnyPropagator>>,
    /// The cheap propagators, each after the first variable of its scope.
    cheap: Vec<(Option<Var>, usize)>,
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

impl Engine {
    pub(crate) fn new(store: Store) -> Self {
        Self { store, propagators: Vec::new(), cheap: Vec::new() }
    }

    /// Adds a propagator. They are numbered from 0 in the order added.
    pub(crate) fn add(&mut self, mut propagator: Box<dyn AnyPropagator>, scope: &[Var]) {
        propagator.attach(&mut Setup(&mut self.store));
        self.store.agenda.register(&*propagator, scope);
        if propagator.cost() == Cost::Low {
            self.cheap.push((scope.iter().copied().min(), self.propagators.len()));
        }
        self.propagators.push(propagator);
    }

    /// Runs the propagators that are due until none is. After a [`Halt`], backtrack.
    #[inline]
    pub(crate) fn fixpoint<M: Monitor>(&mut self, monitor: &mut M) -> Result<(), Halt<M::Stop>> {
        while self.run_next(monitor)? {}
        Ok(())
    }

    #[inline]
    fn run_next<M: Monitor>(&mut self, monitor: &mut M) -> Result<bool, Halt<M::Stop>> {
        let Some((id, cost)) = self.store.agenda.begin_next() else { return Ok(false) };
        let outcome = self.propagators[id].propagate(&mut self.store);
        self.store.agenda.end_run();
        let verdict = monitor.ran(id, cost, &mut self.store);
        outcome.map_err(|_| Halt::Failed(id))?;
        verdict.map_err(Halt::Stopped).map(|()| true)
    }

    /// The first fixpoint, in which every propagator runs.
    ///
    /// A queue alone takes quadratic time on `a < b < c < ...`, as the upper bounds creep back one
    /// link a round. One sweep of the cheap propagators in each direction settles such a chain.
    pub(crate) fn first_fixpoint<M: Monitor>(&mut self, monitor: &mut M) -> Result<(), Halt<M::Stop>> {
        self.cheap.sort_unstable();
        let count = self.cheap.len();
        for position in (0..count).chain((0..count).rev()) {
            self.store.agenda.clear();
            self.store.agenda.wake(self.cheap[position].1);
            self.run_next(monitor)?;
        }
        (0..self.propagators.len()).for_each(|id| self.store.agenda.wake(id));
        self.fixpoint(monitor)
    }
}
