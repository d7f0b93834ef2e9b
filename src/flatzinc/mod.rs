//! FlatZinc, the form in which MiniZinc hands a model to a solver.
//!
//! An [`Instance`] is a file loaded into an ordinary [`Model`](crate::Model), on which you can try
//! a search of your own. [`Runner`] and [`install`] are the two jobs of the `fzn-dwindle` command.
//!
//! ```
//! use dwindle::flatzinc::{Goal, Instance};
//! use dwindle::{Branch, Solver, ValueChoice};
//!
//! let instance: Instance = "
//!     var 0..9: x :: output_var;
//!     var 0..9: y :: output_var;
//!     constraint int_lin_le([2, 3], [x, y], 20);
//!     constraint int_lt(x, y);
//!     solve maximize x;"
//!     .parse()?;
//! let Goal::Maximize(objective) = instance.goal() else { panic!("the file maximises") };
//! let y = instance.variable("y").expect("it is declared");
//!
//! let mut solver = Solver::new(instance.model())?;
//! let search = solver.search().branch(Branch::on([y]).value(ValueChoice::Max));
//! let best = search.maximize(objective).last().expect("there is one");
//! assert_eq!(instance.format(&best), "x = 3;\ny = 4;\n");
//! # Ok::<(), dwindle::flatzinc::Error>(())
//! ```

mod annotated;
mod error;
mod heuristics;
mod instance;
mod library;
mod output;
mod post;
mod printer;
mod program;
mod read;
mod runner;
mod simplify;
mod unbounded;

pub use error::{Cause, Error};
pub use instance::{Goal, Instance};
pub use library::install;
pub use runner::Runner;
