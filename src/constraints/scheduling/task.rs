//! Reading, narrowing and citing the parts of a task.

use crate::constraints::support::Domains;
use crate::engine::{Conflict, Event, Reason, Store};
use crate::model::{Amount, Resource, Task};

/// A task at its shortest and lightest. Whatever leaves no room for that leaves none for the task.
///
/// ```text
/// earliest        latest
///    |====================|                  its earliest run
///                   |====================|   its latest run
///                   |=====|                  its core, in which it runs wherever it starts
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outline {
    pub(super) earliest: i64,
    pub(super) latest: i64,
    pub(super) duration: i64,
    pub(super) demand: i64,
}

impl Outline {
    #[inline]
    pub(super) fn earliest_end(&self) -> i64 {
        self.earliest + self.duration
    }

    #[inline]
    pub(super) fn latest_end(&self) -> i64 {
        self.latest + self.duration
    }

    #[inline]
    pub(super) fn energy(&self) -> i64 {
        self.duration * self.demand
    }

    /// Whether it takes some of the resource at all times from `first` to `last`, wherever it starts.
    #[inline]
    pub(super) fn covers(&self, first: i64, last: i64) -> bool {
        self.latest <= first && last < self.earliest_end() && self.demand > 0
    }

    /// For how long it runs between two times, at the least.
    #[inline]
    pub(super) fn overlap(&self, begin: i64, end: i64) -> i64 {
        self.duration.min(end - begin).min(self.earliest_end() - begin).min(end - self.latest).max(0)
    }

    /// With time running backwards.
    #[inline]
    pub(super) fn mirrored(self) -> Self {
        Self { earliest: -self.latest_end(), latest: -self.earliest_end(), ..self }
    }
}

impl Task {
    #[inline]
    pub(super) fn outline(&self, domains: &impl Domains) -> Outline {
        let (earliest, latest) = domains.bounds(self.start);
        Outline { earliest, latest, duration: self.duration.least(domains), demand: self.demand.least(domains) }
    }

    /// Cites that the task has this outline, or lies within it.
    #[inline]
    pub(super) fn cite(&self, reason: &mut Reason<'_>, outline: Outline) {
        reason.cite_min(self.start, outline.earliest);
        reason.cite_max(self.start, outline.latest);
        self.duration.cite_min(reason, outline.duration);
        self.demand.cite_min(reason, outline.demand);
    }

    #[inline]
    pub(super) fn is_supposed(&self, reason: &Reason<'_>) -> bool {
        let vars = [Some(self.start), self.duration.var(), self.demand.var()];
        vars.into_iter().flatten().any(|var| Some(var.index()) == reason.supposed())
    }
}

impl Amount {
    /// Another propagator removes negative values.
    #[inline]
    pub(super) fn least(self, domains: &impl Domains) -> i64 {
        match self {
            Self::Constant(value) => i64::from(value).max(0),
            Self::Variable(var) => domains.bounds(var).0.max(0),
        }
    }

    #[inline]
    pub(super) fn most(self, domains: &impl Domains) -> i64 {
        match self {
            Self::Constant(value) => i64::from(value).max(0),
            Self::Variable(var) => domains.bounds(var).1.max(0),
        }
    }

    #[inline]
    pub(super) fn set_min(self, store: &mut Store, min: i64) -> Result<(), Conflict> {
        match self {
            Self::Variable(var) => store.set_min(var, min),
            Self::Constant(value) if min <= value.into() => Ok(()),
            Self::Constant(_) => store.fail(),
        }
    }

    #[inline]
    pub(super) fn set_max(self, store: &mut Store, max: i64) -> Result<(), Conflict> {
        match self {
            Self::Variable(var) => store.set_max(var, max),
            Self::Constant(value) if max >= value.into() => Ok(()),
            Self::Constant(_) => store.fail(),
        }
    }

    #[inline]
    pub(super) fn cite_min(self, reason: &mut Reason<'_>, min: i64) {
        if let Self::Variable(var) = self {
            reason.cite_min(var, min);
        }
    }

    #[inline]
    pub(super) fn cite_max(self, reason: &mut Reason<'_>, max: i64) {
        if let Self::Variable(var) = self {
            reason.cite_max(var, max);
        }
    }
}

impl Resource {
    /// The event at a position of the scope that leaves less room.
    pub(super) fn tightened_by(&self, position: usize) -> Event {
        if position < self.tasks.len() || self.capacity.var().is_some() { Event::Bounds } else { Event::Min }
    }
}
