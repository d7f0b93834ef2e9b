//! Linear comparisons of any length, at bounds strength.

use std::ops::{Add, Div, Mul, Neg, Not, Rem, Sub};

use smallvec::SmallVec;

use crate::constraints::logic::{Enforced, Filter};
use crate::engine::{Conflict, Cost, Event, Reason, Store, Var};
use crate::model::{Linear, Relation, kinds};

/// An integer wide enough for every partial sum: `i64` where that is certain, else `i128`.
pub(super) trait Wide:
    Copy
    + Ord
    + From<i32>
    + From<i64>
    + Into<i128>
    + TryFrom<i128>
    + Neg<Output = Self>
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + Send
    + Sync
    + 'static
{
    fn from_wider(number: i128) -> Self {
        Self::try_from(number).ok().expect("the width was chosen to fit")
    }

    /// Saturates, which for a value of a variable is as good as exact.
    #[inline]
    fn to_value(self) -> i64 {
        self.into().clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

impl Wide for i64 {}
impl Wide for i128 {}

#[derive(Clone)]
pub(super) struct Sum<N> {
    terms: SmallVec<[(N, Var); 3]>,
    relation: Relation,
    bound: N,
}

impl<N: Wide> Sum<N> {
    pub(super) fn new(linear: &Linear) -> Self {
        let terms = linear.terms.iter().map(|term| (term.coefficient.into(), term.var.base()));
        Self { terms: terms.collect(), relation: linear.relation, bound: N::from_wider(linear.bound) }
    }

    /// The least and the greatest value of the sum, and the most that one term can vary.
    #[inline]
    fn range(&self, store: &Store) -> (N, N, N) {
        let mut low = N::from(0);
        let mut high = N::from(0);
        let mut widest = N::from(0);
        for &(coefficient, var) in &self.terms {
            // The variable is plain, and saying so saves adding its offset.
            let var = var.base();
            let (a, b) = (coefficient * store.min(var).into(), coefficient * store.max(var).into());
            low = low + a.min(b);
            high = high + a.max(b);
            widest = widest.max(a.max(b) - a.min(b));
        }
        (low, high, widest)
    }

    /// Lets no term rise more than `rise` above its least value, nor fall more than `fall` below
    /// its greatest. Tells whether rounding or a hole moved some bound further than that.
    #[inline]
    fn confine(&self, store: &mut Store, rise: N, fall: N) -> Result<bool, Conflict> {
        let mut overshot = false;
        for &(coefficient, var) in &self.terms {
            let var = var.base();
            let (min, max) = (N::from(store.min(var)), N::from(store.max(var)));
            let (step, up, down) =
                if coefficient > 0.into() { (coefficient, rise, fall) } else { (-coefficient, fall, rise) };
            let width = step * (max - min);
            if width > up.min(down) {
                let (up, down) = (up.min(width), down.min(width));
                let steps = |room: N| if step == 1.into() { room } else { room / step };
                store.set_bounds(var, (max - steps(down)).to_value(), (min + steps(up)).to_value())?;
                overshot |= step * (N::from(store.max(var)) - min) != up;
                overshot |= step * (max - store.min(var).into()) != down;
            }
        }
        Ok(overshot)
    }

    /// Once at most one variable is open: that one, and its value that makes the sum equal the
    /// bound. If no integer does, the value is one that no domain holds.
    pub(super) fn completion(&self, store: &Store) -> Option<(Var, i64)> {
        let mut open = self.terms.iter().filter(|term| !store.is_fixed(term.1));
        let &(coefficient, var) = open.next().unwrap_or(&self.terms[0]);
        if open.next().is_some() {
            return None;
        }
        let others = self.terms.iter().filter(|term| term.1 != var);
        let rest = others.fold(self.bound, |rest, term| rest - term.0 * store.min(term.1).into());
        let divides = rest % coefficient == 0.into();
        Some((var, if divides { (rest / coefficient).to_value() } else { i64::MAX }))
    }
}

impl<N: Wide> Not for Sum<N> {
    type Output = Self;

    fn not(self) -> Self {
        let (relation, sign, bound) = self.relation.negate(self.bound.into());
        let terms = self.terms.iter().map(|&(coefficient, var)| (coefficient * sign.into(), var));
        Self { terms: terms.collect(), relation, bound: N::from_wider(bound) }
    }
}

impl<N: Wide> Filter for Sum<N> {
    const KIND: &'static str = kinds::LINEAR;

    fn vars(&self) -> Vec<Var> {
        self.terms.iter().map(|term| term.1).collect()
    }

    #[inline]
    fn enforce(&self, store: &mut Store) -> Result<Enforced, Conflict> {
        if self.relation == Relation::NotEqual {
            let Some((var, value)) = self.completion(store) else { return Ok(Enforced::ForNow) };
            return store.remove(var, value).map(|()| Enforced::ForGood);
        }
        let is_equality = self.relation == Relation::Equal;
        let (low, high, widest) = self.range(store);
        let rise = self.bound - low;
        let fall = if is_equality { high - self.bound } else { widest };
        if rise.min(fall) < 0.into() {
            return store.fail();
        } else if widest > rise.min(fall) && self.confine(store, rise, fall)? && is_equality {
            store.run_again();
        }
        Ok(Enforced::for_good_if(!is_equality && high <= self.bound))
    }

    fn truth(&self, store: &Store) -> Option<bool> {
        let (low, high, _) = self.range(store);
        self.relation.truth(low, high, self.bound, || self.completion(store), store)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        let terms = self.terms.iter().map(|&(coefficient, var)| (coefficient.into(), var));
        super::reason::explain(reason, terms, self.relation, self.bound.into())
    }

    fn wakes_on(&self, position: usize) -> Event {
        self.relation.wakes_on(self.terms[position].0 > 0.into())
    }

    fn refuted_on(&self, position: usize) -> Event {
        // A hole can take the one value that would complete an equality.
        if self.relation == Relation::Equal { Event::Domain } else { self.wakes_on(position) }
    }

    fn cost(&self) -> Cost {
        if self.terms.len() <= 3 { Cost::Low } else { Cost::Medium }
    }
}

impl Relation {
    /// Whether a sum in `low..=high` is so related to `bound`, if that is settled.
    #[inline]
    pub(super) fn truth<N: Ord>(
        self,
        low: N,
        high: N,
        bound: N,
        completion: impl FnOnce() -> Option<(Var, i64)>,
        store: &Store,
    ) -> Option<bool> {
        if self == Self::AtMost {
            return (high <= bound || low > bound).then_some(high <= bound);
        }
        let unreachable = || completion().is_some_and(|(var, value)| !store.contains(var, value));
        let equal =
            if low > bound || high < bound || unreachable() { Some(false) } else { (low == high).then_some(true) };
        equal.map(|equal| equal == (self == Self::Equal))
    }

    /// What bounds reasoning needs to hear of a term.
    pub(super) fn wakes_on(self, positive: bool) -> Event {
        match self {
            Self::Equal => Event::Bounds,
            Self::NotEqual => Event::Fixed,
            Self::AtMost if positive => Event::Min,
            Self::AtMost => Event::Max,
        }
    }
}
