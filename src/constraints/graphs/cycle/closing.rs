//! No early closing: a loop may close only if it takes in all that is chosen.

use std::ops::Range;
use std::sync::Arc;

use crate::constraints::graphs::bfs::Bfs;
use crate::constraints::graphs::connected::Connected;
use crate::constraints::graphs::graph::{Graph, Labels};
use crate::constraints::graphs::truth::{cheapest_true, cite_truth};
use crate::constraints::support::{Domains, ReversibleSet};
use crate::engine::{Conflict, Propagator, Reason, Reversible, Setup, Store, Var};

/// Follows the *pieces*: the paths that the chosen edges make. A visited node without edges is a piece too.
#[derive(Clone)]
pub(super) struct Closing {
    /// It is [subdivided](Graph::subdivided), so its first nodes stand for the `edges`. Each node has a variable.
    graph: Arc<Graph>,
    vars: Arc<Labels>,
    edges: usize,
    /// The edges that are part of a piece.
    joined: ReversibleSet,
    /// By node: the other end of the piece that ends there, or `UNVISITED` or `INNER`.
    other_ends: Vec<Reversible>,
    pieces: Reversible,
    /// An end of the latest piece to be made. While that is the only one, it may still close.
    latest: Reversible,
    /// Scratch: an end of each piece that is new.
    new_ends: Vec<usize>,
    bfs: Bfs,
    /// Only asked for its reason, which is a cut.
    connected: Connected,
}

/// A loop with more nodes and edges than this is blamed on a cut, if there is one. Its own edges make a reason that the
/// least detour escapes, so that learning would try every detour in turn.
const LONG_LOOP: usize = if cfg!(test) { 6 } else { 256 };

const UNVISITED: i64 = -1;
const INNER: i64 = -2;

impl Closing {
    pub(super) fn new(graph: Graph, vars: Vec<Var>, edges: usize, connected: Connected) -> Self {
        let (joined, other_ends, pieces, latest, new_ends) = Default::default();
        let (bfs, vars) = (Bfs::new(graph.nodes()), Labels::new(vars).into());
        Self { graph: graph.into(), vars, edges, joined, other_ends, pieces, latest, new_ends, bfs, connected }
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
    fn join(&mut self, store: &mut Store, edge: usize) -> bool {
        let [a, b] = [0, 1].map(|end| self.graph.neighbours(edge).nth(end).expect("an edge has two ends"));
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

    /// Whether the chosen edges that hang together with a node are a loop. The search is left with them and their ends.
    fn is_on_a_loop(&mut self, reason: &Reason<'_>, node: usize) -> bool {
        let piece =
            self.bfs.start([node]).fill(&self.graph, |next| next >= self.edges || reason.is_true(self.vars[next]));
        piece.nodes().iter().all(|&node| self.graph.neighbours(node).filter(|&next| piece.has(next)).count() == 2)
    }
}

impl Propagator for Closing {
    fn scope(&self) -> Vec<Var> {
        self.vars.vars.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.joined = ReversibleSet::new(setup, self.edges);
        self.other_ends = (0..self.graph.nodes()).map(|_| setup.reversible(UNVISITED)).collect();
        (self.pieces, self.latest) = (setup.reversible(0), setup.reversible(UNVISITED));
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.new_ends.clear();
        self.new_ends.extend(usize::try_from(store.get(self.latest)));
        let mut is_closed = false;
        while let Some(node) = store.next_changed() {
            if !store.is_true(self.vars[node]) {
                continue;
            } else if node >= self.edges {
                self.visit(store, node);
            } else if self.joined.insert(store, node) {
                is_closed |= self.join(store, node);
            }
        }

        match (is_closed, store.get(self.pieces) > 1) {
            (true, true) => return store.fail(),
            (true, false) => {
                for node in self.edges..self.graph.nodes() {
                    if store.get(self.other_ends[node]) == UNVISITED {
                        store.assign(self.vars[node], 0)?;
                    }
                }
            }
            (false, true) => {
                for &end in &self.new_ends {
                    let Some(other_end) = self.other_end(store, end) else { continue };
                    for edge in self.graph.neighbours(end) {
                        let ends = self.graph.neighbours(edge);
                        let would_close = ends.clone().eq([end, other_end]) || ends.eq([other_end, end]);
                        if would_close && !self.joined.contains(store, edge) {
                            store.assign(self.vars[edge], 0)?;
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
        let edges = 0..self.edges;
        let nodes = self.edges..self.graph.nodes();
        let supposed = self.vars.supposed(reason).filter(|edge| edges.contains(edge));
        let near = supposed.and_then(|edge| self.graph.neighbours(edge).next());
        let mut is_tried = vec![false; self.graph.nodes()];
        for start in near.into_iter().chain(nodes.clone()) {
            if is_tried[start] {
                continue;
            } else if !self.is_on_a_loop(reason, start) {
                self.bfs.nodes().iter().for_each(|&node| is_tried[node] = true);
                continue;
            } else if self.bfs.len() > LONG_LOOP && self.connected.explain(reason) {
                return true;
            }
            let outside = |among: Range<usize>| among.filter(|&node| !self.bfs.has(node)).map(|node| self.vars[node]);
            let left_out = cheapest_true(reason, outside(nodes)).or_else(|| cheapest_true(reason, outside(edges)));
            let on_loop = self.bfs.nodes().iter().filter(|&&node| node < self.edges).map(|&edge| self.vars[edge]);
            on_loop.chain(left_out).for_each(|var| cite_truth(reason, var));
            return left_out.is_some();
        }
        false
    }

    fn kind(&self) -> &'static str {
        "loop closing"
    }
}
