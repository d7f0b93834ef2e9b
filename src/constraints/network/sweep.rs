//! Propagating in the planes.
//!
//! A mispredicted branch costs as much as sweeping several planes, so the sweeps do not branch:
//! they collect their findings as bits, and one loop then acts on them all.

use super::vector::{Chunk, Kernel, Vector};
use super::wiring::Wiring;
use crate::engine::{Conflict, ReversibleWords, Store, ones};

/// The findings of this many rows fit one word, at a bit for each of their words.
const BATCH: usize = 16;

/// A working copy of the planes. The store's copy changes only if propagation succeeds.
#[derive(Clone)]
pub(super) struct Workspace {
    /// By chunk, then by value.
    rows: Vec<Row>,
    /// The mask of the variables that have not been placed.
    open: Vec<Chunk>,
    /// By member: the values to remove from the store; and the members that have some.
    removed: Vec<u64>,
    touched: Vec<usize>,
}

/// One chunk of one value's plane.
#[derive(Clone, Default)]
struct Row {
    places: Chunk,
    /// Of the placed variables, those that may stay in this plane.
    placed: Chunk,
    /// The overlaps that the value is known to be confined to.
    confined: Chunk,
    idle: Chunk,
    /// The findings that are still to be acted on.
    found: Chunk,
}

impl Workspace {
    pub(super) fn new(wiring: &Wiring) -> Self {
        let idle = |row| wiring.idle[row % wiring.values * wiring.chunks + row / wiring.values];
        Self {
            rows: (0..wiring.chunks * wiring.values).map(|row| Row { idle: idle(row), ..Row::default() }).collect(),
            open: wiring.used.clone(),
            removed: vec![0; wiring.vars.len()],
            touched: vec![0; wiring.vars.len() + 1],
        }
    }

    /// The state in which every variable has every value.
    pub(super) fn initial_state(wiring: &Wiring) -> Vec<u64> {
        let mut workspace = Self::new(wiring);
        for (rows, &used) in workspace.rows.chunks_mut(wiring.values).zip(&wiring.used) {
            rows.iter_mut().for_each(|row| row.places = used);
        }
        let mut state = vec![0; 4 * (2 * workspace.rows.len() + wiring.chunks)];
        workspace.save(&mut state);
        state
    }

    /// Writes each row's places, then each row's confinements, then the open variables.
    #[inline(always)]
    pub(super) fn save(&self, state: &mut [u64]) {
        let (places, rest) = state.as_chunks_mut().0.split_at_mut(self.rows.len());
        let (confined, open) = rest.split_at_mut(self.rows.len());
        for ((row, places), confined) in self.rows.iter().zip(places).zip(confined) {
            (*places, *confined) = (row.places.0, row.confined.0);
        }
        open.iter_mut().zip(&self.open).for_each(|(saved, open)| *saved = open.0);
    }
}

/// One run of the propagator.
pub(super) struct Sweep<'a> {
    pub(super) wiring: &'a Wiring,
    pub(super) workspace: &'a mut Workspace,
    pub(super) store: &'a mut Store,
    pub(super) state: ReversibleWords,
    pub(super) is_quiet: bool,
}

impl Kernel for Sweep<'_> {
    type Output = Result<(), Conflict>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        // Each arm is compiled for its own constant, which unrolls the loops over chunks.
        match self.wiring.chunks {
            1 => self.with_chunks::<V>(1),
            chunks => self.with_chunks::<V>(chunks),
        }
    }
}

impl Sweep<'_> {
    #[inline(always)]
    fn with_chunks<V: Vector>(self, chunks: usize) -> Result<(), Conflict> {
        let Self { wiring, workspace, store, state, is_quiet } = self;
        let Workspace { rows, open, removed, touched } = &mut *workspace;
        let (values, lanes) = (wiring.values, Lanes::<V>::new(wiring));
        let mut planes =
            Planes { wiring, lanes, chunks, values, rows: &mut rows[..chunks * values], open: &mut open[..chunks] };

        planes.load(store.words(state));
        if let Err(Trouble(bit)) = planes.settle(store) {
            store.culprit = wiring.groups[bit] as usize;
            return Err(Conflict);
        }
        if !is_quiet {
            let count = planes.list_removals(store.words(state), removed, touched);
            // Each is taken even after a conflict, so that none is left for the next run.
            let narrowings = touched[..count].iter().map(|&member| {
                store.retain_bits(wiring.vars[member], wiring.base, !std::mem::take(&mut removed[member]))
            });
            narrowings.fold(Ok(()), Result::and)?;
        }
        workspace.save(store.words_mut(state));
        Ok(())
    }
}

/// A bit of a variable with no value left, or of a house with no place for a value.
struct Trouble(usize);

struct Planes<'a, V> {
    wiring: &'a Wiring,
    lanes: Lanes<V>,
    chunks: usize,
    values: usize,
    rows: &'a mut [Row],
    open: &'a mut [Chunk],
}

