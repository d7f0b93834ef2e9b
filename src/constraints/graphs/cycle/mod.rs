//! One loop, or one path, through some of the nodes of a graph.
//!
//! | Part | Reasoning |
//! |---|---|
//! | `degree.rs` | A node has two chosen edges or none |
//! | `closing.rs` | No loop closes while something is left outside it |
//! | `../connected.rs` | What is out of reach is dropped, and the only way out is taken |

mod closing;
mod degree;

use std::borrow::Borrow;

use closing::Closing;
use degree::Degree;

use super::choices::Choices;
use super::connected::Connected;
use super::graph::Graph;
use crate::constraints::logic::Clause;
use crate::engine::{Literal, Var};
use crate::model::{Body, Model, Posted, collect_vars};

impl Model {
    /// The chosen edges form one loop, and the visited nodes are those that it passes through.
    ///
    /// An edge is its two ends, as positions in `visited`, and a Boolean. It has no direction, and one that names a
    /// missing node is a [`Fault`](crate::Fault). There must be a loop: choosing nothing is no solution.
    ///
    /// Each node has two chosen edges or none, and the loop cannot close while a visited node is outside it. It also
    /// reasons as [`connected`](Self::connected) does, except where the default search is learning.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// // A square with one diagonal has three loops.
    /// let mut model = Model::new();
    /// let visited = model.bools(4);
    /// let edges = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)].map(|(a, b)| (a, b, model.bool()));
    /// model.single_loop(&visited, edges);
    /// assert_eq!(Solver::new(&model)?.search().count(), 3);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn single_loop(
        &mut self,
        visited: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize, Var)>,
    ) -> Posted<'_> {
        self.post_loop("loop", collect_vars(visited), Vec::from_iter(edges))
    }

    /// The chosen edges form one path between two nodes, and the visited nodes are those on it, its ends included.
    ///
    /// Edges are as for [`single_loop`](Self::single_loop). The path from a node to itself has no edges.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let visited = model.bools(4);
    /// let edges = [(0, 1), (1, 2), (2, 3), (3, 0), (0, 2)].map(|(a, b)| (a, b, model.bool()));
    /// model.single_path(&visited, edges, 1, 3);
    /// assert_eq!(Solver::new(&model)?.search().count(), 4);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn single_path(
        &mut self,
        visited: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize, Var)>,
        from: usize,
        to: usize,
    ) -> Posted<'_> {
        let way_back = (from, to, self.constant(1));
        self.post_loop("path", collect_vars(visited), edges.into_iter().chain([way_back]).collect())
    }

    fn post_loop(&mut self, kind: &'static str, visited: Vec<Var>, edges: Vec<(usize, usize, Var)>) -> Posted<'_> {
        let graph = match Graph::subdivided(visited.len(), &edges) {
            Ok(graph) => graph,
            Err(fault) => return self.reject(kind, fault),
        };
        // By node of the subdivided graph.
        let scope: Vec<Var> = edges.iter().map(|&(.., var)| var).chain(visited).collect();
        let degree =
            |node| Degree { visited: scope[node], edges: graph.neighbours(node).map(|edge| scope[edge]).collect() };
        let mut parts: Vec<Body> = (edges.len()..scope.len()).map(degree).map(Body::of).collect();
        parts.push(Body::of(Clause::new(edges.iter().map(|&(.., var)| Literal::not_equal(var, 0)).collect())));
        let connected = Connected::new(graph.clone(), Choices::new(scope.clone())).implied();
        parts.push(Body::of(Closing::new(graph, scope.clone(), edges.len(), connected.clone())));
        parts.push(Body::of(connected));
        self.post_parts(kind, scope, parts)
    }
}
