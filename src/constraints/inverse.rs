//! Inverse: two permutations that undo each other.

use std::borrow::Borrow;

use super::support::full_words;
use crate::engine::{Conflict, Propagator, ReversibleWords, Setup, Store, Var, ones};
use crate::model::{Model, Posted, collect_vars};

impl Model {
    /// `forward[i] == j` exactly when `backward[j] == i`, and every value is a position, from 0.
    /// So the two are inverse permutations, and there is no solution if their lengths differ.
    ///
    /// Each of these equivalences has domain strength, which gives singles and hidden singles on
    /// both sides. For more, add an [`all_different`](Self::all_different) at domain strength.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let seat_of = [model.constant(2), model.constant(0), model.var(0..3)];
    /// let guest_at = model.vars(3, 0..3);
    /// model.inverse(seat_of, &guest_at);
    /// let solution = Solver::new(&model)?.search().first().expect("there is one");
    /// assert_eq!(solution.values(&guest_at), [1, 2, 0]);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn inverse(
        &mut self,
        forward: impl IntoIterator<Item: Borrow<Var>>,
        backward: impl IntoIterator<Item: Borrow<Var>>,
    ) -> Posted<'_> {
        let mut vars = collect_vars(forward);
        let size = vars.len();
        vars.extend(collect_vars(backward));
        self.post(Inverse { vars, size, seen: Vec::new() })
    }
}

#[derive(Clone)]
struct Inverse {
    /// One side, of `size` variables, then the other.
    vars: Vec<Var>,
    size: usize,
    /// By position: the values whose loss has not yet been passed on.
    seen: Vec<ReversibleWords>,
}

impl Inverse {
    fn pass_on(&self, store: &mut Store, position: usize) -> Result<(), Conflict> {
        let (var, seen) = (self.vars[position], self.seen[position]);
        let (forward, backward) = self.vars.split_at(self.size);
        let (place, partners) = position.checked_sub(self.size).map_or((position, backward), |place| (place, forward));
        store.set_min(var, 0)?;
        store.set_max(var, self.size as i64 - 1)?;
        for (word, partners) in partners.chunks(64).enumerate() {
            let lost = store.words(seen)[word] & !store.bits(var, word as i32 * 64);
            if lost != 0 {
                store.words_mut(seen)[word] ^= lost;
                ones(lost).try_for_each(|bit| store.remove(partners[bit], place as i64))?;
            }
        }
        store.value(var).map_or(Ok(()), |value| store.assign(partners[value as usize], place as i64))
    }
}

impl Propagator for Inverse {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let all: Vec<u64> = full_words(self.size).collect();
        self.seen = self.vars.iter().map(|_| setup.reversible_words(&all)).collect();
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if self.vars.len() != 2 * self.size {
            return store.fail();
        }
        while let Some(position) = store.next_changed() {
            self.pass_on(store, position)?;
        }
        Ok(())
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "inverse"
    }
}
