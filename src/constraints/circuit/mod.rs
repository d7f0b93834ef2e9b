//! Successors that form one cycle: through every node, or through those that are not their own successors.
//!
//! The fixed successors form *chains*, each from a head, which has no predecessor yet, to a tail,
//! which has no successor yet. A lone node is a chain.

mod reason;
#[cfg(test)]
mod tests;

use std::borrow::Borrow;

use smallvec::SmallVec;

use super::support::{Components, Graph, NOBODY, refill};
use crate::constraints::support::visit_changed;
use crate::engine::explain_clash;
use crate::engine::{Conflict, Cost, Propagator, Reason, Reversible, Setup, Store, Var};
use crate::model::{Model, Posted, collect_vars};

impl Model {
    /// Going from each node `i` to the node `next[i]` makes one round trip through all of them.
    /// Nodes count from 0. Only a node that is alone is its own successor.
    ///
    /// It removes a successor that is taken or would close a shorter cycle, and fails unless every
    /// node can still reach every other. Domain strength would be NP-hard.
    ///
    /// It looks at what reaches what only once a node has at most 256 successors left, on average. That costs one pass
    /// over all the domains.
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

    /// As [`circuit`](Self::circuit), but the trip leaves out each node that is its own successor. It may leave out all.
    ///
    /// It removes a successor that is taken or would close the trip without a node that must be on it, and leaves
    /// out the nodes that cannot reach such a node or be reached by it.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// // No trip, three of two nodes, and two of all three.
    /// let mut model = Model::new();
    /// let next = model.vars(3, 0..3);
    /// model.subcircuit(&next);
    /// assert_eq!(Solver::new(&model)?.search().count(), 1 + 3 + 2);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn subcircuit(&mut self, next: impl IntoIterator<Item: Borrow<Var>>) -> Posted<'_> {
        self.post(Circuit { next: collect_vars(next), may_skip: true, ..Circuit::default() })
    }
}

/// Reachability waits until a node has no more successors than this on average, so that a run is linear in the nodes.
const MOST_DENSE: u64 = 256;

/// A graph is sparse if a node has at most one in this many as its successors, on average.
const SPARSE: u64 = 16;

/// In place of a head, for a node that has been linked to its successor.
const LINKED: i64 = -1;

#[derive(Clone, Default)]
struct Circuit {
    next: Vec<Var>,
    may_skip: bool,
    /// By node, those that it can follow. Empty unless the graph is sparse.
    predecessors: Vec<Vec<u32>>,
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
        let var = self.next[node];
        let head = store.get(self.heads[node]);
        if head == LINKED {
            return Ok(());
        }
        store.set_min(var, 0)?;
        store.set_max(var, self.next.len() as i64 - 1)?;
        let chains = store.get(self.chains);
        if chains > 1 && !self.may_skip {
            store.remove(var, head)?;
        }
        let Some(successor) = store.value(var) else { return Ok(()) };
        self.reserve(store, node, successor)?;
        let tail = store.get(self.tails[successor as usize]);
        store.set(self.heads[tail as usize], head);
        store.set(self.tails[head as usize], tail);
        store.set(self.heads[node], LINKED);
        store.set(self.chains, chains - 1);
        if !self.may_skip && chains > 2 {
            store.remove(self.next[tail as usize], head)?;
        } else if self.may_skip && head == i64::from(successor) && head != node as i64 {
            // The trip is complete.
            for (other, (&var, &head)) in self.next.iter().zip(&self.heads).enumerate() {
                if store.get(head) != LINKED {
                    store.assign(var, other as i64)?;
                }
            }
        }
        Ok(())
    }

    /// No node but `node` has this successor.
    fn reserve(&self, store: &mut Store, node: usize, successor: i32) -> Result<(), Conflict> {
        let mut remove = |other: usize| if other == node { Ok(()) } else { store.remove(self.next[other], successor) };
        match self.predecessors.get(successor as usize) {
            Some(rivals) => rivals.iter().try_for_each(|&rival| remove(rival as usize)),
            None => (0..self.next.len()).try_for_each(remove),
        }
    }

    /// The tail and the head of each chain.
    fn open_chains<'a>(&'a self, store: &'a Store) -> impl Iterator<Item = (usize, u32)> + 'a {
        self.heads.iter().enumerate().filter_map(|(tail, &head)| Some((tail, store.get(head).try_into().ok()?)))
    }

    /// Makes a graph of the chains, unless it would be too large.
    fn build_graph(&mut self, store: &Store) -> bool {
        let nodes = self.next.len() as u64;
        let arcs = || self.open_chains(store).map(|(tail, _)| store.size(self.next[tail])).sum::<u64>();
        if nodes > MOST_DENSE && arcs() > MOST_DENSE * nodes {
            return false;
        }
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
        true
    }

    fn check_all_in_reach(&mut self, store: &Store) -> Result<(), Conflict> {
        // Chains that each have a choice of two others cannot fall apart unless there are four.
        let mut count = 0;
        if store.get(self.chains) >= 4 && self.build_graph(store) {
            self.components.search(&self.graph, &self.slots, |_, _| count += 1);
        }
        if count <= 1 { Ok(()) } else { store.fail() }
    }

    /// The chains that cannot be skipped must all be joined, so none closes by itself, and what they cannot be
    /// joined with is skipped.
    fn join_the_required(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let is_required = |&(tail, _): &(usize, u32)| !store.contains(self.next[tail], tail as i64);
        let required: SmallVec<[_; 16]> = self.open_chains(store).filter(is_required).collect();
        let Some(&(_, anchor)) = required.first() else { return Ok(()) };
        if required.len() > 1 {
            required.iter().try_for_each(|&(tail, head)| store.remove(self.next[tail], head))?;
        }
        let mut beyond = Vec::new();
        if self.build_graph(store) {
            self.components.search(&self.graph, &self.slots, |heads, _| {
                if !heads.contains(&anchor) {
                    beyond.extend_from_slice(heads);
                }
            });
        }
        beyond.into_iter().try_for_each(|head| store.assign(self.next[head as usize], head))
    }
}

/// By node, those that it can follow, if the graph is sparse.
fn predecessors(store: &Store, next: &[Var]) -> Vec<Vec<u32>> {
    let nodes = next.len() as u64;
    if next.iter().map(|&var| store.size(var)).sum::<u64>() > nodes * MOST_DENSE.min(nodes / SPARSE) {
        return Vec::new();
    }
    let mut predecessors = vec![Vec::new(); next.len()];
    for (node, &var) in (0..).zip(next) {
        let successors = store.values(var).filter(|&successor| (0..next.len() as i32).contains(&successor));
        successors.for_each(|successor| predecessors[successor as usize].push(node));
    }
    predecessors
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
        self.predecessors = predecessors(setup, &self.next);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let steps_each = if self.predecessors.is_empty() { self.next.len() } else { 1 };
        if !visit_changed(store, steps_each, |store, node| self.update(store, node))? {
            return Ok(());
        }
        if self.may_skip { self.join_the_required(store) } else { self.check_all_in_reach(store) }
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        explain_clash(reason, &self.next, None) || reason::explain_trap(reason, &self.next, self.may_skip)
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        !self.may_skip
    }

    fn kind(&self) -> &'static str {
        if self.may_skip { "subcircuit" } else { "circuit" }
    }
}
