//! A fault, and the constraint that has it.

use super::{ConstraintId, Fault, Model};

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
