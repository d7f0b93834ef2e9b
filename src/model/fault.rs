//! What can be wrong with a constraint.

use super::Strength;
use crate::engine::Var;

/// The cause of a [`ModelError`](super::ModelError).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The variable was made by another model, or by a clone after it was cloned.
    #[error("{0} is a variable of another model")]
    ForeignVariable(Var),
    /// A view `x + c` could take a value that `i32` cannot hold.
    #[error("{0} can take a value beyond 32 bits")]
    ViewOutOfRange(Var),
    /// An expression given to [`Model::define`](super::Model::define) could take a value that `i32` cannot hold.
    #[error("the expression can take a value beyond 32 bits")]
    ExpressionOutOfRange,
    /// The variables are not what [`Model::combination`](super::Model::combination) asks for.
    #[error("it needs 1 to 16 variables, none repeated or a view, whose values are among 16 consecutive ones")]
    UnfitForCombination,
    /// A coefficient or the constant of an expression does not fit `i64`.
    #[error("a coefficient or a constant is beyond 64 bits")]
    Overflow,
    /// The constraint has no propagator of the strength chosen.
    #[error("{0} strength is not available for this constraint")]
    UnsupportedStrength(Strength),
    /// A row of a table does not have one value for each variable.
    #[error("row {row} has {found} values, but there are {expected} variables")]
    #[non_exhaustive]
    RaggedTable {
        /// Which row, counted from 0.
        row: usize,
        /// Its length.
        found: usize,
        /// The number of variables.
        expected: usize,
    },
    /// The constraint would need more memory than can be counted on.
    #[error("its size is {size}, and more than {most} would need too much memory")]
    #[non_exhaustive]
    TooLarge {
        /// Its size.
        size: usize,
        /// The greatest size that is accepted.
        most: usize,
    },
    /// An edge names a node that the graph does not have.
    #[error("an edge names node {node}, but the nodes are 0..{nodes}")]
    #[non_exhaustive]
    MissingNode {
        /// The node named.
        node: usize,
        /// How many nodes there are.
        nodes: usize,
    },
}
