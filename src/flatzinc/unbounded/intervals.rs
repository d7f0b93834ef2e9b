//! Interval arithmetic over all the integers. It may leave too much, but never removes a solution.

use super::span::{FAR, Span};
use crate::Domain;
use crate::flatzinc::program::{Global, Id, Linear, Relation, Rule, Test};

/// What is known of each variable.
type Spans<'a> = &'a dyn Fn(Id) -> Span;

/// Bounds on some variables. If one leaves its variable no value, there is no solution.
type Bounds = Vec<(Id, Span)>;

/// The bounds that follow from a rule.
pub(super) fn consequences(rule: &Rule, span: Spans<'_>) -> Bounds {
    match rule {
        Rule::Holds(test) => of_test(test, true, span),
        Rule::If(control, test) => by_cases(*control, Vec::new(), of_test(test, true, span), span),
        Rule::Iff(control, test) => by_cases(*control, of_test(test, false, span), of_test(test, true, span), span),
        Rule::Global(global, ids) => of_global(global, ids, span),
    }
}

fn by_cases(control: Id, if_false: Bounds, if_true: Bounds, span: Spans<'_>) -> Bounds {
    let is_possible = |bounds: &Bounds| bounds.iter().all(|&(id, allowed)| span(id).overlap(allowed).is_some());
    match span(control).value() {
        Some(0) => if_false,
        Some(_) => if_true,
        None => vec![(control, Span::new((!is_possible(&if_false)).into(), is_possible(&if_true).into()))],
    }
}

/// The bounds that follow if the test has this truth.
fn of_test(test: &Test, truth: bool, span: Spans<'_>) -> Bounds {
    let among = |id: Id, set: &Domain| vec![(id, Span::of(&set.intersection(&span(id).clamped().into())))];
    match test {
        Test::Member(id, set) if truth => among(*id, set),
        Test::Member(id, set) if span(*id).fits() => among(*id, &set.complement()),
        Test::Linear(linear) => match (linear.relation, truth) {
            (Relation::AtMost, true) => of_inequality(linear, 1, linear.bound.into(), span),
            (Relation::AtMost, false) => of_inequality(linear, -1, i128::from(linear.bound) + 1, span),
            (Relation::Equal, true) | (Relation::NotEqual, false) => of_equation(linear, span),
            (Relation::Equal, false) | (Relation::NotEqual, true) => of_disequation(linear, span),
        },
        Test::Member(..) | Test::Any(_) | Test::All(_) => Vec::new(),
    }
}

/// From `sign * terms <= sign * bound`.
fn of_inequality(linear: &Linear, sign: i128, bound: i128, span: Spans<'_>) -> Bounds {
    let terms = linear.terms.iter().filter(|term| term.0 != 0).map(|&(factor, id)| {
        let factor = sign * i128::from(factor);
        let least = factor * if factor > 0 { span(id).low } else { span(id).high };
        (factor, id, (least > -FAR).then_some(least.min(FAR)))
    });
    let without_least = terms.clone().filter(|term| term.2.is_none()).count();
    let slack = sign * bound - terms.clone().filter_map(|term| term.2).sum::<i128>();
    let limited = terms.filter(|term| without_least == usize::from(term.2.is_none()));
    let limit = |(factor, id, least): (i128, Id, Option<i128>)| {
        let most = (slack + least.unwrap_or(0)).div_euclid(factor.abs());
        (id, if factor > 0 { Span::new(-FAR, most) } else { Span::new(-most, FAR) })
    };
    limited.map(limit).collect()
}

fn of_equation(linear: &Linear, span: Spans<'_>) -> Bounds {
    match open_part(linear, span) {
        Some((divisor, rest)) if rest.checked_rem(divisor).unwrap_or(rest) != 0 => impossible(linear),
        _ => [1, -1].map(|sign| of_inequality(linear, sign, linear.bound.into(), span)).concat(),
    }
}

fn of_disequation(linear: &Linear, span: Spans<'_>) -> Bounds {
    if open_part(linear, span) == Some((0, 0)) { impossible(linear) } else { Vec::new() }
}

fn impossible(linear: &Linear) -> Bounds {
    linear.terms.iter().map(|&(_, id)| (id, Span::EMPTY)).collect()
}

/// The greatest common divisor of the open terms' factors, and the bound less the fixed terms, unless that overflows.
fn open_part(linear: &Linear, span: Spans<'_>) -> Option<(i128, i128)> {
    let (mut divisor, mut rest) = (0, i128::from(linear.bound));
    for &(factor, id) in &linear.terms {
        let factor = i128::from(factor);
        match span(id).value() {
            Some(value) => rest = rest.checked_sub(factor * value)?,
            None => divisor = gcd(divisor, factor.abs()),
        }
    }
    Some((divisor, rest))
}

