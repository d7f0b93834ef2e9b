//! Forward checking: only the variable that search has just assigned takes its value from the others.

use crate::engine::{Conflict, Cost, Propagator, Reversible, Store, Var};
use crate::model::kinds;

/// Stands in for [`Singleton`](super::singleton::Singleton), which would pass a forced value on too.
#[derive(Clone)]
pub(super) struct Forward {
    pub(super) vars: Vec<Var>,
    pub(super) exempt: Option<i32>,
    /// Where search writes the index of that variable.
    pub(super) assigned_last: Reversible,
}

impl Propagator for Forward {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let assigned = store.get(self.assigned_last);
        for &var in self.vars.iter().filter(|var| var.index() as i64 == assigned) {
            let value = store.min(var);
            if Some(value) != self.exempt {
                self.vars.iter().filter(|&&peer| peer != var).try_for_each(|&peer| store.remove(peer, value))?;
            }
        }
        Ok(())
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
