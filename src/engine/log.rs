//! The log of domain events, which SAT solvers call the implication trail: an entry for each pruning, in order and
//! with its cause. It is kept only for a search that learns or is observed, and for explaining.
//!
//! ```text
//! time       1        2        3        4          times[x] = [1, 4]
//! entry      x        y        z        x          times[y] = [2]
//! before     {1..=5}  {0, 1}   {0, 1}   {2..=5}
//! cause      guess    rule 7   rule 2   nogood 9
//! ```

use smallvec::SmallVec;

use super::packed::{Hole, PackedDomain};

/// The number of an entry, from 1. What was so before the log began has time 0.
pub(crate) type Time = u32;

/// Who narrowed a domain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// Search did: a decision, a refutation, an assumption or the objective's bound.
    Search,
    /// Nobody knows any more, as the log was [compacted](Log::compact).
    Forgotten,
    Propagator(u32),
    Nogood(u32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) before: PackedDomain,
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
    origins: Vec<PackedDomain>,
    /// The cause of the narrowings to come.
    pub(super) cause: Cause,
}

impl Log {
    pub(super) fn new(origins: Vec<PackedDomain>) -> Self {
        let placeholder = Entry { before: PackedDomain::from_bits(0, 1), var: 0, level: 0, cause: Cause::Search };
        Self { entries: vec![placeholder], times: vec![SmallVec::new(); origins.len()], origins, cause: Cause::Search }
    }

    /// Out of line, so that a narrowing with no log stays small.
    #[inline(never)]
    pub(super) fn record(&mut self, var: usize, before: PackedDomain, level: u32) {
        let now = self.now();
        self.times[var].push(now);
        self.entries.push(Entry { before, var: var as u32, level, cause: self.cause });
    }

    /// Forgets what happened above `level`.
    pub(super) fn undo_to(&mut self, level: usize) {
        while let Some(entry) = self.entries.pop_if(|entry| entry.level as usize > level) {
            self.times[entry.var as usize].pop();
        }
    }

    /// Leaves one entry for each variable that has changed at `level`, which is the current one, so that bounds
    /// which creep a step at a time cannot fill the memory. Returns the time of the first of them.
    #[cold]
    pub(super) fn compact(&mut self, level: u32, holes: &mut [Vec<Hole>]) -> Time {
        let first = 1 + self.entries[1..].partition_point(|entry| entry.level < level) as Time;
        let entries = self.entries.split_off(first as usize);
        for entry in entries.iter() {
            self.times[entry.var as usize].pop();
        }
        for entry in entries {
            let (var, now) = (entry.var as usize, self.now());
            if self.times[var].last().is_none_or(|&latest| latest < first) {
                for hole in holes[var].iter_mut().filter(|hole| hole.made >= first) {
                    hole.made = now;
                }
                self.times[var].push(now);
                self.entries.push(Entry { cause: Cause::Forgotten, ..entry });
            }
        }
        first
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
    pub(crate) fn origin(&self, var: usize) -> PackedDomain {
        self.origins[var]
    }
}