fn gcd(a: i128, b: i128) -> i128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn of_global(global: &Global, ids: &[Id], span: Spans<'_>) -> Bounds {
    let hull = |ids: &[Id]| Span::holding(ids.iter().flat_map(|&id| [span(id).low, span(id).high]));
    let no_larger_than = |id: Id| Span::around_zero(span(id).size());
    let towards_zero = |id: Id| Span::holding([span(id).low, span(id).high, 0]);
    let is_never_zero = |id: Id| span(id).least_size() > 0;
    let each = |ids: &[Id], allowed: Span| ids.iter().map(|&id| (id, allowed)).collect::<Bounds>();
    match (global, ids) {
        (Global::Abs, &[x, result]) => {
            vec![(result, Span::new(span(x).least_size(), span(x).size())), (x, no_larger_than(result))]
        }
        (Global::Product, &[x, y, result]) if x == y => {
            let root = if span(result).high < FAR { span(result).high.max(0).isqrt() } else { FAR };
            vec![(result, Span::new(span(x).least_size().pow(2), span(x).size().pow(2))), (x, Span::around_zero(root))]
        }
        (Global::Product, &[x, y, result]) => {
            let corners = [span(x).low, span(x).high].map(|end| [end * span(y).low, end * span(y).high]);
            let factors = [(x, y), (y, x)].into_iter();
            let limited = factors.filter(|&(_, other)| is_never_zero(other) || is_never_zero(result));
            let product = (result, Span::holding(corners.concat()));
            limited.map(|(factor, _)| (factor, no_larger_than(result))).chain([product]).collect()
        }
        (Global::Quotient, &[x, y, result]) => {
            let quotient = if span(y).low >= 0 { towards_zero(x) } else { no_larger_than(x) };
            let dividend = Span::around_zero((span(result).size() + 1) * span(y).size());
            let divisor = if is_never_zero(result) { no_larger_than(x) } else { Span::ALL };
            vec![(result, quotient), (x, dividend), (y, divisor)]
        }
        (Global::Remainder, &[x, y, result]) => {
            let below_divisor = if span(y).size() < FAR { Span::around_zero(span(y).size() - 1) } else { Span::ALL };
            vec![(result, towards_zero(x)), (result, below_divisor)]
        }
        (Global::Power, &[x, y, result]) => {
            let greatest = span(x).size().max(1).saturating_pow(span(y).high.clamp(0, 64) as u32);
            let power = Span::new(if span(x).low >= 0 { 0 } else { -greatest }, greatest);
            let base = if span(y).low > 0 { no_larger_than(result) } else { Span::ALL };
            let grows = span(x).least_size() > 1;
            let least = if grows && is_never_zero(result) { 0 } else { -FAR };
            let most = if grows && span(result).size() < FAR { span(result).size().max(1).ilog2().into() } else { FAR };
            vec![(result, power), (x, base), (y, Span::new(least, most))]
        }
        (Global::Min, [others @ .., result]) => {
            let most = others.iter().map(|&id| span(id).high).min().unwrap_or(-FAR);
            [each(others, Span::new(span(*result).low, FAR)), vec![(*result, Span::new(hull(others).low, most))]]
                .concat()
        }
        (Global::Max, [others @ .., result]) => {
            let least = others.iter().map(|&id| span(id).low).max().unwrap_or(FAR);
            [each(others, Span::new(-FAR, span(*result).high)), vec![(*result, Span::new(least, hull(others).high))]]
                .concat()
        }
        (Global::Element(entries), &[_, result]) => vec![(result, Span::holding(entries.iter().map(|&v| v.into())))],
        (Global::ElementVar, [index, entries @ .., result]) => {
            let chosen = span(*index).value().and_then(|index| entries.get(usize::try_from(index - 1).ok()?));
            match chosen {
                Some(&entry) => vec![(*result, span(entry)), (entry, span(*result))],
                None => vec![(*result, hull(entries))],
            }
        }
        (Global::Table(rows), _) => each(ids, Span::holding(rows.iter().map(|&value| value.into()))),
        (Global::Count(_), [counted @ .., total]) => vec![(*total, Span::new(0, counted.len() as i128))],
        (Global::Cardinality(values), _) => each(&ids[ids.len() - values.len()..], Span::new(0, ids.len() as i128)),
        (Global::Cumulative, _) => each(&ids[ids.len() / 3..], Span::new(0, FAR)),
        (Global::Disjunctive, _) => each(&ids[ids.len() / 2..], Span::new(0, FAR)),
        _ => Vec::new(),
    }
}
