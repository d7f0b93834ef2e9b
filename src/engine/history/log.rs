//! The log: an entry for each narrowing, and for each variable the times of its entries.
//!
//! ```text
//! time       1        2        3        4          times[x] = [1, 4]
//! entry      x        y        z        x          times[y] = [2]
//! before     {1..=5}  {0, 1}   {0, 1}   {2..=5}
//! cause      guess    rule 7   rule 2   nogood 9
//! ```

use smallvec::SmallVec;

use crate::engine::extent::{Extent, Hole};

/// The number of an entry, from 1. What was so before the log began has time 0.
pub(crate) type Time = u32;

/// Bounds that creep a step at a time would otherwise fill the memory.
const MOST_ENTRIES: Time = if cfg!(test) { 64 } else { 1 << 20 };

/// Who narrowed a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Search did: a decision, a refutation, an assumption or the objective's bound.
    Search,
    /// Nobody knows any more, as the log was [squashed](Log::squash).
    Forgotten,
    Propagator(u32),
    Nogood(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(in crate::engine) before: Extent,
    pub(crate) var: u32,
    pub(crate) level: u32,
    pub(crate) cause: Cause,
}

#[derive(Clone, Debug)]
pub(crate) struct Log {
    /// By time. The first is a placeholder.
    entries: Vec<Entry>,
    /// By variable, ascending. Bounds that creep make these long, so they are searched by halving.
    times: Vec<SmallVec<[Time; 4]>>,
    /// By variable: its domain when the log began.
    origins: Vec<Extent>,
    /// The cause of the narrowings to come.
    pub(crate) cause: Cause,
    /// What the entries before this time did is taken for granted, so a reason may as well cite it.
    pub(crate) granted: Time,
    /// The first entry that the nogoods have not seen, and the first of the latest run of a propagator.
    pub(crate) unseen: Time,
    pub(crate) run_began: Time,
    /// At this length the current level is [squashed](Self::squash).
    pub(crate) longest: Time,
    /// Whether to check, even in a release build, that what a propagator cites was so.
    pub(crate) checks_reasons: bool,
}

impl Log {
    pub(in crate::engine) fn new(origins: Vec<Extent>) -> Self {
        let before = Extent::from_bits(0, 1);
        let placeholder = Entry { before, var: 0, level: 0, cause: Cause::Search };
        let (entries, times) = (vec![placeholder], vec![SmallVec::new(); origins.len()]);
        let (cause, longest) = (Cause::Search, MOST_ENTRIES);
        Self { entries, times, origins, cause, granted: 1, unseen: 1, run_began: 1, longest, checks_reasons: false }
    }

    /// Out of line, so that a narrowing with no log stays small.
    #[inline(never)]
    pub(in crate::engine) fn record(&mut self, var: usize, before: Extent, level: u32) {
        let now = self.now();
        self.times[var].push(now);
        self.entries.push(Entry { before, var: var as u32, level, cause: self.cause });
    }

    /// Forgets what happened above `level`.
    pub(in crate::engine) fn undo_to(&mut self, level: usize) {
        while let Some(entry) = self.entries.pop_if(|entry| entry.level as usize > level) {
            self.times[entry.var as usize].pop();
        }
        self.unseen = self.unseen.min(self.now());
    }

    /// Leaves one entry for each variable that has changed at `level`, which is the current one.
    #[cold]
    pub(in crate::engine) fn squash(&mut self, level: u32, holes: &mut [Vec<Hole>]) {
        let first = 1 + self.entries[1..].partition_point(|entry| entry.level < level) as Time;
        let entries = self.entries.split_off(first as usize);
        entries.iter().for_each(|entry| _ = self.times[entry.var as usize].pop());
        for entry in entries {
            let (var, now) = (entry.var as usize, self.now());
            if self.times[var].last().is_none_or(|&latest| latest < first) {
                holes[var].iter_mut().filter(|hole| hole.made >= first).for_each(|hole| hole.made = now);
                self.times[var].push(now);
                self.entries.push(Entry { cause: Cause::Forgotten, ..entry });
            }
        }
        (self.unseen, self.granted) = (self.unseen.min(first), self.granted.min(first));
        self.longest = self.longest.max(2 * self.now());
    }

    #[inline]
    pub(crate) fn next_unseen(&mut self) -> Option<Time> {
        let time = self.unseen;
        (time < self.now()).then(|| {
            self.unseen += 1;
            time
        })
    }

    /// The time that the next entry will have.
    #[inline]
    pub(crate) fn now(&self) -> Time {
        self.entries.len() as Time
    }

    #[inline]
    pub(crate) fn entry(&self, time: Time) -> &Entry {
        &self.entries[time as usize]
    }

    #[inline]
    pub(crate) fn times(&self, var: usize) -> &[Time] {
        &self.times[var]
    }

    #[inline]
    pub(in crate::engine) fn origin(&self, var: usize) -> Extent {
        self.origins[var]
    }

    /// The first of the entries up to `time` that one cause made in a row.
    pub(in crate::engine) fn run_start(&self, time: Time) -> Time {
        let Entry { cause, level, .. } = *self.entry(time);
        let earlier = self.entries[1..time as usize].iter().rev();
        time - earlier.take_while(|entry| entry.cause == cause && entry.level == level).count() as Time
    }
}
