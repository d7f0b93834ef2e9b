//! Everything that looks on while search runs: statistics, limits, the count of work, and the observer.

use std::sync::Arc;
use std::time::Instant;

use super::core::Source;
use super::limits::{Cancel, StopReason};
use super::observer::Observer;
use super::plan::Plan;
use super::statistics::Statistics;
use crate::compile::Layout;
use crate::engine::{Cost, Monitor, Store};

/// The work between two readings of the clock.
const WORK_PER_POLL: u64 = 4096;

pub(super) struct Overseer<'a> {
    pub(super) statistics: &'a mut Statistics,
    pub(super) observer: Option<&'a mut dyn Observer>,
    pub(super) meter: &'a mut Meter,
    pub(super) plan: &'a Plan,
    pub(super) source: &'a Source,
    pub(super) layout: &'a Arc<Layout>,
}

/// Counts work, in units of about one domain read. Choices may depend on that, but never on the clock.
#[derive(Debug)]
pub(super) struct Meter {
    pub(super) started: Instant,
    pub(super) work: u64,
    /// A strategy pauses at its first decision after this much work.
    pub(super) pause_at: u64,
    poll_at: u64,
}

impl Meter {
    /// The first work done is followed by a reading of the clock.
    pub(super) fn new(started: Instant) -> Self {
        Self { started, work: 0, pause_at: u64::MAX, poll_at: 0 }
    }

    #[inline]
    pub(super) fn calls_for_a_pause(&self) -> bool {
        self.work >= self.pause_at
    }
}

impl Overseer<'_> {
    /// Counts work done, and now and then checks the time and the cancel handles.
    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), StopReason> {
        self.meter.work += work as u64;
        if self.meter.work < self.meter.poll_at { Ok(()) } else { self.poll() }
    }

    pub(super) fn poll(&mut self) -> Result<(), StopReason> {
        self.meter.poll_at = self.meter.work + WORK_PER_POLL;
        let Plan { limits, abandoned, .. } = self.plan;
        if limits.cancel.iter().chain(abandoned).any(Cancel::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if limits.time.is_some_and(|time| self.meter.started.elapsed() >= time) {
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

    /// The same overseer, for a while and for another core.
    pub(super) fn of<'b>(&'b mut self, layout: &'b Arc<Layout>) -> Overseer<'b> {
        let observer = self.observer.as_mut().map(|observer| &mut **observer as &mut dyn Observer);
        Overseer {
            statistics: self.statistics,
            observer,
            meter: self.meter,
            plan: self.plan,
            source: self.source,
            layout,
        }
    }

    #[cold]
    fn tell_narrowings(&mut self, propagator: usize, store: &Store) {
        let (cause, log) = (self.layout.origins[propagator].constraint, store.log());
        let mut narrowed: Vec<u32> = (log.run_began..log.now()).map(|time| log.entry(time).var).collect();
        narrowed.sort_unstable();
        narrowed.dedup();
        let vars = &self.source.model.vars;
        for &var in narrowed.iter().filter_map(|&index| vars.get(index as usize)) {
            self.tell(|observer| observer.on_narrowing(var, cause, store));
        }
    }
}

impl Monitor for Overseer<'_> {
    type Stop = StopReason;

    #[inline]
    fn ran(&mut self, propagator: usize, cost: Cost, store: &mut Store) -> Result<(), StopReason> {
        let origin = &self.layout.origins[propagator];
        self.statistics.propagations[origin.kind].1 += 1;
        if self.observer.is_some() {
            self.tell_narrowings(propagator, store);
        }
        let arity = origin.scope.len();
        match cost {
            Cost::Low => self.spend(6 + arity.min(16) + arity / 16),
            Cost::Medium => self.spend(16 + arity),
            Cost::High => {
                // Nothing bounds how long that took.
                self.meter.poll_at = 0;
                self.spend(64 + 4 * arity)
            }
        }
    }
}
