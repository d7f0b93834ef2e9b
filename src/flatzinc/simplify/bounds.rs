//! Bounds for `var int`, inferred over all the integers.
//!
//! The engine has 32 bits. Where the constraints are shown to keep such a variable within them,
//! nothing is lost. Otherwise the search leaves some of its values out, and a caveat says so.

use std::collections::{HashMap, VecDeque};
use std::ops::RangeInclusive;

use crate::Domain;
use crate::flatzinc::program::{Global, Id, Linear, Program, Relation, Rule, Test, Unbounded};

/// A bound that reaches this far out is no bound. The product of two still fits `i128`.
pub(super) const FAR: i128 = 1 << 62;

/// Bounds can creep for ever, so each constraint is looked at no more often than this.
const MOST_VISITS: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub(super) low: i128,
    pub(super) high: i128,
}

impl Span {
    const ALL: Self = Self { low: -FAR, high: FAR };

    fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-FAR, FAR), high: high.clamp(-FAR, FAR) }
    }

    fn around_zero(size: i128) -> Self {
        Self::new(-size, size)
    }

    pub(super) fn of(domain: &Domain) -> Self {
        Self::new(domain.min().unwrap_or(1).into(), domain.max().unwrap_or(0).into())
    }

    fn holding(values: impl IntoIterator<Item = i128>) -> Self {
        let (low, high) = values.into_iter().fold((FAR, -FAR), |(low, high), value| (low.min(value), high.max(value)));
        Self::new(low, high)
    }

    /// The values in both, if there are any.
    pub(super) fn overlap(self, other: Self) -> Option<Self> {
        Some(Self::new(self.low.max(other.low), self.high.min(other.high))).filter(|both| both.low <= both.high)
    }

    /// The greatest absolute value.
    pub(super) fn size(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    /// Whether every value has 32 bits.
    pub(super) fn fits(self) -> bool {
        self.low >= i32::MIN.into() && self.high <= i32::MAX.into()
    }

    /// Whether none has.
    pub(super) fn misses(self) -> bool {
        self.low > i32::MAX.into() || self.high < i32::MIN.into()
    }

    /// The values that have, if there are some.
    pub(super) fn within_range(self) -> RangeInclusive<i32> {
        self.low.max(i32::MIN.into()) as i32..=self.high.min(i32::MAX.into()) as i32
    }

    fn excludes_zero(self) -> bool {
        self.low > 0 || self.high < 0
    }
}

/// Bounds for every variable, or `None` if one has no value.
pub(super) fn fixpoint(program: &Program, unbounded: &[Unbounded]) -> Option<Vec<Span>> {
    let mut spans: Vec<Span> = program.variables.iter().map(|variable| Span::of(&variable.domain)).collect();
    let mut readers: HashMap<Id, Vec<usize>> = unbounded.iter().map(|variable| (variable.id, Vec::new())).collect();
    unbounded.iter().for_each(|variable| spans[variable.id] = Span::ALL);
    let mut queue = VecDeque::new();
    let mut is_queued = vec![false; program.constraints.len()];
    for (position, constraint) in program.constraints.iter().enumerate() {
        for id in constraint.rule.ids() {
            readers.entry(id).and_modify(|readers| {
                readers.push(position);
                is_queued[position] = true;
            });
        }
        if is_queued[position] {
            queue.push_back(position);
        }
    }

    let (mut visits, mut changes) = (vec![0; program.constraints.len()], vec![0_u8; spans.len()]);
    while let Some(position) = queue.pop_front() {
        (is_queued[position], visits[position]) = (false, visits[position] + 1);
        for (id, allowed) in consequences(&program.constraints[position].rule, &spans) {
            let (old, Some(readers)) = (spans[id], readers.get(&id)) else { continue };
            spans[id] = old.overlap(allowed)?;
            if spans[id] != old && changes[id] < MOST_VISITS {
                changes[id] += 1;
                let is_due = |&&reader: &&usize| visits[reader] < MOST_VISITS;
                for &reader in readers.iter().filter(is_due) {
                    if !is_queued[reader] {
                        is_queued[reader] = true;
                        queue.push_back(reader);
                    }
                }
            }
        }
    }
    Some(spans)
}

/// Bounds that the rule puts on some of its variables.
fn consequences(rule: &Rule, spans: &[Span]) -> Vec<(Id, Span)> {
    match rule {
        Rule::Holds(test) => of_test(test, spans),
        Rule::Global(global, ids) => of_global(global, ids, spans),
        Rule::Iff(..) | Rule::If(..) => Vec::new(),
    }
}

pub(super) fn of_test(test: &Test, spans: &[Span]) -> Vec<(Id, Span)> {
    match test {
        Test::Member(id, set) => vec![(*id, Span::of(set))],
        Test::Linear(linear) => match linear.relation {
            Relation::AtMost => of_inequality(linear, 1, spans),
            Relation::Equal => [of_inequality(linear, 1, spans), of_inequality(linear, -1, spans)].concat(),
            Relation::NotEqual => Vec::new(),
        },
        Test::Any(_) | Test::All(_) => Vec::new(),
    }
}

