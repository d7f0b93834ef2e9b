//! A small finite-domain constraint solver, with sudoku as its first instance.

mod compile;
mod constraints;
mod engine;
mod model;
mod search;

#[cfg(feature = "flatzinc")]
pub mod flatzinc;
#[cfg(feature = "formats")]
pub mod formats;
pub mod grid;
pub mod puzzles;
pub mod sudoku;
#[cfg(any(test, feature = "testing"))]
pub mod testing;

pub use compile::{Method, Options};
pub use constraints::Automaton;
pub use engine::{
    Conflict, Cost, Domain, Event, Literal, Propagator, Reversible, ReversibleWords, Setup, Store, Test, Var,
};
pub use model::{Condition, ConstraintId, Expr, Fault, Model, ModelError, Posted, Strength};
pub use search::{
    Branch, Brancher, Cancel, Domains, Failure, Improvements, Limited, Limiting, Limits, Node, Observer, Restarts, Rng,
    Search, SearchTree, Solution, Solutions, Solver, Statistics, StopReason, Stopped, TieBreak, Unlimited, ValueChoice,
    VarChoice, Verdict,
};
pub use search::{Budget, Suspect};

#[cfg(doctest)]
#[doc = include_str!("../docs/sudoku.md")]
struct SudokuPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/grid.md")]
struct GridPage;

#[cfg(all(doctest, feature = "flatzinc"))]
#[doc = include_str!("../docs/minizinc.md")]
struct MiniZincPage;

#[cfg(all(doctest, feature = "formats"))]
#[doc = include_str!("../docs/formats.md")]
struct FormatsPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/constraints.md")]
struct ConstraintsPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/modelling.md")]
struct ModellingPage;

#[cfg(doctest)]
#[doc = include_str!("../docs/search.md")]
struct SearchPage;

#[cfg(all(doctest, feature = "testing"))]
#[doc = include_str!("../docs/extending.md")]
struct ExtendingPage;
