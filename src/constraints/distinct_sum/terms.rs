//! What the filters of a distinct sum work on, and what they return.

use crate::engine::Var;

/// A longer sum gains little from knowing what differs.
pub(crate) const MOST_TERMS: usize = 16;

/// A variable that is added or subtracted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Addend {
    pub(crate) var: Var,
    pub(crate) negative: bool,
    /// The terms that it differs from, by position.
    pub(crate) differs: u64,
    /// The neighbours that it differs from, by position.
    pub(crate) peers: u64,
}

impl Addend {
    #[inline]
    pub(super) fn sign(&self) -> i32 {
        1 - 2 * i32::from(self.negative)
    }
}

/// By term: the values left.
pub(super) type Values = [u64; MOST_TERMS];

/// What a filter found, beside the values that it removed.
pub(super) struct Filtered {
    /// Values that one of the open terms must take.
    pub(super) needed: u64,
    /// Filtering again would remove no more.
    pub(super) settled: bool,
}
