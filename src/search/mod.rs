//! Solvers, branchers and depth-first search.

mod answers;
mod branch;
mod brancher;
mod branching;
mod builder;
mod dfs;
mod forward;
mod iterators;
mod limits;
mod observer;
#[cfg(feature = "parallel")]
mod parallel;
mod plan;
mod queries;
mod restarts;
mod rng;
mod run;
mod solver;
mod split;
mod statistics;
mod stride;
mod tree;
mod watch;

pub use answers::{Domains, Solution, Verdict};
pub use branch::{Branch, TieBreak, ValueChoice, VarChoice};
pub use brancher::{Brancher, Failure, Node};
pub use builder::Search;
pub use iterators::{Improvements, Solutions};
pub use limits::{Cancel, Limited, Limiting, Limits, StopReason, Stopped, Unlimited};
pub use observer::Observer;
pub use queries::{Budget, Suspect};
pub use restarts::Restarts;
pub use rng::Rng;
pub use solver::Solver;
pub use statistics::Statistics;
pub use tree::SearchTree;
