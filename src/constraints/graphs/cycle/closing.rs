//! No early closing: a loop may close only if it takes in all that is chosen.

use std::sync::Arc;

use crate::constraints::graphs::bfs::Bfs;
use crate::constraints::graphs::graph::{Graph, Labels};
use crate::constraints::graphs::truth::{Seen, Truth, cheapest_true, cite_truth};
use crate::engine::{Conflict, Propagator, Reason, Reversible, Setup, Store, Var};

/// Follows the *pieces*: the paths that the chosen edges make. A visited node without edges is a piece too.
#[derive(Clone)]
pub(super) struct Closing {
    graph: Arc<Graph>,
    edges: Arc<Labels>,
    visited: Arc<[Var]>,
    /// The edges that are part of a piece.
    joined: Seen,
    /// By node: the other end of the piece that ends there, or `UNVISITED` or `INNER`.
    other_ends: Vec<Reversible>,
    pieces: Reversible,
    /// An end of the latest piece to be made. While that is the only one, it may still close.
    latest: Reversible,
    /// Scratch: an end of each piece that is new.
    new_ends: Vec<usize>,
    bfs: Bfs,
}

const UNVISITED: i64 = -1;
const INNER: i64 = -2;

impl Closing {
    pub(super) fn new(graph: Arc<Graph>, edges: Arc<Labels>, visited: Vec<Var>) -> Self {
        let (joined, other_ends, pieces, latest, new_ends) = Default::default();
        let bfs = Bfs::new(graph.nodes());
        Self { graph, edges, visited: visited.into(), joined, other_ends, pieces, latest, new_ends, bfs }
    }

    fn other_end(&self, store: &Store, node: usize) -> Option<usize> {
        store.get(self.other_ends[node]).try_into().ok()
    }

    fn visit(&mut self, store: &mut Store, node: usize) {
        if store.get(self.other_ends[node]) == UNVISITED {
            self.make_piece(store, node, node, 1);
        }
    }

    fn make_piece(&mut self, store: &mut Store, first: usize, last: usize, more_pieces: i64) {
        store.set(self.other_ends[first], last as i64);
        store.set(self.other_ends[last], first as i64);
        store.set(self.pieces, store.get(self.pieces) + more_pieces);
        store.set(self.latest, first as i64);
        self.new_ends.push(first);
    }

    /// Adds an edge to the pieces, and tells whether it closes one.
    fn join(&mut self, store: &mut Store, [a, b]: [usize; 2]) -> bool {
        self.visit(store, a);
        self.visit(store, b);
        // A third edge at a node is for `Degree` to refuse.
        let (Some(first), Some(last)) = (self.other_end(store, a), self.other_end(store, b)) else { return false };
        store.set(self.other_ends[a], INNER);
        store.set(self.other_ends[b], INNER);
        if first != b {
            self.make_piece(store, first, last, -1);
        }
        first == b
    }

    /// Whether the chosen edges that hang together with a node are a loop. The search is left with their nodes.
    fn is_on_a_loop(&mut self, domains: &impl Truth, node: usize) -> bool {
        let is_chosen = |edge| domains.is_true(self.edges[edge]);
        self.bfs.start([node]).fill(&self.graph, |step| is_chosen(step.edge));
        self.bfs.nodes().iter().all(|&node| self.graph.steps(node).filter(|step| is_chosen(step.edge)).count() == 2)
    }
}

impl Propagator for Closing {
    fn scope(&self) -> Vec<Var> {
        [&self.edges.vars, &self.visited[..]].concat()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.joined = Seen::new(setup, self.edges.vars.len());
        self.other_ends = self.visited.iter().map(|_| setup.reversible(UNVISITED)).collect();
        (self.pieces, self.latest) = (setup.reversible(0), setup.reversible(UNVISITED));
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.new_ends.clear();
        self.new_ends.extend(usize::try_from(store.get(self.latest)));
        let mut is_closed = false;
        while let Some(position) = store.next_changed() {
            match position.checked_sub(self.edges.vars.len()) {
                Some(node) if store.is_true(self.visited[node]) => self.visit(store, node),
                None if store.is_true(self.edges[position]) && self.joined.insert(store, position) => {
                    is_closed |= self.join(store, self.graph.ends()[position]);
                }
                _ => {}
            }
        }
        match (is_closed, store.get(self.pieces) > 1) {
            (true, true) => return store.fail(),
            (true, false) => {
                for (&visited, &end) in self.visited.iter().zip(&self.other_ends) {
                    if store.get(end) == UNVISITED {
                        store.assign(visited, 0)?;
                    }
                }
            }
            (false, true) => {
                for &end in &self.new_ends {
                    let other_end = self.other_end(store, end);
                    for step in self.graph.steps(end) {
                        if Some(step.to) == other_end && !self.joined.contains(store, step.edge) {
                            store.assign(self.edges[step.edge], 0)?;
                        }
                    }
                }
            }
            (false, false) => {}
        }
        Ok(())
    }

    /// The edges of a loop, and one thing outside it.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let past = reason.past();
        let near = self.edges.supposed(reason).map(|edge| self.graph.ends()[edge][0]);
        let mut is_tried = vec![false; self.graph.nodes()];
        for start in near.into_iter().chain(0..self.graph.nodes()) {
            if is_tried[start] {
                continue;
            } else if !self.is_on_a_loop(&past, start) {
                self.bfs.nodes().iter().for_each(|&node| is_tried[node] = true);
                continue;
            }
            let outside = (0..self.graph.nodes()).filter(|&node| !self.bfs.has(node));
            let edges = outside.clone().flat_map(|node| self.graph.steps(node)).map(|step| self.edges[step.edge]);
            let Some(left_out) =
                cheapest_true(reason, outside.map(|node| self.visited[node])).or_else(|| cheapest_true(reason, edges))
            else {
                return false;
            };
            for &node in self.bfs.nodes() {
                let onwards = self.graph.steps(node).filter(|step| step.to >= node).map(|step| self.edges[step.edge]);
                onwards.filter(|&edge| past.is_true(edge)).for_each(|edge| cite_truth(reason, edge));
            }
            cite_truth(reason, left_out);
            return true;
        }
        false
    }

    fn kind(&self) -> &'static str {
        "loop closing"
    }
}
