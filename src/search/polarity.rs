//! The values that would be best for the objective, as far as its definition by sums shows.

use super::objective::Objective;
use crate::compile::{Metadata, in_force};
use crate::model::{Body, Condition, Form, Linear, Model, Relation, Term};

/// By variable: the end of its declared domain that improves the objective, if it is one of the terms that add up to that.
pub(crate) fn best_ends(metadata: &Metadata, objective: &Objective) -> Vec<Option<i32>> {
    let mut definitions = vec![None; metadata.vars.len()];
    for (_, constraint) in in_force(&metadata.model) {
        if let Body::Require(Condition(Form::Linear(Linear { terms, relation: Relation::Equal, .. }))) =
            &constraint.body
            && let Some(total) = total_of(terms, objective, &metadata.model)
        {
            definitions[total.var.index()].get_or_insert((total.coefficient, &terms[..]));
        }
    }
    let (mut ends, mut is_seen) = (vec![None; metadata.vars.len()], vec![false; metadata.vars.len()]);
    let mut pending = vec![(objective.var, objective.maximize)];
    while let Some((var, is_more_better)) = pending.pop() {
        if std::mem::replace(&mut is_seen[var.index()], true) {
            continue;
        }
        match definitions[var.index()] {
            Some((own, terms)) => {
                let rises_with_total = |term: &Term| (term.coefficient > 0) != (own > 0);
                pending.extend(terms.iter().map(|term| (term.var, rises_with_total(term) == is_more_better)));
            }
            None if var == objective.var => {}
            None if is_more_better => ends[var.index()] = metadata.model.domains[var.index()].max(),
            None => ends[var.index()] = metadata.model.domains[var.index()].min(),
        }
    }
    ends
}

/// The term that an equality defines: the objective, or else one that varies more than any other.
fn total_of(terms: &[Term], objective: &Objective, model: &Model) -> Option<Term> {
    let range = |term: &Term| {
        let domain = &model.domains[term.var.index()];
        i128::from(term.coefficient.abs())
            * domain.min().zip(domain.max()).map_or(0, |(min, max)| max.abs_diff(min).into())
    };
    let widest = terms.iter().max_by_key(|term| range(term))?;
    let stands_out = terms.len() == 2 || terms.iter().filter(|term| range(term) == range(widest)).count() == 1;
    terms.iter().find(|term| term.var == objective.var).or(stands_out.then_some(widest)).copied()
}
