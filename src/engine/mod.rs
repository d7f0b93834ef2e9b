//! The kernel: variables, domains, the reversible store, propagators and the fixpoint.

mod agenda;
mod domain;
mod extent;
mod fixpoint;
mod history;
mod literal;
mod memory;
mod narrow;
mod propagator;
mod queue;
mod signals;
mod store;
#[cfg(test)]
mod tests;
mod var;

use std::hint::select_unpredictable;

pub use domain::Domain;
pub(crate) use fixpoint::{Engine, Halt, Monitor};
pub(crate) use history::{Cause, Claim, Fact, Time};
pub use history::{Past, Reason};
pub use literal::{Comparison, Literal};
pub(crate) use memory::Memory;
pub use memory::{Reversible, ReversibleWords};
pub(crate) use propagator::AnyPropagator;
pub use propagator::{Propagator, Setup};
pub use signals::{Conflict, Cost, Event};
pub use store::Store;
pub use var::Var;

/// The positions of the set bits of a word, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// Moves every bit up by `distance`, or down if it is negative. Bits that leave the word are lost.
#[inline]
pub(crate) fn shift(word: u64, distance: i64) -> u64 {
    let (up, down) = (word.wrapping_shl(distance as u32), word.wrapping_shr(distance.wrapping_neg() as u32));
    let shifted = select_unpredictable(distance < 0, down, up);
    select_unpredictable(distance.wrapping_add(63).cast_unsigned() < 127, shifted, 0)
}
