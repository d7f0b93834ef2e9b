//! Solvers, branchers and the strategies of search.

mod answers;
mod branch;
mod brancher;
mod branching;
mod builder;
mod context;
mod core;
mod each;
mod iterators;
mod limits;
mod lockstep;
mod nogood;
mod observer;
mod overseer;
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
mod stepper;
mod strategy;
mod stride;
mod trace;
mod tree;
mod walk;

pub use answers::{Domains, Solution, Verdict};
pub use branch::{Branch, TieBreak, ValueChoice, VarChoice};
pub use brancher::{Brancher, Failure, Node};
pub use builder::Search;
pub use each::Searches;
pub use iterators::{Improvements, Solutions};
pub use limits::{Cancel, Limited, Limiting, Limits, StopReason, Stopped, Unlimited};
pub use nogood::Nogood;
pub use observer::Observer;
pub use queries::{Budget, Suspect};
pub use restarts::Restarts;
pub use rng::Rng;
pub use solver::Solver;
pub use statistics::Statistics;
pub use stepper::{Deduction, Proof, Stepper};
pub use trace::{Narrowing, Trace};
pub use tree::SearchTree;

fn knob(name: &str, usual: f64) -> f64 {
    std::env::var(format!("K_{name}")).map_or(usual, |value| value.parse().unwrap())
}
