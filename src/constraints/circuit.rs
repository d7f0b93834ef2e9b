//! Circuit: successors that form one cycle through every node.
//!
//! The fixed successors form *chains*, each from a head, which has no predecessor yet, to a tail,
//! which has no successor yet. A lone node is a chain.

use std::borrow::Borrow;

use fixedbitset::FixedBitSet;

use super::all_different::explain_clash;
use super::support::{Components, Graph, NOBODY, refill};
use crate::engine::{Conflict, Cost, Propagator, Reason, Reversible, Setup, Store, Var};
use crate::model::{Model, Posted, collect_vars};

impl Model {
    /// Going from each node `i` to the node `next[i]` makes one round trip through all of them.
    /// Nodes count from 0. Only a node that is alone is its own successor.
    ///
    /// It removes a successor that is taken or would close a shorter cycle, and fails unless every
    /// node can still reach every other. Domain strength would be NP-hard.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let next = model.vars(5, 0..5);
    /// model.circuit(&next);
    /// assert_eq!(Solver::new(&model)?.search().count(), 4 * 3 * 2);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn circuit(&mut self, next: impl IntoIterator<Item: Borrow<Var>>) -> Posted<'_> {
        self.post(Circuit { next: collect_vars(next), ..Circuit::default() })
    }
}

/// A search for a trap from each of more nodes than this would take too long.
const MOST_STARTS: usize = 64;

/// In place of a head, for a node that has been linked to its successor.
const LINKED: i64 = -1;

#[derive(Clone, Default)]
struct Circuit {
    next: Vec<Var>,
    /// By tail, the head of its chain; by head, the tail.
    heads: Vec<Reversible>,
    tails: Vec<Reversible>,
    chains: Reversible,
    /// Scratch: a node for each chain, which owns the slot of its head.
    graph: Graph,
    slots: Vec<u32>,
    components: Components,
}

impl Circuit {
    /// Deals with a change to the successors of `node`.
    fn update(&self, store: &mut Store, node: usize) -> Result<(), Conflict> {
        let (var, head) = (self.next[node], store.get(self.heads[node]));
        if head == LINKED {
            return Ok(());
        }
        store.set_min(var, 0)?;
        store.set_max(var, self.next.len() as i64 - 1)?;
        let chains = store.get(self.chains);
        if chains > 1 {
            store.remove(var, head)?;
        }
        let Some(successor) = store.value(var) else { return Ok(()) };
        for others in [&self.next[..node], &self.next[node + 1..]] {
            others.iter().try_for_each(|&other| store.remove(other, successor))?;
        }
        let tail = store.get(self.tails[successor as usize]);
        store.set(self.heads[tail as usize], head);
        store.set(self.tails[head as usize], tail);
        store.set(self.heads[node], LINKED);
        store.set(self.chains, chains - 1);
        if chains > 2 { store.remove(self.next[tail as usize], head) } else { Ok(()) }
    }

    fn is_strongly_connected(&mut self, store: &Store) -> bool {
        self.graph.clear();
        self.slots.clear();
        refill(&mut self.graph.owners, self.next.len(), NOBODY);
        for (&var, &head) in self.next.iter().zip(&self.heads) {
            if let Ok(head) = u32::try_from(store.get(head)) {
                self.graph.owners[head as usize] = self.slots.len() as u32;
                self.slots.push(head);
                self.graph.add_node(store, var, 0);
            }
        }
        let mut count = 0;
        self.components.search(&self.graph, &self.slots, |_, _| count += 1);
        count <= 1
    }
}

