//! A search under way, on this thread or on several.

use std::ops::{Deref, DerefMut};
use std::time::Instant;

use super::answers::{Domains, Solution};
use super::brancher::AnyBrancher;
use super::context::Context;
use super::limits::{StopReason, Stopped};
use super::observer::{Observer, Observers};
#[cfg(feature = "parallel")]
use super::parallel::{self, Workers};
use super::solver::Solver;
use super::split;
use super::statistics::Statistics;
use super::walk::{Found, Progress, Walk};

/// The solver of a search, lent or given.
pub(super) enum Held<'a> {
    Borrowed(&'a mut Solver),
    Owned(Box<Solver>),
}

impl Deref for Held<'_> {
    type Target = Solver;

    #[inline]
    fn deref(&self) -> &Solver {
        match self {
            Self::Borrowed(solver) => solver,
            Self::Owned(solver) => solver,
        }
    }
}

impl DerefMut for Held<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Solver {
        match self {
            Self::Borrowed(solver) => solver,
            Self::Owned(solver) => solver,
        }
    }
}

pub(super) struct Run<'a> {
    solver: Held<'a>,
    observers: Observers<'a>,
    progress: Progress,
    #[cfg(feature = "parallel")]
    workers: Option<Box<Workers>>,
    /// Once the search is over: whether it was complete.
    end: Option<Result<(), StopReason>>,
    /// Still set after a panic, which leaves the search in no state to go on or to be called complete.
    is_under_way: bool,
}

impl<'a> Run<'a> {
    pub(super) fn begin(mut solver: Held<'a>, branchers: Vec<Box<dyn AnyBrancher>>, observers: Observers<'a>) -> Self {
        let started = Instant::now();
        let is_observed = !observers.0.is_empty();
        solver.prepare(is_observed);
        let end = split::take_shard(&mut solver, &branchers, started).err().map(Err);
        #[cfg(feature = "parallel")]
        let workers = parallel::pool_for(&solver.plan, is_observed).map(|pool| Workers::new(pool, &branchers, started));
        Self {
            progress: Progress::new(branchers, started),
            #[cfg(feature = "parallel")]
            workers,
            solver,
            observers,
            end,
            is_under_way: false,
        }
    }

    pub(super) fn next_solution(&mut self) -> Result<Option<Solution>, Stopped> {
        Ok(match self.advance(true)? {
            Some(Found::Solution(solution)) => Some(solution),
            Some(Found::Count(_)) => unreachable!("counting uses up the run"),
            None => None,
        })
    }

    pub(super) fn count_rest(mut self) -> Result<u64, Stopped> {
        let before = self.statistics().solutions;
        while self.advance(false)?.is_some() {}
        Ok(self.statistics().solutions - before)
    }

    pub(super) fn is_complete(&self) -> bool {
        self.end == Some(Ok(()))
    }

    pub(super) fn stopped(&self) -> Option<Stopped> {
        self.end?.err().map(|reason| Stopped::new(reason, self.statistics().solutions))
    }

    pub(super) fn statistics(&self) -> &Statistics {
        &self.solver.statistics
    }

    pub(super) fn note_time(&mut self) {
        self.solver.statistics.time = self.progress.meter.started.elapsed();
    }

    pub(super) fn propagate(mut self) -> Result<Option<Domains>, Stopped> {
        let (walk, mut cx) = self.resume();
        walk.propagate(&mut cx).map_err(|reason| Stopped::new(reason, 0))
    }

    fn resume(&mut self) -> (&mut Walk, Context<'_>) {
        let observer = (!self.observers.0.is_empty()).then_some(&mut self.observers as &mut dyn Observer);
        (&mut self.progress.walk, self.solver.context(&mut self.progress.meter, observer))
    }

    fn advance(&mut self, wants_values: bool) -> Result<Option<Found>, Stopped> {
        let (solutions, most) = (self.statistics().solutions, self.solver.plan.limits.solutions.unwrap_or(u64::MAX));
        let next = match self.end {
            Some(end) => end.map(|()| None),
            None if solutions >= most => Err(StopReason::Solutions),
            None => {
                assert!(!self.is_under_way, "a search cannot go on after a panic");
                self.is_under_way = true;
                let found = self.find(wants_values);
                self.is_under_way = false;
                found
            }
        };
        match &next {
            Ok(Some(Found::Solution(_))) => self.solver.statistics.solutions += 1,
            Ok(Some(Found::Count(count))) => self.solver.statistics.solutions = most.min(solutions + count),
            Ok(None) => self.end = Some(Ok(())),
            Err(reason) => self.end = Some(Err(*reason)),
        }
        next.map_err(|reason| Stopped::new(reason, solutions))
    }

    fn find(&mut self, wants_values: bool) -> Result<Option<Found>, StopReason> {
        #[cfg(feature = "parallel")]
        if let Some(workers) = &mut self.workers {
            return workers.find(&mut self.solver, wants_values);
        }
        let (walk, mut cx) = self.resume();
        walk.find(&mut cx, wants_values)
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        #[cfg(feature = "parallel")]
        if let Some(workers) = self.workers.take() {
            workers.finish(&mut self.solver.statistics);
        }
        self.note_time();
    }
}
