//! Connected: the chosen nodes of a graph hang together.

use std::borrow::Borrow;
use std::sync::Arc;

use crate::engine::{Conflict, Cost, Propagator, Store, Var};
use crate::model::{Fault, Model, Posted, collect_vars};

const KIND: &str = "connected";

impl Model {
    /// The chosen nodes of a graph are connected: a path of chosen nodes joins any two of them.
    ///
    /// Node `i` is chosen when `chosen[i]` is true, that is, not 0. Choosing none is allowed.
    /// Edges have no direction, and one that names a missing node is a [`Fault`].
    ///
    /// Domain strength, if no variable appears twice: nodes out of reach are dropped, and nodes
    /// that the chosen ones cannot do without are chosen.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let path = model.bools(4);
    /// model.connected(&path, [(0, 1), (1, 2), (2, 3)]);
    /// let mut solver = Solver::new(&model)?;
    /// assert_eq!(solver.search().assume(path[0], 1).assume(path[3], 1).count(), 1);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn connected(
        &mut self,
        chosen: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Posted<'_> {
        let vars = collect_vars(chosen);
        let mut neighbours = vec![Vec::new(); vars.len()];
        for (a, b) in edges {
            if a.max(b) >= vars.len() {
                return self.reject(KIND, Fault::MissingNode { node: a.max(b), nodes: vars.len() });
            }
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        self.post(Connected { vars, neighbours: neighbours.into(), times: Vec::new(), path: Vec::new() })
    }
}

#[derive(Clone)]
struct Connected {
    vars: Vec<Var>,
    neighbours: Arc<[Vec<usize>]>,
    /// Scratch: by node, when the depth-first search reached it.
    times: Vec<u32>,
    path: Vec<Visit>,
}

/// In place of a time. No path can go back as far as a node that is dropped.
const UNREACHED: u32 = 0;
const DROPPED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Visit {
    node: usize,
    /// How many of its neighbours have been tried.
    tried: usize,
    /// The earliest time of a node next to its subtree.
    earliest: u32,
    /// Whether its subtree has a chosen node.
    needed: bool,
}

impl Connected {
    /// Visits what can be reached from a chosen node, and chooses the cut vertices on the way.
    fn search_from(&mut self, store: &mut Store, root: usize) -> Result<(), Conflict> {
        let mut time = 1;
        self.times[root] = time;
        self.path.clear();
        let mut visit = Visit { node: root, tried: 0, earliest: time, needed: true };
        loop {
            if let Some(&next) = self.neighbours[visit.node].get(visit.tried) {
                visit.tried += 1;
                if self.times[next] == UNREACHED {
                    time += 1;
                    self.times[next] = time;
                    self.path.push(visit);
                    visit = Visit { node: next, tried: 0, earliest: time, needed: !store.contains(self.vars[next], 0) };
                } else {
                    visit.earliest = visit.earliest.min(self.times[next]);
                }
            } else if let Some(parent) = self.path.pop() {
                if visit.needed && visit.earliest >= self.times[parent.node] {
                    store.remove(self.vars[parent.node], 0)?;
                }
                let (earliest, needed) = (parent.earliest.min(visit.earliest), parent.needed || visit.needed);
                visit = Visit { earliest, needed, ..parent };
            } else {
                return Ok(());
            }
        }
    }
}

impl Propagator for Connected {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Some(root) = self.vars.iter().position(|&var| !store.contains(var, 0)) else { return Ok(()) };
        self.times.clear();
        self.times.extend(self.vars.iter().map(|&var| if store.value(var) == Some(0) { DROPPED } else { UNREACHED }));
        self.search_from(store, root)?;
        let mut unreached = self.vars.iter().zip(&self.times).filter(|&(_, &time)| time == UNREACHED);
        unreached.try_for_each(|(&var, _)| store.assign(var, 0))
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        KIND
    }
}
