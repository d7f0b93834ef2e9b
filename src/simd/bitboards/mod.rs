//! Many overlapping all-different groups, fused into one bit-parallel propagator.
//!
//! For each value there is a *bitboard*, as in a chess program: a bitset of the variables that may still take it. A board is
//! cut into *lanes*, one for each house, so a variable has a *copy* in each house that it is in.
//! Variables that are in no house fill spare lanes.
//!
//! ```text
//!            house {a b c}  house {d e f}  house {a d g}
//! value 1:     1 0 0          0 1 1          1 0 0        one bit in a lane: a hidden single
//! value 2:     1 1 1          1 1 0          1 1 1
//! value 3:     0 1 1          1 0 0          0 1 1
//!                                  ^ one bit in a column: a naked single
//! ```
//!
//! No lane straddles a word, so plain arithmetic tests all the lanes of a word at once, and a
//! vector holds four words. Placing a value is one AND of its board with a mask of the peers.
//!
//! `layout` lays the bits out, `propagate` propagates, and `guess` chooses decisions.

mod guess;
mod lanes;
mod layout;
mod propagate;
mod state;
mod workspace;

use std::sync::Arc;

use smallvec::SmallVec;

use crate::engine::{Conflict, Literal, Propagator, Reversible, ReversibleWords, Setup, Store, Var, ones};
use crate::model::kinds;
use crate::simd::vector::Cpu;
pub(crate) use layout::{BitLayout, Group};
use propagate::Propagate;
use state::State;
use workspace::Workspace;

/// The fused propagator.
#[derive(Clone)]
pub(crate) struct FusedAllDifferent {
    bitboards: Bitboards,
    workspace: Workspace,
}

/// A handle to the boards, through which search can guess and read solutions.
#[derive(Clone, Debug)]
pub(crate) struct Bitboards {
    layout: Arc<BitLayout>,
    cpu: Cpu,
    /// See [`workspace::save`] for the order of the words.
    state: ReversibleWords,
    /// While this is 1, the store's domains are not kept up to date.
    detached: Reversible,
    /// After a failure: the group in which it showed.
    pub(super) culprit: Reversible,
}

impl Bitboards {
    pub(crate) fn new(layout: BitLayout, vectorize: bool, setup: &mut Setup<'_>) -> Self {
        let state = setup.reversible_words(&Workspace::initial_state(&layout));
        let (detached, culprit) = (setup.reversible(0), setup.reversible(0));
        Self { layout: layout.into(), cpu: Cpu::detect(vectorize), state, detached, culprit }
    }

    /// The value that the lowest bit of a set of values stands for.
    pub(crate) fn base(&self) -> i32 {
        self.layout.base
    }

    pub(crate) fn propagator(&self) -> FusedAllDifferent {
        FusedAllDifferent { bitboards: self.clone(), workspace: Workspace::new(&self.layout) }
    }

    /// Stops writing what is removed back to the store, until search backtracks. That saves much
    /// time, but nobody else may read the domains.
    pub(crate) fn detach(&self, store: &mut Store) {
        store.set(self.detached, 1);
    }

    /// While it is detached and the only propagator: gives variables their values, which is far quicker than going through the store. Conflicts
    /// between them show when the propagator runs, which it is scheduled to do.
    pub(crate) fn assign(&self, store: &mut Store, values: impl Iterator<Item = (Var, i32)>) -> Result<(), Conflict> {
        let (layout, boards) = (&*self.layout, self.boards(store));
        let mut placings = SmallVec::<[(usize, usize); 64]>::new();
        for (var, value) in values {
            debug_assert_eq!(layout.vars[var.index()], var.base(), "a detached propagator has every variable");
            let member = var.index();
            let value = var.to_base(value).saturating_sub(layout.base.into());
            let value = usize::try_from(value).ok().filter(|&value| value < layout.values && boards.has(member, value));
            placings.push((member, value.ok_or(Conflict)?));
        }
        workspace::place_all(layout, &placings, store.words_mut(self.state));
        store.queue.schedule(0);
        Ok(())
    }

    /// A good decision, or `None` if every variable has its value.
    pub(crate) fn guess(&self, store: &Store) -> Option<Literal> {
        let (member, value) = self.cpu.run(guess::Guess(self.boards(store)))?;
        Some(Literal::equal(self.layout.vars[member], self.layout.base + value as i32))
    }

    /// The value of each variable, once each has one.
    pub(crate) fn values(&self, store: &Store) -> Vec<i32> {
        let (boards, layout) = (self.boards(store), &*self.layout);
        let mut values = vec![0; layout.vars.len()];
        for (word, first_copy) in layout.first_copy_words().enumerate() {
            for value in 0..layout.values {
                for bit in ones(boards.word(value, word) & first_copy) {
                    values[layout.member_at(word * 64 + bit)] = layout.base + value as i32;
                }
            }
        }
        values
    }

    /// The values that each variable has left, as bits from the base.
    pub(crate) fn domains(&self, store: &Store) -> Vec<u64> {
        let boards = self.boards(store);
        (0..self.layout.vars.len()).map(|member| boards.values_of(member)).collect()
    }

    fn boards<'a>(&'a self, store: &'a Store) -> State<'a> {
        State { layout: &self.layout, state: store.words(self.state).as_chunks().0 }
    }
}

impl Propagator for FusedAllDifferent {
    fn scope(&self) -> Vec<Var> {
        self.bitboards.layout.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { bitboards: Bitboards { layout, cpu, state, detached, culprit }, workspace } = self;
        let is_detached = store.get(*detached) == 1;
        cpu.run(Propagate { layout, workspace, store, state: *state, culprit: *culprit, is_detached })
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
