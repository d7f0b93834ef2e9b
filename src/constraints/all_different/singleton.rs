//! Singleton strength: a fixed variable's value leaves the others.

use crate::engine::{Conflict, Cost, Event, Propagator, Reason, Store, Var};
use crate::model::kinds;

#[derive(Clone)]
pub(super) struct Singleton {
    vars: Vec<Var>,
    exempt: Option<i32>,
}

impl Singleton {
    pub(super) fn new(vars: &[Var], exempt: Option<i32>) -> Self {
        Self { vars: vars.to_vec(), exempt }
    }
}

impl Propagator for Singleton {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let visit = |store: &mut Store, position: usize| {
            let value = store.value(self.vars[position]);
            if let Some(value) = value.filter(|_| value != self.exempt) {
                for peers in [&self.vars[..position], &self.vars[position + 1..]] {
                    peers.iter().try_for_each(|&peer| store.remove(peer, value))?;
                }
            }
            Ok(())
        };
        store.visit_changed(self.vars.len(), visit).map(drop)
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        super::hall::explain_clash(reason, &self.vars, self.exempt)
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Fixed
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
