//! What is asked of a puzzle, alone or in a batch, and how its search is run.

use std::time::Duration;

use crate::{Budget, Limited, Limits, Search, Statistics, StopReason, Stopped, Verdict};

/// Solving goes on to several threads after this many failures. Below that they cost more than they save.
const HARD: u64 = 50_000;

/// Each is answered by a [`Verdict`] that holds the solutions which it keeps: the first, the first two, or none. A
/// count is in the statistics.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Question {
    First,
    Uniqueness,
    Count,
}

pub(super) fn as_verdict<S>(first: Option<S>) -> Verdict<S> {
    first.map_or(Verdict::None, Verdict::Unique)
}

pub(super) fn into_first<S>(verdict: Verdict<S>) -> Option<S> {
    if let Verdict::Unique(first) = verdict { Some(first) } else { None }
}

/// What a search is given.
#[derive(Clone)]
pub(super) struct Settings {
    pub(super) limits: Limits,
    pub(super) threads: Option<usize>,
    pub(super) shard: Option<(usize, usize)>,
}

impl Settings {
    /// A count has every thread at once. Other questions begin on one, which gives up if there are more to be had.
    pub(super) fn first_attempt(&self, question: Question) -> Self {
        let limits = match self.threads {
            _ if question == Question::Count => return self.clone(),
            Some(_) => Budget::new(self.limits.clone()).at_most_failures(HARD).remaining(),
            None => self.limits.clone(),
        };
        Self { limits, threads: None, shard: None }
    }

    /// Whether a first attempt gave up for that reason.
    pub(super) fn proved_hard(&self, question: Question, stopped: &Stopped, cost: &Statistics) -> bool {
        let has_threads_left = self.threads.is_some() && question != Question::Count;
        has_threads_left && stopped.reason() == StopReason::Failures && cost.failures() >= HARD
    }

    /// `spent` is the time that went into building the search.
    #[inline]
    pub(super) fn apply<'s>(&self, mut search: Search<'s>, spent: Duration) -> Search<'s, Limited> {
        if let Some((number, total)) = self.shard {
            search = search.shard(number, total);
        }
        #[cfg(feature = "parallel")]
        if let Some(threads) = self.threads {
            search = search.threads(threads);
        }
        search.limit(self.limits.clone().after(spent))
    }
}
