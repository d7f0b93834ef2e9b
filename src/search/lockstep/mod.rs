//! Sixteen search nodes at once, for a model that is all-different groups over at most sixteen values.
//!
//! A *node* is a short for each variable, with a bit for each value that it has left. Sixteen nodes lie side
//! by side, one in each *lane* of a vector, so that a variable is one vector and a group is a list of them:
//!
//! ```text
//!               lane 0   lane 1   lane 2   ...  lane 15
//! variable a  [  0110     0010     1111    ...   0100  ]
//! variable b  [  1001     1101     0001    ...   1011  ]     the group {a b d} is the list 0, 1, 3
//! variable c  [  1111     0001     0110    ...   0001  ]
//! variable d  [  1100     1100     1010    ...   1010  ]
//!                 ^ one node
//! ```
//!
//! Every lane takes the same steps whatever it holds, so there is no geometry, and no branch to mispredict.
//! A *turn* propagates for a fixed time and then judges each node: it has failed, is solved, needs another
//! turn, or is split in two. The nodes may belong to one search or to sixteen. What becomes of a node depends
//! on nothing but that node, so a search has the same tree in any company.
//!
//! `chart` lists the groups, `narrow` and `judge` are the two halves of a turn, `lanes` moves nodes in and out,
//! and `forest` keeps the lanes filled.

mod chart;
mod forest;
mod judge;
mod lanes;
mod lists;
mod narrow;

pub(super) use chart::Chart;
pub(super) use forest::{Allowance, Forest};