impl<V: Vector> Planes<'_, V> {
    #[inline(always)]
    fn load(&mut self, state: &[u64]) {
        let (places, rest) = state.as_chunks().0.split_at(self.rows.len());
        let (confined, open) = rest.split_at(self.rows.len());
        for ((row, &places), &confined) in self.rows.iter_mut().zip(places).zip(confined) {
            (row.places, row.confined) = (Chunk(places), Chunk(confined));
        }
        for chunk in 0..self.chunks {
            self.open[chunk] = Chunk(open[chunk]);
            let placed = V::splat(!0).without(V::load(&self.open[chunk])).chunk();
            self.rows_of(chunk).iter_mut().for_each(|row| row.placed = placed);
        }
    }

    #[inline(always)]
    fn rows_of(&mut self, chunk: usize) -> &mut [Row] {
        &mut self.rows[chunk * self.values..][..self.values]
    }

    /// Takes in what others have removed from the store.
    #[inline(always)]
    fn absorb(&mut self, store: &mut Store) -> Result<(), Trouble> {
        let wiring = self.wiring;
        while let Some(member) = store.next_changed() {
            let left = store.bits(wiring.vars[member], wiring.base);
            if left.is_power_of_two() {
                let (value, home) = (left.trailing_zeros() as usize, wiring.home_bits[member] as usize);
                if self.rows_of(home / 256)[value].places.0[home / 64 % 4] >> (home % 64) & 1 == 0 {
                    return Err(Trouble(home));
                }
                self.place(member, value);
            } else {
                for value in ones(!left & !0 >> (64 - self.values)) {
                    self.strike(value, &wiring.copies, member);
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn settle(&mut self, store: &mut Store) -> Result<(), Trouble> {
        self.absorb(store)?;
        loop {
            let mut progress = false;
            for chunk in 0..self.chunks {
                progress |= self.place_singles(chunk)?;
            }
            if progress {
                continue;
            }
            for chunk in 0..self.chunks {
                progress |= self.confine_to_overlaps(chunk);
            }
            if !progress {
                return Ok(());
            }
        }
    }

    /// Takes a value from the variables in one mask of a table, and tells whether any had it.
    #[inline(always)]
    fn strike(&mut self, value: usize, table: &[Chunk], mask: usize) -> bool {
        let mut struck = V::splat(0);
        for (chunk, mask) in table[mask * self.chunks..][..self.chunks].iter().enumerate() {
            let row = &mut self.rows[chunk * self.values + value];
            let (places, mask) = (V::load(&row.places), V::load(mask));
            struck = struck.or(places.and(mask));
            row.places = places.without(mask).chunk();
        }
        !struck.is_zero()
    }

    /// Gives a variable a value. It leaves the other planes at the next sweep.
    #[inline(always)]
    fn place(&mut self, member: usize, value: usize) {
        self.strike(value, &self.wiring.peers, member);
        for (chunk, copies) in self.wiring.copies[member * self.chunks..][..self.chunks].iter().enumerate() {
            let row = &mut self.rows[chunk * self.values + value];
            row.placed = V::load(&row.placed).or(V::load(copies)).chunk();
            self.open[chunk] = V::load(&self.open[chunk]).without(V::load(copies)).chunk();
        }
    }

    /// Places the naked and hidden singles of a chunk, and tells whether there were any.
    #[inline(always)]
    fn place_singles(&mut self, chunk: usize) -> Result<bool, Trouble> {
        let (wiring, lanes, open) = (self.wiring, self.lanes, V::load(&self.open[chunk]));
        let (mut once, mut twice) = (V::splat(0), V::splat(0));
        for row in self.rows_of(chunk) {
            let places = V::load(&row.places).and(open.or(V::load(&row.placed)));
            row.places = places.chunk();
            twice = twice.or(once.and(places));
            once = once.or(places);
        }
        let without_values = V::load(&wiring.used[chunk]).without(once);
        check(without_values.or(twice.without(open)), chunk)?;
        let naked = V::load(&wiring.homes[chunk]).without(twice);

        let mut progress = false;
        for first in (0..self.values).step_by(BATCH) {
            let (mut findings, mut empty) = (0, V::splat(0));
            for row in self.batch(chunk, first).iter_mut().rev() {
                let places = V::load(&row.places);
                let (single, none) = lanes.single_or_empty(places.or(V::load(&row.idle)));
                let found = places.and(open).and(single.or(naked));
                row.found = found.chunk();
                findings = findings << 4 | found.occupied_words();
                empty = empty.or(none);
            }
            check(lanes.starts_of(empty), chunk)?;
            progress |= findings != 0;
            // One from each word: the next sweep finds the rest again.
            for word in ones(findings) {
                let value = first + word / 4;
                let bit = self.rows_of(chunk)[value].found.0[word % 4].trailing_zeros() as usize;
                self.place(wiring.member_at(chunk * 256 + word % 4 * 64 + bit), value);
            }
        }
        Ok(progress)
    }

    #[inline(always)]
    fn batch(&mut self, chunk: usize, first: usize) -> &mut [Row] {
        let end = self.values.min(first + BATCH);
        &mut self.rows_of(chunk)[first..end]
    }

    /// Takes one finding of a batch, as a value and a bit.
    #[inline(always)]
    fn take_finding(&mut self, findings: &mut u64, chunk: usize, first: usize) -> (usize, usize) {
        let word = findings.trailing_zeros() as usize;
        let value = first + word / 4;
        let found = &mut self.rows_of(chunk)[value].found.0[word % 4];
        let bit = found.trailing_zeros() as usize;
        *found &= *found - 1;
        *findings &= *findings - u64::from(*found == 0);
        (value, chunk * 256 + word % 4 * 64 + bit)
    }

    /// Where a house has a value only in its overlap with another, takes the value from the rest
    /// of the other. Tells whether that removed anything.
    #[inline(always)]
    fn confine_to_overlaps(&mut self, chunk: usize) -> bool {
        let (wiring, lanes, chunks) = (self.wiring, self.lanes, self.chunks);
        if wiring.leftovers.is_empty() || V::load(&self.open[chunk]).is_zero() {
            return false;
        }
        let mut progress = false;
        for first in (0..self.values).step_by(BATCH) {
            let mut findings = 0;
            for row in self.batch(chunk, first).iter_mut().rev() {
                let places = V::load(&row.places).or(V::load(&row.idle));
                let mut confined = V::splat(0);
                for layer in wiring.outside_overlaps.chunks_exact(chunks) {
                    confined = confined.halved().or(lanes.ends_of_empty(places.and(V::load(&layer[chunk]))));
                }
                let known = V::load(&row.confined).or(lanes.single_or_empty(places).0);
                let found = confined.without(known);
                (row.found, row.confined) = (found.chunk(), confined.chunk());
                findings = findings << 4 | found.occupied_words();
            }
            while findings != 0 {
                let (value, bit) = self.take_finding(&mut findings, chunk, first);
                progress |= self.strike(value, &wiring.leftovers, wiring.overlap_at[bit] as usize);
            }
        }
        progress
    }

    /// Notes the values that each member has lost since `state`, and returns how many lost some.
    #[inline(always)]
    fn list_removals(&mut self, state: &[u64], removed: &mut [u64], touched: &mut [usize]) -> usize {
        let (wiring, mut count) = (self.wiring, 0);
        for chunk in 0..wiring.home_word_count.div_ceil(4) {
            for first in (0..self.values).step_by(BATCH) {
                let (before, mut findings) = (&state.as_chunks().0[chunk * self.values + first..], 0);
                for (row, &before) in self.batch(chunk, first).iter_mut().zip(before).rev() {
                    let lost = V::load(&Chunk(before)).without(V::load(&row.places));
                    let found = lost.and(V::load(&wiring.homes[chunk]));
                    row.found = found.chunk();
                    findings = findings << 4 | found.occupied_words();
                }
                while findings != 0 {
                    let (value, bit) = self.take_finding(&mut findings, chunk, first);
                    let member = wiring.member_at(bit);
                    touched[count] = member;
                    count += usize::from(removed[member] == 0);
                    removed[member] |= 1 << value;
                }
            }
        }
        count
    }
}

/// Fails at the first bit of `trouble`, if it has one.
#[inline(always)]
fn check<V: Vector>(trouble: V, chunk: usize) -> Result<(), Trouble> {
    if trouble.is_zero() {
        return Ok(());
    }
    let word = trouble.occupied_words().trailing_zeros() as usize % 4;
    Err(Trouble(chunk * 256 + word * 64 + trouble.chunk().0[word].trailing_zeros() as usize))
}

/// Arithmetic on every lane of a vector at once.
#[derive(Clone, Copy)]
struct Lanes<V> {
    /// The lowest bit of each lane, the highest, and all but the highest.
    starts: V,
    ends: V,
    bodies: V,
    end_to_start: V,
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    fn new(wiring: &Wiring) -> Self {
        let (starts, distance) = (wiring.lane_starts, wiring.lane_width as u64 - 1);
        let ends = starts << distance;
        Self {
            starts: V::splat(starts),
            ends: V::splat(ends),
            bodies: V::splat(ends - starts),
            end_to_start: V::splat(distance),
        }
    }

    /// The lowest bit of each lane whose highest bit is set.
    #[inline(always)]
    fn starts_of(self, bits: V) -> V {
        bits.and(self.ends).shifted_down(self.end_to_start)
    }

    /// The highest bit of each empty lane. Adding ones to a body carries unless it is empty.
    #[inline(always)]
    fn ends_of_empty(self, bits: V) -> V {
        self.ends.without(bits.and(self.bodies).plus(self.bodies).or(bits))
    }

    /// The whole of each lane that has one bit; and bits that fill the first empty lane of each
    /// word, but never the end of a lane before it. The former is right if no lane is empty.
    #[inline(always)]
    fn single_or_empty(self, bits: V) -> (V, V) {
        let less_one = bits.minus(self.starts);
        // Without its lowest bit a lane can be halved, which frees its end to catch a borrow.
        let rest = bits.and(less_one).halved();
        let ends = self.ends.minus(rest).and(self.ends);
        (ends.or(ends.minus(ends.shifted_down(self.end_to_start))), less_one.without(bits))
    }
}
