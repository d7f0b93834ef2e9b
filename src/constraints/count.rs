//! Count: how many variables take one value.

use std::borrow::Borrow;

use super::support::full_words;
use crate::engine::{Conflict, Cost, Event, Literal, Propagator, Reason, ReversibleWords, Setup, Store, Var, ones};
use crate::model::{Model, Posted, collect_vars};

impl Model {
    /// Exactly `total` of `vars` equal `value`.
    ///
    /// Domain strength, if no variable appears twice.
    ///
    /// It costs one step for each change, and one pass once the count is decided.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (dice, two) = (model.vars(3, 1..=6), model.constant(2));
    /// model.count(&dice, 6, two);
    /// assert_eq!(Solver::new(&model)?.search().count(), 15);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn count(&mut self, vars: impl IntoIterator<Item: Borrow<Var>>, value: i32, total: Var) -> Posted<'_> {
        self.post(Count { vars: collect_vars(vars), value, total, state: Vec::new() })
    }
}

/// Where the state has the number of variables fixed to the value, the number that have it left,
/// and the set of those that have it and another.
const SURE: usize = 0;
const POSSIBLE: usize = 1;
const UNDECIDED: usize = 2;

#[derive(Clone)]
struct Count {
    vars: Vec<Var>,
    value: i32,
    total: Var,
    /// In blocks, so that a level saves little of a long one.
    state: Vec<ReversibleWords>,
}

const BLOCK: usize = 16;

impl Count {
    #[inline]
    fn word(&self, store: &Store, at: usize) -> u64 {
        store.words(self.state[at / BLOCK])[at % BLOCK]
    }
}

/// More variables have the value than the total allows, or fewer can take it than it needs.
pub(super) fn explain_count(reason: &mut Reason<'_>, vars: &[Var], value: i32, total: Var) -> bool {
    let past = reason.past();
    let (least, most) = (i64::from(past.min(total)), i64::from(past.max(total)));
    // Just enough of them, and first those that cost nothing.
    let mut cite_some = |count: i64, literal: fn(Var, i32) -> Literal| {
        let mut holding: Vec<Literal> =
            vars.iter().map(|&var| literal(var, value)).filter(|&each| past.holds(each)).collect();
        let are_enough = holding.len() as i64 >= count;
        if are_enough {
            holding.sort_by_key(|&each| !reason.granted().holds(each));
            holding.iter().take(count.max(0) as usize).for_each(|&each| reason.cite(each));
        }
        are_enough
    };
    if cite_some(most + 1, Literal::equal) {
        reason.cite_max(total, most);
    } else if cite_some(vars.len() as i64 - least + 1, Literal::not_equal) {
        reason.cite_min(total, least);
    } else {
        return false;
    }
    true
}

impl Propagator for Count {
    fn scope(&self) -> Vec<Var> {
        self.vars.iter().copied().chain([self.total]).collect()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let state: Vec<u64> = [0, self.vars.len() as u64].into_iter().chain(full_words(self.vars.len())).collect();
        self.state = state.chunks(BLOCK).map(|block| setup.reversible_words(block)).collect();
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while let Some(position) = store.next_changed() {
            let Some(&var) = self.vars.get(position) else { continue };
            let (word, bit) = (UNDECIDED + position / 64, 1 << (position % 64));
            let has_value = store.contains(var, self.value);
            if (!has_value || store.is_fixed(var)) && self.word(store, word) & bit != 0 {
                store.words_mut(self.state[word / BLOCK])[word % BLOCK] ^= bit;
                let state = store.words_mut(self.state[0]);
                state[SURE] += u64::from(has_value);
                state[POSSIBLE] -= u64::from(!has_value);
            }
        }
        let [sure, possible] = [SURE, POSSIBLE].map(|at| self.word(store, at) as i32);
        store.set_min(self.total, sure)?;
        store.set_max(self.total, possible)?;

        let (none_more, all_more) = (store.max(self.total) == sure, store.min(self.total) == possible);
        if none_more || all_more {
            for word in 0..self.vars.len().div_ceil(64) {
                for bit in ones(self.word(store, UNDECIDED + word)) {
                    let var = self.vars[word * 64 + bit];
                    if none_more { store.remove(var, self.value)? } else { store.assign(var, self.value)? }
                }
            }
            store.retire();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        explain_count(reason, &self.vars, self.value, self.total)
    }

    fn wakes_on(&self, position: usize) -> Event {
        if position < self.vars.len() { Event::Domain } else { Event::Bounds }
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "count"
    }
}

#[cfg(test)]
mod tests {
    use crate::Model;
    use crate::constraints::support::probe::count;
    use crate::testing::{Check, Consistency};

    #[test]
    fn has_domain_strength() {
        let check = || {
            Check::with_data(
                1..=6,
                |draw| draw.value(),
                |model, vars, &value| _ = model.count(&vars[1..], value, vars[0]),
                |values, value| values[1..].iter().filter(|&other| other == value).count() as i32 == values[0],
            )
            .claim(Consistency::Domain)
        };
        check().cases(128).run().unwrap();
        check().within(|position, _| if position == 0 { -1..=4 } else { 0..=2 }).run().unwrap();
    }

    #[test]
    fn counts_more_than_a_word_of_variables() {
        let mut model = Model::new();
        let (bits, two) = (model.bools(130), model.constant(2));
        model.count(&bits, 1, two);
        assert_eq!(count(&model), 130 * 129 / 2);
    }

    #[test]
    fn a_count_over_several_blocks_is_restored() {
        let mut model = crate::Model::new();
        let (flags, one) = (model.bools(1000), model.constant(1));
        model.count(&flags, 1, one);
        let last_first = crate::Branch::on(flags.iter().rev()).variable(crate::VarChoice::InputOrder);
        assert_eq!(crate::Solver::new(&model).unwrap().search().branch(last_first).count(), 1000);
    }
}
