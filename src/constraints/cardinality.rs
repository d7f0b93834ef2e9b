//! Global cardinality: how many variables take each of several values.

use std::borrow::Borrow;

use super::count::explain_count;
use super::support::{Alphabet, refill, set_bit};
use crate::engine::{Conflict, Propagator, Reason, Store, Var, ones};
use crate::model::{Model, Posted, collect_vars};

impl Model {
    /// For each `(value, total)`, exactly `total` of `vars` equal `value`. Other values are free.
    ///
    /// As strong as one [`count`](Self::count) for each value, together with bounds on the sum of
    /// the totals: it lies between the number of variables that must take a listed value and the
    /// number that can.
    ///
    /// A run costs up to one pass over the variables for each listed value.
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
        let totals: Vec<(i32, Var)> = totals.into_iter().collect();
        let alphabet = Alphabet::new(totals.iter().map(|&(value, _)| value));
        let mut listed = vec![0; alphabet.words()];
        let quota = |(value, total)| {
            let letter = alphabet.letter(value);
            let is_first = listed[letter / 64] >> (letter % 64) & 1 == 0;
            set_bit(&mut listed, letter);
            Quota { letter, total, is_first, bounds: (0, 0) }
        };
        let quotas = totals.into_iter().map(quota).collect();
        self.post(Cardinality { vars: collect_vars(vars), alphabet, listed, quotas, tallies: Vec::new() })
    }
}

#[derive(Clone)]
struct Cardinality {
    vars: Vec<Var>,
    alphabet: Alphabet,
    /// The letters that have a quota.
    listed: Vec<u64>,
    quotas: Vec<Quota>,
    /// Scratch, by letter.
    tallies: Vec<Tally>,
}

#[derive(Clone, Copy)]
struct Quota {
    letter: usize,
    total: Var,
    /// A value that is listed twice counts once in the sum.
    is_first: bool,
    /// Scratch: the bounds of the total as they went into the sum.
    bounds: (i64, i64),
}

/// How many variables must take a value, and how many can.
#[derive(Clone, Copy, Default)]
struct Tally {
    sure: i64,
    possible: i64,
}

impl Cardinality {
    /// Tallies each listed value, and returns the tally of them all taken as one.
    fn tally(&mut self, store: &Store) -> Tally {
        refill(&mut self.tallies, self.alphabet.len(), Tally::default());
        let mut all = Tally::default();
        for &var in &self.vars {
            let (is_fixed, mut listed_values) = (store.is_fixed(var), 0);
            for (word, &listed) in self.listed.iter().enumerate() {
                for bit in ones(self.alphabet.left(store, var, word, listed)) {
                    let tally = &mut self.tallies[word * 64 + bit];
                    tally.sure += i64::from(is_fixed);
                    tally.possible += 1;
                    listed_values += 1;
                }
            }
            all.sure += i64::from(listed_values > 0 && (is_fixed || listed_values == store.size(var)));
            all.possible += i64::from(listed_values > 0);
        }
        all
    }

    /// Bounds each total by its tally, and their sum by `all`.
    fn narrow_totals(&mut self, store: &mut Store, all: Tally) -> Result<(), Conflict> {
        let (mut spare, mut excess) = (all.possible, -all.sure);
        for Quota { letter, total, is_first, bounds } in &mut self.quotas {
            store.set_min(*total, self.tallies[*letter].sure)?;
            store.set_max(*total, self.tallies[*letter].possible)?;
            *bounds = (store.min(*total).into(), store.max(*total).into());
            if *is_first {
                spare -= bounds.0;
                excess += bounds.1;
            }
        }
        for &Quota { total, bounds: (min, max), .. } in self.quotas.iter().filter(|quota| quota.is_first) {
            store.set_max(total, min + spare)?;
            store.set_min(total, max - excess)?;
        }
        Ok(())
    }
}

impl Propagator for Cardinality {
    fn scope(&self) -> Vec<Var> {
        self.vars.iter().copied().chain(self.quotas.iter().map(|quota| quota.total)).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let all = self.tally(store);
        self.narrow_totals(store, all)?;
        let mut settled = true;
        for &Quota { letter, total, .. } in &self.quotas {
            // The tally may be out of date by now, but it still bounds the truth.
            let (Tally { sure, possible }, value) = (self.tallies[letter], self.alphabet.value(letter));
            let (none_more, all_more) = (sure == i64::from(store.max(total)), possible == i64::from(store.min(total)));
            settled &= sure == possible;
            if sure < possible && (none_more || all_more) {
                for &var in &self.vars {
                    if !store.is_fixed(var) && store.contains(var, value) {
                        if none_more { store.remove(var, value)? } else { store.assign(var, value)? }
                    }
                }
            }
        }
        if settled {
            store.retire();
        }
        Ok(())
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let mut quotas = self.quotas.iter();
        quotas.any(|quota| explain_count(reason, &self.vars, self.alphabet.value(quota.letter), quota.total))
    }

    fn kind(&self) -> &'static str {
        "cardinality"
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
}
