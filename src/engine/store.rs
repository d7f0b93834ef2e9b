//! The store, and reading the domains in it. `prune` has the ways to change a domain, and `trail` puts it back.

use std::iter::successors;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::log::{Cause, Log, Time};
use super::packed::{Hole, Holes, PackedDomain};
use super::queue::Queue;
use super::reversible::TrailedWords;
use super::{Domain, Reversible, ReversibleWords, Var, shift};

/// The current domain of every variable, and all other state that backtracking restores.
///
/// A domain in the store is never empty: a narrowing that would empty it returns a
/// [`Conflict`](super::Conflict) instead. Narrowings take `i32` or `i64`, so that a bound computed
/// in `i64` needs no clamping.
///
/// A propagator may touch only its scope; the `testing` harness checks that. In a debug build, a
/// variable of another model is a panic.
#[derive(Debug)]
pub struct Store {
    pub(super) slots: Vec<Slot>,
    pub(super) holes: Vec<Vec<Hole>>,
    pub(super) words: TrailedWords,
    pub(crate) queue: Queue,
    /// Each variable's slot as it was before its first change at each level.
    pub(super) trail: Vec<(u32, Slot)>,
    /// The variable and the position of each hole made.
    pub(super) hole_trail: Vec<(u32, u32)>,
    pub(super) levels: Vec<Level>,
    /// How often a domain has changed.
    pub(super) prunings: u64,
    /// Each narrowing and its cause, kept only for whoever asks.
    pub(super) log: Option<Log>,
    /// The variables, kept only to be checked in a debug build.
    admitted: Option<Arc<[Var]>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) domain: PackedDomain,
    pub(super) saved_at_level: u32,
}

/// The length of each trail when a level began.
#[derive(Clone, Copy, Debug)]
pub(super) struct Level {
    pub(super) domains: usize,
    pub(super) holes: usize,
    pub(super) words: usize,
    pub(super) entailed: usize,
}

impl Store {
    /// The least value.
    #[inline]
    pub fn min(&self, var: Var) -> i32 {
        var.view_value(self.packed(var).min)
    }

    /// The greatest value.
    #[inline]
    pub fn max(&self, var: Var) -> i32 {
        var.view_value(self.packed(var).max)
    }

    /// How many values are left.
    #[inline]
    pub fn size(&self, var: Var) -> u64 {
        self.packed(var).size()
    }

    /// Whether one value is left.
    #[inline]
    pub fn is_fixed(&self, var: Var) -> bool {
        let domain = self.packed(var);
        domain.min == domain.max
    }

    /// The value, if only one is left.
    #[inline]
    pub fn value(&self, var: Var) -> Option<i32> {
        self.is_fixed(var).then(|| self.min(var))
    }

    /// Whether `value` is left.
    #[inline]
    pub fn contains(&self, var: Var, value: impl Into<i64>) -> bool {
        let (domain, value) = (self.packed(var), var.to_base(value));
        if value < domain.min.into() || value > domain.max.into() {
            false
        } else if domain.is_bitset() {
            domain.word >> (value - i64::from(domain.min)) & 1 == 1
        } else {
            self.holes_of(var).overlapping(value, value).next().is_none()
        }
    }

    /// Sixty-four values at once: bit `i` tells whether `base + i` is left.
    #[inline]
    pub fn bits(&self, var: Var, base: i32) -> u64 {
        let domain = self.packed(var);
        let base = i64::from(base) - var.offset();
        if domain.is_bitset() {
            shift(domain.word, i64::from(domain.min) - base)
        } else {
            domain.window(base, self.holes_of(var))
        }
    }

    /// The longest runs of consecutive values, ascending.
    pub fn ranges(&self, var: Var) -> impl Iterator<Item = RangeInclusive<i32>> + '_ {
        let domain = self.packed(var);
        let holes = self.holes_of(var);
        let first = domain.run_from(i64::MIN, holes);
        successors(first, move |run| domain.run_from(i64::from(run.1) + 1, holes))
            .map(move |(low, high)| var.view_value(low)..=var.view_value(high))
    }

    /// The least value left that is `from` or more.
    #[inline]
    pub fn value_from(&self, var: Var, from: impl Into<i64>) -> Option<i32> {
        let run = self.packed(var).run_from(var.to_base(from), self.holes_of(var));
        run.map(|(low, _)| var.view_value(low))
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
        self.words.read(block)
    }

    /// Opens a reversible block for writing.
    #[inline]
    pub fn words_mut(&mut self, block: ReversibleWords) -> &mut [u64] {
        self.words.write(block, self.levels.len())
    }

    /// Takes a position in the running propagator's scope whose variable may have raised its
    /// event since the propagator last took it. On the first run that is every position.
    ///
    /// A propagator that uses this takes them all on each run, unless it fails, retires or asks to run again.
    #[inline]
    pub fn next_changed(&mut self) -> Option<usize> {
        self.queue.next_changed()
    }

    /// Declares that the running propagator's constraint holds whichever values are taken from
    /// here on: it is *entailed*. It is not run again until search backtracks.
    #[doc(alias = "entailed", alias = "subsumed")]
    #[inline]
    pub fn retire(&mut self) {
        self.queue.retire_running();
    }

    /// Asks for another run of the running propagator, even if it is idempotent. One that has much to do can stop
    /// early this way, so that the limits are checked in between.
    #[inline]
    pub fn run_again(&mut self) {
        self.queue.repeat_running();
    }
}

