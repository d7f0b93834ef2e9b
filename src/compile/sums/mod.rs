//! Sums among all-different groups: telling each which of its terms differ, and deriving more.

mod implied;
mod peers;
mod region;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use fixedbitset::FixedBitSet;

use super::compiler::{Compiler, in_force};
use super::inference::Technique;
use crate::constraints::distinct_sum::{DistinctSum, MOST_TERMS};
use crate::model::{Body, Condition, ConstraintId, Expr, Form, Linear, Relation, Term};
use peers::Peers;

/// An all-different that has no chosen strength and no exempt value.
type Group<'a> = (ConstraintId, crate::model::Group<'a>);

/// Plain variables, each added or subtracted once, and what they come to.
#[derive(Debug)]
struct Equation {
    /// The constraint to blame.
    id: ConstraintId,
    /// Ascending. The coefficients are 1 and -1, the first of them 1.
    terms: Vec<Term>,
    total: i128,
    /// The houses and the sums that it was derived from, if it was.
    sources: Vec<ConstraintId>,
}

impl<'a> Compiler<'a> {
    /// Compiles the equalities that gain from the groups, and the sums that the houses imply.
    /// Returns the numbers of the constraints that it has dealt with.
    pub(super) fn sums(&mut self) -> FixedBitSet {
        let mut compiled = FixedBitSet::new();
        let (groups, equations) = self.groups_and_equations();
        if groups.is_empty() || equations.iter().all(|equation| equation.terms.len() < 2) {
            return compiled;
        }
        let mut peers = Peers::new(self.model, &groups);
        for equation in equations.iter().filter(|equation| equation.has_like_terms()) {
            if let Some(sum) = peers.distinct_sum(equation).filter(DistinctSum::has_clique) {
                self.emit_as(Technique::DistinctSum, &[equation.id], Box::new(sum));
                compiled.grow_and_insert(equation.id.index());
            }
        }

        let implied = implied::sums(self.model, &groups, &equations, &peers);
        if !implied.is_empty() {
            let mut known: HashSet<_> = equations.iter().map(Equation::meaning).collect();
            for equation in implied.iter().filter(|equation| known.insert(equation.meaning())) {
                let first = self.propagators.len();
                match peers.distinct_sum(equation) {
                    Some(sum) => self.emit(equation.id, [Box::new(sum) as _]),
                    None => self.require(equation.id, &equation.condition(), None),
                }
                self.describe(first, Technique::DerivedSum, &equation.sources);
            }
        }
        compiled
    }

    /// The constraints that the options and their own strengths leave to this pass.
    fn groups_and_equations(&self) -> (Vec<Group<'a>>, Vec<Equation>) {
        let (mut groups, mut equations) = (Vec::new(), Vec::new());
        if self.options.implied && self.options.chosen_strength(None).is_none() {
            for (id, constraint) in in_force(self.model).filter(|(_, constraint)| constraint.strength.is_none()) {
                if let Some(group) = self.model.group(id).filter(|group| group.exempt().is_none()) {
                    groups.push((id, group));
                } else if let Body::Require(condition) = &constraint.body {
                    equations.extend(Equation::of(id, condition));
                }
            }
        }
        (groups, equations)
    }
}

impl Equation {
    fn new(id: ConstraintId, mut terms: Vec<Term>, total: i128) -> Self {
        terms.sort_unstable_by_key(|term| term.var);
        let sign = terms.first().map_or(1, |term| term.coefficient);
        terms.iter_mut().for_each(|term| term.coefficient *= sign);
        Self { id, terms, total: total * i128::from(sign), sources: Vec::new() }
    }

    fn of(id: ConstraintId, condition: &Condition) -> Option<Self> {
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

    /// Whether two terms have the same sign.
    fn has_like_terms(&self) -> bool {
        self.terms.len() > 2 || self.terms.get(1).is_some_and(|second| second.coefficient == 1)
    }

    fn meaning(&self) -> (&[Term], i128) {
        (&self.terms, self.total)
    }

    fn condition(&self) -> Condition {
        let sum: Expr = self.terms.iter().map(|term| Expr::term(term.coefficient, term.var)).sum();
        // A few values of `i32` never reach a total that `i64` cannot hold.
        i64::try_from(self.total.abs()).map_or(false.into(), |_| sum.equals(self.total as i64))
    }
}
