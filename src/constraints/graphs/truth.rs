//! Citing variables that are read as Booleans, which are false when they are 0.

use crate::constraints::support::Domains;
use crate::engine::{Literal, Reason, Var};

/// Cites that a Boolean is true, or that it is false.
pub(super) fn cite_truth(reason: &mut Reason<'_>, var: Var) {
    let literal = Literal::equal(var, 0);
    reason.cite(if reason.is_true(var) { !literal } else { literal });
}

/// One of these that is true. One that is granted comes first, as citing it costs nothing.
pub(super) fn cheapest_true(reason: &Reason<'_>, vars: impl Iterator<Item = Var> + Clone) -> Option<Var> {
    let granted = reason.granted();
    vars.clone().find(|&var| granted.is_true(var)).or_else(|| vars.into_iter().find(|&var| reason.is_true(var)))
}
