//! The built-in branchers.

mod choice;
mod degrees;
mod general;
mod houses;
mod phases;
mod places;
mod tournament;

pub use choice::{TieBreak, ValueChoice, VarChoice};
pub use general::Branch;
pub(super) use houses::HouseBranch;
