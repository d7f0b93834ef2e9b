//! Keeping many variables ranked, so that a decision costs what changed and not the whole model.

use crate::engine::Reversible;
use crate::search::brancher::Node;

/// A binary tree whose leaves are the candidates, and whose inner nodes each hold the best of
/// their two children. It follows the store's trail to see whose score may have changed.
#[derive(Clone, Debug)]
pub(super) struct Tournament {
    /// Scores and positions. The root is at 1, and the leaves are the second half.
    tree: Vec<(f64, usize)>,
    /// The variables on the trail when the tree was last brought up to date.
    trail_seen: Vec<usize>,
    /// How much of `trail_seen` backtracking has left standing.
    standing: Reversible,
    /// Candidates to score again.
    stale: Vec<usize>,
}

impl Tournament {
    pub(super) fn new(candidates: usize, node: &mut Node<'_>) -> Self {
        Self {
            tree: vec![(f64::INFINITY, 0); 2 * candidates],
            trail_seen: Vec::new(),
            standing: node.reversible(0),
            stale: (0..candidates).collect(),
        }
    }

    pub(super) fn rescore(&mut self, position: usize) {
        // A brancher that hears of failures without being asked to choose must not pile them up.
        if self.stale.len() > self.tree.len() {
            self.rescore_all();
        }
        self.stale.push(position);
    }

    pub(super) fn rescore_all(&mut self) {
        self.stale.clear();
        self.stale.extend(0..self.tree.len() / 2);
    }

    /// The position of the first candidate with the least score.
    pub(super) fn winner(
        &mut self,
        node: &mut Node<'_>,
        position_of: impl Fn(usize) -> Option<usize>,
        score: impl Fn(usize, &mut Node<'_>) -> f64,
    ) -> usize {
        let standing = node.get(self.standing) as usize;
        self.stale.extend(self.trail_seen.drain(standing..).filter_map(&position_of));
        self.trail_seen.extend(node.trailed_from(standing));
        self.stale.extend(self.trail_seen[standing..].iter().copied().filter_map(&position_of));
        // A variable is trailed once a level, so the current level can change without a trace.
        let level_start = node.level_start();
        node.set(self.standing, level_start as i64);

        let candidates = self.tree.len() / 2;
        // One pass over the tree costs less than this many climbs.
        if self.stale.len() > candidates / 4 {
            while let Some(position) = self.stale.pop() {
                self.tree[candidates + position] = (score(position, node), position);
            }
            for at in (1..candidates).rev() {
                let (left, right) = (self.tree[2 * at], self.tree[2 * at + 1]);
                self.tree[at] = if right < left { right } else { left };
            }
        }
        while let Some(position) = self.stale.pop() {
            let mut at = candidates + position;
            let mut best = (score(position, node), position);
            while at > 0 && self.tree[at] != best {
                self.tree[at] = best;
                if self.tree[at ^ 1] < best {
                    best = self.tree[at ^ 1];
                }
                at /= 2;
            }
        }
        self.tree[1].1
    }
}
