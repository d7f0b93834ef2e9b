//! Comparisons of the form `±x ± y ~ c`, the commonest kind.

use std::ops::Not;

use crate::constraints::logic::{Enforced, Filter};
use crate::engine::{Conflict, Domain, Event, Reason, Store, Var};
use crate::model::{Linear, Relation, kinds};

/// A variable or its negation.
#[derive(Clone, Copy)]
struct Signed {
    var: Var,
    sign: i64,
}

impl Signed {
    #[inline]
    fn min(self, store: &Store) -> i64 {
        if self.sign > 0 { store.min(self.var).into() } else { -i64::from(store.max(self.var)) }
    }

    #[inline]
    fn max(self, store: &Store) -> i64 {
        if self.sign > 0 { store.max(self.var).into() } else { -i64::from(store.min(self.var)) }
    }

    #[inline]
    fn set_max(self, store: &mut Store, max: i64) -> Result<(), Conflict> {
        if self.sign > 0 { store.set_max(self.var, max) } else { store.set_min(self.var, -max) }
    }
}

#[derive(Clone)]
pub(super) struct Pair {
    terms: [Signed; 2],
    relation: Relation,
    bound: i64,
}

impl Pair {
    pub(super) fn new(linear: &Linear) -> Option<Self> {
        let [x, y] = linear.terms[..] else { return None };
        let terms = [x, y].map(|term| Signed { var: term.var, sign: term.coefficient });
        // No two values sum to this much, so the comparison means the same.
        let bound = linear.bound.clamp(-1 << 40, 1 << 40) as i64;
        let relation = linear.relation;
        terms.iter().all(|term| term.sign.abs() == 1).then_some(Self { terms, relation, bound })
    }

    /// The value of `to`'s variable that makes the sum equal the bound, when `from`'s is `value`.
    #[inline]
    fn partner(&self, from: Signed, value: i32, to: Signed) -> i64 {
        (self.bound - from.sign * i64::from(value)) * to.sign
    }

    /// Once one variable is fixed: the other, and its value that makes the sum equal the bound.
    #[inline]
    fn completion(&self, store: &Store) -> Option<(Var, i64)> {
        let [x, y] = self.terms;
        let complete =
            |from: Signed, to: Signed| store.value(from.var).map(|value| (to.var, self.partner(from, value, to)));
        complete(x, y).or_else(|| complete(y, x))
    }

    /// Cites the values of the variable that is supposed, or has fewer, and that the other lacks their partners.
    fn has_no_partners(&self, reason: &mut Reason<'_>) -> bool {
        let (past, mut terms) = (reason.past(), self.terms);
        let rank = |var: Var| (Some(var.index()) != reason.supposed(), past.size(var));
        if rank(terms[1].var) < rank(terms[0].var) {
            terms.reverse();
        }
        let [from, to] = terms;
        reason.cite_domain(from.var);
        past.ranges(from.var).all(|run| {
            let (a, b) = (self.partner(from, *run.start(), to), self.partner(from, *run.end(), to));
            reason.cite_removed_range(to.var, a.min(b), a.max(b));
            past.lacks_range(to.var, a.min(b), a.max(b))
        })
    }

    /// Keeps the values of `to` that have a partner in `from`.
    fn mirror(&self, store: &mut Store, from: Signed, to: Signed) -> Result<(), Conflict> {
        let (min, max) = (store.min(from.var), store.max(from.var));
        let image = |low: i32, high: i32| {
            let (a, b) = (self.partner(from, low, to), self.partner(from, high, to));
            (a.min(b), a.max(b))
        };
        let (low, high) = image(min, max);
        if let (Ok(base), span @ 0..64) = (i32::try_from(low), high - low) {
            let bits = store.bits(from.var, min);
            let reversed = from.sign == to.sign;
            let bits = if reversed { bits.reverse_bits() >> (63 - span) } else { bits };
            return store.retain_bits(to.var, base, bits);
        }
        let images = store.ranges(from.var).map(|range| image(*range.start(), *range.end()));
        store.restrict(to.var, &Domain::from_clipped(images))
    }
}

impl Not for Pair {
    type Output = Self;

    fn not(self) -> Self {
        let (relation, sign, bound) = self.relation.negate(self.bound.into());
        let terms = self.terms.map(|term| Signed { sign: term.sign * i64::from(sign), ..term });
        Self { terms, relation, bound: bound as i64 }
    }
}

impl Filter for Pair {
    const KIND: &'static str = kinds::LINEAR;

    fn vars(&self) -> Vec<Var> {
        self.terms.map(|term| term.var).into()
    }

    #[inline]
    fn enforce(&self, store: &mut Store) -> Result<Enforced, Conflict> {
        let [x, y] = self.terms;
        match self.relation {
            Relation::AtMost => {
                x.set_max(store, self.bound - y.min(store))?;
                y.set_max(store, self.bound - x.min(store))?;
                Ok(Enforced::for_good_if(x.max(store) + y.max(store) <= self.bound))
            }
            Relation::Equal => {
                self.mirror(store, x, y)?;
                self.mirror(store, y, x).map(|()| Enforced::ForNow)
            }
            Relation::NotEqual => match self.completion(store) {
                Some((var, value)) => store.remove(var, value).map(|()| Enforced::ForGood),
                None => Ok(Enforced::ForNow),
            },
        }
    }

    #[inline]
    fn truth(&self, store: &Store) -> Option<bool> {
        let [x, y] = self.terms;
        let (low, high) = (x.min(store) + y.min(store), x.max(store) + y.max(store));
        self.relation.truth(low, high, self.bound, || self.completion(store), store)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let terms = self.terms.iter().map(|term| (term.sign.into(), term.var));
        super::reason::explain(reason, terms, self.relation, self.bound.into())
            || self.relation == Relation::Equal && self.has_no_partners(reason)
    }

    fn wakes_on(&self, position: usize) -> Event {
        match self.relation {
            Relation::Equal => Event::Domain,
            relation => relation.wakes_on(self.terms[position].sign > 0),
        }
    }
}
