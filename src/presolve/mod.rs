//! Passes that derive implied constraints from the structure of a model. They change no solution, and each can be
//! left out.

mod cycles;
mod large_houses;
mod locked_candidates;
mod sums;

pub(crate) use cycles::DifferenceCycles;
pub(crate) use large_houses::LargeHouses;
pub(crate) use locked_candidates::LockedCandidates;
pub(crate) use sums::{Combinations, Sums};
