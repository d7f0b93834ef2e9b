//! The reversible store: reading it, and backtracking. `narrow.rs` has the ways to change a domain.

use std::iter::successors;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::agenda::{self, Agenda};
use super::extent::{Extent, Hole, holes_from};
use super::history::log::{Cause, Log};
use super::memory::Memory;
use super::{Conflict, Domain, Reversible, ReversibleWords, Var, shift};

/// The current domain of every variable, and all other state that backtracking restores.
///
/// A domain in the store is never empty: a narrowing that would empty it returns a
/// [`Conflict`] instead. Narrowings take `i32` or `i64`, so that a bound computed
/// in `i64` needs no clamping.
///
/// A propagator may touch only its scope; the `testing` harness checks that. In a debug build, a
/// variable of another model is a panic.
#[derive(Debug)]
pub struct Store {
    pub(super) slots: Vec<Slot>,
    pub(super) holes: Vec<Vec<Hole>>,
    pub(super) memory: Memory,
    pub(super) agenda: Agenda,
    /// Each variable's slot as it was before its first change at each level.
    trail: Vec<(u32, Slot)>,
    /// The variable and the position of each hole made.
    pub(super) hole_trail: Vec<(u32, u32)>,
    levels: Vec<Marks>,
    /// How many variables have become fixed.
    fixings: usize,
    /// Each narrowing and its cause, kept only for whoever asks.
    pub(super) log: Option<Log>,
    /// The variables, kept only to be checked in a debug build.
    admitted: Option<Arc<[Var]>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) extent: Extent,
    saved_at_level: u32,
}

/// The length of each trail when a level began.
#[derive(Clone, Copy, Debug)]
struct Marks {
    domains: usize,
    holes: usize,
    memory: usize,
    agenda: usize,
    fixings: usize,
}

impl Store {
    /// The least value.
    #[inline]
    pub fn min(&self, var: Var) -> i32 {
        var.show(self.extent(var).min)
    }

    /// The greatest value.
    #[inline]
    pub fn max(&self, var: Var) -> i32 {
        var.show(self.extent(var).max)
    }

    /// How many values are left.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        self.extent(var).size()
    }

    /// Whether one value is left.
    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        let extent = self.extent(var);
        extent.min == extent.max
    }

    /// The value, if only one is left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i32> {
        self.is_fixed(var).then(|| self.min(var))
    }

    /// Whether `value` is left.
    #[inline]
    pub fn contains(&self, var: Var, value: impl Into<i64>) -> bool {
        let (extent, value) = (self.extent(var), var.to_base(value));
        if value < extent.min.into() || value > extent.max.into() {
            false
        } else if extent.is_narrow() {
            extent.word >> (value - i64::from(extent.min)) & 1 == 1
        } else {
            let next_hole = holes_from(&self.holes[var.index()], value).first();
            next_hole.is_none_or(|hole| value < hole.low.into())
        }
    }

    /// Sixty-four values at once: bit `i` tells whether `base + i` is left.
    #[inline]
    pub fn bits(&self, var: Var, base: i32) -> u64 {
        let (extent, base) = (self.extent(var), i64::from(base) - var.offset());
        if extent.is_narrow() {
            shift(extent.word, i64::from(extent.min) - base)
        } else {
            extent.window(base, &self.holes[var.index()])
        }
    }

    /// The longest runs of consecutive values, ascending.
    pub fn ranges(&self, var: Var) -> impl Iterator<Item = RangeInclusive<i32>> + '_ {
        let (extent, holes) = (self.extent(var), &self.holes[var.index()]);
        let first = extent.run_from(i64::MIN, holes);
        successors(first, move |run| extent.run_from(i64::from(run.1) + 1, holes))
            .map(move |(low, high)| var.show(low)..=var.show(high))
    }

    /// The least value left that is `from` or more.
    #[inline]
    pub fn value_from(&self, var: Var, from: impl Into<i64>) -> Option<i32> {
        let run = self.extent(var).run_from(var.to_base(from), &self.holes[var.index()]);
        run.map(|(low, _)| var.show(low))
    }

    /// The values, ascending.
    pub fn values(&self, var: Var) -> impl Iterator<Item = i32> + '_ {
        self.ranges(var).flatten()
    }

    /// The value that has `rank` others below it. This takes a step for each run, not for each value.
    pub fn nth_value(&self, var: Var, mut rank: u64) -> Option<i32> {
        self.ranges(var).find_map(|run| {
            let value = run.start().checked_add_unsigned(rank.try_into().ok()?).filter(|value| value <= run.end());
            rank = rank.saturating_sub(u64::from(run.end().abs_diff(*run.start())) + 1);
            value
        })
    }

    /// A copy of the domain.
    pub fn domain(&self, var: Var) -> Domain {
        Domain::from_ranges(self.ranges(var))
    }

    /// Reads a reversible integer.
    #[inline]
    pub fn get(&self, integer: Reversible) -> i64 {
        self.words(integer.0).first().expect(UNALLOCATED).cast_signed()
    }

    /// Writes a reversible integer.
    #[inline]
    pub fn set(&mut self, integer: Reversible, value: i64) {
        *self.words_mut(integer.0).first_mut().expect(UNALLOCATED) = value.cast_unsigned();
    }

    /// Reads a reversible block.
    #[inline]
    pub fn words(&self, block: ReversibleWords) -> &[u64] {
        self.memory.read(block)
    }

    /// Opens a reversible block for writing.
    #[inline]
    pub fn words_mut(&mut self, block: ReversibleWords) -> &mut [u64] {
        self.memory.write(block, self.levels.len())
    }

    /// Takes a position in the running propagator's scope whose variable may have raised its
    /// event since the propagator last took it. On the first run that is every position.
    ///
    /// A propagator that uses this takes them all on each run, unless it fails or retires.
    #[inline]
    pub fn next_changed(&mut self) -> Option<usize> {
        self.agenda.next_changed()
    }

    /// Declares that the running propagator's constraint holds whichever values are taken from
    /// here on. It is not run again until search backtracks.
    #[inline]
    pub fn retire(&mut self) {
        self.agenda.retire_running();
    }
}

