//! Short ways for tests to question a model.

use crate::{Domain, Model, Solver, Var};

/// Every `i32`.
pub(crate) const ANY: std::ops::RangeInclusive<i32> = i32::MIN..=i32::MAX;

pub(crate) fn count(model: &Model) -> u64 {
    Solver::new(model).unwrap().search().count()
}

/// What propagation leaves of some domains, unless it fails.
pub(crate) fn propagated<const N: usize>(model: &Model, vars: [Var; N]) -> Option<[Domain; N]> {
    Solver::new(model).unwrap().search().propagate().map(|domains| vars.map(|var| domains.get(var)))
}

pub(crate) fn error(model: &Model) -> String {
    Solver::new(model).unwrap_err().to_string()
}
