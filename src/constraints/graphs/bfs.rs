//! Breadth-first walks. Each costs what it reaches, however large the graph is.

use std::collections::VecDeque;

use super::graph::Graph;

/// The nodes reached, in order. Those whose neighbours have not been tried yet are the *frontier*.
#[derive(Clone, Debug)]
pub(super) struct Bfs {
    order: Vec<usize>,
    /// By node: its place in `order`, or `NOWHERE`.
    places: Vec<u32>,
    /// Where the frontier begins in `order`.
    frontier: usize,
}

const NOWHERE: u32 = u32::MAX;

impl Bfs {
    pub(super) fn new(nodes: usize) -> Self {
        Self { order: Vec::new(), places: vec![NOWHERE; nodes], frontier: 0 }
    }

    pub(super) fn start(&mut self, seeds: impl IntoIterator<Item = usize>) -> &mut Self {
        self.go_back_to(0);
        for seed in seeds {
            self.add(seed);
        }
        self
    }

    /// Keeps only the first nodes, and puts them all on the frontier again.
    pub(super) fn go_back_to(&mut self, count: usize) -> &mut Self {
        self.order.drain(count..).for_each(|node| self.places[node] = NOWHERE);
        self.frontier = 0;
        self
    }

    /// Tells whether the node is new.
    #[inline]
    pub(super) fn add(&mut self, node: usize) -> bool {
        let is_new = !self.has(node);
        if is_new {
            self.places[node] = self.order.len() as u32;
            self.order.push(node);
        }
        is_new
    }

    /// Goes on to the nodes that `is_open` allows, until it has `enough`. Tells whether it ran out of them first.
    #[inline]
    pub(super) fn expand(&mut self, graph: &Graph, enough: usize, mut is_open: impl FnMut(usize) -> bool) -> bool {
        while let Some(&node) = self.order.get(self.frontier) {
            if self.order.len() >= enough {
                return false;
            }
            self.frontier += 1;
            for next in graph.neighbours(node) {
                if !self.has(next) && is_open(next) {
                    self.add(next);
                }
            }
        }
        true
    }

    /// Goes on to every node that `is_open` allows.
    #[inline]
    pub(super) fn fill(&mut self, graph: &Graph, is_open: impl FnMut(usize) -> bool) -> &mut Self {
        self.expand(graph, usize::MAX, is_open);
        self
    }

    pub(super) fn nodes(&self) -> &[usize] {
        &self.order
    }

    pub(super) fn len(&self) -> usize {
        self.order.len()
    }

    #[inline]
    pub(super) fn has(&self, node: usize) -> bool {
        self.places[node] != NOWHERE
    }

    /// How many nodes were reached before one that was.
    #[inline]
    pub(super) fn place(&self, node: usize) -> usize {
        self.places[node] as usize
    }

    #[inline]
    pub(super) fn is_on_frontier(&self, node: usize) -> bool {
        self.place(node) >= self.frontier
    }

    /// The nodes next to what has been reached, once for each edge that leads to them.
    pub(super) fn exits<'a>(&'a self, graph: &'a Graph) -> impl Iterator<Item = usize> + 'a {
        self.order.iter().flat_map(|&node| graph.neighbours(node)).filter(|&next| !self.has(next))
    }
}

/// Shortest paths, where entering a node costs nothing or one.
#[derive(Clone, Debug)]
pub(super) struct Distances {
    pub(super) reached: Bfs,
    /// By node: what it costs to reach it, its own toll included.
    costs: Vec<usize>,
    queue: VecDeque<usize>,
}

impl Distances {
    pub(super) fn new(nodes: usize) -> Self {
        Self { reached: Bfs::new(nodes), costs: vec![0; nodes], queue: VecDeque::new() }
    }

    /// Reaches what costs at most `budget`. `toll` tells whether a node costs one, or is `None` if it is closed.
    #[inline]
    pub(super) fn measure(&mut self, graph: &Graph, from: usize, budget: usize, toll: impl Fn(usize) -> Option<bool>) {
        self.reached.start([from]);
        self.costs[from] = 0;
        self.queue.push_back(from);
        while let Some(node) = self.queue.pop_front() {
            for next in graph.neighbours(node) {
                if self.reached.has(next) {
                    continue;
                }
                let Some(toll) = toll(next).filter(|&toll| !toll || self.costs[node] < budget) else { continue };
                self.reached.add(next);
                self.costs[next] = self.costs[node] + usize::from(toll);
                if toll { self.queue.push_back(next) } else { self.queue.push_front(next) }
            }
        }
    }

    /// The closed nodes next to what was reached that stand on a way, within the budget, to where `open` was measured
    /// from with no node closed. They suffice to keep that out of reach.
    pub(super) fn walls<'a>(
        &'a self,
        graph: &'a Graph,
        open: &'a Self,
        budget: usize,
    ) -> impl Iterator<Item = usize> + 'a {
        self.reached.nodes().iter().flat_map(move |&node| {
            let is_in_the_way = move |wall| open.reached.has(wall) && self.costs[node] + open.costs[wall] <= budget;
            graph.neighbours(node).filter(move |&next| !self.reached.has(next) && is_in_the_way(next))
        })
    }
}
