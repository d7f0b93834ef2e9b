//! Limits on a search, and the types that keep a stopped search from passing for a complete one.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::statistics::Statistics;
use crate::engine::Domain;

/// When to give up a search. Time and cancellation are noticed inside propagation too.
///
/// ```
/// use dwindle::{Limits, Model, Solver, StopReason};
///
/// let mut model = Model::new();
/// model.vars(3, 0..10);
/// let stopped = Solver::new(&model)?.search().limit(Limits::new().solutions(5)).count().unwrap_err();
/// assert_eq!((stopped.reason(), stopped.solutions()), (StopReason::Solutions, 5));
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) time: Option<Duration>,
    pub(crate) decisions: Option<u64>,
    pub(crate) failures: Option<u64>,
    pub(crate) solutions: Option<u64>,
    pub(crate) cancel: Option<Cancel>,
}

impl Limits {
    /// No limits yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops once this much time has passed since the search began.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// The limits that are left once this much time has been spent, such as on building the model.
    pub fn after(self, spent: Duration) -> Self {
        Self { time: self.time.map(|time| time.saturating_sub(spent)), ..self }
    }

    /// Stops rather than take more decisions than this. The search runs on one thread.
    pub fn decisions(self, decisions: u64) -> Self {
        Self { decisions: Some(decisions), ..self }
    }

    /// Stops rather than go on after this many failures. The search runs on one thread.
    pub fn failures(self, failures: u64) -> Self {
        Self { failures: Some(failures), ..self }
    }

    /// Stops rather than look for more solutions than this.
    pub fn solutions(self, solutions: u64) -> Self {
        Self { solutions: Some(solutions), ..self }
    }

    /// Stops when this handle, or a clone of it, is cancelled.
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// Whether a search that has cost this much might have been stopped.
    pub(crate) fn are_reached_by(&self, cost: &Statistics) -> bool {
        self.time.is_some_and(|most| cost.time >= most)
            || self.decisions.is_some_and(|most| cost.decisions > most)
            || self.failures.is_some_and(|most| cost.failures >= most.max(1))
            || self.solutions.is_some_and(|most| cost.solutions >= most)
            || self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
    }
}

/// A handle that stops searches from another thread. Its clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A handle that is not cancelled yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that has this handle among its [`Limits`], now or later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A handle that is cancelled when the flag is set, by a signal handler for instance.
impl From<Arc<AtomicBool>> for Cancel {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// A limit ended the search before it had the answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search was stopped: {reason}")]
pub struct Stopped {
    reason: StopReason,
    solutions: u64,
    partial: Option<Box<Partial>>,
}

/// What a question of many searches had found when it was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Partial {
    Conflict(Vec<usize>),
    Candidates { seen: Vec<Domain>, possible: Vec<Domain> },
}

impl Stopped {
    pub(crate) fn new(reason: StopReason) -> Self {
        Self { reason, solutions: 0, partial: None }
    }

    pub(crate) fn with_solutions(self, solutions: u64) -> Self {
        Self { solutions, ..self }
    }

    pub(crate) fn having(self, partial: Partial) -> Self {
        Self { partial: Some(Box::new(partial)), ..self }
    }

    /// If [`Search::conflict`](crate::Search::conflict) had shown that there is no solution: the places of the
    /// suspects that it had not cleared yet. They conflict, but perhaps not all are needed for that.
    /// The places mean something only to whoever listed the suspects.
    pub fn conflict(&self) -> Option<&[usize]> {
        match self.partial.as_deref()? {
            Partial::Conflict(held) => Some(held),
            Partial::Candidates { .. } => None,
        }
    }

    /// If [`Search::candidates`](crate::Search::candidates) had got past its first propagation, then for each
    /// variable: the values that it had seen in a solution, and those that it had not ruled out.
    pub fn candidates(&self) -> Option<(&[Domain], &[Domain])> {
        match self.partial.as_deref()? {
            Partial::Candidates { seen, possible } => Some((seen, possible)),
            Partial::Conflict(_) => None,
        }
    }

    /// Which limit it was.
    pub fn reason(&self) -> StopReason {
        self.reason
    }

    /// How many solutions had been found. There may be more.
    pub fn solutions(&self) -> u64 {
        self.solutions
    }
}

/// The limit that stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopReason {
    /// [`Limits::time`]
    Time,
    /// [`Limits::decisions`]
    Decisions,
    /// [`Limits::failures`]
    Failures,
    /// [`Limits::solutions`]
    Solutions,
    /// [`Limits::cancel`]
    Cancelled,
    /// There is a [time limit](Limits::time), but no clock to keep it by, as in WebAssembly without a host.
    NoClock,
}

impl fmt::Display for StopReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "time limit reached",
            Self::Decisions => "decision limit reached",
            Self::Failures => "failure limit reached",
            Self::Solutions => "solution limit reached",
            Self::Cancelled => "cancelled",
            Self::NoClock => "a time limit needs a clock, and this platform has none; limit the failures instead",
        })
    }
}

/// Whether a [`Search`](crate::Search) has limits, which decides the type of its answers.
pub trait Limiting: sealed::Sealed {
    /// `T` for a search without limits, and `Result<T, Stopped>` for one with them.
    type Answer<T>;

    #[doc(hidden)]
    fn answer<T>(outcome: Result<T, Stopped>) -> Self::Answer<T>;
}

/// Marks a search that always finishes, and so answers with plain values.
#[derive(Clone, Copy, Debug)]
pub enum Unlimited {}

/// Marks a search that may stop early, and so answers with `Result<_, Stopped>`.
#[derive(Clone, Copy, Debug)]
pub enum Limited {}

impl Limiting for Unlimited {
    type Answer<T> = T;

    fn answer<T>(outcome: Result<T, Stopped>) -> T {
        outcome.expect("nothing stops a search without limits")
    }
}

impl Limiting for Limited {
    type Answer<T> = Result<T, Stopped>;

    fn answer<T>(outcome: Result<T, Stopped>) -> Self::Answer<T> {
        outcome
    }
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::Unlimited {}
    impl Sealed for super::Limited {}
}
