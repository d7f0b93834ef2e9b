//! Limits that several searches share.

use super::clock::Stopwatch;
use super::limits::{Limits, Stopped};
use super::statistics::Statistics;
use super::timer::Timer;

/// [`Limits`] for a series of searches: each gets what the earlier ones have left.
///
/// Time runs from when the budget is made. A limit on solutions is about one search, and is dropped.
///
/// ```
/// use dwindle::{Budget, Limits, Model, Solver};
///
/// let mut model = Model::new();
/// model.bools(3);
/// let mut solver = Solver::new(&model)?;
/// let mut budget = Budget::new(Limits::new().decisions(10));
///
/// assert_eq!(solver.search().limit(budget.remaining()).count(), Ok(8));
/// budget.charge(solver.statistics());
/// assert!(solver.search().limit(budget.remaining()).count().is_err());
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Budget {
    limits: Limits,
    started: Stopwatch,
    spent: Statistics,
}

impl Budget {
    /// A budget of which nothing is spent.
    pub fn new(limits: Limits) -> Self {
        Self { limits: Limits { solutions: None, ..limits }, started: Stopwatch::start(), spent: Statistics::default() }
    }

    /// The same budget, with no more than this many failures left.
    pub fn at_most_failures(mut self, failures: u64) -> Self {
        let most = self.spent.failures.saturating_add(failures);
        self.limits.failures = Some(self.limits.failures.map_or(most, |own| own.min(most)));
        self
    }

    /// The limits for the next search.
    pub fn remaining(&self) -> Limits {
        Limits {
            decisions: self.limits.decisions.map(|most| most.saturating_sub(self.spent.decisions)),
            failures: self.limits.failures.map(|most| most.saturating_sub(self.spent.failures)),
            time: self.limits.time.map(|most| most.saturating_sub(self.started.elapsed())),
            ..self.limits.clone()
        }
    }

    /// Fails if the time is up, or the work has been cancelled. Long work outside any search should ask now and then.
    ///
    /// ```
    /// use dwindle::{Budget, Cancel, Limits};
    ///
    /// let cancel = Cancel::new();
    /// let budget = Budget::new(Limits::new().cancel(&cancel));
    /// assert!(budget.check().is_ok());
    /// cancel.cancel();
    /// assert!(budget.check().is_err());
    /// ```
    pub fn check(&self) -> Result<(), Stopped> {
        Timer::new(&self.limits, self.started).poll().map_err(Stopped::new)
    }

    /// Records the cost of a search.
    pub fn charge(&mut self, statistics: &Statistics) {
        self.spent += statistics;
    }

    /// The sum of all that has been charged.
    pub fn spent(&self) -> &Statistics {
        &self.spent
    }
}
