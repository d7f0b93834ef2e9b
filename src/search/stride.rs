//! Longer strides towards an optimum, when improvements come easily.

use super::parameters::Objective;
use super::{Brancher, Failure, Node};
use crate::engine::{Literal, Store};

/// A solution that takes no more failures than this has come easily. Undoing the halvings of
/// a wide domain alone can take 32.
const FEW_FAILURES: u64 = 64;
/// A shorter stride is not worth a decision.
const LEAST_STRIDE: u32 = 16;

/// Branch and bound asks only for a gain of 1, so across a wide range it can creep through
/// millions of solutions. After each easy one, this guesses that twice the last gain is possible.
/// A wrong guess is refuted like any other decision, or dropped at the next restart.
#[derive(Clone)]
pub(super) struct Strider {
    objective: Objective,
    stride: u32,
    /// The failures since the latest solution.
    failures: u64,
    /// No guess has been made since the latest solution.
    is_due: bool,
    /// The stride of that guess, and the cost that it asked for.
    guess: Option<(u32, i64)>,
}

impl Strider {
    pub(super) fn new(objective: Objective) -> Self {
        Self { objective, stride: 1, failures: 0, is_due: false, guess: None }
    }
}

impl Brancher for Strider {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        let Objective { var, maximize, .. } = self.objective;
        let (min, max) = (node.min(var), node.max(var));
        let stride = self.stride.min(max.abs_diff(min));
        if !self.is_due || stride < LEAST_STRIDE {
            return None;
        }
        let target = if maximize { min.wrapping_add_unsigned(stride) } else { max.wrapping_sub_unsigned(stride) };
        (self.is_due, self.guess) = (false, Some((stride, self.objective.cost(target))));
        Some(if maximize { Literal::greater_than(var, target - 1) } else { Literal::at_most(var, target) })
    }

    fn on_failure(&mut self, _failure: &Failure<'_>) {
        self.failures += 1;
    }

    fn on_solution(&mut self, store: &Store) {
        let cost = self.objective.cost(store.min(self.objective.var));
        self.stride = match self.guess.take() {
            Some((stride, target)) if cost > target => stride / 4,
            _ if self.failures > FEW_FAILURES => self.stride.div_ceil(4),
            _ => self.stride.saturating_mul(2),
        };
        (self.failures, self.is_due) = (0, true);
    }
}
