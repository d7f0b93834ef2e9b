//! Regular: a sequence that an automaton accepts.
//!
//! Between each two variables lies a *layer*: the states that are on some accepting path. When a
//! domain shrinks, the loss spreads forwards and then backwards, only as far as layers change.

mod automaton;
mod reason;
mod small;

use std::borrow::Borrow;

use super::support::{all_ones, full_words};
use crate::engine::{Conflict, Propagator, Reason, ReversibleWords, Setup, Store, Var, ones};
use crate::model::{Model, Posted, collect_vars};
pub use automaton::Automaton;
use automaton::KIND;
use small::SmallRegular;

impl Model {
    /// The automaton accepts the values of `vars`, read in order.
    ///
    /// Domain strength, if no variable appears twice.
    ///
    /// A run costs up to one pass over the transitions for each variable.
    ///
    /// ```
    /// use dwindle::{Automaton, Model, Solver};
    ///
    /// // No two ones in a row: the state is the value read last.
    /// let automaton = Automaton::new(0, [(0, 0, 0), (0, 1, 1), (1, 0, 0)], [0, 1]);
    /// let mut model = Model::new();
    /// let bits = model.bools(10);
    /// model.regular(&bits, &automaton);
    /// assert_eq!(Solver::new(&model)?.search().count(), 144);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn regular(&mut self, vars: impl IntoIterator<Item: Borrow<Var>>, automaton: &Automaton) -> Posted<'_> {
        let vars = collect_vars(vars);
        if SmallRegular::suits(vars.len(), &automaton.0) {
            return self.post(SmallRegular::new(vars, automaton.clone()));
        }
        self.post(Regular {
            vars,
            automaton: automaton.clone(),
            layers: Vec::new(),
            disturbed: Vec::new(),
            states: vec![0; automaton.0.start.len()],
            letters: vec![0; automaton.0.alphabet.words()],
        })
    }
}

#[derive(Clone)]
struct Regular {
    vars: Vec<Var>,
    automaton: Automaton,
    /// One before each variable, and one after the last.
    layers: Vec<ReversibleWords>,
    /// Scratch: the positions that the forward pass visited, a set of states, a set of letters.
    disturbed: Vec<usize>,
    states: Vec<u64>,
    letters: Vec<u64>,
}

impl Regular {
    #[inline]
    fn read_letters(&mut self, store: &Store, position: usize) {
        let alphabet = &self.automaton.0.alphabet;
        for (word, (letters, all)) in self.letters.iter_mut().zip(full_words(alphabet.len())).enumerate() {
            *letters = alphabet.left(store, self.vars[position], word, all);
        }
    }

    /// Narrows the layer after a variable to the states that can be reached. Tells if it changed.
    #[inline]
    fn forward(&mut self, store: &mut Store, position: usize) -> Result<bool, Conflict> {
        self.read_letters(store, position);
        let before = store.words(self.layers[position]);
        for letter in all_ones(&self.letters) {
            for step in self.automaton.0.moves(letter) {
                self.states[step.to as usize] |= (before[step.from as usize] & step.mask).rotate_left(step.distance);
            }
        }
        self.narrow_layer(store, position + 1)
    }

    /// Narrows a variable, and the layer before it, to what leads on. Tells if the layer changed.
    #[inline]
    fn backward(&mut self, store: &mut Store, position: usize) -> Result<bool, Conflict> {
        self.read_letters(store, position);
        let (before, after) = (store.words(self.layers[position]), store.words(self.layers[position + 1]));
        for (word, letters) in self.letters.iter_mut().enumerate() {
            for bit in ones(*letters) {
                let mut used = 0;
                for step in self.automaton.0.moves(word * 64 + bit) {
                    let sources = after[step.to as usize].rotate_right(step.distance) & step.mask;
                    self.states[step.from as usize] |= sources;
                    used |= sources & before[step.from as usize];
                }
                *letters ^= u64::from(used == 0) << bit;
            }
        }
        let changed = self.narrow_layer(store, position)?;
        // A fixed variable has support, or the layer would be empty.
        if !store.is_fixed(self.vars[position]) {
            self.automaton.0.alphabet.retain(store, self.vars[position], &self.letters)?;
        }
        Ok(changed)
    }

    /// Spreads the changes forwards, and then backwards.
    fn spread(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.disturbed.clear();
        while let Some(changed) = store.next_changed() {
            if self.disturbed.last().is_none_or(|&done| done < changed) {
                for position in changed..self.vars.len() {
                    self.disturbed.push(position);
                    if !self.forward(store, position)? {
                        break;
                    }
                }
            }
        }
        let mut done = usize::MAX;
        while let Some(disturbed) = self.disturbed.pop() {
            if disturbed < done {
                done = disturbed;
                while self.backward(store, done)? && done > 0 {
                    done -= 1;
                }
            }
        }
        Ok(())
    }

    /// Intersects a layer with `states`, which it empties for the next use. Tells if the layer changed.
    #[inline]
    fn narrow_layer(&mut self, store: &mut Store, index: usize) -> Result<bool, Conflict> {
        let (mut kept, mut changed) = (0, false);
        for (word, states) in self.states.iter_mut().enumerate() {
            let old = store.words(self.layers[index])[word];
            let states = std::mem::take(states);
            kept |= old & states;
            if old & !states != 0 {
                store.words_mut(self.layers[index])[word] = old & states;
                changed = true;
            }
        }
        if kept == 0 { store.fail() } else { Ok(changed) }
    }
}

impl Propagator for Regular {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let (start, accepting) = (&self.automaton.0.start, &self.automaton.0.accepting);
        let any = vec![!0; start.len()];
        let layers = (0..self.vars.len()).map(|index| if index == 0 { start } else { &any }).chain([accepting]);
        self.layers = layers.map(|states| setup.reversible_words(states)).collect();
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.vars.is_empty() {
            self.states.copy_from_slice(&self.automaton.0.start);
            self.narrow_layer(store, 0).map(drop)
        } else {
            self.spread(store)
        }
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

#[cfg(test)]
mod tests;