/// Some nodes, but not all, have no successor outside them. Cites the fewest that the supposed node, or else any, leads to.
fn explain_trap(reason: &mut Reason<'_>, next: &[Var]) -> bool {
    let past = reason.past();
    let successors =
        |var: Var| past.ranges(var).flat_map(|run| 0.max(*run.start())..=(next.len() as i32 - 1).min(*run.end()));
    let reached_from = |start: usize, most: usize| {
        let (mut is_reached, mut reached, mut done) = (FixedBitSet::with_capacity(next.len()), vec![start as i32], 0);
        is_reached.insert(start);
        while let Some(&node) = reached.get(done).filter(|_| reached.len() <= most) {
            reached.extend(successors(next[node as usize]).filter(|&node| !is_reached.put(node as usize)));
            done += 1;
        }
        (reached.len() <= most).then_some(reached)
    };
    let supposed = next.iter().position(|var| Some(var.index()) == reason.supposed());
    let smaller =
        |best: Option<Vec<i32>>, start| reached_from(start, best.as_ref().map_or(next.len(), Vec::len) - 1).or(best);
    let trap = supposed
        .and_then(|start| smaller(None, start))
        .or_else(|| (0..next.len()).take(MOST_STARTS).fold(None, smaller));
    let Some(mut trap) = trap else { return false };
    trap.sort_unstable();
    for &node in &trap {
        let var = next[node as usize];
        if past.is_fixed(var) && reason.is_wide(var) {
            reason.cite_domain(var);
            continue;
        }
        let ends = trap.iter().copied().chain([next.len() as i32]);
        let starts = [0].into_iter().chain(trap.iter().map(|node| node + 1));
        starts.zip(ends).for_each(|(start, end)| reason.cite_removed_range(var, start, end - 1));
    }
    true
}

impl Propagator for Circuit {
    fn scope(&self) -> Vec<Var> {
        self.next.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let nodes = self.next.len() as i64;
        self.heads = (0..nodes).map(|node| setup.reversible(node)).collect();
        self.tails = (0..nodes).map(|node| setup.reversible(node)).collect();
        self.chains = setup.reversible(nodes);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if !store.visit_changed(self.next.len(), |store, node| self.update(store, node))? {
            return Ok(());
        }
        // Chains that each have a choice of two others cannot fall apart unless there are four.
        if store.get(self.chains) < 4 || self.is_strongly_connected(store) { Ok(()) } else { store.fail() }
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        explain_clash(reason, &self.next, None) || explain_trap(reason, &self.next)
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "circuit"
    }
}

#[cfg(test)]
mod tests {
    use std::iter::successors;

    use crate::constraints::support::probe::{ANY, count, propagated};
    use crate::testing::Check;
    use crate::{Domain, Model};

    fn is_circuit(next: &[i32]) -> bool {
        let walk = successors(next.first(), |&&node| next.get(usize::try_from(node).ok()?));
        next.is_empty() || walk.take(next.len()).position(|&node| node == 0) == Some(next.len() - 1)
    }

    fn is_strongly_connected(next: &[Domain]) -> bool {
        (0..next.len() as i32).all(|start| {
            let step = |reached: Domain, _| {
                reached.values().fold(reached.clone(), |all, node| all.union(&next[node as usize]))
            };
            next.iter().fold(Domain::from(start), step).size() == next.len() as u64
        })
    }

    /// Whether no successor is taken already, or closes a short cycle.
    fn has_no_bad_successor(next: &[Domain]) -> bool {
        (0..).zip(next).all(|(node, domain)| {
            domain.values().all(|value| {
                let is_taken = (0..).zip(next).any(|(other, domain)| other != node && domain.value() == Some(value));
                let chain = successors(Some(value), |&at| next[at as usize].value());
                !is_taken && chain.take(next.len() - 1).all(|at| at != node)
            })
        })
    }

    #[test]
    fn prunes_subtours_and_checks_reachability() {
        let check = || {
            Check::new(0..=6, |model, vars| _ = model.circuit(vars), is_circuit)
                .claim_that(|next, ()| has_no_bad_successor(next) && is_strongly_connected(next))
        };
        check().cases(64).run().unwrap();
        check().within(|_, arity| 0..arity as i32).cases(512).run().unwrap();
    }

    #[test]
    fn counts_the_tours_of_a_complete_graph() {
        let mut model = Model::new();
        let next = model.vars(7, ANY);
        model.circuit(&next);
        assert_eq!(count(&model), 720);
    }

    #[test]
    fn fails_at_once_if_there_is_no_way_back() {
        let mut model = Model::new();
        let next = [model.vars(70, 0..140), model.vars(70, 70..140)].concat();
        model.circuit(&next);
        assert_eq!(propagated(&model, []), None);
    }

    #[test]
    fn goes_round_a_long_ring_both_ways() {
        let mut model = Model::new();
        let next: Vec<_> = (0..200).map(|node| model.var([(node + 1) % 200, (node + 199) % 200])).collect();
        model.circuit(&next);
        assert_eq!(count(&model), 2);
    }
}
