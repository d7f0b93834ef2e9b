//! Constraints that flattening spells out at length.
//!
//! Each rewriting leaves the definitions that it relied on in place. Those that nothing needs any
//! more are dropped later.

use std::collections::HashMap;

use super::Views;
use crate::flatzinc::program::{Global, Id, Linear, Program, Relation, Rule, Test};

/// A sum of Booleans that each say `x = v`, for the same `v`, is a count.
pub(in crate::flatzinc) fn recover_counts(program: &mut Program, views: &Views) {
    let mut meanings = HashMap::new();
    for constraint in &program.constraints {
        if let Rule::Iff(control, Test::Linear(Linear { terms, relation: Relation::Equal, bound })) = &constraint.rule
            && let ([(sign @ (1 | -1), var)], (control, 0)) = (&terms[..], views.get(*control))
            && let Some(value) = bound.checked_mul(*sign).and_then(|value| i32::try_from(value).ok())
        {
            meanings.insert(control, (*var, value));
        }
    }
    for constraint in &mut program.constraints {
        if let Some(count) = equation(&constraint.rule).and_then(|equation| as_count(equation, &meanings)) {
            constraint.rule = count;
        }
    }
}

/// The equation must be "some Booleans, at least three, sum to one more variable".
fn as_count(equation: &Linear, meanings: &HashMap<Id, (Id, i32)>) -> Option<Rule> {
    let balance = equation.terms.iter().map(|term| i128::from(term.0)).sum::<i128>();
    if equation.bound != 0 || equation.terms.len() < 4 || equation.terms.iter().any(|term| term.0.abs() != 1) {
        return None;
    }
    let (counted, total): (Vec<_>, Vec<_>) = equation.terms.iter().partition(|term| (term.0 > 0) == (balance > 0));
    let [(_, total)] = total[..] else { return None };
    let tests = counted.iter().map(|(_, id): &(i64, Id)| meanings.get(id).copied()).collect::<Option<Vec<_>>>()?;
    let value = tests[0].1;
    let ids = tests.iter().map(|test| test.0).chain([total]).collect();
    tests.iter().all(|test| test.1 == value).then_some(Rule::Global(Global::Count(value), ids))
}

/// Several counts of the same variables are one global cardinality, which also knows that they
/// share those variables between them.
pub(in crate::flatzinc) fn merge_counts(program: &mut Program, views: &Views) {
    const FEWEST_TO_MERGE: usize = 3;
    let mut counts_by_scope: HashMap<_, Vec<_>> = HashMap::new();
    for (position, constraint) in program.constraints.iter().enumerate() {
        if let Rule::Global(Global::Count(value), ids) = &constraint.rule
            && let [counted @ .., total] = &ids[..]
        {
            let mut scope: Vec<_> = counted.iter().map(|&id| views.get(id)).collect();
            scope.sort_unstable();
            counts_by_scope.entry(scope).or_default().push((position, i64::from(*value), *total));
        }
    }
    let mut is_merged = vec![false; program.constraints.len()];
    for counts in counts_by_scope.values().filter(|counts| counts.len() >= FEWEST_TO_MERGE) {
        if let Rule::Global(first, ids) = &mut program.constraints[counts[0].0].rule {
            *first = Global::Cardinality(counts.iter().map(|&(_, value, _)| value).collect());
            ids.extend(counts[1..].iter().map(|&(_, _, total)| total));
        }
        counts[1..].iter().for_each(|&(position, ..)| is_merged[position] = true);
    }
    let mut is_merged = is_merged.into_iter();
    program.constraints.retain(|_| is_merged.next() == Some(false));
}

fn equation(rule: &Rule) -> Option<&Linear> {
    match rule {
        Rule::Holds(Test::Linear(linear)) if linear.relation == Relation::Equal => Some(linear),
        _ => None,
    }
}