const MOST_STEPS_IN_A_RUN: usize = 1 << 16;
const UNALLOCATED: &str = "a `Reversible` must come from `Setup::reversible`";

impl Store {
    /// A store with these domains, none of which is empty.
    pub(crate) fn new(domains: &[Domain]) -> Self {
        let holes: Vec<Vec<Hole>> = domains.iter().map(gaps).collect();
        let slots = domains.iter().zip(&holes).map(|(domain, holes)| {
            let (min, max) = domain.min().zip(domain.max()).expect("the domain is not empty");
            Slot { extent: Extent::new(min, max, domain.size(), holes), saved_at_level: 0 }
        });
        Self {
            slots: slots.collect(),
            holes,
            memory: Memory::default(),
            agenda: Agenda::new(domains.len()),
            trail: Vec::new(),
            hole_trail: Vec::new(),
            levels: Vec::new(),
            fixings: 0,
            log: None,
            admitted: None,
        }
    }

    /// The same, where some reversible state had to be allocated first.
    pub(crate) fn with_memory(domains: &[Domain], memory: Memory) -> Self {
        Self { memory, ..Self::new(domains) }
    }

    pub(crate) fn admit_only(&mut self, vars: &[Var]) {
        self.admitted = cfg!(debug_assertions).then(|| vars.into());
    }

