//! The sixteen nodes that are being worked on.
//!
//! Between iterations they are kept in *squares* of sixteen nodes by sixteen variables, with a vector for each
//! node, so that a node is quick to copy. An iteration transposes each square on its way in and out.

use super::classify::{Notes, Statuses, classify};
use super::prune::{Intersection, prune};
use super::tables::Tables;
use crate::simd::vector::{Kernel, SHORTS, ShortVector, Shorts, Vector};

pub(super) const LANES: usize = SHORTS;

type Square = [Shorts; SHORTS];

#[derive(Debug)]
pub(super) struct Lanes {
    by_node: Vec<Square>,
    by_var: Vec<Square>,
    intersections: Vec<Intersection>,
    notes: Notes,
}

impl Lanes {
    pub(super) fn new(tables: &Tables) -> Self {
        let squares = vec![Square::default(); tables.node_length() / SHORTS];
        Self {
            by_node: squares.clone(),
            by_var: squares,
            intersections: vec![Intersection::default(); tables.intersections.count()],
            notes: Notes::new(tables.vars()),
        }
    }

    #[inline]
    pub(super) fn put(&mut self, lane: usize, node: &[u16]) {
        for (square, shorts) in self.by_node.iter_mut().zip(node.as_chunks().0) {
            square[lane].0 = *shorts;
        }
    }

    /// Moves the node at the end of a stack into a lane.
    #[inline]
    pub(super) fn pop_from(&mut self, lane: usize, stack: &mut Vec<u16>) {
        let start = stack.len() - self.by_node.len() * SHORTS;
        self.put(lane, &stack[start..]);
        stack.truncate(start);
    }

    /// Copies a lane's node to the end of a stack.
    #[inline]
    pub(super) fn push_to(&self, lane: usize, stack: &mut Vec<u16>) {
        stack.reserve(self.by_node.len() * SHORTS);
        for square in &self.by_node {
            stack.extend_from_slice(&square[lane].0);
        }
    }

    /// One short of a lane's node.
    #[inline]
    pub(super) fn short(&mut self, lane: usize, position: usize) -> &mut u16 {
        &mut self.by_node[position / SHORTS][lane].0[position % SHORTS]
    }

    pub(super) fn iterate(&mut self, tables: &Tables) -> Statuses {
        tables.cpu.run(Iteration { tables, lanes: self })
    }
}

struct Iteration<'a> {
    tables: &'a Tables,
    lanes: &'a mut Lanes,
}

impl Kernel for Iteration<'_> {
    type Output = Statuses;

    #[inline(always)]
    fn run<V: Vector>(self) -> Statuses {
        let Self { tables, lanes: Lanes { by_node, by_var, intersections, notes } } = self;
        for (from, to) in by_node.iter().zip(by_var.iter_mut()) {
            V::Short::transpose(from, to);
        }
        let domains = &mut by_var.as_flattened_mut()[..tables.vars()];
        prune::<V::Short>(tables, domains, intersections);
        let statuses = classify::<V::Short>(tables, domains, notes);
        for (from, to) in by_var.iter().zip(by_node.iter_mut()) {
            V::Short::transpose(from, to);
        }
        statuses
    }
}
