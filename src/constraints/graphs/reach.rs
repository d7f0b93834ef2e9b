//! A connected set that may have only so many nodes reaches only so far.

use std::borrow::Borrow;
use std::sync::Arc;

use super::bfs::{Bfs, Distances};
use super::choices::Choices;
use super::connected::Connected;
use super::graph::{Graph, Labels};
use super::truth::cite_truth;
use crate::constraints::support::{Domains, ReversibleSet};
use crate::engine::{Conflict, Cost, Propagator, Reason, Setup, Store, Var};
use crate::model::{Body, Model, Posted, collect_vars};

const KIND: &str = "connected up to";

/// A larger set is only counted. Little is out of its reach, and the reasons would be long.
const LARGEST_MEASURED: i32 = 64;

impl Model {
    /// As [`connected`](Self::connected), and at most `most` nodes are chosen.
    ///
    /// While that is 64 or fewer, the nodes that are too far from the chosen ones are dropped.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (path, most) = (model.bools(4), model.constant(2));
    /// model.connected_up_to(&path, [(0, 1), (1, 2), (2, 3)], most);
    /// assert_eq!(Solver::new(&model)?.search().assume(path[0], 1).count(), 2);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn connected_up_to(
        &mut self,
        chosen: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
        most: Var,
    ) -> Posted<'_> {
        let vars = collect_vars(chosen);
        let graph = match Graph::new(vars.len(), edges) {
            Ok(graph) => graph,
            Err(fault) => return self.reject(KIND, fault),
        };
        let members = Bfs::new(vars.len());
        let distances = [vars.len(); 2].map(Distances::new);
        let connected = Connected::new(graph.clone(), Choices::new(vars.clone()));
        let (graph, vars) = (graph.into(), Labels::new(vars).into());
        let reach = Reach { graph, vars, most, counted: ReversibleSet::default(), members, distances };
        self.post_parts(KIND, reach.scope(), vec![Body::of(connected), Body::of(reach)])
    }
}

#[derive(Clone)]
struct Reach {
    graph: Arc<Graph>,
    vars: Arc<Labels>,
    most: Var,
    /// The chosen nodes.
    counted: ReversibleSet,
    /// Scratch: the chosen nodes that a reason cites.
    members: Bfs,
    distances: [Distances; 2],
}

impl Reach {
    /// Cites the members and the walls between, if they cannot all be joined by as many more nodes as may be chosen.
    fn refute_members(&mut self, reason: &mut Reason<'_>) -> bool {
        let graph = &*self.graph;
        let vars = &*self.vars;
        let members = &self.members;
        let past = reason.past();
        let most = past.max(self.most);
        if let Ok(budget) = usize::try_from(i64::from(most) - members.len() as i64) {
            let ([from_first, from_stray], Some(&first)) = (&mut self.distances, members.nodes().first()) else {
                return false;
            };
            from_first.measure(graph, first, budget, |node| (!past.is_false(vars[node])).then(|| !members.has(node)));
            let Some(&stray) = members.nodes().iter().find(|&&node| !from_first.reached.has(node)) else {
                return false;
            };
            from_stray.measure(graph, stray, budget, |node| Some(!members.has(node)));
            from_first.walls(graph, from_stray, budget).for_each(|wall| cite_truth(reason, vars[wall]));
        }
        members.nodes().iter().for_each(|&member| cite_truth(reason, vars[member]));
        reason.cite_max(self.most, most);
        true
    }
}

impl Propagator for Reach {
    fn scope(&self) -> Vec<Var> {
        [&self.vars.vars[..], &[self.most]].concat()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.counted = ReversibleSet::new(setup, self.graph.nodes());
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (vars, nodes) = (&*self.vars, 0..self.graph.nodes());
        while let Some(node) = store.next_changed() {
            if nodes.contains(&node) && store.is_true(vars[node]) {
                self.counted.insert(store, node);
            }
        }
        store.set_min(self.most, self.counted.len(store) as i64)?;
        if store.max(self.most) > LARGEST_MEASURED {
            return Ok(());
        }
        let is_member = |node| self.counted.contains(store, node);
        let Some(first) = nodes.clone().find(|&node| is_member(node)) else { return Ok(()) };
        let budget = store.max(self.most) as usize - self.counted.len(store);
        let toll = |node| (!store.is_false(vars[node])).then(|| !is_member(node));
        self.distances[0].measure(&self.graph, first, budget, toll);
        nodes.filter(|&node| !self.distances[0].reached.has(node)).try_for_each(|node| store.assign(vars[node], 0))
    }

    /// Two chosen nodes that are too far apart, or failing that all the chosen nodes.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let (vars, past) = (Arc::clone(&self.vars), reason.past());
        let chosen = (0..self.graph.nodes()).filter(|&node| past.is_true(vars[node]));
        let supposed = vars.supposed(reason).filter(|&node| past.is_true(vars[node]));
        let first = chosen.clone().find(|&node| Some(node) != supposed);
        self.members.start(first.into_iter().chain(supposed));
        self.refute_members(reason) || {
            self.members.start(first.into_iter().chain(chosen));
            self.refute_members(reason)
        }
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn kind(&self) -> &'static str {
        KIND
    }
}
