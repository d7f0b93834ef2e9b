//! Division by a positive constant, which is how most models divide.
//!
//! It never decreases and skips no value, so it maps a run of values to a run, both ways. Domain strength then takes a
//! step for each run, and not for each value.

use super::operations::Operation;
use crate::constraints::support::{retain_ranges, runs};
use crate::engine::{Conflict, Cost, Propagator, Reason, Store, Var};

#[derive(Clone)]
pub(super) struct DivisionByConstant {
    pub(super) dividend: Var,
    pub(super) divisor: i64,
    pub(super) quotient: Var,
    /// Scratch: the runs that a variable keeps.
    pub(super) kept: Vec<(i64, i64)>,
}

/// The least and the greatest number whose quotient, rounded towards zero, is in `low..=high`.
fn dividends((low, high): (i64, i64), divisor: i64) -> (i64, i64) {
    let remainder = |is_possible: bool| if is_possible { divisor - 1 } else { 0 };
    (low * divisor - remainder(low <= 0), high * divisor + remainder(high >= 0))
}

impl Propagator for DivisionByConstant {
    fn scope(&self) -> Vec<Var> {
        vec![self.dividend, self.quotient]
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { dividend, divisor, quotient, ref mut kept } = *self;
        kept.clear();
        kept.extend(runs(store, dividend).map(|(low, high)| (low / divisor, high / divisor)));
        retain_ranges(store, quotient, kept.iter().copied())?;
        kept.clear();
        kept.extend(runs(store, quotient).map(|run| dividends(run, divisor)));
        retain_ranges(store, dividend, kept.iter().copied())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let (min, max) = (reason.min(self.quotient), reason.max(self.quotient));
        let (least, greatest) = dividends((min.into(), max.into()), self.divisor);
        if i64::from(reason.min(self.dividend)) > greatest {
            reason.cite_max(self.quotient, max);
            reason.cite_min(self.dividend, greatest + 1);
        } else if i64::from(reason.max(self.dividend)) < least {
            reason.cite_min(self.quotient, min);
            reason.cite_max(self.dividend, least - 1);
        } else {
            return false;
        }
        true
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        Operation::Quotient.kind()
    }
}
