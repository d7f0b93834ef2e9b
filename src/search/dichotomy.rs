//! Dichotomic search on the objective, for as long as improvements come easily.

use super::brancher::{Brancher, Failure, Node};
use super::objective::Objective;
use crate::engine::{Literal, Store};

/// A solution that takes no more failures than this has come easily. Undoing the halvings of
/// a wide domain alone can take 32.
const FEW_FAILURES: u64 = 64;

/// A narrower range is not worth halving.
const LEAST_RANGE: u32 = 32;

/// Branch and bound asks only for a gain of 1, so across a wide range it could creep through millions of solutions.
/// After each easy one, this guesses that the objective lies in the better half of its range. A wrong guess is refuted
/// like any other decision, or dropped at the next restart.
#[derive(Clone)]
pub(super) struct Dichotomy {
    objective: Objective,
    failures_since_solution: u64,
    is_due: bool,
}

impl Dichotomy {
    pub(super) fn new(objective: Objective) -> Self {
        // The first solution says nothing of how easily it can be improved.
        Self { objective, failures_since_solution: u64::MAX, is_due: false }
    }
}

impl Brancher for Dichotomy {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        let (min, max) = (node.min(self.objective.var), node.max(self.objective.var));
        if max.abs_diff(min) < LEAST_RANGE || !std::mem::take(&mut self.is_due) {
            return None;
        }
        let lower_half = Literal::at_most(self.objective.var, min.midpoint(max));
        Some(if self.objective.maximize { !lower_half } else { lower_half })
    }

    fn on_failure(&mut self, _failure: &Failure<'_>) {
        self.failures_since_solution = self.failures_since_solution.saturating_add(1);
    }

    fn on_solution(&mut self, _store: &Store) {
        self.is_due = std::mem::take(&mut self.failures_since_solution) <= FEW_FAILURES;
    }
}
