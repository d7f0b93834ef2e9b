//! Sharing the lanes among the search trees of one model.
//!
//! A lane goes depth first through its tree. When that has no node left for it, the lane is free for a new
//! tree, and failing that it helps another. So many easy searches have a lane each, and one hard one has all.

use std::collections::VecDeque;
use std::sync::Arc;

use super::chart::Chart;
use super::judge::Fate;
use super::lanes::{LANES, Lanes};

#[derive(Debug)]
pub(in crate::search) struct Forest {
    chart: Arc<Chart>,
    lanes: Lanes,
    /// By lane: the number of the tree whose node it holds. Trees are numbered as they are planted.
    owners: [Option<usize>; LANES],
    trees: VecDeque<Tree>,
    /// The number of the oldest tree.
    oldest: usize,
    /// The room of felled trees, for the nodes of new ones.
    spare: Vec<Vec<u16>>,
}

/// A tree is given up once it has more of either.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) struct Allowance {
    pub(in crate::search) decisions: u64,
    pub(in crate::search) solutions: u64,
}

impl Allowance {
    pub(in crate::search) const UNLIMITED: Self = Self { decisions: u64::MAX, solutions: u64::MAX };
}

#[derive(Debug)]
pub(in crate::search) struct Tree {
    allowance: Allowance,
    /// The nodes that wait for a lane, end to end.
    open: Vec<u16>,
    /// How many lanes hold a node of it.
    lanes: usize,
    /// Solved nodes, end to end. A turn's worth are kept, until someone takes them away.
    pub(in crate::search) solved: Vec<u16>,
    pub(in crate::search) tally: Tally,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::search) struct Tally {
    /// One for each turn of each node.
    pub(in crate::search) visits: u64,
    pub(in crate::search) decisions: u64,
    pub(in crate::search) failures: u64,
    pub(in crate::search) solutions: u64,
    pub(in crate::search) depth: usize,
}

impl Tree {
    /// Whether it has been searched to the end, or given up.
    pub(in crate::search) fn is_over(&self) -> bool {
        self.lanes == 0
    }

    pub(in crate::search) fn is_given_up(&self) -> bool {
        self.tally.decisions > self.allowance.decisions || self.tally.solutions > self.allowance.solutions
    }
}

impl Forest {
    pub(in crate::search) fn new(chart: &Arc<Chart>) -> Self {
        let (lanes, trees) = (Lanes::new(chart), VecDeque::new());
        Self { chart: Arc::clone(chart), lanes, owners: [None; LANES], trees, oldest: 0, spare: Vec::new() }
    }

    pub(in crate::search) fn chart(&self) -> &Chart {
        &self.chart
    }

    pub(in crate::search) fn has_free_lane(&self) -> bool {
        self.owners.contains(&None)
    }

    /// Starts a tree from one or more nodes, end to end, the last first. It needs a free lane.
    pub(in crate::search) fn plant(&mut self, nodes: &[u16], allowance: Allowance) {
        let lane = self.owners.iter().position(Option::is_none).expect("a lane is free");
        let (others, first) = nodes.split_at(nodes.len() - self.chart.node_length());
        self.lanes.put(lane, first);
        self.owners[lane] = Some(self.oldest + self.trees.len());
        let [mut open, solved] = [(); 2].map(|()| self.spare.pop().unwrap_or_default());
        open.extend_from_slice(others);
        self.trees.push_back(Tree { allowance, open, lanes: 1, solved, tally: Tally::default() });
    }

    pub(in crate::search) fn oldest(&mut self) -> &mut Tree {
        &mut self.trees[0]
    }

    /// The value of each variable in the oldest tree's first solution.
    pub(in crate::search) fn values_of_oldest(&self) -> Vec<i32> {
        self.chart.values(&self.trees[0].solved)
    }

    /// Takes away the oldest tree, which must be over.
    pub(in crate::search) fn fell(&mut self) {
        let Tree { open, mut solved, .. } = self.trees.pop_front().expect("there is a tree");
        solved.clear();
        self.spare.extend([solved, open]);
        self.oldest += 1;
    }

    /// Takes one turn, and returns how many lanes had a node.
    pub(in crate::search) fn turn(&mut self) -> u64 {
        self.lend_free_lanes();
        let (fates, mut visits) = (self.lanes.turn(&self.chart), 0);
        for lane in 0..LANES {
            if let Some(number) = self.owners[lane] {
                self.follow(lane, number, fates.of(lane));
                visits += 1;
            }
        }
        visits
    }

    fn lend_free_lanes(&mut self) {
        let owners = self.owners;
        let mut free = (0..LANES).filter(|&lane| owners[lane].is_none()).peekable();
        for number in owners.into_iter().flatten() {
            let tree = &mut self.trees[number - self.oldest];
            // Help would change how much of a tree is searched before its first solution.
            let wants_help = |tree: &Tree| !tree.open.is_empty() && tree.allowance.solutions > 0;
            while let Some(lane) = free.next_if(|_| wants_help(tree)) {
                self.lanes.pop_from(lane, &mut tree.open);
                self.owners[lane] = Some(number);
                tree.lanes += 1;
            }
        }
    }

    /// Acts on the fate of a lane's node, and finds the lane its next.
    #[inline]
    fn follow(&mut self, lane: usize, number: usize, fate: Fate) {
        let (tree, lanes) = (&mut self.trees[number - self.oldest], &mut self.lanes);
        tree.tally.visits += 1;
        match fate {
            Fate::Unsettled => return,
            Fate::Split(var) => {
                // The least value is tried in this lane, and the others wait.
                let values = *lanes.short(lane, var);
                let others = values & (values - 1);
                *lanes.short(lane, var) = others;
                lanes.push_to(lane, &mut tree.open);
                *lanes.short(lane, var) = values - others;
                let depth = lanes.short(lane, self.chart.vars());
                *depth += 1;
                tree.tally.decisions += 1;
                tree.tally.depth = tree.tally.depth.max(usize::from(*depth));
                return;
            }
            Fate::Failed => tree.tally.failures += 1,
            Fate::Solved => {
                tree.tally.solutions += 1;
                if tree.solved.len() < LANES * self.chart.node_length() {
                    lanes.push_to(lane, &mut tree.solved);
                }
            }
        }
        if tree.open.is_empty() || tree.is_given_up() {
            tree.open.clear();
            tree.lanes -= 1;
            self.owners[lane] = None;
        } else {
            lanes.pop_from(lane, &mut tree.open);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Allowance, Forest, LANES};
    use crate::search::plan::Plan;
    use crate::{Model, Solver};

    #[test]
    fn one_large_tree_gets_every_lane() {
        let mut model = Model::new();
        let cells = model.vars(25, 0..5);
        for line in 0..5 {
            model.all_different(&cells[line * 5..][..5]);
            model.all_different(cells[line..].iter().step_by(5));
        }
        let (mut forest, mut root) = (Forest::new(Solver::new(&model).unwrap().chart().unwrap()), Vec::new());
        forest.chart().write_root(&Plan::default(), &mut root);
        forest.plant(&root, Allowance::UNLIMITED);
        assert_eq!([(); 6].map(|()| forest.turn() as usize), [1, 2, 4, 8, LANES, LANES]);
    }
}
