//! Counting work, and reading the clock now and then.

use std::time::Instant;

use super::limits::{Cancel, StopReason};
use super::plan::Plan;
use crate::engine::Cost;

/// The work between two readings of the clock.
const WORK_PER_POLL: u64 = 4096;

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

    /// Counts work done, and now and then checks the time and the cancel handles.
    #[inline]
    pub(super) fn spend(&mut self, work: usize, plan: &Plan) -> Result<(), StopReason> {
        self.work += work as u64;
        if self.work < self.poll_at { Ok(()) } else { self.poll(plan) }
    }

    /// Counts one run of a propagator.
    #[inline]
    pub(super) fn spend_on_run(&mut self, cost: Cost, arity: usize, plan: &Plan) -> Result<(), StopReason> {
        match cost {
            Cost::Low => self.spend(6 + arity.min(16) + arity / 16, plan),
            Cost::Medium => self.spend(16 + arity, plan),
            Cost::High => {
                // Nothing bounds how long that took.
                self.poll_at = 0;
                self.spend(64 + 4 * arity, plan)
            }
        }
    }

    /// Once this has failed, so does any more work.
    pub(super) fn poll(&mut self, Plan { limits, abandoned, .. }: &Plan) -> Result<(), StopReason> {
        if limits.cancel.iter().chain(abandoned).any(Cancel::is_cancelled) {
            return Err(StopReason::Cancelled);
        } else if limits.time.is_some_and(|time| self.started.elapsed() >= time) {
            return Err(StopReason::Time);
        }
        self.poll_at = self.work + WORK_PER_POLL;
        Ok(())
    }
}
