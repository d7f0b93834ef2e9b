//! One loop, or one path, through some of the nodes of a graph.
//!
//! | Part | Reasoning |
//! |---|---|
//! | `degree.rs` | A node has two chosen edges or none |
//! | `closing.rs` | No loop closes while something is left outside it |
//! | `parity.rs` | The loop leaves a set of nodes as often as it enters |
//! | `../connected.rs` | What is out of reach is dropped, and the only way out is taken |

mod closing;
mod degree;
mod parity;

use std::borrow::Borrow;
use std::sync::Arc;

use closing::Closing;
use degree::Degree;
use parity::Parity;

use super::choices::Choices;
use super::connected::Connected;
use super::graph::{Graph, Labels};
use crate::constraints::logic::Clause;
use crate::engine::{AnyPropagator, Literal, Var};
use crate::model::{Model, Posted, collect_vars};

impl Model {
    /// The chosen edges form one loop, and the visited nodes are those that it passes through.
    ///
    /// An edge is its two ends, as positions in `visited`, and a Boolean. It has no direction, and one that names a
    /// missing node is a [`Fault`](crate::Fault). There must be a loop: choosing nothing is no solution.
    ///
    /// Each node has two chosen edges or none, and the loop cannot close while a visited node is outside it. It also
    /// reasons as [`connected`](Self::connected) does, and on the parity of small cuts, except where the default search
    /// is learning.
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
        self.post_loop("loop", collect_vars(visited), edges)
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
        self.post_loop("path", collect_vars(visited), edges.into_iter().chain([way_back]))
    }

    fn post_loop(
        &mut self,
        kind: &'static str,
        visited: Vec<Var>,
        edges: impl IntoIterator<Item = (usize, usize, Var)>,
    ) -> Posted<'_> {
        let (ends, edges): (Vec<_>, Vec<Var>) = edges.into_iter().map(|(a, b, var)| ((a, b), var)).unzip();
        let graph = match Graph::new(visited.len(), ends) {
            Ok(graph) => Arc::new(graph),
            Err(fault) => return self.reject(kind, fault),
        };
        let scope = [&edges[..], &visited].concat();
        let mut parts: Vec<Box<dyn AnyPropagator>> = Vec::new();
        for (node, &visited) in visited.iter().enumerate() {
            parts.push(Box::new(Degree { visited, edges: graph.steps(node).map(|step| edges[step.edge]).collect() }));
        }
        parts.push(Box::new(Clause::new(edges.iter().map(|&edge| Literal::not_equal(edge, 0)).collect())));
        let edges = Arc::new(Labels::new(edges));
        parts.push(Box::new(Closing::new(Arc::clone(&graph), Arc::clone(&edges), visited)));
        parts.push(Box::new(Parity::new(Arc::clone(&graph), edges)));
        parts.push(Box::new(Connected::new(graph.subdivided(), Choices::new(scope.clone())).implied()));
        self.post_parts(kind, scope, parts)
    }
}
