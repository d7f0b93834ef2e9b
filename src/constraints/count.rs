//! Count: how many variables take one value.

use std::borrow::Borrow;

use super::support::ReversibleSet;
use crate::engine::{Conflict, Cost, Event, Literal, Propagator, Reason, Reversible, Setup, Store, Var};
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
        self.post(Count::new(collect_vars(vars), value, total))
    }
}

#[derive(Clone)]
pub(super) struct Count {
    vars: Vec<Var>,
    value: i32,
    total: Var,
    /// The positions of the variables that are fixed to the value or have lost it, and how many are the former.
    decided: ReversibleSet,
    sure: Reversible,
}

impl Count {
    pub(super) fn new(vars: Vec<Var>, value: i32, total: Var) -> Self {
        Self { vars, value, total, decided: ReversibleSet::default(), sure: Reversible::default() }
    }

    /// Cites this literal of so many variables, if it holds of enough. Those that cost nothing come first.
    fn cite_some(&self, reason: &mut Reason<'_>, count: i64, literal: fn(Var, i32) -> Literal) -> bool {
        let holding = self.vars.iter().map(|&var| literal(var, self.value)).filter(|&each| reason.holds(each));
        let (granted, others): (Vec<_>, Vec<_>) = holding.partition(|&each| reason.granted().holds(each));
        let are_enough = (granted.len() + others.len()) as i64 >= count;
        if are_enough {
            granted.into_iter().chain(others).take(count.max(0) as usize).for_each(|each| reason.cite(each));
        }
        are_enough
    }
}

impl Propagator for Count {
    fn scope(&self) -> Vec<Var> {
        self.vars.iter().copied().chain([self.total]).collect()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        self.decided = ReversibleSet::new(setup, self.vars.len());
        self.sure = setup.reversible(0);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while let Some(position) = store.next_changed() {
            let Some(&var) = self.vars.get(position) else { continue };
            if !store.contains(var, self.value) {
                self.decided.insert(store, position);
            } else if store.is_fixed(var) && self.decided.insert(store, position) {
                store.set(self.sure, store.get(self.sure) + 1);
            }
        }
        let sure = store.get(self.sure) as i32;
        let possible = sure + (self.vars.len() - self.decided.len(store)) as i32;
        store.set_min(self.total, sure)?;
        store.set_max(self.total, possible)?;

        let (none_more, all_more) = (store.max(self.total) == sure, store.min(self.total) == possible);
        if none_more || all_more {
            for (position, &var) in self.vars.iter().enumerate() {
                if !self.decided.contains(store, position) {
                    if none_more { store.remove(var, self.value)? } else { store.assign(var, self.value)? }
                }
            }
            store.retire();
        }
        Ok(())
    }

    /// More variables have the value than the total allows, or fewer can take it than it needs.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let (least, most) = (i64::from(reason.min(self.total)), i64::from(reason.max(self.total)));
        if self.cite_some(reason, most + 1, Literal::equal) {
            reason.cite_max(self.total, most);
        } else if self.cite_some(reason, self.vars.len() as i64 - least + 1, Literal::not_equal) {
            reason.cite_min(self.total, least);
        } else {
            return false;
        }
        true
    }

    fn wakes_on(&self, position: usize) -> Event {
        if position < self.vars.len() { Event::Value(self.value) } else { Event::Bounds }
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
