//! Unit tests of the engine, with no model and no search. They lie outside its folder so that it compiles alone.

mod fixpoint;
mod sets;
mod store;
mod vocabulary;
mod waking;

use std::sync::Arc;

use crate::engine::{Conflict, Cost, Domain, Engine, Event, Halt, Propagation, Propagator, Store, Var};

fn store_of<const N: usize>(domains: [impl Into<Domain>; N]) -> (Store, [Var; N]) {
    (Store::new(&domains.map(Into::into)), std::array::from_fn(Var::fresh))
}

fn engine_of<const N: usize>(domains: [impl Into<Domain>; N]) -> (Engine, [Var; N]) {
    let (store, vars) = store_of(domains);
    (Engine::new(store), vars)
}

type Action = dyn Fn(&mut Store) -> Result<(), Conflict> + Send + Sync;

/// A propagator that does as a test tells it.
#[derive(Clone)]
struct Puppet {
    scope: Vec<Var>,
    event: Event,
    cost: Cost,
    idempotent: bool,
    action: Arc<Action>,
}

impl Puppet {
    fn on(scope: &[Var]) -> Self {
        let action = Arc::new(|_: &mut Store| Ok(()));
        Self { scope: scope.to_vec(), event: Event::Domain, cost: Cost::Medium, idempotent: false, action }
    }

    fn doing(self, action: impl Fn(&mut Store) -> Result<(), Conflict> + Send + Sync + 'static) -> Self {
        Self { action: Arc::new(action), ..self }
    }

    fn join(self, engine: &mut Engine) {
        engine.add(Box::new(self));
    }
}

impl Propagator for Puppet {
    fn scope(&self) -> Vec<Var> {
        self.scope.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        (self.action)(store)
    }

    fn wakes_on(&self, _position: usize) -> Event {
        self.event
    }

    fn cost(&self) -> Cost {
        self.cost
    }

    fn is_idempotent(&self) -> bool {
        self.idempotent
    }
}

/// Lists the propagators that run, and calls a stop once it has `limit` of them.
fn listing(runs: &mut Vec<usize>, limit: usize) -> impl FnMut(Propagation, &mut Store) -> Result<(), ()> {
    move |propagation, _| {
        runs.push(propagation.propagator);
        if runs.len() < limit { Ok(()) } else { Err(()) }
    }
}

/// The propagators that run on the way to a fixpoint, in order.
fn runs(engine: &mut Engine) -> Vec<usize> {
    let mut runs = Vec::new();
    engine.fixpoint(listing(&mut runs, 1000)).unwrap();
    runs
}

fn halt(engine: &mut Engine, limit: usize) -> Halt<()> {
    engine.fixpoint(listing(&mut Vec::new(), limit)).unwrap_err()
}
