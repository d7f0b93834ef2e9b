//! How much a constraint removes.

use std::fmt;

/// How much a constraint removes. A chosen strength is exactly that: no more reasoning is added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// All-different only: a fixed variable's value leaves the others.
    Singleton,
    /// All-different only: singleton strength, and when no more values are left than there are
    /// variables, a value with one place left takes it.
    HiddenSingles,
    /// The least and the greatest value of each variable have support within the others' bounds.
    /// For a linear equality, that support may be fractional.
    Bounds,
    /// Every value left is used by some solution of the constraint. For a linear equality that is
    /// NP-hard, so it has bounds strength while a run would take more than about a million steps.
    Domain,
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Singleton => "singleton",
            Self::HiddenSingles => "hidden singles",
            Self::Bounds => "bounds",
            Self::Domain => "domain",
        })
    }
}
