//! Sharing the lanes among the search trees of one model.
//!
//! A lane goes depth first through its tree. When that has no node left for it, the lane is free for a new
//! tree, and failing that it helps another. So many easy searches have a lane each, and one hard one has all.

use std::collections::VecDeque;
use std::sync::Arc;

use super::classify::Status;
use super::lanes::{LANES, Lanes};
use super::tables::{Nodes, Tables};

#[derive(Debug)]
pub(crate) struct TreeBatch {
    tables: Arc<Tables>,
    lanes: Lanes,
    /// By lane: the number of the tree whose node it holds. Trees are numbered as they are added.
    owners: [Option<usize>; LANES],
    trees: VecDeque<Tree>,
    /// The number of the oldest tree.
    oldest: usize,
    /// The room of removed trees, for the nodes of new ones.
    spare: Vec<[Nodes; 3]>,
}

/// A tree is given up once it has more decisions or solutions than these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TreeLimit {
    pub(crate) decisions: u64,
    pub(crate) solutions: u64,
    pub(crate) help: Help,
}

/// Whether free lanes may help with a tree. That changes the order of its nodes, and so where it is given up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Help {
    Never,
    Always,
    /// They may, but if the tree is then given up it is searched again without them.
    IfFinished,
}

impl TreeLimit {
    pub(crate) const UNLIMITED: Self = Self { decisions: u64::MAX, solutions: u64::MAX, help: Help::Always };
}

#[derive(Debug)]
pub(crate) struct Tree {
    limit: TreeLimit,
    /// The nodes that wait for a lane, end to end.
    open: Nodes,
    /// Its first node, if it may have to be searched again.
    root: Nodes,
    was_helped: bool,
    /// How many lanes hold a node of it.
    lanes: usize,
    /// Solved nodes, end to end. An iteration's worth are kept, until someone takes them away.
    pub(crate) solved: Nodes,
    pub(crate) counts: Counts,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Counts {
    /// One for each iteration of each node.
    pub(crate) visits: u64,
    pub(crate) decisions: u64,
    pub(crate) refutations: u64,
    pub(crate) failures: u64,
    pub(crate) solutions: u64,
    pub(crate) depth: usize,
}

impl Tree {
    /// Whether it has been searched to the end, or given up.
    pub(crate) fn is_over(&self) -> bool {
        self.lanes == 0
    }

    pub(crate) fn is_given_up(&self) -> bool {
        self.counts.decisions > self.limit.decisions || self.counts.solutions > self.limit.solutions
    }
}

impl TreeBatch {
    pub(crate) fn new(tables: &Arc<Tables>) -> Self {
        let (lanes, trees) = (Lanes::new(tables), VecDeque::new());
        Self { tables: Arc::clone(tables), lanes, owners: [None; LANES], trees, oldest: 0, spare: Vec::new() }
    }

    pub(crate) fn tables(&self) -> &Tables {
        &self.tables
    }

    pub(crate) fn has_free_lane(&self) -> bool {
        self.owners.contains(&None)
    }

    /// Starts a tree from one or more nodes, end to end, the last first. It needs a free lane.
    pub(crate) fn add(&mut self, nodes: &Nodes, limit: TreeLimit) {
        let lane = self.owners.iter().position(Option::is_none).expect("a lane is free");
        let (others, first) = nodes.split_at(nodes.len() - self.tables.node_length());
        self.lanes.put(lane, first);
        self.owners[lane] = Some(self.oldest + self.trees.len());
        let [mut open, solved, mut root] = self.spare.pop().unwrap_or_default();
        open.extend_from_slice(others);
        if limit.help == Help::IfFinished {
            root.extend_from_slice(first);
        }
        self.trees.push_back(Tree {
            limit,
            open,
            root,
            was_helped: false,
            lanes: 1,
            solved,
            counts: Counts::default(),
        });
    }

    pub(crate) fn oldest(&mut self) -> &mut Tree {
        &mut self.trees[0]
    }

    /// The value of each variable in one of the oldest tree's first solutions.
    pub(crate) fn values_of_oldest(&self, solution: usize) -> Vec<i32> {
        self.tables.values(&self.trees[0].solved[solution * self.tables.node_length()..])
    }

    /// Takes away the oldest tree, which must be over.
    pub(crate) fn remove_oldest(&mut self) {
        let Tree { open, mut solved, mut root, .. } = self.trees.pop_front().expect("there is a tree");
        solved.clear();
        root.clear();
        self.spare.push([open, solved, root]);
        self.oldest += 1;
    }

    /// Takes one iteration, and returns how many lanes had a node.
    pub(crate) fn iterate(&mut self) -> u64 {
        if self.has_free_lane() {
            self.lend_free_lanes();
        }
        let statuses = self.lanes.iterate(&self.tables);
        let mut visits = 0;
        for lane in 0..LANES {
            if let Some(number) = self.owners[lane] {
                self.follow(lane, number, statuses.of(lane));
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
            let wants_help = |tree: &Tree| !tree.open.is_empty() && tree.limit.help != Help::Never;
            while let Some(lane) = free.next_if(|_| wants_help(tree)) {
                self.lanes.pop_from(lane, &mut tree.open);
                self.owners[lane] = Some(number);
                tree.lanes += 1;
                tree.was_helped = true;
                tree.counts.refutations += 1;
            }
        }
    }

    /// Acts on the status of a lane's node, and finds the lane its next.
    #[inline]
    fn follow(&mut self, lane: usize, number: usize, status: Status) {
        let tree = &mut self.trees[number - self.oldest];
        let lanes = &mut self.lanes;
        tree.counts.visits += 1;
        match status {
            Status::Unsettled => return,
            Status::Split(var) => {
                let depth = lanes.split(lane, var, &self.tables, &mut tree.open);
                tree.counts.decisions += 1;
                tree.counts.depth = tree.counts.depth.max(depth.into());
                return;
            }
            Status::Failed => tree.counts.failures += 1,
            Status::Solved => {
                tree.counts.solutions += 1;
                if tree.solved.len() < LANES * self.tables.node_length() {
                    lanes.push_to(lane, &mut tree.solved);
                }
            }
        }
        if tree.lanes == 1 && tree.was_helped && tree.limit.help == Help::IfFinished && tree.is_given_up() {
            tree.counts = Counts::default();
            tree.limit.help = Help::Never;
            tree.open.clear();
            tree.solved.clear();
            lanes.put(lane, &tree.root);
        } else if tree.open.is_empty() || tree.is_given_up() {
            tree.open.clear();
            tree.lanes -= 1;
            self.owners[lane] = None;
        } else {
            lanes.pop_from(lane, &mut tree.open);
            tree.counts.refutations += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{LANES, TreeBatch, TreeLimit};
    use crate::search::Parameters;
    use crate::{Model, Solver};

    #[test]
    fn one_large_tree_gets_every_lane() {
        let mut model = Model::new();
        let cells = model.vars(25, 0..5);
        for line in 0..5 {
            model.all_different(&cells[line * 5..][..5]);
            model.all_different(cells[line..].iter().step_by(5));
        }
        let (mut batch, mut root) =
            (TreeBatch::new(Solver::new(&model).unwrap().lockstep_tables().unwrap()), Vec::new());
        batch.tables().write_root(&Parameters::default(), &mut root);
        batch.add(&root, TreeLimit::UNLIMITED);
        assert_eq!([(); 6].map(|()| batch.iterate() as usize), [1, 2, 4, 8, LANES, LANES]);
    }
}
