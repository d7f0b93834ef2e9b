//! Global cardinality: how many variables take each of several values.

use std::borrow::Borrow;

use super::count::Count;
use crate::engine::{Domain, Var};
use crate::model::{Body, Condition, Expr, Fault, Model, Posted, collect_vars};

const KIND: &str = "cardinality";

/// Each pair of a variable and a listed value that it can take needs about 40 bytes.
const MOST_PAIRS: usize = 50_000_000;

impl Model {
    /// For each `(value, total)`, exactly `total` of `vars` equal `value`. Other values are free.
    ///
    /// It is one [`count`](Self::count) for each value, and an equation: the totals add up to the number of variables
    /// that take a listed value. It takes memory for each pair of a variable and a listed value in its domain, and
    /// more than 50 million of those are refused, with [`Fault::TooLarge`].
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// // A sequence that describes itself: entry i is the number of times that i occurs.
    /// let mut model = Model::new();
    /// let sequence = model.vars(7, 0..7);
    /// model.cardinality(&sequence, (0..).zip(sequence.clone()));
    /// let solution = Solver::new(&model)?.search().first().expect("there is one");
    /// assert_eq!(solution.values(&sequence), [3, 2, 1, 1, 0, 0, 0]);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn cardinality(
        &mut self,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        totals: impl IntoIterator<Item = (i32, Var)>,
    ) -> Posted<'_> {
        let vars = collect_vars(vars);
        let mut totals = Vec::from_iter(totals);
        let scope = vars.iter().copied().chain(totals.iter().map(|&(_, total)| total)).collect();
        totals.sort_unstable();

        // Each variable, with a run of the totals whose values it can take. One of another model is reported later.
        let mut runs = Vec::new();
        for &var in vars.iter().filter(|var| var.belongs_to(&self.vars)) {
            for range in self.domain(var).ranges() {
                let start = totals.partition_point(|(value, _)| value < range.start());
                runs.push((var, start..totals.partition_point(|(value, _)| value <= range.end())));
            }
        }
        let size = runs.iter().map(|(_, run)| run.len()).sum();
        if size > MOST_PAIRS {
            return self.reject(KIND, Fault::TooLarge { size, most: MOST_PAIRS });
        }
        let mut counted = vec![Vec::new(); totals.len()];
        for (var, run) in runs {
            counted[run].iter_mut().for_each(|counted| counted.push(var));
        }
        let count = |(vars, &(value, total))| Body::of(Count::new(vars, value, total));
        let mut parts: Vec<Body> = counted.into_iter().zip(&totals).map(count).collect();

        // A value that is listed twice counts once in the sum.
        totals.dedup_by_key(|&mut (value, _)| value);
        let listed: Domain = totals.iter().map(|&(value, _)| value).collect();
        let takers = Condition::count(vars.iter().map(|var| var.is_in(&listed)));
        parts.push(Body::Require(totals.iter().map(|(_, total)| total).sum::<Expr>().equals(takers)));
        self.post_parts(KIND, scope, parts)
    }
}

#[cfg(test)]
mod tests {
    use crate::constraints::support::probe::{ANY, count, propagated};
    use crate::testing::Check;
    use crate::{Domain, Model};

    fn occurrences(values: &[i32], value: i32) -> i32 {
        values.iter().filter(|&&other| other == value).count() as i32
    }

    /// Whether no single count could remove anything.
    fn counts_are_at_fixpoint(domains: &[Domain], listed: &[i32]) -> bool {
        let (totals, vars) = domains.split_at(listed.len());
        listed.iter().zip(totals).all(|(&value, total)| {
            let sure = vars.iter().filter(|domain| domain.value() == Some(value)).count() as i32;
            let possible = vars.iter().filter(|domain| domain.contains(value)).count() as i32;
            let (min, max) = (total.min().unwrap(), total.max().unwrap());
            sure <= min && max <= possible && (sure == possible || (sure < max && min < possible))
        })
    }

    #[test]
    fn is_as_strong_as_its_counts() {
        let check = || {
            Check::with_data(
                0..=7,
                |draw| draw.list(0..=draw.arity().min(3), |draw| draw.value()),
                |model, vars, listed| {
                    _ = model.cardinality(&vars[listed.len()..], listed.iter().copied().zip(vars.to_vec()))
                },
                |values, listed| {
                    listed
                        .iter()
                        .zip(values)
                        .all(|(&value, &total)| occurrences(&values[listed.len()..], value) == total)
                },
            )
            .claim_that(|domains, listed| counts_are_at_fixpoint(domains, listed))
        };
        check().cases(128).run().unwrap();
        check().within(|_, _| 0..=2).run().unwrap();
    }

    #[test]
    fn the_totals_share_the_variables() {
        let mut model = Model::new();
        let (vars, ones, twos) = (model.vars(5, 1..=2), model.var(2..=3), model.var(ANY));
        model.cardinality(&vars, [(1, ones), (2, twos)]);
        assert_eq!(propagated(&model, [twos]), Some([(2..=3).into()]));
    }

    #[test]
    fn lists_more_than_a_word_of_scattered_values() {
        let values: Vec<i32> = (-35..35).map(|step| step * 60_000_000).collect();
        let mut model = Model::new();
        let vars = model.vars(2, values.clone());
        let totals = model.bools(values.len());
        model.cardinality(&vars, values.into_iter().zip(totals));
        assert_eq!(count(&model), 70 * 69);
    }

    #[test]
    fn only_the_values_that_a_variable_can_take_count_towards_the_limit() {
        let fault = |width: i32| {
            let mut model = crate::Model::new();
            let vars = Vec::from_iter((0..8000).map(|value| model.var(value - width..=value + width)));
            let once = model.constant(1);
            model.cardinality(vars, (0..8000).map(|value| (value, once)));
            crate::Solver::new(&model).err().map(|error| error.fault().clone())
        };
        assert_eq!(
            [fault(1), fault(8000)],
            [None, Some(crate::Fault::TooLarge { size: 64_000_000, most: 50_000_000 })]
        );
    }
}
