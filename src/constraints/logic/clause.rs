//! A disjunction of literals.

use smallvec::SmallVec;

use super::relation::Filter;
use crate::engine::{Conflict, Cost, Event, Literal, Propagator, Reason, Store, Var};

/// A clause longer than this is not read from its start on every run.
const SHORT: usize = 16;

#[derive(Clone)]
pub(crate) struct Clause {
    pub(super) literals: SmallVec<[Literal; 3]>,
    /// Where to begin reading, round the clause. Any place will do, so backtracking need not restore it.
    start: usize,
}

impl Clause {
    pub(crate) fn new(literals: SmallVec<[Literal; 3]>) -> Self {
        Self { literals, start: 0 }
    }
}

impl Propagator for Clause {
    fn scope(&self) -> Vec<Var> {
        self.literals.iter().map(|literal| literal.var()).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let mut open = None;
        for position in (self.start..self.literals.len()).chain(0..self.start) {
            let literal = self.literals[position];
            match literal.truth(store) {
                Some(false) => {}
                None if open.is_some() => {
                    self.start = if self.literals.len() > SHORT { position } else { 0 };
                    return Ok(());
                }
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

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        self.literals.iter().all(|literal| Filter::explain(literal, reason))
    }

    fn wakes_on(&self, position: usize) -> Event {
        self.literals[position].falsified_by()
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn clauses(&self) -> Option<Vec<Vec<Literal>>> {
        Some(vec![self.literals.to_vec()])
    }

    fn kind(&self) -> &'static str {
        "clause"
    }
}
