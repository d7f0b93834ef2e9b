//! What a textbook solver adds to the engine's search: branchers, restarts, limits, statistics and observers.
//!
//! | Read | For |
//! |---|---|
//! | `strategy`, `context` | What a way of searching must do, and the steps that they all share |
//! | `tree_search` | The engine's depth-first search, with restarts and an objective |
//! | `labelling` | Chronological backtracking and forward checking |
//! | `brancher`, `branch`, `branching` | Who chooses each decision |

mod answers;
mod branch;
mod brancher;
mod branching;
mod budget;
mod clock;
mod context;
mod dichotomy;
mod dot;
mod forward_checking;
mod labelling;
mod limits;
mod nogood;
mod objective;
mod observer;
mod parameters;
mod polarity;
mod restarts;
mod rng;
mod split;
mod statistics;
mod strategy;
mod timer;
mod tree;
mod tree_search;
mod warm_start;

pub use answers::{Domains, Solution, Verdict};
pub use branch::{Branch, TieBreak, ValueChoice, VarChoice};
pub(crate) use brancher::Branchers;
pub use brancher::{Brancher, Failure, Node};
pub(crate) use branching::Branching;
pub use budget::Budget;
pub use clock::Stopwatch;
pub(crate) use context::Context;
pub use dot::SearchTree;
pub(crate) use forward_checking::ForwardChecking;
pub(crate) use labelling::Labelling;
pub(crate) use limits::Partial;
pub use limits::{Cancel, Limited, Limiting, Limits, StopReason, Stopped, Unlimited};
pub use nogood::Nogood;
pub(crate) use objective::Objective;
pub use observer::Observer;
pub use parameters::Freedom;
pub(crate) use parameters::Parameters;
pub(crate) use polarity::best_ends;
pub(crate) use restarts::Restarter;
pub use restarts::Restarts;
pub use rng::Rng;
pub(crate) use split::make_subproblems;
pub use statistics::Statistics;
pub(crate) use strategy::{Progress, Strategy};
pub(crate) use timer::Timer;
pub(crate) use tree_search::TreeSearch;
pub use warm_start::WarmStart;
