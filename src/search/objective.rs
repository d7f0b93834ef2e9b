//! What an optimising search knows of its objective. All its strategies and threads share that.

use std::sync::atomic::{AtomicI64, Ordering};
use std::sync::{Arc, Mutex};

use crate::engine::{Conflict, Store, Var};

/// A plain variable to optimise. Its *cost* is its value, negated when maximising.
#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub(crate) var: Var,
    pub(crate) maximize: bool,
    shared: Arc<Shared>,
}

#[derive(Debug)]
struct Shared {
    best_cost: AtomicI64,
    /// No solution that is better than the best costs less than this.
    least_cost: AtomicI64,
    /// The *incumbent*: the value of every variable in the best solution.
    incumbent: Mutex<Option<Arc<[i32]>>>,
}

impl Objective {
    pub(crate) fn new(var: Var, maximize: bool) -> Self {
        let shared = Shared { best_cost: i64::MAX.into(), least_cost: i64::MIN.into(), incumbent: Mutex::default() };
        Self { var: var.base(), maximize, shared: shared.into() }
    }

    pub(crate) fn cost(&self, value: i32) -> i64 {
        if self.maximize { -i64::from(value) } else { value.into() }
    }

    /// Takes note of the solution in the store, and tells whether it is the best so far.
    pub(crate) fn record(&self, store: &Store, vars: &[Var]) -> bool {
        let cost = self.cost(store.min(self.var));
        let mut incumbent = self.lock();
        let is_best = cost < self.shared.best_cost.fetch_min(cost, Ordering::Relaxed);
        if is_best {
            *incumbent = Some(vars.iter().map(|&var| store.min(var)).collect());
        }
        is_best
    }

    pub(crate) fn incumbent(&self) -> Option<Arc<[i32]>> {
        self.lock().clone()
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, Option<Arc<[i32]>>> {
        self.shared.incumbent.lock().expect("nothing panics while it holds the lock")
    }

    pub(crate) fn demand_better(&self, store: &mut Store) -> Result<(), Conflict> {
        let most = self.shared.best_cost.load(Ordering::Relaxed) - 1;
        if self.maximize { store.set_min(self.var, -most) } else { store.set_max(self.var, most) }
    }

    /// Takes note of the bound in a store that holds every better solution: one with no decision open.
    pub(crate) fn record_bound(&self, store: &Store) {
        let bound = if self.maximize { store.max(self.var) } else { store.min(self.var) };
        self.shared.least_cost.fetch_max(self.cost(bound), Ordering::Relaxed);
    }

    /// A value that no solution can beat, if one is known. Once search is complete, that is the best solution's.
    pub(crate) fn bound(&self, is_complete: bool) -> Option<i64> {
        let least = if is_complete { i64::MAX } else { self.shared.least_cost.load(Ordering::Relaxed) };
        let cost = least.min(self.shared.best_cost.load(Ordering::Relaxed));
        (cost != i64::MIN && cost != i64::MAX).then(|| if self.maximize { -cost } else { cost })
    }
}
