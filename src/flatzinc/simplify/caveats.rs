//! Whether it matters that a `var int` was cut off at 32 bits.

use std::collections::HashSet;

use super::bounds::{FAR, Span, fixpoint, of_failed_test, of_test};
use crate::Domain;
use crate::flatzinc::program::{Id, Program, Rule, Test, Unbounded};
use crate::flatzinc::{Cause, Error};

/// A comparison that is settled within this size has the same truth at the edge of `i32` as beyond it.
const WELL_WITHIN: i128 = 1 << 30;

/// Some values of a variable are not searched.
#[derive(Clone, Debug)]
pub(in crate::flatzinc) struct Caveat {
    pub(in crate::flatzinc) message: String,
    /// There is a sign that they matter, so the search is never called complete.
    pub(in crate::flatzinc) is_serious: bool,
    /// They matter only if the objective reaches this value.
    pub(in crate::flatzinc) only_at: Option<i32>,
}

/// Narrows the domains of the unbounded variables, and tells if one may still leave `i32`.
pub(in crate::flatzinc) fn infer_bounds(program: &mut Program) -> Result<Vec<Caveat>, Error> {
    // A position or a symbol was confined as it was read.
    let mut unbounded = std::mem::take(&mut program.unbounded);
    unbounded.retain(|variable| program.domain(variable.id).size() == 1 << 32);
    if unbounded.is_empty() {
        return Ok(Vec::new());
    }
    let Some(spans) = fixpoint(program, &unbounded) else {
        program.narrow(unbounded[0].id, &Domain::default());
        return Ok(Vec::new());
    };
    for Unbounded { id, name, line } in &unbounded {
        if spans[*id].misses() {
            return Err(Cause::ForcedOutOfRange.at(*line, &format!("var int: {name}")));
        }
        program.narrow(*id, &spans[*id].within_range().into());
    }
    Ok(find(program, &unbounded, &spans))
}

/// The gravest caveat that always applies, and the objective's own.
fn find(program: &Program, unbounded: &[Unbounded], spans: &[Span]) -> Vec<Caveat> {
    let cut: HashSet<Id> = unbounded.iter().map(|variable| variable.id).filter(|&id| !spans[id].fits()).collect();
    let (mut telling, mut called_for) = (HashSet::new(), HashSet::new());
    for constraint in &program.constraints {
        let rule = &constraint.rule;
        if !is_settled_within_range(rule, spans) {
            telling.extend(rule.ids().into_iter().filter(|id| cut.contains(id)));
        }
        if rule.ids().iter().any(|id| cut.contains(id)) {
            for (id, asked) in conditional_bounds(rule, spans) {
                if let Some(beyond) = asked.overlap(spans[id]).filter(|possible| possible.misses()) {
                    called_for.insert((id, beyond.low > 0));
                }
            }
        }
    }
    if program.objective.is_none() {
        // Each value of an output is another solution.
        telling.extend(program.outputs.iter().flat_map(|output| output.ids.iter()));
    }

    let (mut gravest, mut at_edge): (Option<Caveat>, _) = (None, None);
    for Unbounded { id, name, line } in unbounded {
        let (Span { low, high }, searched) = (spans[*id], spans[*id].within_range());
        let (least, most) = (*searched.start(), *searched.end());
        let caveat = |is_serious, only_at| Caveat {
            message: format!(
                "line {line}: `{name}` has no bounds within 32 bits, and only its values in {least}..{most} are searched"
            ),
            is_serious,
            only_at,
        };
        for (end, edge, is_upper) in [(low, least, false), (high, most, true)] {
            let is_wanted = program.objective == Some((*id, is_upper));
            let is_serious = end.abs() < FAR || is_wanted || called_for.contains(&(*id, is_upper));
            if end == edge.into() {
                continue;
            } else if !telling.contains(id) {
                at_edge = at_edge.or(is_wanted.then(|| caveat(true, Some(edge))));
            } else if gravest.as_ref().is_none_or(|gravest| is_serious && !gravest.is_serious) {
                gravest = Some(caveat(is_serious, None));
            }
        }
    }
    gravest.into_iter().chain(at_edge).collect()
}

/// The bounds that a rule would put on its variables, for each truth that its Boolean may have.
fn conditional_bounds(rule: &Rule, spans: &[Span]) -> Vec<(Id, Span)> {
    let (Rule::Iff(control, test) | Rule::If(control, test)) = rule else { return Vec::new() };
    let mut bounds = if spans[*control].high > 0 { of_test(test, spans) } else { Vec::new() };
    if matches!(rule, Rule::Iff(..)) && spans[*control].low == 0 {
        bounds.extend(of_failed_test(test, spans));
    }
    bounds
}

/// Whether a rule cannot tell a variable's values beyond 32 bits from the last one within.
fn is_settled_within_range(rule: &Rule, spans: &[Span]) -> bool {
    match rule {
        Rule::Holds(test) | Rule::Iff(_, test) | Rule::If(_, test) => match test {
            Test::Member(_, set) => Span::of(set).size() < WELL_WITHIN,
            Test::Linear(linear) => {
                let (cut, others): (Vec<_>, Vec<_>) = linear.terms.iter().partition(|&&(_, id)| !spans[id].fits());
                let reach = |&(factor, id): &(i64, Id)| i128::from(factor).abs() * spans[id].size();
                let rest = others.iter().map(reach).fold(i128::from(linear.bound).abs(), i128::saturating_add);
                matches!(cut[..], [(factor, _)] if rest < WELL_WITHIN * i128::from(factor).abs())
            }
            Test::Any(_) | Test::All(_) => true,
        },
        Rule::Global(..) => false,
    }
}
