//! Search that learns, as in lazy clause generation (Ohrimenko, Stuckey and Codish): at a dead end, derive a nogood from
//! the propagators' reasons, and jump back to where it first applies. The same reasons explain deductions to people.
//!
//! | Read | For |
//! |---|---|
//! | `learner` | The loop |
//! | `fact`, `reasons` | What nogoods are made of, and why a fact came true |
//! | `analysis` | From a conflict to a nogood |
//! | `nogoods`, `watch_key` | Keeping nogoods, propagating them, and deleting them |
//! | `heuristics` | Who chooses the decisions |
//! | `neighbourhoods` | Improving the best solution |
//! | `vsids`, `heap` | Deciding on what the latest conflicts were about |
//! | `trace`, `stepper` | Propagating by hand, with reasons |

mod analysis;
mod every_strength;
mod fact;
#[cfg(test)]
mod fact_tests;
mod heap;
mod heuristics;
mod learner;
mod neighbourhoods;
mod nogoods;
mod reasons;
mod stepper;
mod trace;
mod vsids;
mod watch_key;

pub(crate) use every_strength::EveryStrength;
pub(crate) use heuristics::Policy;
pub(crate) use learner::{Learner, MOST_BLOCKED};
pub use stepper::{Deduction, Proof, Stepper};
pub use trace::{Narrowing, Trace};
