//! Propagating in the boards.
//!
//! A mispredicted branch costs as much as a pass over several boards, so the passes do not branch:
//! they collect their findings as bits, and one loop then acts on them all.

use super::lanes::Lanes;
use super::layout::BitLayout;
use super::state::with_constant;
use super::workspace::{Row, Workspace, load, save};
use crate::engine::{Conflict, Reversible, ReversibleWords, Store, ones};
use crate::simd::vector::{Chunk, Kernel, Vector};

/// The findings of this many rows fit one word, at a bit for each of their words.
const BATCH: usize = 16;

/// One run of the propagator.
pub(super) struct Propagate<'a> {
    pub(super) layout: &'a BitLayout,
    pub(super) workspace: &'a mut Workspace,
    pub(super) store: &'a mut Store,
    pub(super) state: ReversibleWords,
    pub(super) culprit: Reversible,
    pub(super) is_detached: bool,
}

impl Kernel for Propagate<'_> {
    type Output = Result<(), Conflict>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        match self.layout.chunks {
            1 => with_constant(
                self.layout.values,
                #[inline(always)]
                |values| self.sized::<V>(1, values),
            ),
            chunks => {
                let values = self.layout.values;
                self.sized::<V>(chunks, values)
            }
        }
    }
}

impl Propagate<'_> {
    #[inline(always)]
    fn sized<V: Vector>(self, chunks: usize, values: usize) -> Result<(), Conflict> {
        let Self { layout, workspace, store, state, culprit, is_detached } = self;
        let Workspace { rows, open } = workspace;
        let lanes = Lanes::<V>::new(layout);
        let (peers, copies) = (&layout.peers[..], &layout.copies[..layout.peers.len()]);
        let mut propagating = Propagating {
            layout,
            lanes,
            chunks,
            values,
            peers,
            copies,
            rows: &mut rows[..chunks * values],
            open: &mut open[..chunks],
        };

        load::<V>(propagating.rows, propagating.open, values, store.words(state));
        if let Err(Wipeout(bit)) = propagating.fixpoint(store) {
            store.set(culprit, layout.groups[bit].into());
            return Err(Conflict);
        }
        if !is_detached {
            store.ignore_own_changes();
            propagating.write_back(store, state)?;
        }
        save(propagating.rows, propagating.open, store.words_mut(state));
        Ok(())
    }
}

/// A bit of a variable with no value left, or of a house with no place for a value.
struct Wipeout(usize);

struct Propagating<'a, V> {
    layout: &'a BitLayout,
    lanes: Lanes<V>,
    chunks: usize,
    values: usize,
    rows: &'a mut [Row],
    open: &'a mut [Chunk],
    /// The layout's tables, held here so that they stay in registers.
    peers: &'a [Chunk],
    copies: &'a [Chunk],
}

