//! The working copy of the boards, and its exchange with the store.

use super::layout::BitLayout;
use crate::simd::vector::{Chunk, Vector};

/// The store's copy changes only if propagation succeeds, so a failed node saves nothing.
#[derive(Clone)]
pub(super) struct Workspace {
    /// By chunk, then by value.
    pub(super) rows: Vec<Row>,
    /// The mask of the variables that have not been placed.
    pub(super) open: Vec<Chunk>,
}

/// One chunk of one value's board.
#[derive(Clone, Default)]
pub(super) struct Row {
    pub(super) places: Chunk,
    /// Of the placed variables, those that may stay in this board.
    pub(super) placed: Chunk,
    pub(super) idle: Chunk,
    /// The overlaps that the value is known to be confined to, and the places when that was checked.
    pub(super) confined: Chunk,
    pub(super) checked: Chunk,
    /// The findings that are still to be acted on.
    pub(super) found: Chunk,
}

impl Workspace {
    pub(super) fn new(layout: &BitLayout) -> Self {
        let row = |row| {
            let (chunk, value) = (row / layout.values, row % layout.values);
            Row { places: layout.used[chunk], idle: layout.idle[value * layout.chunks + chunk], ..Row::default() }
        };
        Self { rows: (0..layout.chunks * layout.values).map(row).collect(), open: layout.used.clone() }
    }

    /// The state in which every variable has every value.
    pub(super) fn initial_state(layout: &BitLayout) -> Vec<u64> {
        let Self { rows, open, .. } = Self::new(layout);
        let mut state = vec![0; 4 * (2 * rows.len() + open.len())];
        save(&rows, &open, &mut state);
        state
    }
}

/// Writes each row's places, then each row's confinements, then the open variables.
#[inline(always)]
pub(super) fn save(rows: &[Row], open: &[Chunk], state: &mut [u64]) {
    let (places, rest) = state.as_chunks_mut().0[..2 * rows.len() + open.len()].split_at_mut(rows.len());
    let (confined, saved_open) = rest.split_at_mut(rows.len());
    for ((row, places), confined) in rows.iter().zip(places).zip(confined) {
        (*places, *confined) = (row.places.0, row.confined.0);
    }
    for (saved, open) in saved_open.iter_mut().zip(open) {
        *saved = open.0;
    }
}

/// In what [`save`] wrote, gives each of these members its value, and takes that from its peers.
pub(super) fn place_all(layout: &BitLayout, placings: &[(usize, usize)], state: &mut [u64]) {
    let (places, rest) = state.as_chunks_mut().0.split_at_mut(layout.chunks * layout.values);
    let open = &mut rest[places.len()..];
    for (chunk, boards) in places.chunks_exact_mut(layout.values).enumerate() {
        let at = |member: usize| member * layout.chunks + chunk;
        let placed =
            placings.iter().fold(Chunk::default(), |placed, &(member, _)| placed.or(layout.copies[at(member)]));
        for mask in boards.iter_mut().chain([&mut open[chunk]]) {
            *mask = Chunk(*mask).without(placed).0;
        }
        for &(member, value) in placings {
            boards[value] = Chunk(boards[value]).or(layout.copies[at(member)]).without(layout.peers[at(member)]).0;
        }
    }
}

/// Reads what [`save`] wrote.
#[inline(always)]
pub(super) fn load<V: Vector>(rows: &mut [Row], open: &mut [Chunk], values: usize, state: &[u64]) {
    let (places, rest) = state.as_chunks().0[..2 * rows.len() + open.len()].split_at(rows.len());
    let (confined, saved_open) = rest.split_at(rows.len());
    for chunk in 0..open.len() {
        open[chunk] = Chunk(saved_open[chunk]);
        let placed = V::splat(!0).without(V::load(&open[chunk])).chunk();
        for at in chunk * values..(chunk + 1) * values {
            let (row, places) = (&mut rows[at], Chunk(places[at]));
            row.places = places;
            row.checked = places;
            row.placed = placed;
            row.confined = Chunk(confined[at]);
        }
    }
}
