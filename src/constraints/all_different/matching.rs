//! Domain strength, by matching variables to values (Régin's algorithm).
//!
//! Draw an edge from each variable to the owners of its values in a matching. A strongly connected
//! component from which no path leads to a free value is a Hall set: it needs all of its values, so
//! every other variable loses them.

use crate::constraints::support::{Components, Graph, NOBODY, all_ones, cite_lacking, refill, remove_bits};
use crate::engine::{Conflict, Cost, Domain, Propagator, Reason, Store, Var, ones};
use crate::model::kinds;

/// Runs beside the propagator of fixed values, which deals with the fixed variables.
#[derive(Clone, Default)]
pub(super) struct Matching {
    vars: Vec<Var>,
    exempt: Option<i32>,
    /// By position: its value in the last matching. Only speed depends on it.
    hints: Vec<i32>,

    // The rest is scratch.
    /// By node, its position. These *tight* variables are the ones that can be in a Hall set.
    tight: Vec<usize>,
    /// The other open variables: they have the exempt value, or values enough for everyone.
    loose: Vec<Var>,
    graph: Graph,
    /// By word of slots: the value of its first.
    bases: Vec<i32>,
    /// By node: the slot that it is matched to.
    slots: Vec<u32>,
    /// The search for a free slot: each node reached, with the entry that wants its slot.
    queue: Vec<(usize, usize)>,
    reached: Vec<u64>,
    components: Components,
    /// Parallel to the graph's edges: those that lead into another Hall set.
    doomed: Vec<u64>,
}

impl Matching {
    pub(super) fn new(vars: &[Var], exempt: Option<i32>) -> Self {
        Self { vars: vars.to_vec(), exempt, hints: vec![0; vars.len()], ..Self::default() }
    }

    fn classify(&mut self, store: &Store) {
        let open = self.vars.iter().filter(|&&var| !store.is_fixed(var)).count() as u64;
        self.tight.clear();
        self.loose.clear();
        for (position, &var) in self.vars.iter().enumerate().filter(|&(_, &var)| !store.is_fixed(var)) {
            if store.size(var) >= open || self.exempt.is_some_and(|exempt| store.contains(var, exempt)) {
                self.loose.push(var);
            } else {
                self.tight.push(position);
            }
        }
    }

    /// Numbers the words of slots that the graph uses, as the values may lie far apart, and leaves each slot free.
    fn number_slots(&mut self, origin: i32) {
        let base_of = |word: usize| origin.wrapping_add((word * 64) as i32);
        self.bases.clear();
        if self.graph.edges.iter().all(|edges| edges.word == 0) {
            self.bases.push(origin);
        } else {
            self.bases.extend(self.graph.edges.iter().map(|edges| base_of(edges.word)));
            self.bases.sort_unstable();
            self.bases.dedup();
            for edges in &mut self.graph.edges {
                edges.word = self.bases.partition_point(|&base| base < base_of(edges.word));
            }
        }
        refill(&mut self.graph.owners, self.bases.len() * 64, NOBODY);
        refill(&mut self.slots, self.tight.len(), NOBODY);
    }

    /// Keeps what is left of the last matching, and completes it.
    fn repair(&mut self, store: &Store) -> Result<(), Conflict> {
        for node in 0..self.tight.len() {
            let (var, hint) = (self.vars[self.tight[node]], self.hints[self.tight[node]]);
            if store.contains(var, hint) {
                let word = self.bases[1..].partition_point(|&base| base <= hint);
                let slot = word * 64 + (hint - self.bases[word]) as usize;
                if self.graph.owners[slot] == NOBODY {
                    (self.graph.owners[slot], self.slots[node]) = (node as u32, slot as u32);
                }
            }
        }
        (0..self.tight.len()).try_for_each(|node| if self.slots[node] == NOBODY { self.augment(node) } else { Ok(()) })
    }

