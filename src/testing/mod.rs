//! Checking a propagator or a brancher against brute force.
//!
//! Give [`Check`] a way to post the constraint and a plain predicate. It tries small random
//! scopes, with holes, negative values, spans either side of 64, the limits of `i32`, views and
//! repeated variables, and checks that:
//!
//! 1. search finds exactly the assignments that the predicate accepts, each once, by every
//!    [`Method`](crate::Method);
//! 2. propagation removes no value that a solution uses;
//! 3. a second propagation removes nothing;
//! 4. propagation is as strong as [claimed](Check::claim);
//! 5. all this holds throughout a random search, which exposes state that is not restored;
//! 6. the [reified form](Check::reified), if there is one, agrees;
//! 7. each [reason](crate::Propagator::explain) cites only what was so, and rules out no solution.
//!
//! The first case that fails is shrunk, and returned as a [`CounterExample`].
//!
//! ```
//! use dwindle::Model;
//! use dwindle::testing::{Check, Consistency, Flaw};
//!
//! let less = |model: &mut Model, vars: &[dwindle::Var]| {
//!     model.require(vars[0].less_than(vars[1]));
//! };
//! Check::new(2..=2, less, |values| values[0] < values[1]).claim(Consistency::Domain).run()?;
//!
//! let wrong = Check::new(2..=2, less, |values| values[0] <= values[1]).run().unwrap_err();
//! assert_eq!(wrong.flaw(), &Flaw::LostSolution(vec![0, 0]));
//! # Ok::<(), dwindle::testing::CounterExample>(())
//! ```

mod case;
mod check;
mod dive;
mod draw;
mod oracle;
mod reasons;
mod report;
mod run;
#[cfg(test)]
mod tests;
mod trial;

pub use check::Check;
pub use draw::Draw;
pub use oracle::Consistency;
pub use report::{CounterExample, Flaw};
