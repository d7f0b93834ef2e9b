//! Conditions on one variable.

use std::ops::Not;

use super::{Enforced, Filter};
use crate::constraints::support::cite_lacking;
use crate::engine::{Conflict, Domain, Event, Literal, Propagator, Reason, Store, Var};

/// A variable is in a set that no [`Literal`] describes.
#[derive(Clone)]
pub(crate) struct Member(pub(crate) Var, pub(crate) Domain);

impl Not for Member {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0, self.1.complement())
    }
}

impl Filter for Member {
    const KIND: &'static str = "membership";

    fn vars(&self) -> Vec<Var> {
        vec![self.0]
    }

    fn enforce(&self, store: &mut Store) -> Result<Enforced, Conflict> {
        store.restrict(self.0, &self.1).map(|()| Enforced::ForGood)
    }

    fn truth(&self, store: &Store) -> Option<bool> {
        let (mut some_in, mut some_out) = (false, false);
        for (low, high) in store.ranges(self.0).map(|range| range.into_inner()) {
            let run = self.1.run_from(low);
            some_in |= run.is_some_and(|run| run.0 <= high);
            some_out |= run.is_none_or(|run| low < run.0 || run.1 < high);
            if some_in && some_out {
                return None;
            }
        }
        Some(some_in)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        cite_lacking(reason, self.0, &self.1)
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Domain
    }
}

/// Membership at bounds strength: it makes no holes.
#[derive(Clone)]
pub(crate) struct MemberAtBounds(pub(crate) Var, pub(crate) Domain);

impl Propagator for MemberAtBounds {
    fn scope(&self) -> Vec<Var> {
        vec![self.0]
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let inside = self.1.intersection(&(store.min(self.0)..=store.max(self.0)).into());
        let (least, greatest) = inside.min().zip(inside.max()).ok_or(Conflict)?;
        store.set_min(self.0, least)?;
        store.set_max(self.0, greatest)
    }

    fn wakes_on(&self, _position: usize) -> Event {
        Event::Bounds
    }

    fn kind(&self) -> &'static str {
        Member::KIND
    }
}

impl Filter for Literal {
    const KIND: &'static str = Member::KIND;

    fn literal(&self) -> Option<Literal> {
        Some(*self)
    }

    fn vars(&self) -> Vec<Var> {
        vec![self.var()]
    }

    #[inline]
    fn enforce(&self, store: &mut Store) -> Result<Enforced, Conflict> {
        Literal::enforce(*self, store).map(|()| Enforced::ForGood)
    }

    #[inline]
    fn truth(&self, store: &Store) -> Option<bool> {
        Literal::truth(*self, store)
    }

    fn explain(&self, reason: &mut Reason<'_>) -> bool {
        reason.cite(!*self);
        reason.holds(!*self)
    }

    fn wakes_on(&self, _position: usize) -> Event {
        self.falsified_by()
    }
}
