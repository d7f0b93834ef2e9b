//! A disjunction of literals.

use smallvec::SmallVec;

use crate::engine::{Conflict, Cost, Event, Literal, Propagator, Store, Var};

#[derive(Clone)]
pub(crate) struct Clause(pub(crate) SmallVec<[Literal; 3]>);

impl Propagator for Clause {
    fn scope(&self) -> Vec<Var> {
        self.0.iter().map(|literal| literal.var()).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut open = None;
        for &literal in &self.0 {
            match literal.truth(store) {
                Some(false) => {}
                None if open.is_some() => return Ok(()),
                None => open = Some(literal),
                Some(true) => {
                    store.retire();
                    return Ok(());
                }
            }
        }
        store.retire();
        open.ok_or(Conflict)?.enforce(store)
    }

    fn wakes_on(&self, position: usize) -> Event {
        self.0[position].falsified_by()
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "clause"
    }
}
