//! Two neighbours do not lie in different areas.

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
        let (past, [mut few, mut other]) = (reason.past(), self.0);
        // What is supposed is best cited as it is, as that leaves least to say of its neighbour.
        let rank = |var: Var| (past.size(var), reason.supposed() != Some(var.index()));
        if rank(other) < rank(few) {
            (few, other) = (other, few);
        }
        reason.cite_domain(few);
        reason.cite_removed(other, 0);
        let owners = past.domain(few);
        if owners.contains(0) || past.contains(other, 0) || !owners.intersection(&past.domain(other)).is_empty() {
            return false;
        }
        owners.ranges().for_each(|run| reason.cite_removed_range(other, *run.start(), *run.end()));
        true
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
