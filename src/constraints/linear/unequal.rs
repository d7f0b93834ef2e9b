//! A sum that differs from a value, at bounds strength: it makes no holes.

use super::sum::Sum;
use crate::constraints::logic::Filter;
use crate::engine::{Conflict, Event, Propagator, Store, Var};
use crate::model::kinds;

#[derive(Clone)]
pub(super) struct UnequalAtBounds(pub(super) Sum<i128>);

impl Propagator for UnequalAtBounds {
    fn scope(&self) -> Vec<Var> {
        self.0.vars()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let is_bound = |&(var, value): &(Var, i64)| [store.min(var), store.max(var)].map(i64::from).contains(&value);
        self.0.completion(store).filter(is_bound).map_or(Ok(()), |(var, value)| store.remove(var, value))
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Bounds
    }

    fn kind(&self) -> &'static str {
        kinds::LINEAR
    }
}
