//! Deterministic time, and the limits that go by the clock.

use std::time::Duration;

use super::clock::Stopwatch;
use super::limits::{Cancel, Limits, StopReason};
use crate::compile::PropagatorCost;
use crate::engine::Cost;

const TICKS_PER_POLL: u64 = 4096;

/// Counts work in *ticks* of about one domain read, as Kissat does. Choices may depend on ticks, which are the same on
/// every machine, but never on the clock.
#[derive(Debug)]
pub(crate) struct Timer {
    pub(crate) ticks: u64,
    /// A strategy pauses at its first decision after this many ticks.
    pub(crate) pause_at: u64,
    poll_at: u64,
    pub(crate) stopwatch: Stopwatch,
    time_limit: Option<Duration>,
    cancel: Option<Cancel>,
    /// Stops the threads of a search whose answers are no longer wanted.
    pub(crate) abandoned: Option<Cancel>,
}

impl Timer {
    /// The first tick is followed by a poll.
    pub(crate) fn new(limits: &Limits, stopwatch: Stopwatch) -> Self {
        let (time_limit, cancel) = (limits.time, limits.cancel.clone());
        Self { ticks: 0, pause_at: u64::MAX, poll_at: 0, stopwatch, time_limit, cancel, abandoned: None }
    }

    #[inline]
    pub(crate) fn is_pause_due(&self) -> bool {
        self.ticks >= self.pause_at
    }

    /// Counts work done, and now and then polls.
    #[inline]
    pub(crate) fn tick(&mut self, ticks: usize) -> Result<(), StopReason> {
        self.ticks += ticks as u64;
        if self.ticks < self.poll_at { Ok(()) } else { self.poll() }
    }

    /// Counts one run of a propagator.
    #[inline]
    pub(crate) fn tick_for(&mut self, run: PropagatorCost) -> Result<(), StopReason> {
        if run.cost == Cost::High {
            // Nothing bounds how long that took.
            self.poll_at = 0;
        }
        self.tick(run.ticks as usize)
    }

    /// Checks the time and the cancel handles. Once this has failed, so does every tick.
    pub(crate) fn poll(&mut self) -> Result<(), StopReason> {
        if self.cancel.iter().chain(&self.abandoned).any(Cancel::is_cancelled) {
            return Err(StopReason::Cancelled);
        }
        match self.time_limit {
            Some(_) if !Stopwatch::RUNS => return Err(StopReason::NoClock),
            Some(limit) if self.stopwatch.elapsed() >= limit => return Err(StopReason::Time),
            _ => self.poll_at = self.ticks + TICKS_PER_POLL,
        }
        Ok(())
    }
}