/// Bounds that follow if the test does not hold.
pub(super) fn of_failed_test(test: &Test, spans: &[Span]) -> Vec<(Id, Span)> {
    let Test::Linear(linear) = test else { return Vec::new() };
    match linear.relation {
        Relation::AtMost => {
            of_inequality(&Linear { bound: linear.bound.saturating_add(1), ..linear.clone() }, -1, spans)
        }
        Relation::NotEqual => of_test(&Test::Linear(Linear { relation: Relation::Equal, ..linear.clone() }), spans),
        Relation::Equal => Vec::new(),
    }
}

/// From `sign * terms <= sign * bound`.
fn of_inequality(linear: &Linear, sign: i128, spans: &[Span]) -> Vec<(Id, Span)> {
    let terms = linear.terms.iter().filter(|term| term.0 != 0).map(|&(factor, id)| {
        let factor = sign * i128::from(factor);
        let least = factor * if factor > 0 { spans[id].low } else { spans[id].high };
        (factor, id, (least > -FAR).then_some(least.min(FAR)))
    });
    let without_least = terms.clone().filter(|term| term.2.is_none()).count();
    let slack = sign * i128::from(linear.bound) - terms.clone().filter_map(|term| term.2).sum::<i128>();
    let limited = terms.filter(|term| without_least == usize::from(term.2.is_none()));
    let limit = |(factor, id, least): (i128, Id, Option<i128>)| {
        let most = (slack + least.unwrap_or(0)).div_euclid(factor.abs());
        (id, if factor > 0 { Span::new(-FAR, most) } else { Span::new(-most, FAR) })
    };
    limited.map(limit).collect()
}

fn of_global(global: &Global, ids: &[Id], spans: &[Span]) -> Vec<(Id, Span)> {
    let span = |id: Id| spans[id];
    let hull = |ids: &[Id]| Span::holding(ids.iter().flat_map(|&id| [span(id).low, span(id).high]));
    let no_larger_than = |id: Id| Span::around_zero(span(id).size());
    let each = |ids: &[Id], allowed: Span| ids.iter().map(|&id| (id, allowed)).collect::<Vec<_>>();
    match (global, ids) {
        (Global::Abs, &[x, result]) => vec![(result, Span::new(0, span(x).size())), (x, no_larger_than(result))],
        (Global::Product, &[x, y, result]) if x == y => {
            let root = if span(result).high < FAR { span(result).high.max(0).isqrt() } else { FAR };
            vec![(result, Span::new(0, span(x).size().pow(2))), (x, Span::around_zero(root))]
        }
        (Global::Product, &[x, y, result]) => {
            let corners = [span(x).low, span(x).high].map(|end| [end * span(y).low, end * span(y).high]);
            let factors = [(x, y), (y, x)].into_iter();
            let limited = factors.filter(|&(_, other)| span(other).excludes_zero() || span(result).excludes_zero());
            let product = (result, Span::holding(corners.concat()));
            limited.map(|(factor, _)| (factor, no_larger_than(result))).chain([product]).collect()
        }
        (Global::Quotient, &[x, y, result]) => {
            let dividend = Span::around_zero((span(result).size() + 1) * span(y).size());
            let divisor = if span(result).excludes_zero() { no_larger_than(x) } else { Span::ALL };
            vec![(result, no_larger_than(x)), (x, dividend), (y, divisor)]
        }
        (Global::Remainder, &[x, y, result]) => vec![(result, no_larger_than(x)), (result, no_larger_than(y))],
        (Global::Power, &[x, y, result]) => {
            let greatest = span(x).size().max(1).saturating_pow(span(y).high.clamp(0, 64) as u32);
            let base = if span(y).low > 0 { no_larger_than(result) } else { Span::ALL };
            vec![(result, Span::around_zero(greatest)), (x, base)]
        }
        (Global::Min, [others @ .., result]) => {
            let most = others.iter().map(|&id| span(id).high).min().unwrap_or(FAR);
            [each(others, Span::new(span(*result).low, FAR)), vec![(*result, Span::new(hull(others).low, most))]]
                .concat()
        }
        (Global::Max, [others @ .., result]) => {
            let least = others.iter().map(|&id| span(id).low).max().unwrap_or(-FAR);
            [each(others, Span::new(-FAR, span(*result).high)), vec![(*result, Span::new(least, hull(others).high))]]
                .concat()
        }
        (Global::Element(entries), &[_, result]) => vec![(result, Span::holding(entries.iter().map(|&v| v.into())))],
        (Global::ElementVar, [_, entries @ .., result]) => vec![(*result, hull(entries))],
        (Global::Table(rows), _) => each(ids, Span::holding(rows.iter().map(|&value| value.into()))),
        (Global::Count(_), [counted @ .., total]) => vec![(*total, Span::new(0, counted.len() as i128))],
        (Global::Cardinality(values), _) => each(&ids[ids.len() - values.len()..], Span::new(0, ids.len() as i128)),
        _ => Vec::new(),
    }
}
