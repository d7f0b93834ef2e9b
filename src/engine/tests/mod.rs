//! The kernel on its own, with no model and no search.

mod fixpoint;
mod sets;
mod store;
mod vocabulary;
mod waking;

use std::sync::Arc;

use super::{Conflict, Cost, Domain, Engine, Event, Halt, Monitor, Propagator, Store, Var};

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

/// Lists the propagators that ran, and calls a stop once it has `limit` of them.
struct Log {
    runs: Vec<usize>,
    limit: usize,
}

impl Log {
    fn up_to(limit: usize) -> Self {
        Self { runs: Vec::new(), limit }
    }
}

impl Monitor for Log {
    type Stop = ();

    fn ran(&mut self, propagator: usize, _cost: Cost, _store: &mut Store) -> Result<(), ()> {
        self.runs.push(propagator);
        if self.runs.len() < self.limit { Ok(()) } else { Err(()) }
    }
}

/// The propagators that run on the way to a fixpoint, in order.
fn runs(engine: &mut Engine) -> Vec<usize> {
    let mut log = Log::up_to(1000);
    engine.fixpoint(&mut log).unwrap();
    log.runs
}

fn halt(engine: &mut Engine, limit: usize) -> Halt<()> {
    engine.fixpoint(&mut Log::up_to(limit)).unwrap_err()
}
