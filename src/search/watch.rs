//! Everything that looks on while search runs: statistics, limits and the observer.

use std::sync::Arc;
use std::time::Instant;

use super::plan::Plan;
use super::{Cancel, Observer, Statistics, StopReason};
use crate::compile::Layout;
use crate::engine::{Cost, Monitor, Store, Var};

/// The work between two readings of the clock, in runs of a cheap propagator.
const WORK_PER_POLL: i64 = 512;

pub(super) struct Watch<'a> {
    pub(super) statistics: &'a mut Statistics,
    pub(super) observer: Option<&'a mut dyn Observer>,
    pub(super) plan: &'a Plan,
    pub(super) layout: &'a Layout,
    pub(super) model_vars: &'a Arc<Vec<Var>>,
    pub(super) clock: &'a mut Clock,
}

pub(super) struct Clock {
    pub(super) started: Instant,
    work_until_poll: i64,
}

impl Clock {
    /// The first work done is followed by a reading.
    pub(super) fn new(started: Instant) -> Self {
        Self { started, work_until_poll: 0 }
    }
}

impl Watch<'_> {
    /// Counts work done, and now and then checks the time and the cancel handles.
    #[inline]
    pub(super) fn spend(&mut self, cost: Cost, arity: usize) -> Result<(), StopReason> {
        self.clock.work_until_poll -= arity as i64 / 2
            + match cost {
                Cost::Low => 1,
                Cost::Medium => 32,
                Cost::High => WORK_PER_POLL,
            };
        if self.clock.work_until_poll > 0 { Ok(()) } else { self.poll() }
    }

    pub(super) fn poll(&mut self) -> Result<(), StopReason> {
        self.clock.work_until_poll = WORK_PER_POLL;
        let Plan { limits, abandoned, .. } = self.plan;
        if limits.cancel.iter().chain(abandoned).any(Cancel::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if limits.time.is_some_and(|time| self.clock.started.elapsed() >= time) {
            Err(StopReason::Time)
        } else {
            Ok(())
        }
    }

    #[inline]
    pub(super) fn tell(&mut self, news: impl FnOnce(&mut dyn Observer)) {
        if let Some(observer) = &mut self.observer {
            news(&mut **observer);
        }
    }

    #[cold]
    fn tell_narrowings(&mut self, propagator: usize, store: &mut Store) {
        let cause = self.layout.origins[propagator].constraint;
        for index in store.take_narrowings() {
            if let Some(&var) = self.model_vars.get(index) {
                self.tell(|observer| observer.on_narrowing(var, cause, store));
            }
        }
    }
}

impl Monitor for Watch<'_> {
    type Stop = StopReason;

    #[inline]
    fn ran(&mut self, propagator: usize, cost: Cost, store: &mut Store) -> Result<(), StopReason> {
        let origin = &self.layout.origins[propagator];
        self.statistics.propagations[origin.kind].1 += 1;
        if self.observer.is_some() {
            self.tell_narrowings(propagator, store);
        }
        self.spend(cost, origin.scope.len())
    }
}
