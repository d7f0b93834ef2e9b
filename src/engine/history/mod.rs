//! What happened to the domains, in order and with causes, and why. Only learning, observers and
//! traces ask for it: the rest of the engine can be read without.
//!
//! | File | Job |
//! |---|---|
//! | `log` | An entry for each narrowing |
//! | `fact` | A statement that some values are gone, which is what reasons and nogoods are made of |
//! | `trigger` | Which entries can make a fact true |
//! | `past` | The domains as they were |
//! | `reason` | What a propagator reads and cites, to explain itself |
//! | `explain` | From a fact and the entry that made it true, to the earlier facts that it follows from |

mod explain;
mod fact;
pub(super) mod log;
mod past;
pub(super) mod reason;
#[cfg(test)]
mod tests;
mod trigger;

pub(crate) use fact::{Claim, Fact};
pub(crate) use log::{Cause, Time};
pub use past::Past;
pub use reason::Reason;
