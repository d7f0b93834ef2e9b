//! The nodes and edges that a part of a graph hangs by: Tarjan's depth-first search, without recursion.

use std::ops::{AddAssign, Sub};

use super::bfs::Bfs;
use super::graph::{Graph, Step};

/// Counts over a set of nodes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Counts {
    pub(super) nodes: u32,
    /// Whatever the caller is counting.
    pub(super) marked: u32,
    /// Nodes from which the graph may go on unseen. What is said of a set that has none is the whole truth.
    pub(super) frontier: u32,
}

impl AddAssign for Counts {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = Self {
            nodes: self.nodes + other.nodes,
            marked: self.marked + other.marked,
            frontier: self.frontier + other.frontier,
        };
    }
}

impl Sub for Counts {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self {
            nodes: self.nodes - other.nodes,
            marked: self.marked - other.marked,
            frontier: self.frontier - other.frontier,
        }
    }
}

/// What the search found out about one node other than its root.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cut {
    pub(super) node: usize,
    /// What the root cannot reach without this node, apart from the node itself.
    pub(super) behind: Counts,
    /// If the edge by which the node was reached is the only way to it: that edge, and all that lies beyond.
    pub(super) bridge: Option<(usize, Counts)>,
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    node: usize,
    /// The edge by which it was reached.
    edge: usize,
    /// How many of its steps have been tried.
    tried: usize,
    /// The earliest time of a node next to its subtree.
    earliest: usize,
    subtree: Counts,
    behind: Counts,
}

#[derive(Clone, Debug)]
pub(super) struct Cuts {
    /// A node's place in this is its time.
    pub(super) visited: Bfs,
    path: Vec<Visit>,
}

impl Cuts {
    pub(super) fn new(nodes: usize) -> Self {
        Self { visited: Bfs::new(nodes), path: Vec::new() }
    }

    /// Visits what `root` reaches by open steps, reports on each other node, and returns the counts of it all.
    /// Nodes stay visited until `visited` is started again.
    #[inline]
    pub(super) fn search(
        &mut self,
        graph: &Graph,
        root: usize,
        is_open: impl Fn(Step) -> bool,
        counts: impl Fn(usize) -> Counts,
        mut report: impl FnMut(Cut),
    ) -> Counts {
        let enter = |visited: &mut Bfs, Step { edge, to: node }| {
            visited.add(node);
            Visit {
                node,
                edge,
                tried: 0,
                earliest: visited.place(node),
                subtree: counts(node),
                behind: Counts::default(),
            }
        };
        let mut visit = enter(&mut self.visited, Step { edge: usize::MAX, to: root });
        loop {
            if let Some(step) = graph.steps(visit.node).nth(visit.tried) {
                visit.tried += 1;
                if step.edge == visit.edge || !is_open(step) {
                    continue;
                } else if self.visited.has(step.to) {
                    visit.earliest = visit.earliest.min(self.visited.place(step.to));
                } else {
                    self.path.push(visit);
                    visit = enter(&mut self.visited, step);
                }
            } else if let Some(mut parent) = self.path.pop() {
                let time = self.visited.place(parent.node);
                let bridge = (visit.earliest > time).then_some((visit.edge, visit.subtree));
                report(Cut { node: visit.node, behind: visit.behind, bridge });
                if visit.earliest >= time {
                    parent.behind += visit.subtree;
                }
                parent.subtree += visit.subtree;
                visit = Visit { earliest: parent.earliest.min(visit.earliest), ..parent };
            } else {
                return visit.subtree;
            }
        }
    }
}
