//! A loop that enters a node leaves it, once.

use smallvec::SmallVec;

use crate::constraints::graphs::truth::{cheapest_true, cite_truth};
use crate::constraints::support::Domains;
use crate::engine::{Conflict, Cost, Propagator, Reason, Store, Var};

/// A visited node has two chosen edges, and any other has none.
#[derive(Clone)]
pub(super) struct Degree {
    pub(super) visited: Var,
    pub(super) edges: SmallVec<[Var; 4]>,
}

impl Degree {
    /// How many edges are chosen, and how many are not dropped.
    #[inline]
    fn range(&self, domains: &impl Domains) -> (usize, usize) {
        let count = |(least, most), &edge| {
            (least + usize::from(domains.is_true(edge)), most + usize::from(!domains.is_false(edge)))
        };
        self.edges.iter().fold((0, 0), count)
    }
}

impl Propagator for Degree {
    fn scope(&self) -> Vec<Var> {
        self.edges.iter().copied().chain([self.visited]).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (least, most) = self.range(store);
        if least > 2 {
            return store.fail();
        } else if most < 2 || store.is_false(self.visited) {
            store.assign(self.visited, 0)?;
            return self.edges.iter().try_for_each(|&edge| store.assign(edge, 0));
        } else if least > 0 {
            store.remove(self.visited, 0)?;
        }
        for &edge in &self.edges {
            if least == 2 && !store.is_true(edge) {
                store.assign(edge, 0)?;
            } else if most == 2 && store.is_true(self.visited) && !store.is_false(edge) {
                store.remove(edge, 0)?;
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let (past, edges) = (reason.past(), self.edges.iter().copied());
        let (least, most) = self.range(&past);
        let facts: SmallVec<[Var; 4]> = if least > 2 {
            edges.filter(|&edge| past.is_true(edge)).take(3).collect()
        } else if past.is_false(self.visited) && least > 0 {
            cheapest_true(reason, edges).into_iter().chain([self.visited]).collect()
        } else if most < 2
            && let Some(entered) = cheapest_true(reason, [self.visited].into_iter().chain(edges.clone()))
        {
            edges.filter(|&edge| past.is_false(edge)).take(self.edges.len().max(1) - 1).chain([entered]).collect()
        } else {
            return false;
        };
        facts.into_iter().for_each(|var| cite_truth(reason, var));
        true
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "loop degree"
    }
}
