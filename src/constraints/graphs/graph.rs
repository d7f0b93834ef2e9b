//! An undirected graph that does not change.

use std::collections::HashMap;

use crate::engine::{Reason, Var};
use crate::model::Fault;

/// Nodes and edges are numbered from 0. Two nodes may have several edges, and an edge may return to its node.
#[derive(Clone, Debug)]
pub(super) struct Graph {
    /// By node: where its steps begin. One more entry ends the last.
    starts: Vec<u32>,
    steps: Vec<(u32, u32)>,
    ends: Vec<[usize; 2]>,
}

/// A way out of a node.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) edge: usize,
    pub(super) to: usize,
}

impl Graph {
    pub(super) fn new(nodes: usize, edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self, Fault> {
        let ends: Vec<[usize; 2]> = edges.into_iter().map(Into::into).collect();
        check_nodes(nodes, ends.iter().map(|&[a, b]| a.max(b)))?;
        let mut starts = vec![0; nodes + 1];
        ends.iter().flatten().for_each(|&node| starts[node + 1] += 1);
        (0..nodes).for_each(|node| starts[node + 1] += starts[node]);
        let (mut next, mut steps) = (starts.clone(), vec![(0, 0); 2 * ends.len()]);
        for (edge, &[a, b]) in (0..).zip(&ends) {
            for (from, to) in [(a, b), (b, a)] {
                steps[next[from] as usize] = (edge, to as u32);
                next[from] += 1;
            }
        }
        Ok(Self { starts, steps, ends })
    }

    /// The same graph with a node in the middle of each edge. Edge `i` becomes node `i`, and the old nodes follow.
    pub(super) fn subdivided(&self) -> Self {
        let edges = self.ends.len();
        let halves = self.ends.iter().enumerate().flat_map(|(edge, ends)| ends.map(|end| (edge, edges + end)));
        Self::new(edges + self.nodes(), halves).expect("every end is a node")
    }

    pub(super) fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    /// By edge.
    pub(super) fn ends(&self) -> &[[usize; 2]] {
        &self.ends
    }

    /// An edge that returns to the node gives two.
    #[inline]
    pub(super) fn steps(&self, node: usize) -> Steps<'_> {
        Steps(self.steps[self.starts[node] as usize..self.starts[node + 1] as usize].iter())
    }

    #[inline]
    pub(super) fn neighbours(&self, node: usize) -> impl Iterator<Item = usize> {
        self.steps(node).map(|step| step.to)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Steps<'a>(std::slice::Iter<'a, (u32, u32)>);

impl Iterator for Steps<'_> {
    type Item = Step;

    #[inline]
    fn next(&mut self) -> Option<Step> {
        self.0.next().map(|&(edge, to)| Step { edge: edge as usize, to: to as usize })
    }

    #[inline]
    fn nth(&mut self, skipped: usize) -> Option<Step> {
        self.0.nth(skipped).map(|&(edge, to)| Step { edge: edge as usize, to: to as usize })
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
