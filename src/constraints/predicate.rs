//! A closure as a constraint.

use std::borrow::Borrow;
use std::sync::Arc;

use super::support::distinct;
use super::table::Allowed;
use crate::engine::{Conflict, Cost, Propagator, Reason, Setup, Store, Var};
use crate::model::{Model, Posted, collect_vars};

const KIND: &str = "predicate";

/// The most combinations of values that are ever tried at one go.
const MOST_COMBINATIONS: u64 = 10_000;

impl Model {
    /// `holds` accepts the values of `vars`. It must give the same answer for the same values.
    ///
    /// Domain strength once the variables have at most 10,000 combinations of values left; until
    /// then nothing is removed. If they are declared with so few and none appears twice, the closure is turned into a
    /// [`table`](Self::table) when the solver is built, which is much faster.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let sides = model.vars(3, 1..=15);
    /// model.predicate(&sides, |s| s[0] < s[1] && s[0] * s[0] + s[1] * s[1] == s[2] * s[2]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 4);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn predicate(
        &mut self,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        holds: impl Fn(&[i32]) -> bool + Send + Sync + 'static,
    ) -> Posted<'_> {
        let arguments = collect_vars(vars);
        let (vars, places) = distinct(&arguments);
        self.post(Predicate { holds: Arc::new(holds), arguments, vars, places, table: None })
    }
}

type Test = dyn Fn(&[i32]) -> bool + Send + Sync;

#[derive(Clone)]
struct Predicate {
    holds: Arc<Test>,
    /// The closure's arguments, the variables among them, and by argument which variable it views.
    arguments: Vec<Var>,
    vars: Vec<Var>,
    places: Vec<usize>,
    /// Takes over if the declared domains are small and no variable appears twice.
    table: Option<Allowed>,
}

impl Predicate {
    /// The arguments that the closure accepts, row after row, and how many rows they are; unless there are too many
    /// to try. Without `needs_all`, it leaves out a row if each of its values is in an earlier one.
    fn accepted(&self, store: &Store, needs_all: bool) -> Option<(Vec<i32>, usize)> {
        if self.vars.iter().fold(1u64, |product, &var| product.saturating_mul(store.size(var))) > MOST_COMBINATIONS {
            return None;
        }
        let values: Vec<Vec<i32>> = self.vars.iter().map(|var| store.values(var.base()).collect()).collect();
        let mut is_supported: Vec<Vec<bool>> = values.iter().map(|values| vec![false; values.len()]).collect();
        // By variable: the place of its value in the combination.
        let mut chosen = vec![0; values.len()];
        let mut cells = Vec::new();
        let mut rows = 0;
        let mut row = Vec::new();
        loop {
            if needs_all || chosen.iter().zip(&is_supported).any(|(&at, is_supported)| !is_supported[at]) {
                let arguments = self.arguments.iter().zip(&self.places);
                row.clear();
                row.extend(arguments.map(|(argument, &var)| argument.view_value(values[var][chosen[var]])));
                if (self.holds)(&row) {
                    for (&at, is_supported) in chosen.iter().zip(&mut is_supported) {
                        is_supported[at] = true;
                    }
                    cells.extend_from_slice(&row);
                    rows += 1;
                }
            }
            let Some(var) = (0..values.len()).rfind(|&var| chosen[var] + 1 < values[var].len()) else {
                return Some((cells, rows));
            };
            chosen[var] += 1;
            chosen[var + 1..].fill(0);
        }
    }
}

impl Propagator for Predicate {
    fn scope(&self) -> Vec<Var> {
        self.arguments.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        if self.vars.len() == self.arguments.len()
            && let Some((cells, rows)) = self.accepted(setup, true)
        {
            self.table.insert(Allowed::new(KIND, &self.vars, &cells, rows)).attach(setup);
        }
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if let Some(table) = &mut self.table {
            return table.propagate(store);
        }
        let Some((cells, _)) = self.accepted(store, false) else { return Ok(()) };
        for (column, &argument) in self.arguments.iter().enumerate() {
            store.restrict(argument, &cells.chunks(self.arguments.len()).map(|row| row[column]).collect())?;
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        self.table.as_mut().is_some_and(|table| table.explain(reason))
    }

    fn cost(&self) -> Cost {
        if self.table.is_some() { Cost::Medium } else { Cost::High }
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        KIND
    }
}

#[cfg(test)]
mod tests {
    use crate::constraints::support::probe::{ANY, count, propagated};
    use crate::testing::{Check, Consistency};
    use crate::{Model, Solver};

    /// True of about a third of all tuples.
    fn scrambled(values: &[i32], salt: i32) -> bool {
        values.iter().fold(salt, |hash, value| (hash ^ value).wrapping_mul(0x2c1b_3c6d).rotate_left(13)) % 3 == 0
    }

    #[test]
    fn has_domain_strength_on_small_domains() {
        Check::with_data(
            0..=4,
            |draw| draw.number(0..=1000),
            |model, vars, &salt| _ = model.predicate(vars, move |values| scrambled(values, salt)),
            |values, &salt| scrambled(values, salt),
        )
        .claim(Consistency::Domain)
        .run()
        .unwrap();
    }

    #[test]
    fn waits_until_there_are_few_combinations() {
        let mut model = Model::new();
        let (x, y) = (model.var(ANY), model.var(1..=100));
        model.predicate([x, y], |values| values[0] == 7 * values[1]);
        assert_eq!(propagated(&model, [x, y]), Some([ANY.into(), (1..=100).into()]));
        let domains = Solver::new(&model).unwrap().search().assume_in(x, 1..=100).propagate().unwrap();
        assert_eq!(domains.get(y), (1..=14).into());
        model.require(x.is_in(-200..=200));
        assert_eq!(count(&model), 28);
    }
}
