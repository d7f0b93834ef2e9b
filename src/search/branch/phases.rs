//! Phase saving: remembering the values of an assignment that is worth returning to.

use crate::engine::Reversible;
use crate::search::brancher::Node;

/// Follows the store's trail, to know which of a brancher's variables are fixed without looking at them all.
#[derive(Clone, Debug, Default)]
pub(super) struct FixedList {
    /// Positions among the brancher's variables, in the order in which they were fixed.
    order: Vec<usize>,
    is_listed: Vec<bool>,
    /// How much of the order and of the trail backtracking has left as it was.
    standing: Reversible,
    trail_read: Reversible,
    /// How much of the order has not changed since [`take_new`](Self::take_new).
    taken: usize,
}

impl FixedList {
    pub(super) fn new(variables: usize, node: &mut Node<'_>) -> Self {
        let (standing, trail_read) = (node.reversible(0), node.reversible(0));
        Self { order: Vec::new(), is_listed: vec![false; variables], standing, trail_read, taken: 0 }
    }

    /// Catches up with the store, and returns how many are fixed. `position` finds a variable by its index.
    pub(super) fn update(&mut self, node: &mut Node<'_>, position: impl Fn(usize) -> Option<usize>) -> usize {
        for position in self.order.drain(node.get(self.standing) as usize..) {
            self.is_listed[position] = false;
        }
        self.taken = self.taken.min(self.order.len());
        let trailed = node.trailed_from(node.get(self.trail_read) as usize);
        let fixed = trailed.filter(|&index| node.packed_at(index).size() == 1).filter_map(position);
        self.order.extend(fixed.filter(|&position| !std::mem::replace(&mut self.is_listed[position], true)));
        // A variable is trailed once a level, so the current level must be read again next time.
        node.set(self.trail_read, node.level_start() as i64);
        node.set(self.standing, self.order.len() as i64);
        self.order.len()
    }

    /// The positions that have been fixed since the last call.
    pub(super) fn take_new(&mut self) -> &[usize] {
        &self.order[std::mem::replace(&mut self.taken, self.order.len())..]
    }
}
