//! Regular, for a short sequence and an automaton of a few moves, such as a pattern of runs.
//!
//! A layer is one word, and so are the letters left at a position. They all share one reversible block, so the two passes
//! run over plain words, and read the store only where a domain has changed.

use super::automaton::{Automaton, Compiled, KIND};
use super::reason;
use crate::engine::{Conflict, Propagator, Reason, ReversibleWords, Setup, Store, Var};

/// With more moves than this, it is quicker to pick out those of the letters left than to try them all.
const MOST_MOVES: usize = 8;

/// Each decision may save the whole block, so the trail grows with the square of the length. At 64, a block is 1 KB.
const LONGEST: usize = 64;

#[derive(Clone)]
pub(super) struct SmallRegular {
    vars: Vec<Var>,
    automaton: Automaton,
    /// The letters at each position, and then the layers.
    block: ReversibleWords,
    /// Scratch: the positions that have lost letters, with those that are left.
    narrowed: Vec<(usize, u64)>,
}

impl SmallRegular {
    pub(super) fn suits(length: usize, automaton: &Compiled) -> bool {
        let fits_words = automaton.start.len() == 1 && automaton.alphabet.words() == 1;
        fits_words && automaton.moves.len() <= MOST_MOVES && (1..=LONGEST).contains(&length)
    }

    pub(super) fn new(vars: Vec<Var>, automaton: Automaton) -> Self {
        Self { vars, automaton, block: ReversibleWords::default(), narrowed: Vec::new() }
    }

    /// Copies the changed domains into the block, and returns the first and the last of their positions.
    fn read_changes(&self, store: &mut Store) -> Result<Option<(usize, usize)>, Conflict> {
        let alphabet = &self.automaton.0.alphabet;
        let (mut first, mut last) = (usize::MAX, 0);
        while let Some(position) = store.next_changed() {
            let var = self.vars[position];
            let letters = alphabet.left(store, var, 0, !0 >> (64 - alphabet.len()));
            // The variable may have values that are not in the alphabet.
            if !store.is_fixed(var) {
                alphabet.retain(store, var, &[letters])?;
            }
            store.words_mut(self.block)[position] = letters;
            (first, last) = (first.min(position), last.max(position));
        }
        Ok((first <= last).then_some((first, last)))
    }
}

/// The states that these letters lead to.
#[inline]
fn step_forward(automaton: &Compiled, before: u64, letters: u64) -> u64 {
    let mut reached = 0;
    for step in &automaton.moves {
        reached |= (before & step.mask).rotate_left(step.distance) * (letters >> step.letter & 1);
    }
    reached
}

/// The states and the letters that lead on to the layer `after`.
#[inline]
fn step_backward(automaton: &Compiled, before: u64, letters: u64, after: u64) -> (u64, u64) {
    let (mut leading_on, mut used) = (0, 0);
    for step in &automaton.moves {
        let sources = (after.rotate_right(step.distance) & step.mask & before) * (letters >> step.letter & 1);
        leading_on |= sources;
        used |= u64::from(sources != 0) << step.letter;
    }
    (leading_on, used)
}

impl Propagator for SmallRegular {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let length = self.vars.len();
        let mut block = vec![!0; 2 * length + 1];
        (block[length], block[2 * length]) = (self.automaton.0.start[0], self.automaton.0.accepting[0]);
        self.block = setup.reversible_words(&block);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Some((first, last)) = self.read_changes(store)? else { return Ok(()) };
        let automaton = &*self.automaton.0;
        let (letters, layers) = store.words_mut(self.block).split_at_mut(self.vars.len());

        // Each pass covers the changed positions, and goes on beyond them for as long as layers shrink.
        let mut furthest = first;
        for position in first..letters.len() {
            let reached = step_forward(automaton, layers[position], letters[position]) & layers[position + 1];
            if reached == 0 {
                return store.fail();
            }
            let has_shrunk = reached != layers[position + 1];
            (layers[position + 1], furthest) = (reached, position);
            if !has_shrunk && position >= last {
                break;
            }
        }

        self.narrowed.clear();
        for position in (0..=furthest).rev() {
            let (leading_on, used) =
                step_backward(automaton, layers[position], letters[position], layers[position + 1]);
            if used != letters[position] {
                letters[position] = used;
                self.narrowed.push((position, used));
            }
            let has_shrunk = leading_on != layers[position];
            layers[position] = leading_on;
            if !has_shrunk && position <= first {
                break;
            }
        }

        self.narrowed.iter().try_for_each(|&(position, used)| {
            // A variable that appears twice may have lost some of these meanwhile.
            let letters = automaton.alphabet.left(store, self.vars[position], 0, used);
            automaton.alphabet.retain(store, self.vars[position], &[letters])
        })
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        reason::explain(&self.automaton.0, &self.vars, reason)
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        KIND
    }
}
