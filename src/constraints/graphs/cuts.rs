//! The nodes that a part of a graph hangs by: Tarjan's depth-first search, without recursion.

use std::ops::{AddAssign, Sub};

use super::bfs::Bfs;
use super::graph::Graph;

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
        self.nodes += other.nodes;
        self.marked += other.marked;
        self.frontier += other.frontier;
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
}

#[derive(Clone, Copy, Debug)]
struct Visit {
    node: usize,
    /// How many of its neighbours have been tried.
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
    /// What the searches since the start have found and been asked to keep.
    pub(super) found: Vec<Cut>,
    path: Vec<Visit>,
}

impl Cuts {
    pub(super) fn new(nodes: usize) -> Self {
        Self { visited: Bfs::new(nodes), found: Vec::new(), path: Vec::new() }
    }

    /// Forgets what has been visited and found.
    pub(super) fn start(&mut self) -> &mut Self {
        self.visited.start([]);
        self.found.clear();
        self
    }

    /// Visits what `root` reaches through open nodes, keeps the cuts that are wanted, and returns the counts of it all.
    #[inline]
    pub(super) fn search(
        &mut self,
        graph: &Graph,
        root: usize,
        is_open: impl Fn(usize) -> bool,
        counts: impl Fn(usize) -> Counts,
        is_wanted: impl Fn(&Cut) -> bool,
    ) -> Counts {
        let enter = |visited: &mut Bfs, node| {
            visited.add(node);
            Visit { node, tried: 0, earliest: visited.place(node), subtree: counts(node), behind: Counts::default() }
        };
        let mut visit = enter(&mut self.visited, root);
        loop {
            if let Some(next) = graph.neighbours(visit.node).nth(visit.tried) {
                visit.tried += 1;
                if !is_open(next) {
                    continue;
                } else if self.visited.has(next) {
                    visit.earliest = visit.earliest.min(self.visited.place(next));
                } else {
                    self.path.push(visit);
                    visit = enter(&mut self.visited, next);
                }
            } else if let Some(mut parent) = self.path.pop() {
                self.found.extend(Some(Cut { node: visit.node, behind: visit.behind }).filter(&is_wanted));
                if visit.earliest >= self.visited.place(parent.node) {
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