    /// Not `Clone`, with which a propagator could put back an old store unseen.
    pub(super) fn duplicate(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            holes: self.holes.clone(),
            memory: self.memory.clone(),
            agenda: self.agenda.clone(),
            trail: self.trail.clone(),
            hole_trail: self.hole_trail.clone(),
            levels: self.levels.clone(),
            log: self.log.clone(),
            admitted: self.admitted.clone(),
            ..*self
        }
    }

    #[inline]
    pub(super) fn extent(&self, var: Var) -> Extent {
        self.check_own(var);
        self.slots[var.index()].extent
    }

    #[inline]
    pub(super) fn check_own(&self, var: Var) {
        if let Some(vars) = self.admitted.as_ref().filter(|_| cfg!(debug_assertions)) {
            var.assert_belongs_to(vars);
        }
    }

    /// Every change to a domain ends here: save it, write it, wake who cares.
    #[inline(always)]
    pub(super) fn update(&mut self, index: usize, new: Extent) {
        // In parts it travels in registers.
        self.update_in_parts(index, new.min, new.max, new.word);
    }

    #[inline]
    fn update_in_parts(&mut self, index: usize, min: i32, max: i32, word: u64) {
        let new = Extent { min, max, word };
        let level = self.levels.len() as u32;
        let old = std::mem::replace(&mut self.slots[index], Slot { extent: new, saved_at_level: level });
        if old.saved_at_level != level {
            self.trail.push((index as u32, old));
        }
        self.fixings += usize::from(new.min == new.max);
        if let Some(log) = &mut self.log {
            log.record(index, old.extent, level);
        }
        let change = agenda::SHRANK
            | (u8::from(new.min != old.extent.min) * agenda::MIN_ROSE)
            | (u8::from(new.max != old.extent.max) * agenda::MAX_FELL)
            | (u8::from(new.min == new.max) * agenda::FIXED);
        self.agenda.notify(index, change);
    }

    /// [`bits`](Self::bits), of a plain variable that has no values but the 64 from `base`.
    #[inline]
    pub(crate) fn all_bits(&self, var: Var, base: i32) -> u64 {
        let extent = self.extent(var);
        extent.word << extent.min.wrapping_sub(base)
    }

    /// The running propagator is idempotent, and will not ask what has changed in the rest of this run.
    #[inline]
    pub(crate) fn ignore_own_changes(&mut self) {
        self.agenda.deafen_running();
    }

    /// The running propagator is idempotent as a rule, but this time it may have more to remove.
    #[inline]
    pub(crate) fn run_again(&mut self) {
        self.agenda.repeat_running();
    }

    /// Visits the changed positions, at about `steps_each` steps a visit, and tells whether it got
    /// through them. If not, the propagator runs again, after the limits have been checked.
    #[inline]
    pub(crate) fn visit_changed(
        &mut self,
        steps_each: usize,
        mut visit: impl FnMut(&mut Self, usize) -> Result<(), Conflict>,
    ) -> Result<bool, Conflict> {
        let mut steps = 0;
        while steps < MOST_STEPS_IN_A_RUN {
            let Some(position) = self.next_changed() else { return Ok(true) };
            visit(self, position)?;
            steps += steps_each;
        }
        self.run_again();
        Ok(false)
    }

    /// How many levels are open. What changes at level 0 is for good.
    pub(crate) fn level(&self) -> usize {
        self.levels.len()
    }

    #[inline]
    pub(crate) fn open_level(&mut self) {
        self.levels.push(Marks {
            domains: self.trail.len(),
            holes: self.hole_trail.len(),
            memory: self.memory.mark(),
            agenda: self.agenda.mark(),
            fixings: self.fixings,
        });
    }

    /// Undoes all that was done above `level`, and forgets the propagators that were due.
    pub(crate) fn backtrack_to(&mut self, level: usize) {
        self.agenda.clear();
        let Some(&marks) = self.levels.get(level) else { return };
        self.levels.truncate(level);
        self.fixings = marks.fixings;
        for (index, slot) in self.trail.drain(marks.domains..).rev() {
            self.slots[index as usize] = slot;
        }
        for (index, position) in self.hole_trail.drain(marks.holes..).rev() {
            self.holes[index as usize].remove(position as usize);
        }
        self.memory.undo_to(marks.memory);
        self.agenda.undo_to(marks.agenda);
        if let Some(log) = &mut self.log {
            log.undo_to(level);
        }
    }

    /// The variables on the trail from `position` on.
    pub(crate) fn trailed_from(&self, position: usize) -> impl Iterator<Item = usize> + '_ {
        self.trail[position..].iter().map(|&(index, _)| index as usize)
    }

    pub(crate) fn fixings(&self) -> usize {
        self.fixings
    }

    /// Where the current level begins on the trail.
    pub(crate) fn level_start(&self) -> usize {
        self.levels.last().map_or(0, |marks| marks.domains)
    }

    pub(crate) fn words_allocated(&self) -> usize {
        self.memory.allocated()
    }

    pub(crate) fn free_words_from(&mut self, allocated: usize) {
        self.memory.free_from(allocated);
    }

    /// Wakes one propagator, as if its whole scope had changed.
    pub(crate) fn wake(&mut self, propagator: usize) {
        self.agenda.wake(propagator);
    }

    /// Wakes every propagator of a variable, as if its whole scope had changed.
    pub(crate) fn wake_on(&mut self, var: Var) {
        self.agenda.wake_watchers(var.index());
    }

    /// Runs every propagator of a variable, for a change that is in their own state and in no domain.
    pub(crate) fn rouse_on(&mut self, var: Var) {
        self.agenda.rouse_watchers(var.index());
    }

    /// Begins a log of what happens from here on. Search must not backtrack past here.
    pub(crate) fn keep_log(&mut self) {
        self.holes.iter_mut().flatten().for_each(|hole| hole.made = 0);
        self.log = Some(Log::new(self.slots.iter().map(|slot| slot.extent).collect()));
    }

    /// Names the cause of the narrowings to come, if a log is being kept.
    #[inline]
    pub(crate) fn blame(&mut self, cause: Cause) {
        if let Some(log) = &mut self.log {
            if log.now() > log.longest {
                log.squash(self.levels.len() as u32, &mut self.holes);
            }
            (log.cause, log.run_began) = (cause, log.now());
        }
    }

    #[inline]
    pub(crate) fn log(&self) -> &Log {
        self.log.as_ref().expect("a log is being kept")
    }

    #[inline]
    pub(crate) fn log_mut(&mut self) -> &mut Log {
        self.log.as_mut().expect("a log is being kept")
    }
}

fn gaps(domain: &Domain) -> Vec<Hole> {
    let pairs = domain.ranges().zip(domain.ranges().skip(1));
    pairs.map(|(run, next)| Hole { low: run.end() + 1, high: next.start() - 1, made: 0 }).collect()
}
