//! The sixteen nodes that are being worked on.
//!
//! Between iterations they are kept in *squares* of sixteen nodes by sixteen variables, with a vector for each
//! node, so that a node is quick to copy. An iteration transposes each square on its way in and out.

use super::classify::{Note, Statuses, classify};
use super::prune::{Intersection, prune};
use super::tables::{Nodes, Tables};
use crate::simd::vector::{Kernel, SHORTS, ShortVector, Shorts, Vector};

pub(super) const LANES: usize = SHORTS;

/// A node is loose if this many guesses from the first node of its tree have led to it, and none of them has been refuted.
const GUESSES_IF_LOOSE: u16 = 3;

type Square = [Shorts; SHORTS];

#[derive(Debug)]
pub(super) struct Lanes {
    by_node: Vec<Square>,
    by_var: Vec<Square>,
    /// By lane: how many nodes lie on the way down from the first, or 0 if one of them is a refutation.
    first_descent: Shorts,
    /// Room for what an iteration works out.
    intersections: Vec<Intersection>,
    notes: Vec<Note>,
    candidates: Vec<u16>,
}

impl Lanes {
    pub(super) fn new(tables: &Tables) -> Self {
        let squares = vec![Square::default(); tables.node_length()];
        Self {
            by_node: squares.clone(),
            by_var: squares,
            first_descent: Shorts::default(),
            intersections: vec![Intersection::default(); tables.intersections.count()],
            notes: vec![Note::default(); tables.vars()],
            candidates: vec![0; tables.vars()],
        }
    }

    /// Puts the first node of a tree into a lane.
    #[inline]
    pub(super) fn put(&mut self, lane: usize, node: &[[u16; SHORTS]]) {
        for (square, shorts) in self.by_node.iter_mut().zip(node) {
            square[lane].0 = *shorts;
        }
        self.first_descent.0[lane] = 1;
    }

    /// Moves the node at the end of a stack into a lane.
    #[inline]
    pub(super) fn pop_from(&mut self, lane: usize, stack: &mut Nodes) {
        let start = stack.len() - self.by_node.len();
        self.put(lane, &stack[start..]);
        self.first_descent.0[lane] = 0;
        stack.truncate(start);
    }

    /// Copies a lane's node to the end of a stack.
    #[inline]
    pub(super) fn push_to(&self, lane: usize, stack: &mut Nodes) {
        stack.extend(self.by_node.iter().map(|square| square[lane].0));
    }

    /// Gives a variable of a lane's node its least value, and leaves a node with the others on a stack. Returns the depth.
    #[inline]
    pub(super) fn split(&mut self, lane: usize, var: usize, tables: &Tables, stack: &mut Nodes) -> u16 {
        let (start, values) = (stack.len(), *self.short(lane, var));
        self.push_to(lane, stack);
        stack[start..].as_flattened_mut()[var] = values & (values - 1);
        *self.short(lane, var) = values & values.wrapping_neg();
        self.first_descent.0[lane] += u16::from(self.first_descent.0[lane] > 0);
        let depth = self.short(lane, tables.vars());
        *depth += 1;
        *depth
    }

    /// One short of a lane's node.
    #[inline]
    fn short(&mut self, lane: usize, position: usize) -> &mut u16 {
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
        let Self { tables, lanes: Lanes { by_node, by_var, first_descent, intersections, notes, candidates } } = self;
        for (from, to) in by_node.iter().zip(by_var.iter_mut()) {
            V::Short::transpose(from, to);
        }
        let domains = &mut by_var.as_flattened_mut()[..tables.vars()];
        prune::<V::Short>(tables, domains, intersections);
        let is_loose = V::Short::load(first_descent).where_at_least(V::Short::splat(GUESSES_IF_LOOSE + 1));
        let statuses = classify(tables, domains, is_loose, notes, candidates);
        for (from, to) in by_var.iter().zip(by_node.iter_mut()) {
            V::Short::transpose(from, to);
        }
        statuses
    }
}
