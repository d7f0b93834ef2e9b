//! The absolute value.

use std::ops::RangeInclusive;

use super::support::{Domains, cite_lacking};
use crate::engine::{Conflict, Cost, Domain, Propagator, Reason, Store, Var};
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

/// These values and their negations.
fn mirrored(runs: impl Iterator<Item = RangeInclusive<i32>>) -> Domain {
    let runs = runs.map(|run| (i64::from(*run.start()), i64::from(*run.end())));
    Domain::from_clipped(runs.flat_map(|(low, high)| [(low, high), (-high, -low)]))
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
        store.restrict(result, &mirrored(store.ranges(x)))?;
        store.restrict(x, &mirrored(store.ranges(result)))
    }

    /// The bounds put `|x|` and the result on either side of a threshold. That is chosen next to the supposed variable,
    /// so that the other's bound is as weak as it can be. Failing that, no value of one has a support in the other.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let (x, result, past) = (self.x, self.result, reason.past());
        let ((min, max), (floor, ceiling)) = (past.bounds(x), past.bounds(result));
        let (least, greatest) = (min.max(-max).max(0), max.max(-min));
        let is_x_supposed = reason.supposed() == Some(x.index());
        if greatest < floor {
            let threshold = if is_x_supposed { greatest } else { floor - 1 };
            reason.cite_bounds(x, -threshold, threshold);
            reason.cite_min(result, threshold + 1);
        } else if least > ceiling.max(0) {
            let threshold = if is_x_supposed { least - 1 } else { ceiling.max(0) };
            if min > 0 {
                reason.cite_min(x, threshold + 1)
            } else {
                reason.cite_max(x, -threshold - 1)
            }
            reason.cite_max(result, threshold);
        } else {
            let (from, to) = if is_x_supposed { (x, result) } else { (result, x) };
            reason.cite_domain(from);
            return cite_lacking(reason, to, &mirrored(past.ranges(from)));
        }
        true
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
    use crate::constraints::support::probe::{ANY, propagated, reason};
    use crate::testing::{Check, Consistency};
    use crate::{Domain, Literal, Model};

    #[test]
    fn has_domain_strength() {
        let check = || Check::new(2..=2, |model, v| _ = model.abs(v[0], v[1]), |v| v[0].checked_abs() == Some(v[1]));
        check().claim(Consistency::Domain).run().unwrap();
        check().within(|_, _| [-33, -32, -31, -30, 0, 30, 31, 32, 33]).claim(Consistency::Domain).run().unwrap();
        check().within(|_, _| -4..=4).claim(Consistency::Domain).run().unwrap();
    }

    #[test]
    fn cites_only_what_rules_the_values_out() {
        let mut model = Model::new();
        let (x, result) = (model.var(-100..=100), model.var(0..=100));
        model.abs(x, result);
        let supposed = [Literal::not_equal(x, 5), Literal::not_equal(x, -5), Literal::at_most(result, 50)];
        assert_eq!(reason(&model, &supposed, x, 71..=100), "not (x0 in {71..=100} and x1 in {0..=70})");
        assert_eq!(reason(&model, &supposed, result, 5), "not (x0 in {-100..=-6, -4..=4, 6..=100} and x1 in {5})");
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
