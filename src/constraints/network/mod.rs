//! Many overlapping all-different groups, fused into one bit-parallel propagator.
//!
//! For each value there is a *plane*: a bitset of the variables that may still take it. A plane is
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
//! vector holds four words. Placing a value is one AND of its plane with a mask of the peers.
//!
//! `wiring` lays the bits out, `sweep` propagates, and `guess` chooses decisions.

mod guess;
mod lanes;
mod planes;
mod sweep;
mod wiring;
mod workspace;

use std::sync::Arc;

use smallvec::SmallVec;

use crate::engine::{Conflict, Literal, Propagator, Reversible, ReversibleWords, Setup, Store, Var, ones};
use crate::model::kinds;
use crate::vector::Cpu;
use planes::Planes;
use sweep::Sweep;
pub(crate) use wiring::{Group, Reasoning, Wiring};
use workspace::Workspace;

/// The fused propagator.
#[derive(Clone)]
pub(crate) struct NetworkPropagator {
    network: Network,
    workspace: Workspace,
}

/// A handle to the planes, through which search can guess and read solutions.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    wiring: Arc<Wiring>,
    cpu: Cpu,
    /// See [`workspace::save`] for the order of the words.
    state: ReversibleWords,
    /// While this is 1, the store's domains are not kept up to date.
    quiet: Reversible,
    /// After a failure: the group in which it showed.
    culprit: Reversible,
}

impl Network {
    pub(crate) fn new(wiring: Wiring, vectorize: bool, setup: &mut Setup<'_>) -> Self {
        let state = setup.reversible_words(&Workspace::initial_state(&wiring));
        let (quiet, culprit) = (setup.reversible(0), setup.reversible(0));
        Self { wiring: wiring.into(), cpu: Cpu::detect(vectorize), state, quiet, culprit }
    }

    /// The number of the group to blame for the conflict that the propagator has just found.
    pub(crate) fn culprit(&self, store: &Store) -> usize {
        store.get(self.culprit) as usize
    }

    /// The value that the lowest bit of a set of values stands for.
    pub(crate) fn base(&self) -> i32 {
        self.wiring.base
    }

    pub(crate) fn propagator(&self) -> NetworkPropagator {
        NetworkPropagator { network: self.clone(), workspace: Workspace::new(&self.wiring) }
    }

    /// Stops writing what is removed back to the store, until search backtracks. That saves much
    /// time, but nobody else may read the domains.
    pub(crate) fn go_quiet(&self, store: &mut Store) {
        store.set(self.quiet, 1);
    }

    /// While quiet: gives variables their values, which is far quicker than going through the store. Conflicts
    /// between them show when the propagator runs, which it is woken to do.
    pub(crate) fn assign(&self, store: &mut Store, values: impl Iterator<Item = (Var, i32)>) -> Result<(), Conflict> {
        let (wiring, planes) = (&*self.wiring, self.planes(store));
        let mut placings = SmallVec::<[(usize, usize); 64]>::new();
        for (var, value) in values {
            debug_assert_eq!(wiring.vars[var.index()], var.base(), "a quiet network has every variable");
            let (member, value) = (var.index(), var.to_base(value).saturating_sub(wiring.base.into()));
            let value = usize::try_from(value).ok().filter(|&value| value < wiring.values && planes.has(member, value));
            placings.push((member, value.ok_or(Conflict)?));
        }
        workspace::place_all(wiring, &placings, store.words_mut(self.state));
        store.rouse_on(wiring.vars[0]);
        Ok(())
    }

    /// A good decision, or `None` if every variable has its value.
    pub(crate) fn guess(&self, store: &Store) -> Option<Literal> {
        let (member, value) = self.cpu.run(guess::Guess(self.planes(store)))?;
        Some(Literal::equal(self.wiring.vars[member], self.wiring.base + value as i32))
    }

    /// The value of each variable, once each has one.
    pub(crate) fn values(&self, store: &Store) -> Vec<i32> {
        let (planes, wiring) = (self.planes(store), &*self.wiring);
        let mut values = vec![0; wiring.vars.len()];
        for (word, home) in wiring.home_words().enumerate() {
            for value in 0..wiring.values {
                for bit in ones(planes.word(value, word) & home) {
                    values[wiring.member_at(word * 64 + bit)] = wiring.base + value as i32;
                }
            }
        }
        values
    }

    /// The values that each variable has left, as bits from the base.
    pub(crate) fn domains(&self, store: &Store) -> Vec<u64> {
        let planes = self.planes(store);
        (0..self.wiring.vars.len()).map(|member| planes.values_of(member)).collect()
    }

    fn planes<'a>(&'a self, store: &'a Store) -> Planes<'a> {
        Planes { wiring: &self.wiring, state: store.words(self.state).as_chunks().0 }
    }
}

impl Propagator for NetworkPropagator {
    fn scope(&self) -> Vec<Var> {
        self.network.wiring.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Self { network: Network { wiring, cpu, state, quiet, culprit }, workspace } = self;
        let is_quiet = store.get(*quiet) == 1;
        cpu.run(Sweep { wiring, workspace, store, state: *state, culprit: *culprit, is_quiet })
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
