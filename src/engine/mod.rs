//! The small engine, whole: domain variables, all-different, a propagation fixpoint, and depth-first search with an
//! MRV brancher. It imports nothing else of the crate, and `tests/engine_alone.rs` solves a sudoku with it alone.
//!
//! | Read | For |
//! |---|---|
//! | `var`, `literal` | A variable, and a statement about it such as `x = 3` |
//! | `store`, `prune`, `trail` | The domains during search: reading them, removing values, and backtracking |
//! | `propagator`, `event` | What a constraint must do |
//! | `all_different` | One constraint: a fixed variable's value leaves the others |
//! | `fixpoint`, `queue` | Running the constraints until none has more to remove |
//! | `mrv` | Which variable to guess at when that stalls |
//! | `depth_first` | Guessing as a `Guide` (the brancher) says, and taking the opposite when a guess fails |
//!
//! For the algorithm alone, read that test and then `all_different`, `fixpoint`, `mrv` and `depth_first`.
//!
//! `domain`, `packed`, `reversible`, `ring` and `bits` are the data structures behind those. `log`, `past` and `reason`
//! let a propagator say why it removed a value. Only learning and explaining ask that, so leave them for last.

mod all_different;
mod bits;
mod depth_first;
mod domain;
mod event;
mod fixpoint;
mod literal;
mod log;
mod mrv;
mod packed;
mod past;
mod propagator;
mod prune;
mod queue;
mod reason;
mod reversible;
mod ring;
mod store;
mod trail;
mod var;

pub(crate) use all_different::{ALL_DIFFERENT, AllDifferentByValue, explain_clash};
pub(crate) use bits::{ones, shift};
pub(crate) use depth_first::{DepthFirst, Guide, Side};
pub use domain::Domain;
pub use event::{Conflict, Cost, Event};
pub(crate) use fixpoint::{Engine, Halt, Propagation};
pub use literal::{Comparison, Literal};
pub(crate) use log::{Cause, Time};
pub(crate) use mrv::mrv;
pub(crate) use packed::{PackedDomain, span};
pub use past::Past;
pub(crate) use propagator::AnyPropagator;
pub use propagator::{Propagator, Setup};
pub use reason::Reason;
pub(crate) use reason::Removal;
pub use reversible::{Reversible, ReversibleWords};
pub use store::Store;
pub use var::Var;
