//! The absolute value.

use super::support::runs;
use crate::engine::{Conflict, Cost, Domain, Propagator, Store, Var};
use crate::model::{Model, Posted};

impl Model {
    /// `|x| == result`. Domain strength, if they are different variables.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (x, distance) = (model.var(0..=9), model.var(4..=9));
    /// model.abs(x - 5, distance);
    /// assert_eq!(Solver::new(&model)?.search().count(), 3);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn abs(&mut self, x: Var, result: Var) -> Posted<'_> {
        self.post(Abs { x, result })
    }
}

#[derive(Clone)]
struct Abs {
    x: Var,
    result: Var,
}

/// Narrows `to` to the values of `from` and their negations.
fn mirror(store: &mut Store, from: Var, to: Var) -> Result<(), Conflict> {
    let values = Domain::from_clipped(runs(store, from).flat_map(|(low, high)| [(low, high), (-high, -low)]));
    store.restrict(to, &values)
}

impl Propagator for Abs {
    fn scope(&self) -> Vec<Var> {
        vec![self.x, self.result]
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let (x, result) = (self.x, self.result);
        if store.min(x) >= -31 && store.max(x) <= 31 {
            // In a word that starts at -31, negation reverses the low 63 bits.
            let with_negations = |bits: u64| bits | bits.reverse_bits() >> 1;
            store.retain_bits(result, 0, with_negations(store.bits(x, -31)) >> 31)?;
            return store.retain_bits(x, -31, with_negations(store.bits(result, -31)));
        }
        store.set_min(result, 0)?;
        mirror(store, x, result)?;
        mirror(store, result, x)
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        "abs"
    }
}

#[cfg(test)]
mod tests {
    use crate::constraints::support::probe::{ANY, propagated};
    use crate::testing::{Check, Consistency};
    use crate::{Domain, Model};

    #[test]
    fn has_domain_strength() {
        let check = || Check::new(2..=2, |model, v| _ = model.abs(v[0], v[1]), |v| v[0].checked_abs() == Some(v[1]));
        check().claim(Consistency::Domain).run().unwrap();
        check().within(|_, _| [-33, -32, -31, -30, 0, 30, 31, 32, 33]).claim(Consistency::Domain).run().unwrap();
    }

    #[test]
    fn mirrors_wide_domains() {
        let mut model = Model::new();
        let (x, result) = (model.var(ANY), model.var(Domain::from(0..=9).complement()));
        model.abs(x, result);
        let expected = [Domain::from_ranges([-i32::MAX..=-10, 10..=i32::MAX]), (10..=i32::MAX).into()];
        assert_eq!(propagated(&model, [x, result]), Some(expected));
    }
}