impl<V: Vector> Propagating<'_, V> {
    #[inline(always)]
    fn rows_of(&mut self, chunk: usize) -> &mut [Row] {
        &mut self.rows[chunk * self.values..][..self.values]
    }

    /// Takes in what others have removed from the store.
    #[inline(always)]
    fn read_store(&mut self, store: &mut Store) -> Result<(), Wipeout> {
        let layout = self.layout;
        while let Some(member) = store.next_changed() {
            let mut left = store.all_bits(layout.vars[member], layout.base);
            let first_copy = layout.first_copy_bits[member] as usize;
            let has = |row: &Row| row.places.0[first_copy / 64 % 4] >> (first_copy % 64) & 1;
            if left & (left - 1) != 0 {
                let had = self.rows_of(first_copy / 256).iter().rev().fold(0, |values, row| values * 2 + has(row));
                let gone = had & !left;
                left &= had;
                if left & left.wrapping_sub(1) != 0 {
                    for value in ones(gone) {
                        self.remove(value, &layout.copies, member);
                    }
                    continue;
                }
            }
            let value = left.trailing_zeros() as usize;
            if self.rows_of(first_copy / 256).get(value).is_none_or(|row| has(row) == 0) {
                return Err(Wipeout(first_copy));
            }
            self.place(member, value);
        }
        Ok(())
    }

    #[inline(always)]
    fn fixpoint(&mut self, store: &mut Store) -> Result<(), Wipeout> {
        self.read_store(store)?;
        loop {
            let mut progress = false;
            for chunk in 0..self.chunks {
                progress |= self.place_singles(chunk)?;
            }
            if progress {
                continue;
            }
            for chunk in 0..self.chunks {
                progress |= self.lock_candidates(chunk);
            }
            if !progress {
                return Ok(());
            }
        }
    }

    /// Takes a value from the variables in one mask of a table, and tells whether any had it.
    #[inline(always)]
    fn remove(&mut self, value: usize, table: &[Chunk], mask: usize) -> bool {
        let mut removed = V::splat(0);
        for chunk in 0..self.chunks {
            let row = &mut self.rows[chunk * self.values + value];
            let places = V::load(&row.places);
            let mask = V::load(&table[mask * self.chunks + chunk]);
            removed = removed.or(places.and(mask));
            row.places = places.without(mask).chunk();
        }
        !removed.is_zero()
    }

    /// Gives a variable a value. It leaves the other boards at the next pass.
    #[inline(always)]
    fn place(&mut self, member: usize, value: usize) {
        for chunk in 0..self.chunks {
            let row = &mut self.rows[chunk * self.values + value];
            let at = member * self.chunks + chunk;
            let (peers, copies) = (V::load(&self.peers[at]), V::load(&self.copies[at]));
            row.places = V::load(&row.places).without(peers).chunk();
            row.placed = V::load(&row.placed).or(copies).chunk();
            self.open[chunk] = V::load(&self.open[chunk]).without(copies).chunk();
        }
    }

    /// Places the naked and hidden singles of a chunk, and tells whether there were any.
    #[inline(always)]
    fn place_singles(&mut self, chunk: usize) -> Result<bool, Wipeout> {
        let layout = self.layout;
        let lanes = self.lanes;
        let open = V::load(&self.open[chunk]);
        let (mut once, mut twice) = (V::splat(0), V::splat(0));
        for row in self.rows_of(chunk) {
            let places = V::load(&row.places).and(open.or(V::load(&row.placed)));
            row.places = places.chunk();
            twice = twice.or(once.and(places));
            once = once.or(places);
        }
        let without_values = V::load(&layout.used[chunk]).without(once);
        check(without_values.or(twice.without(open)), chunk)?;
        let naked = V::load(&layout.first_copies[chunk]).without(twice);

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
            // One from each word: the next pass finds the rest again.
            for word in ones(findings) {
                let value = first + word / 4;
                let bit = self.rows_of(chunk)[value].found.0[word % 4].trailing_zeros() as usize;
                self.place(layout.member_at(chunk * 256 + word % 4 * 64 + bit), value);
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
    fn lock_candidates(&mut self, chunk: usize) -> bool {
        let layout = self.layout;
        let lanes = self.lanes;
        let chunks = self.chunks;
        if layout.leftovers.is_empty() || V::load(&self.open[chunk]).is_zero() {
            return false;
        }
        let mut progress = false;
        for first in (0..self.values).step_by(BATCH) {
            let mut findings = 0;
            for row in self.batch(chunk, first).iter_mut().rev() {
                findings <<= 4;
                // In a large model most rows have not changed.
                if chunks > 1 && V::load(&row.checked).without(V::load(&row.places)).is_zero() {
                    continue;
                }
                let places = V::load(&row.places).or(V::load(&row.idle));
                let mut confined = V::splat(0);
                for layer in layout.outside_overlaps.chunks_exact(chunks) {
                    confined = confined.halved().or(lanes.ends_of_empty(places.and(V::load(&layer[chunk]))));
                }
                let known = V::load(&row.confined).or(lanes.single_or_empty(places).0);
                let found = confined.without(known);
                row.found = found.chunk();
                row.confined = confined.chunk();
                row.checked = row.places;
                findings |= found.occupied_words();
            }
            while findings != 0 {
                let (value, bit) = self.take_finding(&mut findings, chunk, first);
                progress |= self.remove(value, &layout.leftovers, layout.overlap_at[bit] as usize);
            }
        }
        progress
    }

    /// Takes from the store what each member has lost since `state`.
    #[inline(always)]
    fn write_back(&mut self, store: &mut Store, state: ReversibleWords) -> Result<(), Conflict> {
        let (layout, values) = (self.layout, self.values);
        for chunk in 0..layout.first_copy_word_count.div_ceil(4) {
            let rows = self.rows_of(chunk);
            let before = &store.words(state).as_chunks().0[chunk * values..];
            let mut lost = V::splat(0);
            for (row, &before) in rows.iter().zip(before) {
                lost = lost.or(V::load(&Chunk(before)).without(V::load(&row.places)));
            }
            let losers = lost.and(V::load(&layout.first_copies[chunk]));
            for word in ones(losers.occupied_words()).map(|word| word % 4) {
                for bit in ones(losers.chunk().0[word]) {
                    let left = rows.iter().rev().fold(0, |left, row| left * 2 + (row.places.0[word] >> bit & 1));
                    let member = layout.member_at(chunk * 256 + word * 64 + bit);
                    store.retain_of_all_bits(layout.vars[member], layout.base, left)?;
                }
            }
        }
        Ok(())
    }
}

/// Fails at the first bit of `wiped_out`, if it has one.
#[inline(always)]
fn check<V: Vector>(wiped_out: V, chunk: usize) -> Result<(), Wipeout> {
    if wiped_out.is_zero() {
        return Ok(());
    }
    let word = wiped_out.occupied_words().trailing_zeros() as usize % 4;
    Err(Wipeout(chunk * 256 + word * 64 + wiped_out.chunk().0[word].trailing_zeros() as usize))
}
