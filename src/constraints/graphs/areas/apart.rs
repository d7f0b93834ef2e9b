//! Two neighbours do not lie in different areas.

use crate::constraints::support::cite_lacking;
use crate::engine::{Conflict, Cost, Propagator, Reason, Store, Var};

/// Two owners are equal, unless one of them is 0.
#[derive(Clone)]
pub(super) struct Apart(pub(super) [Var; 2]);

impl Propagator for Apart {
    fn scope(&self) -> Vec<Var> {
        self.0.to_vec()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let [a, b] = self.0;
        if store.value(a) == Some(0) || store.value(b) == Some(0) {
            store.retire();
            return Ok(());
        }
        for (owned, other) in [(a, b), (b, a)] {
            if !store.contains(owned, 0) {
                store.restrict(other, &store.domain(owned).union(&0.into()))?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        // What is supposed is best cited as it is, as that leaves least to say of its neighbour.
        let [a, b] = self.0;
        let rank = |var: Var| (reason.size(var), reason.supposed() != Some(var.index()));
        let (few, other) = if rank(b) < rank(a) { (b, a) } else { (a, b) };
        reason.cite_domain(few);
        !reason.contains(few, 0) && cite_lacking(reason, other, &reason.domain(few).union(&0.into()))
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "islands apart"
    }
}
