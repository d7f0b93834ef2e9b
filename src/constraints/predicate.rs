//! A closure as a constraint.

use std::borrow::Borrow;
use std::sync::Arc;

use super::support::{distinct, refill};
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
        let odometer = Odometer { vars, arguments, places, ..Odometer::default() };
        self.post(Predicate { holds: Arc::new(holds), odometer, table: None, supported: Vec::new() })
    }
}

/// Runs through the combinations of values that are left.
#[derive(Clone, Default)]
struct Odometer {
    /// The closure's arguments, the variables among them, and by argument which variable it views.
    arguments: Vec<Var>,
    vars: Vec<Var>,
    places: Vec<usize>,
    /// The values of each variable in turn, and by variable where they begin.
    values: Vec<i32>,
    firsts: Vec<usize>,
    /// The combination: by variable a place in `values`, and by argument its value.
    chosen: Vec<usize>,
    tuple: Vec<i32>,
}

impl Odometer {
    /// Moves to the first combination, unless there are too many.
    fn start(&mut self, store: &Store) -> bool {
        if self.vars.iter().fold(1u64, |product, &var| product.saturating_mul(store.size(var))) > MOST_COMBINATIONS {
            return false;
        }
        self.values.clear();
        self.firsts.clear();
        for &var in &self.vars {
            self.firsts.push(self.values.len());
            self.values.extend(store.values(var));
        }
        self.chosen.clone_from(&self.firsts);
        self.firsts.push(self.values.len());
        true
    }

    /// Moves to the next combination, if there is one.
    fn advance(&mut self) -> bool {
        self.chosen.iter_mut().zip(self.firsts.windows(2)).rev().any(|(chosen, ends)| {
            *chosen = if *chosen + 1 < ends[1] { *chosen + 1 } else { ends[0] };
            *chosen != ends[0]
        })
    }

    fn tuple(&mut self) -> &[i32] {
        self.tuple.clear();
        self.tuple.extend(self.arguments.iter().zip(&self.places).map(|(argument, &place)| {
            argument.view_value(self.vars[place].to_base(self.values[self.chosen[place]]) as i32)
        }));
        &self.tuple
    }
}

type Test = dyn Fn(&[i32]) -> bool + Send + Sync;

#[derive(Clone)]
struct Predicate {
    holds: Arc<Test>,
    odometer: Odometer,
    /// Takes over if the declared domains are small and no variable appears twice.
    table: Option<Allowed>,
    /// Scratch, parallel to the odometer's values.
    supported: Vec<bool>,
}

impl Propagator for Predicate {
    fn scope(&self) -> Vec<Var> {
        self.odometer.arguments.clone()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let odometer = &mut self.odometer;
        let mut more = odometer.start(setup);
        if !more || odometer.vars.len() < odometer.arguments.len() {
            return;
        }
        let (mut cells, mut count) = (Vec::new(), 0);
        while more {
            let tuple = odometer.tuple();
            if (self.holds)(tuple) {
                cells.extend_from_slice(tuple);
                count += 1;
            }
            more = odometer.advance();
        }
        self.table.insert(Allowed::new(KIND, &odometer.vars, &cells, count)).attach(setup);
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        if let Some(table) = &mut self.table {
            return table.propagate(store);
        }
        let odometer = &mut self.odometer;
        if !odometer.start(store) {
            return Ok(());
        }
        refill(&mut self.supported, odometer.values.len(), false);
        let mut more = true;
        while more {
            let is_news = odometer.chosen.iter().any(|&chosen| !self.supported[chosen]);
            if is_news && (self.holds)(odometer.tuple()) {
                odometer.chosen.iter().for_each(|&chosen| self.supported[chosen] = true);
            }
            more = odometer.advance();
        }
        for (&var, ends) in odometer.vars.iter().zip(odometer.firsts.windows(2)) {
            for place in (ends[0]..ends[1]).filter(|&place| !self.supported[place]) {
                store.remove(var, odometer.values[place])?;
            }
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
