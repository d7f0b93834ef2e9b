//! When to begin a search again.

/// A schedule of restarts, counted in failures.
///
/// Every schedule grows without bound, so search stays complete. Unless it is optimising, search
/// stops restarting once it has solutions that it could meet again, so none is found twice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Restarts(Schedule);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Schedule {
    Never,
    Luby { unit: u64 },
    Geometric { first: u64, factor: f64 },
    Linear { step: u64 },
}

impl Restarts {
    /// Never restart.
    pub fn never() -> Self {
        Self(Schedule::Never)
    }

    /// Runs of `unit` times 1, 1, 2, 1, 1, 2, 4, ... failures.
    pub fn luby(unit: u64) -> Self {
        Self(Schedule::Luby { unit: unit.max(1) })
    }

    /// Runs of `first` failures, then each `factor` times as long, and at least one failure longer.
    pub fn geometric(first: u64, factor: f64) -> Self {
        Self(Schedule::Geometric { first: first.max(1), factor })
    }

    /// Runs of `step` times 1, 2, 3, ... failures.
    pub fn linear(step: u64) -> Self {
        Self(Schedule::Linear { step: step.max(1) })
    }

    /// The length of run number `run`, from 0, after a run of length `previous`.
    fn length(self, run: u64, previous: u64) -> u64 {
        match self.0 {
            Schedule::Never => u64::MAX,
            Schedule::Luby { unit } => unit.saturating_mul(luby(run + 1)),
            Schedule::Geometric { first, .. } if run == 0 => first,
            Schedule::Geometric { factor, .. } => ((previous as f64 * factor) as u64).max(previous.saturating_add(1)),
            Schedule::Linear { step } => step.saturating_mul(run + 1),
        }
    }
}

/// A run that comes back this near the top of the tree is not stuck.
const SHALLOW: usize = 4;

/// After each run of the adaptive schedule come runs of this many failures, for half as long again. A large,
/// loose model has many tight spots, and a long run is stuck on the first that it gets wrong.
const SHORT_RUN: u64 = 20;

/// The restart policy of every strategy: it counts failures, and says when a run is over.
pub(crate) struct Restarter {
    schedule: Restarts,
    /// Nobody chose the schedule, so a restart may be skipped and short runs added.
    is_adaptive: bool,
    /// The number of scheduled runs begun, and the failures that the latest was allowed.
    runs: u64,
    run_length: u64,
    short_runs_due: u64,
    failures_left: u64,
    /// The least depth that search has come back to in this run.
    shallowest: usize,
}

impl Restarter {
    pub(crate) fn following(schedule: Restarts) -> Self {
        Self {
            schedule,
            is_adaptive: false,
            runs: 0,
            run_length: 0,
            short_runs_due: 0,
            failures_left: 0,
            shallowest: 0,
        }
    }

    pub(crate) fn adaptive() -> Self {
        Self { is_adaptive: true, ..Self::following(Restarts::geometric(100, 1.2)) }
    }

    /// Begins the first run of the schedule.
    pub(crate) fn reset(&mut self) {
        (self.runs, self.short_runs_due) = (0, 0);
        self.begin_run();
    }

    pub(crate) fn begin_run(&mut self) {
        self.shallowest = usize::MAX;
        if self.short_runs_due > 0 {
            self.short_runs_due -= 1;
            self.failures_left = SHORT_RUN;
            return;
        }
        self.run_length = self.schedule.length(self.runs, self.run_length);
        self.runs += 1;
        self.failures_left = self.run_length;
        if self.is_adaptive {
            self.short_runs_due = self.run_length / 2 / SHORT_RUN;
        }
    }

    pub(crate) fn note_failure(&mut self) {
        self.failures_left = self.failures_left.saturating_sub(1);
    }

    /// Whether to restart, now that search has come back to this depth. Restarting a run that is getting
    /// through the tree would only throw its work away, so the adaptive schedule lets it go on as a long one.
    pub(crate) fn is_due(&mut self, depth: usize) -> bool {
        self.shallowest = self.shallowest.min(depth);
        if self.failures_left == 0 && self.is_adaptive && self.shallowest <= SHALLOW {
            self.short_runs_due = 0;
            self.begin_run();
        }
        self.failures_left == 0 && depth > 0
    }

    /// No more restarts, until the next reset.
    pub(crate) fn stop(&mut self) {
        self.failures_left = u64::MAX;
    }
}

/// The term of Luby's sequence at `position`, from 1.
fn luby(mut position: u64) -> u64 {
    while !(position + 1).is_power_of_two() {
        position -= (1 << position.ilog2()) - 1;
    }
    position.div_ceil(2)
}

#[cfg(test)]
mod tests {
    use super::Restarts;

    fn lengths(restarts: Restarts) -> Vec<u64> {
        let next = |length: &mut u64, run| {
            *length = restarts.length(run, *length);
            Some(*length)
        };
        (0..8).scan(0, next).collect()
    }

    #[test]
    fn schedules_have_their_stated_lengths() {
        assert_eq!(lengths(Restarts::luby(10)), [10, 10, 20, 10, 10, 20, 40, 10]);
        assert_eq!(lengths(Restarts::geometric(4, 1.5)), [4, 6, 9, 13, 19, 28, 42, 63]);
        assert_eq!(lengths(Restarts::linear(3)), [3, 6, 9, 12, 15, 18, 21, 24]);
    }

    #[test]
    fn a_schedule_grows_whatever_its_factor() {
        for factor in [f64::NAN, -2.0, 0.0, 1.0] {
            assert_eq!(lengths(Restarts::geometric(0, factor)), [1, 2, 3, 4, 5, 6, 7, 8]);
        }
    }
}
