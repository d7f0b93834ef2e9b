//! A small finite-domain constraint solver, with sudoku as its first instance.
//!
//! Describe a problem as a [`Model`], compile it into a [`Solver`], and ask a [`Search`] a question:
//!
//! ```
//! use dwindle::{Model, Solver};
//!
//! let mut model = Model::new();
//! let queens = model.vars(8, 0..8);
//! model.all_different(&queens);
//! model.all_different(queens.iter().zip(0..).map(|(&q, i)| q + i));
//! model.all_different(queens.iter().zip(0..).map(|(&q, i)| q - i));
//!
//! let mut solver = Solver::new(&model)?;
//! for solution in solver.search().assume(queens[0], 3).solutions().take(2) {
//!     println!("{:?}", solution.values(&queens));
//! }
//! assert_eq!(solver.search().count(), 92);
//! # Ok::<(), dwindle::ModelError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | solve or make a sudoku | [`sudoku::Board`] |
//! | solve a KenKen, a nonogram or the like | [`puzzles`] |
//! | define a grid puzzle of your own | [`grid::Puzzle`], [`notation::Genre`] |
//! | model any other problem | [`Model`], [`Expr`], [`Condition`] |
//! | count, optimise, or set limits | [`Search`], [`Limits`] |
//! | try another heuristic | [`Branch`], [`Brancher`] |
//! | write a constraint | [`Propagator`], [`Store`] |
//! | see what search did | [`Statistics`], [`Observer`], [`SearchTree`] |
//!
//! | Feature | Adds |
//! |---|---|
//! | `formats` | The module `formats`: readers for puzzle files, and batches |
//! | `flatzinc` | The module `flatzinc`: MiniZinc's models |
//! | `parallel` | `Search::threads` |
//! | `testing` | The module `testing`: checks a propagator against brute force |
//! | `cli` (default) | The two commands, and the first three features |

mod compile;
mod constraints;
mod engine;
#[cfg(test)]
mod engine_tests;
mod learning;
mod model;
mod presolve;
mod search;
mod simd;
mod solver;

// It is tested as a command, so the unit tests need not compile it.
#[cfg(all(feature = "cli", not(test)))]
pub mod cli;
#[cfg(feature = "flatzinc")]
pub mod flatzinc;
#[cfg(feature = "formats")]
pub mod formats;
pub mod grid;
pub mod notation;
pub mod puzzles;
pub mod sudoku;
#[cfg(any(test, feature = "testing"))]
pub mod testing;

pub use compile::{Inference, Method, Options, Technique};
pub use constraints::Automaton;
pub use engine::{
    Comparison, Conflict, Cost, Domain, Event, Literal, Past, Propagator, Reason, Reversible, ReversibleWords, Setup,
    Store, Var,
};
pub use learning::{Deduction, Narrowing, Proof, Stepper, Trace};
pub use model::{AllDifferent, Condition, ConstraintId, Expr, Fault, Model, ModelError, Posted, Strength};
pub use search::{
    Branch, Brancher, Budget, Cancel, Domains, Failure, Freedom, Limited, Limiting, Limits, Node, Nogood, Observer,
    Restarts, Rng, SearchTree, Solution, Statistics, StopReason, Stopped, Stopwatch, TieBreak, Unlimited, ValueChoice,
    VarChoice, Verdict, WarmStart,
};
pub use solver::{Improvements, Search, Searches, Solutions, Solver, Suspect};

/// The code in the manual runs as doctests.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../README.md")]
    struct Readme;
    #[doc = include_str!("../docs/explaining.md")]
    struct Explaining;
    #[cfg(feature = "testing")]
    #[doc = include_str!("../docs/extending.md")]
    struct Extending;
    #[doc = include_str!("../docs/grid.md")]
    struct Grid;
    #[cfg(feature = "formats")]
    #[doc = include_str!("../docs/making.md")]
    struct Making;
    #[doc = include_str!("../docs/modelling.md")]
    struct Modelling;
    #[doc = include_str!("../docs/new-puzzle.md")]
    struct NewPuzzle;
    #[doc = include_str!("../docs/search.md")]
    struct Search;
    #[doc = include_str!("../docs/sudoku.md")]
    struct Sudoku;
}