    /// Matches one more node, by a shortest path to a free slot.
    fn augment(&mut self, start: usize) -> Result<(), Conflict> {
        refill(&mut self.reached, self.bases.len(), 0);
        self.queue.clear();
        self.queue.push((start, 0));
        let mut entry = 0;
        while let Some(&(node, _)) = self.queue.get(entry) {
            for edges in &self.graph.edges[self.graph.span(node)] {
                for slot in ones(edges.bits & !self.reached[edges.word]).map(|bit| edges.word * 64 + bit) {
                    match self.graph.owners[slot] {
                        NOBODY => {
                            self.shift_along(entry, slot as u32);
                            return Ok(());
                        }
                        owner => self.queue.push((owner as usize, entry)),
                    }
                }
                self.reached[edges.word] |= edges.bits;
            }
            entry += 1;
        }
        Err(Conflict)
    }

    /// Gives `slot` to the node of an entry, its old slot to the node that wanted it, and so on.
    fn shift_along(&mut self, mut entry: usize, mut slot: u32) {
        while slot != NOBODY {
            let (node, previous) = self.queue[entry];
            self.graph.owners[slot as usize] = node as u32;
            self.hints[self.tight[node]] = self.bases[slot as usize / 64] + (slot % 64) as i32;
            entry = previous;
            slot = std::mem::replace(&mut self.slots[node], slot);
        }
    }

    /// Narrows in the order of the scope, as the order of the components depends on the matching.
    fn prune(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { graph, doomed, components, bases, .. } = self;
        refill(doomed, graph.edges.len(), !0);
        components.search(graph, &self.slots, |members, closed_before| {
            for at in members.iter().flat_map(|&slot| graph.span(graph.owners[slot as usize] as usize)) {
                doomed[at] = closed_before[graph.edges[at].word];
            }
        });
        for (node, &position) in self.tight.iter().enumerate() {
            for (edges, doomed) in graph.edges[graph.span(node)].iter().zip(&doomed[graph.span(node)]) {
                let lost = edges.bits & doomed & components.closed[edges.word];
                if lost != 0 {
                    remove_bits(store, self.vars[position], bases[edges.word], lost)?;
                }
            }
        }
        for (&base, &closed) in bases.iter().zip(&components.closed).filter(|&(_, &closed)| closed != 0) {
            self.loose.iter().try_for_each(|&var| remove_bits(store, var, base, closed))?;
        }
        Ok(())
    }
}

impl Propagator for Matching {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.classify(store);
        let Some(origin) = self.tight.iter().map(|&position| store.min(self.vars[position])).min() else {
            return Ok(());
        };
        self.graph.clear();
        self.tight.iter().for_each(|&position| self.graph.add_node(store, self.vars[position], origin));
        self.number_slots(origin);
        self.repair(store)?;
        self.prune(store)
    }

    /// Matches the variables in turn, the supposed one last. Those that a failed search for a free value reaches have
    /// too few values between them.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let (past, vars) = (reason.past(), &self.vars);
        let is_tight =
            |var| past.size(var) < vars.len() as u64 && self.exempt.is_none_or(|exempt| !past.contains(var, exempt));
        self.tight.clear();
        for is_supposed in [false, true] {
            let is_next = |var: Var| (Some(var.index()) == reason.supposed()) == is_supposed && is_tight(var);
            self.tight.extend((0..vars.len()).filter(|&position| is_next(vars[position])));
        }
        let Some(origin) = self.tight.iter().map(|&position| past.min(vars[position])).min() else { return false };
        self.graph.clear();
        self.tight.iter().for_each(|&position| self.graph.add_node_with(past.values(vars[position]), origin));
        self.number_slots(origin);
        if (0..self.tight.len()).all(|node| self.augment(node).is_ok()) {
            return false;
        }
        let few: Domain = all_ones(&self.reached).map(|slot| self.bases[slot / 64] + (slot % 64) as i32).collect();
        let others = few.complement();
        self.queue.iter().all(|&(node, _)| cite_lacking(reason, self.vars[self.tight[node]], &others))
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
