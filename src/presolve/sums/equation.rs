//! Equalities in the form that the pass works on.

use crate::constraints::distinct_sum::MOST_TERMS;
use crate::model::{Condition, ConstraintId, Expr, Form, Linear, Relation, Term};

/// Nothing is derived from a larger house, which keeps the pass linear in the size of the model.
const LARGEST_HOUSE: usize = 64;

/// An all-different that has no chosen strength and no exempt value.
pub(super) type Group<'a> = (ConstraintId, crate::model::AllDifferent<'a>);

/// Plain variables, each added or subtracted once, and what they come to.
#[derive(Debug)]
pub(super) struct Equation {
    /// The constraint to blame.
    pub(super) id: ConstraintId,
    /// Ascending. The coefficients are 1 and -1, the first of them 1.
    pub(super) terms: Vec<Term>,
    pub(super) total: i128,
    /// The houses and the sums that it was derived from, if it was.
    pub(super) sources: Vec<ConstraintId>,
}

impl Equation {
    pub(super) fn new(id: ConstraintId, mut terms: Vec<Term>, total: i128) -> Self {
        terms.sort_unstable_by_key(|term| term.var);
        let sign = terms.first().map_or(1, |term| term.coefficient);
        terms.iter_mut().for_each(|term| term.coefficient *= sign);
        Self { id, terms, total: total * i128::from(sign), sources: Vec::new() }
    }

    pub(super) fn of(id: ConstraintId, condition: &Condition) -> Option<Self> {
        match &condition.0 {
            &Form::Member(var, ref set) => {
                set.value().map(|value| Self::new(id, vec![Term { coefficient: 1, var }], value.into()))
            }
            Form::Linear(Linear { terms, relation: Relation::Equal, bound }) => {
                let fits = terms.len() <= MOST_TERMS && terms.iter().all(|term| term.coefficient.abs() == 1);
                fits.then(|| Self::new(id, terms.to_vec(), *bound))
            }
            _ => None,
        }
    }

    /// The sum of a group that is a house.
    pub(super) fn of_house((id, group): &Group<'_>) -> Option<Self> {
        let (vars, values) = (group.vars(), group.values());
        if !group.is_house() || vars.len() > LARGEST_HOUSE {
            return None;
        }
        let offsets: i128 = vars.iter().map(|var| i128::from(var.offset())).sum();
        let terms = vars.iter().map(|var| Term { coefficient: 1, var: var.base() }).collect();
        let sum = Self::new(*id, terms, values.values().map(i128::from).sum::<i128>() - offsets);
        sum.terms.is_sorted_by(|a, b| a.var < b.var).then_some(sum)
    }

    /// Whether two terms have the same sign.
    pub(super) fn has_like_terms(&self) -> bool {
        self.terms.len() > 2 || self.terms.get(1).is_some_and(|second| second.coefficient == 1)
    }

    pub(super) fn meaning(&self) -> (&[Term], i128) {
        (&self.terms, self.total)
    }

    pub(super) fn condition(&self) -> Condition {
        let sum: Expr = self.terms.iter().map(|term| Expr::term(term.coefficient, term.var)).sum();
        // A few values of `i32` never reach a total that `i64` cannot hold.
        i64::try_from(self.total.abs()).map_or(false.into(), |_| sum.equals(self.total as i64))
    }
}