const UNALLOCATED: &str = "a `Reversible` must come from `Setup::reversible`";

impl Store {
    /// A store with these domains, none of which is empty.
    pub(crate) fn new(domains: &[Domain]) -> Self {
        let mut store = Self {
            slots: Vec::new(),
            holes: Vec::new(),
            words: TrailedWords::default(),
            queue: Queue::default(),
            trail: Vec::new(),
            hole_trail: Vec::new(),
            levels: Vec::new(),
            prunings: 0,
            log: None,
            admitted: None,
        };
        for domain in domains.iter() {
            store.add_var(domain);
        }
        store
    }

    /// Adds the next variable, before search begins.
    pub(crate) fn add_var(&mut self, domain: &Domain) {
        let (min, max) = domain.min().zip(domain.max()).expect("the domain is not empty");
        let holes = gaps(domain);
        self.slots
            .push(Slot { domain: PackedDomain::new(min, max, domain.size(), Holes::now(&holes)), saved_at_level: 0 });
        self.holes.push(holes);
        self.queue.add_var();
    }

    pub(crate) fn admit_only(&mut self, vars: &[Var]) {
        self.admitted = cfg!(debug_assertions).then(|| vars.into());
    }

    /// Not `Clone`, with which a propagator could put back an old store unseen.
    pub(crate) fn duplicate(&self) -> Self {
        Self {
            slots: self.slots.clone(),
            holes: self.holes.clone(),
            words: self.words.clone(),
            queue: self.queue.clone(),
            trail: self.trail.clone(),
            hole_trail: self.hole_trail.clone(),
            levels: self.levels.clone(),
            log: self.log.clone(),
            admitted: self.admitted.clone(),
            ..*self
        }
    }

    #[inline]
    pub(super) fn packed(&self, var: Var) -> PackedDomain {
        self.check_own(var);
        self.slots[var.index()].domain
    }

    /// The same, by the variable's index.
    #[inline(always)]
    pub(crate) fn packed_at(&self, index: usize) -> PackedDomain {
        self.slots[index].domain
    }

    #[inline]
    fn holes_of(&self, var: Var) -> Holes<'_> {
        Holes::now(&self.holes[var.index()])
    }

    #[inline]
    pub(super) fn check_own(&self, var: Var) {
        if cfg!(debug_assertions)
            && let Some(vars) = &self.admitted
        {
            var.assert_belongs_to(vars);
        }
    }

    /// [`bits`](Self::bits), of a plain variable that has no values but the 64 from `base`.
    #[inline]
    pub(crate) fn all_bits(&self, var: Var, base: i32) -> u64 {
        let domain = self.packed(var);
        domain.word << domain.min.wrapping_sub(base)
    }

    /// The running propagator is idempotent, and will not ask what has changed in the rest of this run.
    #[inline]
    pub(crate) fn ignore_own_changes(&mut self) {
        self.queue.skip_own_events();
    }

    /// The values of variables that are fixed.
    pub(crate) fn values_of(&self, vars: &[Var]) -> Vec<i32> {
        vars.iter().map(|&var| self.min(var)).collect()
    }

    pub(crate) fn var_count(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn words_allocated(&self) -> usize {
        self.words.allocated()
    }

    pub(crate) fn free_words_from(&mut self, allocated: usize) {
        self.words.free_from(allocated);
    }

    /// Begins a log of what happens from here on. Search must not backtrack past here.
    pub(crate) fn keep_log(&mut self) {
        for hole in self.holes.iter_mut().flatten() {
            hole.made = 0;
        }
        self.log = Some(Log::new(self.slots.iter().map(|slot| slot.domain).collect()));
    }

    /// Names the cause of the narrowings to come, if a log is being kept.
    #[inline]
    pub(crate) fn blame(&mut self, cause: Cause) {
        if let Some(log) = &mut self.log {
            log.cause = cause;
        }
    }

    /// See [`Log::compact`].
    pub(crate) fn compact_log(&mut self) -> Time {
        let log = self.log.as_mut().expect("a log is being kept");
        log.compact(self.levels.len() as u32, &mut self.holes)
    }

    #[inline]
    pub(crate) fn log(&self) -> &Log {
        self.log.as_ref().expect("a log is being kept")
    }
}

fn gaps(domain: &Domain) -> Vec<Hole> {
    let pairs = domain.ranges().zip(domain.ranges().skip(1));
    pairs.map(|(run, next)| Hole { low: run.end() + 1, high: next.start() - 1, made: 0 }).collect()
}
