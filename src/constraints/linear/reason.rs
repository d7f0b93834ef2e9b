//! Why a linear comparison cannot hold.

use smallvec::SmallVec;

use crate::engine::{Past, Reason, Var};
use crate::model::Relation;

/// A coefficient, and a plain variable.
type Term = (i128, Var);

pub(super) fn explain(
    reason: &mut Reason<'_>,
    terms: impl Iterator<Item = Term> + Clone,
    relation: Relation,
    bound: i128,
) -> bool {
    match relation {
        Relation::AtMost => exceeds(reason, terms, bound),
        Relation::Equal => {
            let negated = terms.clone().map(|(coefficient, var)| (-coefficient, var));
            exceeds(reason, terms.clone(), bound)
                || exceeds(reason, negated, -bound)
                || cannot_be_completed(reason, terms, bound)
        }
        Relation::NotEqual => {
            let sum: Option<i128> =
                terms.clone().map(|(coefficient, var)| Some(coefficient * i128::from(reason.value(var)?))).sum();
            terms.for_each(|(_, var)| reason.cite_domain(var));
            sum == Some(bound)
        }
    }
}

/// The least value of the variable, or of its negation if the coefficient is negative.
#[inline]
fn least(past: Past<'_>, (coefficient, var): Term) -> i64 {
    if coefficient > 0 { past.min(var).into() } else { -i64::from(past.max(var)) }
}

/// Cites that the variable, or its negation if the coefficient is negative, is at least `least`.
#[inline]
fn cite_least(reason: &mut Reason<'_>, (coefficient, var): Term, least: i64) {
    if coefficient > 0 { reason.cite_min(var, least) } else { reason.cite_max(var, -least) }
}

/// The least sum is above the bound. What it has to spare is spent on citing only the granted bound of some terms,
/// and the rest on weakening one.
#[inline]
fn exceeds(reason: &mut Reason<'_>, terms: impl Iterator<Item = Term>, bound: i128) -> bool {
    let (past, granted) = (reason.past(), reason.granted());
    // Each term, with its least value and its granted least value.
    let terms: SmallVec<[(Term, i64, i64); 8]> =
        terms.map(|term| (term, least(past, term), least(granted, term))).collect();
    let least_sum: i128 = terms.iter().map(|&((coefficient, _), now, _)| coefficient.abs() * i128::from(now)).sum();
    let mut spare = least_sum - bound - 1;
    if spare < 0 {
        return false;
    }
    let mut needed = SmallVec::<[(Term, i64, bool); 8]>::new();
    for (term @ (coefficient, var), now, granted) in terms {
        let rise = coefficient.abs() * i128::from(now - granted);
        if rise > spare || Some(var.index()) == reason.supposed() {
            needed.push((term, now, rise > 0));
        } else {
            spare -= rise;
            cite_least(reason, term, granted);
        }
    }
    for (term @ (coefficient, _), mut least, has_risen) in needed {
        if has_risen && spare >= coefficient.abs() {
            least -= (spare / coefficient.abs()) as i64;
            spare %= coefficient.abs();
        }
        cite_least(reason, term, least);
    }
    true
}

/// All the variables but one are fixed, and that one lacks the value that would make the sum come out.
fn cannot_be_completed(reason: &mut Reason<'_>, terms: impl Iterator<Item = Term>, mut rest: i128) -> bool {
    let mut open = None;
    for (coefficient, var) in terms {
        if let Some(value) = reason.value(var) {
            rest -= coefficient * i128::from(value);
            reason.cite_domain(var);
        } else if open.replace((coefficient, var)).is_some() {
            return false;
        }
    }
    let Some((coefficient, var)) = open else { return false };
    let needed = i64::try_from(rest / coefficient).ok().filter(|_| rest % coefficient == 0);
    needed.into_iter().for_each(|value| reason.cite_removed(var, value));
    needed.is_none_or(|value| !reason.contains(var, value))
}
