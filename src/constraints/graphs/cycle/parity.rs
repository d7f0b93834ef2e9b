//! Parity: an even number of chosen edges leave any set of nodes.

use std::sync::Arc;

use crate::constraints::graphs::bfs::Bfs;
use crate::constraints::graphs::cuts::{Counts, Cuts};
use crate::constraints::graphs::graph::{Graph, Labels, Step};
use crate::constraints::graphs::truth::{Truth, cite_truth};
use crate::engine::{Conflict, Cost, Propagator, Reason, Store, Var};

/// How many nodes are looked at besides those whose edges have changed.
const WINDOW: usize = 48;

/// Near each change, finds the sets of nodes that at most one open edge leaves, and counts the loose ends in them.
#[derive(Clone)]
pub(super) struct Parity {
    graph: Arc<Graph>,
    edges: Arc<Labels>,
    window: Bfs,
    cuts: Cuts,
    /// Scratch: open edges that are the only one across a cut, and what lies beyond each.
    bridges: Vec<(usize, Counts)>,
}

impl Parity {
    pub(super) fn new(graph: Arc<Graph>, edges: Arc<Labels>) -> Self {
        Self { window: Bfs::new(graph.nodes()), cuts: Cuts::new(graph.nodes()), bridges: Vec::new(), graph, edges }
    }
}

impl Propagator for Parity {
    fn scope(&self) -> Vec<Var> {
        self.edges.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (graph, edges, window) = (&*self.graph, &*self.edges, &mut self.window);
        window.start(std::iter::from_fn(|| store.next_changed()).flat_map(|edge| graph.ends()[edge]));
        let changed = window.len();
        window.expand(graph, 2 * changed + WINDOW, |step| store.is_open(edges[step.edge]));
        self.cuts.visited.start([]);
        // All is found before anything is narrowed, since the window would not know of that.
        let mut verdicts = Vec::new();
        for &root in &window.nodes()[..changed] {
            if self.cuts.visited.has(root) {
                continue;
            }
            let counts = |node| {
                let marked = graph.steps(node).filter(|step| store.is_true(edges[step.edge])).count() as u32;
                Counts { nodes: 1, marked, frontier: window.is_on_frontier(node).into() }
            };
            let is_open = |step: Step| window.has(step.to) && store.is_open(edges[step.edge]);
            self.bridges.clear();
            let whole = self.cuts.search(graph, root, is_open, counts, |cut| self.bridges.extend(cut.bridge));
            if whole.frontier == 0 && whole.marked % 2 == 1 {
                return store.fail();
            }
            for &(edge, beyond) in &self.bridges {
                let side = [beyond, whole - beyond].into_iter().find(|side| side.frontier == 0);
                verdicts.extend(side.map(|side| (edges[edge], side.marked % 2 == 1)));
            }
        }
        verdicts
            .into_iter()
            .try_for_each(|(edge, is_odd)| if is_odd { store.remove(edge, 0) } else { store.assign(edge, 0) })
    }

    /// The edges across a cut, all decided, of which an odd number are chosen.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let (graph, edges, past) = (&*self.graph, &*self.edges, reason.past());
        let starts = match edges.supposed(reason) {
            Some(edge) => graph.ends()[edge].to_vec(),
            None => (0..graph.nodes()).collect(),
        };
        let mut enough = WINDOW;
        while enough < 16 * WINDOW.max(graph.nodes()) {
            self.cuts.visited.start([]);
            for &start in &starts {
                if self.cuts.visited.has(start) {
                    continue;
                }
                let side = self.window.start([start]);
                if side.expand(graph, enough, |step| past.is_open(edges[step.edge]))
                    && side.exits(graph).filter(|step| past.is_true(edges[step.edge])).count() % 2 == 1
                {
                    side.exits(graph).for_each(|step| cite_truth(reason, edges[step.edge]));
                    return true;
                }
                side.nodes().iter().for_each(|&node| _ = self.cuts.visited.add(node));
            }
            enough *= 4;
        }
        false
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_redundant(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "loop parity"
    }
}
