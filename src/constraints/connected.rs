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

#[cfg(test)]
mod tests {
    use crate::Model;
    use crate::constraints::support::probe::{error, propagated};
    use crate::testing::{Check, Consistency};

    fn is_connected(values: &[i32], edges: &[(usize, usize)]) -> bool {
        let mut labels: Vec<usize> = (0..values.len()).collect();
        for &(a, b) in edges.iter().filter(|&&(a, b)| values[a] != 0 && values[b] != 0) {
            let (old, new) = (labels[a], labels[b]);
            labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
        }
        let chosen: Vec<usize> =
            labels.into_iter().zip(values).filter(|&(_, &value)| value != 0).map(|(label, _)| label).collect();
        chosen.iter().all(|&label| label == chosen[0])
    }

    #[test]
    fn has_domain_strength() {
        let check = |most: usize| {
            Check::with_data(
                0..=most,
                |draw| {
                    let nodes = draw.arity();
                    draw.list(nodes..=2 * nodes, |draw| (draw.below(nodes), draw.below(nodes)))
                },
                |model, vars, edges| _ = model.connected(vars, edges.clone()),
                |values, edges| is_connected(values, edges),
            )
            .claim(Consistency::Domain)
        };
        check(4).cases(64).run().unwrap();
        check(9).within(|_, _| 0..=1).run().unwrap();
    }

    #[test]
    fn a_long_path_needs_no_deep_stack() {
        let mut model = Model::new();
        let path = [vec![model.constant(1)], model.bools(50_000), vec![model.constant(1)]].concat();
        model.connected(&path, (1..path.len()).map(|node| (node - 1, node)));
        assert_eq!(propagated(&model, [path[25_000]]), Some([1.into()]));
    }

    #[test]
    fn an_edge_to_a_missing_node_is_an_error() {
        let mut model = Model::new();
        let cells = model.bools(3);
        model.connected(&cells, [(0, 1), (3, 2)]).named("island");
        assert_eq!(error(&model), "island: an edge names node 3, but the nodes are 0..3");
    }
}
