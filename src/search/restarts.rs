//! When to begin a search again.

/// A schedule of restarts, counted in failures.
///
/// Every schedule grows without bound, so search stays complete. Unless it is optimising, search
/// stops restarting at its first solution, so none is found twice.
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
    pub(super) fn length(self, run: u64, previous: u64) -> u64 {
        match self.0 {
            Schedule::Never => u64::MAX,
            Schedule::Luby { unit } => unit.saturating_mul(luby(run + 1)),
            Schedule::Geometric { first, .. } if run == 0 => first,
            Schedule::Geometric { factor, .. } => ((previous as f64 * factor) as u64).max(previous.saturating_add(1)),
            Schedule::Linear { step } => step.saturating_mul(run + 1),
        }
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
