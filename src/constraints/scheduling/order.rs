//! Two tasks that cannot run at once, and the literals that say which comes first.

use crate::constraints::support::Domains;
use crate::engine::{Conflict, Cost, Event, Literal, Propagator, Reason, Store, Var};
use crate::model::Amount;

/// If `chosen` holds, the task at `start` ends by the time that the other starts.
#[derive(Clone, Copy)]
pub(crate) struct Precedence {
    pub(crate) chosen: Literal,
    pub(crate) start: Var,
    pub(crate) duration: Amount,
    /// If `chosen` holds, the duration is known to be at least this.
    pub(crate) shortest: i32,
}

#[derive(Clone)]
pub(crate) struct Order {
    pub(crate) kind: &'static str,
    pub(crate) ways: [Precedence; 2],
}

impl Precedence {
    #[inline]
    fn least_duration(&self, domains: &impl Domains) -> i64 {
        self.duration.least(domains).max(self.shortest.into())
    }

    #[inline]
    fn is_impossible(&self, store: &Store, other: Var) -> bool {
        i64::from(store.min(self.start)) + self.least_duration(store) > store.max(other).into()
    }

    #[inline]
    fn enforce(&self, store: &mut Store, other: Var) -> Result<(), Conflict> {
        let duration = self.least_duration(store);
        store.set_min(other, i64::from(store.min(self.start)) + duration)?;
        store.set_max(self.start, i64::from(store.max(other)) - duration)?;
        if let Amount::Variable(duration) = self.duration {
            store.set_max(duration, i64::from(store.max(other)) - i64::from(store.min(self.start)))?;
        }
        if i64::from(store.max(self.start)) + self.duration.most(store) <= store.min(other).into() {
            store.retire();
        }
        Ok(())
    }

    fn explain(&self, reason: &mut Reason<'_>, other: Var) -> bool {
        if !reason.holds(self.chosen) {
            return false;
        }
        let duration = self.least_duration(&reason.past());
        let (earliest, latest) = (i64::from(reason.min(self.start)), i64::from(reason.max(other)));
        let spare = earliest + duration - latest - 1;
        if spare < 0 {
            return false;
        }
        // A weaker bound on the supposed variable would gain nothing.
        let earliest = match reason.supposed() {
            Some(var) if var == self.start.index() => earliest,
            Some(var) if var == other.index() => earliest - spare,
            _ => earliest - spare / 2,
        };
        reason.cite(self.chosen);
        reason.cite_min(self.start, earliest);
        reason.cite_max(other, earliest + duration - 1);
        if duration > self.shortest.into() {
            self.duration.cite_min(reason, duration);
        }
        true
    }
}

impl Propagator for Order {
    fn scope(&self) -> Vec<Var> {
        let [a, b] = self.ways;
        let second_choice = Some(b.chosen.var()).filter(|&var| var != a.chosen.var());
        let rest = [Some(a.chosen.var()), second_choice, a.duration.var(), b.duration.var()];
        [a.start, b.start].into_iter().chain(rest.into_iter().flatten()).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let [a, b] = &self.ways;
        let (first, second) = (a.chosen.truth(store), b.chosen.truth(store));
        if first == Some(true) {
            return a.enforce(store, b.start);
        } else if second == Some(true) {
            return b.enforce(store, a.start);
        } else if first.is_some() && second.is_some() {
            store.retire();
        }
        for (truth, way, other) in [(first, a, b), (second, b, a)] {
            if truth.is_none() && way.is_impossible(store, other.start) {
                (!way.chosen).enforce(store)?;
                if other.chosen.truth(store) == Some(true) {
                    return other.enforce(store, way.start);
                }
            }
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let [a, b] = &self.ways;
        a.explain(reason, b.start) || b.explain(reason, a.start)
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Bounds
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        self.kind
    }
}
