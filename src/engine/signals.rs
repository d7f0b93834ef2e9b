//! What a propagator and the store tell each other.

/// The current domains hold no solution. Comes from a narrowing, or from [`Store::fail`](crate::Store::fail).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the domains hold no solution")]
#[non_exhaustive]
pub struct Conflict;

/// A kind of change to a domain. A variable that becomes fixed raises all of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// One value is left.
    Fixed,
    /// The least value was removed.
    Min,
    /// The greatest value was removed.
    Max,
    /// The least or the greatest value was removed.
    Bounds,
    /// Any value was removed.
    Domain,
}

/// How dear one run of a propagator is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Cost {
    /// A few operations.
    Low,
    /// About one pass over the scope.
    Medium,
    /// More than that: a graph algorithm, a dynamic programme.
    High,
}
