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
mod store;
#[cfg(test)]
mod tests;
mod var;

pub use domain::Domain;
pub(crate) use fixpoint::{Engine, Halt, Monitor};
pub(crate) use history::{Cause, Claim, Fact, Time};
pub use history::{Past, Reason};
pub use literal::{Comparison, Literal};
pub(crate) use memory::Memory;
pub use memory::{Reversible, ReversibleWords};
pub(crate) use propagator::AnyPropagator;
pub use propagator::{Conflict, Cost, Event, Propagator, Setup};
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
    let distance = distance.clamp(-64, 64) as i32;
    word.unbounded_shl(distance.max(0).cast_unsigned()).unbounded_shr(distance.min(0).unsigned_abs())
}
