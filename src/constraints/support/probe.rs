//! Short ways for tests to question a model.

use crate::{Domain, Literal, Model, Solver, Var};

/// Every `i32`.
pub(crate) const ANY: std::ops::RangeInclusive<i32> = i32::MIN..=i32::MAX;

pub(crate) fn count(model: &Model) -> u64 {
    Solver::new(model).unwrap().search().count()
}

/// What propagation leaves of some domains, unless it fails.
pub(crate) fn propagated<const N: usize>(model: &Model, vars: [Var; N]) -> Option<[Domain; N]> {
    Solver::new(model).unwrap().search().propagate().map(|domains| vars.map(|var| domains.get(var)))
}

/// The reason why `var` lost these values, once all the literals have been supposed in turn.
pub(crate) fn reason(model: &Model, supposed: &[Literal], var: Var, lost: impl Into<Domain>) -> String {
    let (mut trace, lost) = (Solver::new(model).unwrap().search().trace(), lost.into());
    trace.grant();
    supposed.iter().for_each(|&literal| assert_eq!(trace.suppose(literal), Ok(true)));
    let takes_the_last = |&number: &usize| trace.after(number + 1).domain(var).intersection(&lost).is_empty();
    let number = (0..trace.narrowing_count()).find(takes_the_last).expect("the values were lost");
    trace.reason(number, &lost).to_string()
}

pub(crate) fn error(model: &Model) -> String {
    Solver::new(model).unwrap_err().to_string()
}
