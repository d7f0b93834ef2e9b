//! An undirected graph that does not change.

use std::collections::HashMap;

use crate::engine::{Reason, Var};
use crate::model::Fault;

/// Nodes are numbered from 0. Two nodes may have several edges, and an edge may return to its node.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    /// By node: where its neighbours begin. One more entry ends the last.
    starts: Vec<u32>,
    neighbours: Vec<usize>,
}

impl Graph {
    pub(super) fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Fault> {
        let edges = Vec::from_iter(edges);
        check_nodes(nodes, edges.iter().map(|&(a, b)| a.max(b)))?;
        let steps = || edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let mut starts = vec![0; nodes + 1];
        steps().for_each(|(from, _)| starts[from + 1] += 1);
        for node in 0..nodes {
            starts[node + 1] += starts[node];
        }
        let mut next = starts.clone();
        let mut neighbours = vec![0; 2 * edges.len()];
        for (from, to) in steps() {
            neighbours[next[from] as usize] = to;
            next[from] += 1;
        }
        Ok(Self { starts, neighbours })
    }

    /// The graph with a node in the middle of each edge. Edge `i` becomes node `i`, and the given nodes follow.
    pub(super) fn subdivided(nodes: usize, edges: &[(usize, usize, Var)]) -> Result<Self, Fault> {
        check_nodes(nodes, edges.iter().map(|&(a, b, _)| a.max(b)))?;
        let halves =
            edges.iter().enumerate().flat_map(|(edge, &(a, b, _))| [a, b].map(|end| (edge, edges.len() + end)));
        Self::new(edges.len() + nodes, halves)
    }

    pub(super) fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// One for each edge. An edge that returns to the node gives two.
    #[inline]
    pub(super) fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        self.neighbours[self.starts[node] as usize..self.starts[node + 1] as usize].iter().copied()
    }
}

pub(super) fn check_nodes(nodes: usize, named: impl IntoIterator<Item = usize>) -> Result<(), Fault> {
    named.into_iter().find(|&node| node >= nodes).map_or(Ok(()), |node| Err(Fault::MissingNode { node, nodes }))
}

/// The variables of some nodes or edges, which can also be looked up the other way.
#[derive(Debug)]
pub(super) struct Labels {
    pub(super) vars: Vec<Var>,
    positions: HashMap<usize, usize>,
}

impl Labels {
    pub(super) fn new(vars: Vec<Var>) -> Self {
        Self { positions: vars.iter().map(|var| var.index()).zip(0..).collect(), vars }
    }

    /// Where the variable is that a reason supposes something of.
    pub(super) fn supposed(&self, reason: &Reason<'_>) -> Option<usize> {
        self.positions.get(&reason.supposed()?).copied()
    }
}

impl std::ops::Index<usize> for Labels {
    type Output = Var;

    #[inline]
    fn index(&self, position: usize) -> &Var {
        &self.vars[position]
    }
}
