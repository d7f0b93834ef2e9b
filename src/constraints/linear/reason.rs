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

/// The least sum is above the bound. What it has to spare is spent on leaving terms out of the reason,
/// and the rest on weakening one.
#[inline]
fn exceeds(reason: &mut Reason<'_>, terms: impl Iterator<Item = Term>, bound: i128) -> bool {
    let (past, granted) = (reason.past(), reason.granted());
    // Each term that has risen: its least value, and how much of that is not granted.
    let (mut risen, mut spare) = (SmallVec::<[(Term, i64, i128); 8]>::new(), -bound - 1);
    for term @ (coefficient, var) in terms {
        let now = least(past, term);
        let rise = coefficient.abs() * i128::from(now - least(granted, term));
        spare += coefficient.abs() * i128::from(now);
        if rise > 0 || Some(var.index()) == reason.supposed() {
            risen.push((term, now, rise));
        }
    }
    if spare < 0 {
        return false;
    }
    risen.retain(|&mut (.., rise)| {
        let is_left_out = (1..=spare).contains(&rise);
        spare -= if is_left_out { rise } else { 0 };
        !is_left_out
    });
    for ((coefficient, var), mut least, rise) in risen {
        if rise > 0 && spare >= coefficient.abs() {
            least -= (spare / coefficient.abs()) as i64;
            spare %= coefficient.abs();
        }
        if coefficient > 0 { reason.cite_min(var, least) } else { reason.cite_max(var, -least) }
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
