//! The small-model property of difference constraints.
//!
//! Sort the values that a solution gives to the variables that are cut off, with zero among them. If no constraint can
//! tell one gap wider than `k` from another, closing each to `k + 1` gives a solution too, and a small one.

use super::span::Span;
use crate::flatzinc::program::{Constraint, Global, Id, Rule, Test};

/// Whether every solution has a twin within 32 bits, which differs from it only in variables that are cut off.
pub(super) fn can_be_closed(constraints: &[Constraint], spans: &[Span]) -> bool {
    let cut = spans.iter().filter(|span| !span.fits()).count() as i128;
    let fits = |gap: i128| cut * (gap + 1) <= i32::MAX.into();
    let rules = constraints.iter().map(|constraint| &constraint.rule);
    let mut on_cut = rules.filter(|rule| rule.ids().iter().any(|&id| !spans[id].fits()));
    on_cut.all(|rule| widest_gap_seen(rule, spans).is_some_and(fits))
}

/// The `k` of one rule, if it has one.
fn widest_gap_seen(rule: &Rule, spans: &[Span]) -> Option<i128> {
    let is_cut = |id: &Id| !spans[*id].fits();
    let size = |ids: &[Id]| ids.iter().filter(|id| !is_cut(id)).map(|&id| spans[id].size()).max().unwrap_or(0);
    let tasks = |starts: usize, ids: &[Id]| (!ids[starts..].iter().any(is_cut)).then(|| 2 * size(ids));
    match rule {
        Rule::Holds(test) | Rule::Iff(_, test) | Rule::If(_, test) => match test {
            Test::Member(_, set) => Some(Span::of(set).size().min(1 << 31)),
            Test::Linear(linear) => {
                let (cut, others): (Vec<_>, Vec<_>) = linear.terms.iter().partition(|term| is_cut(&term.1));
                let is_difference = matches!(cut[..], [_]) || matches!(cut[..], [(a, _), (b, _)] if a == -b);
                let reach = |&(factor, id): &(i64, Id)| i128::from(factor).abs() * spans[id].size();
                let rest = others.iter().map(reach).sum::<i128>() + i128::from(linear.bound).abs();
                is_difference.then_some(rest.min(1 << 31))
            }
            Test::Any(_) | Test::All(_) => None,
        },
        Rule::Global(global, ids) => match global {
            Global::Min | Global::Max | Global::ElementVar | Global::Lex { .. } => Some(size(ids)),
            Global::AllDifferent(exempt) => Some(size(ids).max(exempt.map_or(0, i32::unsigned_abs).into())),
            Global::Disjunctive => tasks(ids.len() / 2, ids),
            Global::Cumulative => tasks(ids.len() / 3, ids),
            _ => None,
        },
    }
}
