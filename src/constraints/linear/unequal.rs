//! A sum that differs from a value, at bounds strength: it makes no holes.

use crate::engine::{Conflict, Event, Propagator, Store, Var};
use crate::model::{Linear, Term, kinds};

#[derive(Clone)]
pub(super) struct UnequalAtBounds(pub(super) Linear);

impl Propagator for UnequalAtBounds {
    fn scope(&self) -> Vec<Var> {
        self.0.terms.iter().map(|term| term.var).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Linear { terms, bound, .. } = &self.0;
        let mut open = terms.iter().filter(|term| !store.is_fixed(term.var));
        let (last, None) = (open.next().unwrap_or(&terms[0]), open.next()) else { return Ok(()) };
        let at = |term: &Term, value: i32| i128::from(term.coefficient) * i128::from(value);
        let others = terms.iter().filter(|term| term.var != last.var);
        let forbidden = bound - others.map(|term| at(term, store.min(term.var))).sum::<i128>();
        let ends = [store.min(last.var), store.max(last.var)];
        ends.into_iter().filter(|&end| at(last, end) == forbidden).try_for_each(|end| store.remove(last.var, end))
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Bounds
    }

    fn kind(&self) -> &'static str {
        kinds::LINEAR
    }
}
