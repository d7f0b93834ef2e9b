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
//! An *iteration* propagates for a fixed time and then classifies each node: it has failed, is solved, needs another
//! iteration, or is split in two. The nodes may belong to one search or to sixteen. What becomes of a node depends
//! on nothing but that node and the way to it, so a search has the same tree in any company.
//!
//! `tables` lists the groups, `prune` and `classify` are the two halves of an iteration, `lanes` moves nodes in and out,
//! and `batch` keeps the lanes filled.

mod batch;
mod classify;
mod lanes;
mod lists;
mod prune;
mod tables;

pub(crate) use batch::{Help, TreeBatch, TreeLimit};
pub(crate) use tables::{Nodes, Tables};
