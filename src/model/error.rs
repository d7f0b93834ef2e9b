//! What can be wrong with a model.

use super::{ConstraintId, Model, Strength};
use crate::engine::Var;

/// A constraint was posted with bad data. Having no solution is not an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{label}: {fault}")]
pub struct ModelError {
    constraint: ConstraintId,
    label: String,
    fault: Fault,
}

impl ModelError {
    pub(crate) fn new(model: &Model, constraint: ConstraintId, fault: Fault) -> Self {
        Self { constraint, label: model.constraint_label(constraint), fault }
    }

    /// The constraint at fault.
    pub fn constraint(&self) -> ConstraintId {
        self.constraint
    }

    /// What is wrong with it.
    pub fn fault(&self) -> &Fault {
        &self.fault
    }
}

/// The cause of a [`ModelError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The variable was made by another model, or by a clone after it was cloned.
    #[error("{0} is a variable of another model")]
    ForeignVariable(Var),
    /// A view `x + c` could take a value that `i32` cannot hold.
    #[error("{0} can take a value beyond 32 bits")]
    ViewOutOfRange(Var),
    /// An expression given to [`Model::define`] could take a value that `i32` cannot hold.
    #[error("the expression can take a value beyond 32 bits")]
    ExpressionOutOfRange,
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
