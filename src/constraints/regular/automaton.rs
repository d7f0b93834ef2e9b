//! An automaton, compiled to act on whole sets of states.
//!
//! Transitions on one value that lead equally far are taken together, by one rotation of a word.
//!
//! ```text
//! 0 -a-> 1,  1 -a-> 2,  4 -a-> 5      mask 0b10011, distance 1
//! ```

use std::fmt;
use std::sync::Arc;

use crate::constraints::support::{Alphabet, set_bit};

pub(super) const KIND: &str = "regular";

/// States keep their own numbers if that takes no more bits than this for each.
const MOST_BITS_FOR_A_STATE: usize = 8;

/// A finite automaton over values, for [`Model::regular`](crate::Model::regular). Clones share
/// their data.
///
/// States are any numbers you like. A value for which a state has no transition is rejected there,
/// and it may have several, so the automaton need not be deterministic. It runs fastest when most
/// transitions lead the same few distances, as in a chain of states numbered in order.
#[derive(Clone)]
pub struct Automaton(pub(super) Arc<Compiled>);

pub(super) struct Compiled {
    pub(super) alphabet: Alphabet,
    /// Sets of states, which have the same number of words.
    pub(super) start: Vec<u64>,
    pub(super) accepting: Vec<u64>,
    /// Ascending by letter.
    pub(super) moves: Vec<Move>,
    /// By letter: where its moves begin.
    firsts: Vec<usize>,
}

/// Transitions from the states `mask` of the word `from` to states of the word `to`.
#[derive(Clone, Copy)]
pub(super) struct Move {
    pub(super) mask: u64,
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) distance: u32,
    pub(super) letter: u32,
}

impl Automaton {
    /// The automaton with these transitions, each of the form `(from, value, to)`.
    pub fn new(
        start: usize,
        transitions: impl IntoIterator<Item = (usize, i32, usize)>,
        accepting: impl IntoIterator<Item = usize>,
    ) -> Self {
        let transitions: Vec<_> = transitions.into_iter().collect();
        let alphabet = Alphabet::new(transitions.iter().map(|&(_, value, _)| value));
        // A state that nothing leads to is never entered, so it needs no bit.
        let mut states: Vec<usize> = transitions.iter().map(|&(_, _, to)| to).chain([start]).collect();
        states.sort_unstable();
        states.dedup();
        // But closing the gaps of a dense numbering would spoil its distances.
        if states[states.len() - 1] < MOST_BITS_FOR_A_STATE * states.len() {
            states = (0..=states[states.len() - 1]).collect();
        }
        let rank = |state: usize| states.binary_search(&state).ok();
        let set_of = |members: &mut dyn Iterator<Item = usize>| {
            let mut set = vec![0; states.len().div_ceil(64)];
            members.filter_map(rank).for_each(|state| set_bit(&mut set, state));
            set
        };

        let single = |&(from, value, to): &(usize, i32, usize)| {
            let (from, to) = (rank(from)? as u32, rank(to)? as u32);
            Some(((alphabet.letter(value), from / 64, to / 64, to.wrapping_sub(from) % 64), 1u64 << (from % 64)))
        };
        let mut singles: Vec<_> = transitions.iter().filter_map(single).collect();
        singles.sort_unstable_by_key(|&(key, _)| key);
        let (mut moves, mut firsts) = (Vec::new(), Vec::new());
        for alike in singles.chunk_by(|a, b| a.0 == b.0) {
            let (letter, from, to, distance) = alike[0].0;
            firsts.resize(letter + 1, moves.len());
            let mask = alike.iter().fold(0, |mask, single| mask | single.1);
            moves.push(Move { mask, from, to, distance, letter: letter as u32 });
        }
        firsts.resize(alphabet.len() + 1, moves.len());

        let (start, accepting) = (set_of(&mut [start].into_iter()), set_of(&mut accepting.into_iter()));
        Self(Arc::new(Compiled { alphabet, start, accepting, moves, firsts }))
    }
}

impl Compiled {
    #[inline]
    pub(super) fn moves(&self, letter: usize) -> &[Move] {
        &self.moves[self.firsts[letter]..self.firsts[letter + 1]]
    }
}

impl fmt::Debug for Automaton {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Automaton").finish_non_exhaustive()
    }
}
