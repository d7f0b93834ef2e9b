//! What a propagator and the store tell each other.

/// The current domains hold no solution. Comes from a narrowing, or from [`Store::fail`](crate::Store::fail).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the domains hold no solution")]
#[non_exhaustive]
pub struct Conflict;

/// A kind of change to a domain. A variable that becomes fixed raises all of them but the last.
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
    /// This value was removed. The removal of another may raise it too.
    Value(i32),
    /// Any value was removed.
    Domain,
    /// No change at all: for a variable that the propagator narrows, but whose changes give it nothing to do.
    Never,
}

/// How dear one run of a propagator is, which gives its priority in the queue.
#[doc(alias = "priority")]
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
