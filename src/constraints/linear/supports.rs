//! Domain strength for a linear equality, by listing the partial sums that can be completed.

use crate::constraints::table::Allowed;
use crate::engine::{AnyPropagator, Conflict, Cost, Domain, Propagator, Store, Var};
use crate::model::{Linear, Model, Term, kinds};

/// Domain strength is NP-hard here. While a run would take more steps than this, the equality
/// has bounds strength only.
const MOST_STEPS: u64 = 1 << 20;

/// The solutions are listed if their table cannot have more cells than this. The unit tests' small sums must lie on both
/// sides of it.
const MOST_CELLS: u64 = if cfg!(test) { 27 } else { 4096 };

/// The propagator that runs beside the one for bounds. A table is quicker, and gives reasons. It serves the commonest
/// case, which is the position of a row and a column in a flat array.
pub(super) fn propagator(model: &Model, linear: &Linear) -> Box<dyn AnyPropagator> {
    match table_of_solutions(model, linear) {
        Some(table) => Box::new(table),
        None => Box::new(Supports::new(linear)),
    }
}

fn table_of_solutions(model: &Model, linear: &Linear) -> Option<Allowed> {
    let with_domain = |&term: &Term| Some((term, model.domains.get(term.var.index())?));
    let mut terms: Vec<(Term, &Domain)> = linear.terms.iter().map(with_domain).collect::<Option<_>>()?;
    terms.sort_by_key(|(_, domain)| domain.size());
    let ((widest, its_domain), others) = terms.split_last()?;
    let choices = others.iter().try_fold(1, |choices: u64, (_, domain)| choices.checked_mul(domain.size()));
    let choices = choices.filter(|choices| (1..=MOST_CELLS / terms.len() as u64).contains(choices))? as usize;
    let others: Vec<(Term, Vec<i32>)> =
        others.iter().map(|(term, domain)| (*term, domain.values().collect())).collect();
    let mut cells = Vec::new();
    for mut choice in 0..choices {
        let (row, mut rest) = (cells.len(), linear.bound);
        for (term, values) in &others {
            let value = values[choice % values.len()];
            choice /= values.len();
            rest -= product(term, value);
            cells.push(value);
        }
        match value_making(widest, rest).filter(|&value| its_domain.contains(value)) {
            Some(value) => cells.push(value),
            None => cells.truncate(row),
        }
    }
    let vars: Vec<Var> = terms.iter().map(|(term, _)| term.var).collect();
    Some(Allowed::new(kinds::LINEAR, &vars, &cells, cells.len() / vars.len()))
}

#[derive(Clone)]
struct Supports {
    terms: Vec<Term>,
    bound: i128,
    /// Scratch. Layer `k` holds what the terms from `k` on may have to sum to, ascending.
    layers: Vec<Vec<i128>>,
    supported: Vec<i32>,
}

impl Supports {
    fn new(linear: &Linear) -> Self {
        let layers = vec![Vec::new(); linear.terms.len()];
        Self { terms: linear.terms.to_vec(), bound: linear.bound, layers, supported: Vec::new() }
    }

    /// Fills the layers, and tells whether that was affordable.
    fn unfold(&mut self, store: &Store) -> bool {
        self.layers.iter_mut().for_each(Vec::clear);
        self.layers[0].push(self.bound);
        let range = |term: &Term| {
            let [a, b] = [store.min(term.var), store.max(term.var)].map(|value| product(term, value));
            (a.min(b), a.max(b))
        };
        // What the terms that are still to come can add up to.
        let (mut least, mut most) =
            self.terms.iter().map(range).fold((0, 0), |sum, ends| (sum.0 + ends.0, sum.1 + ends.1));
        let mut steps = 0_u64;
        for (k, term) in self.terms[..self.terms.len() - 1].iter().enumerate() {
            let [layer, next] = self.layers.get_disjoint_mut([k, k + 1]).expect("two layers");
            steps += store.size(term.var) * layer.len().max(1) as u64;
            if steps > MOST_STEPS {
                return false;
            }
            least -= range(term).0;
            most -= range(term).1;
            for value in store.values(term.var) {
                next.extend(
                    layer.iter().map(|rest| rest - product(term, value)).filter(|rest| (least..=most).contains(rest)),
                );
            }
            next.sort();
            next.dedup();
        }
        true
    }

    fn keep_supported(&mut self, store: &mut Store, var: Var) -> Result<(), Conflict> {
        store.restrict(var, &self.supported.drain(..).collect())
    }
}

fn product(term: &Term, value: i32) -> i128 {
    i128::from(term.coefficient) * i128::from(value)
}

/// The value at which a term equals `total`.
fn value_making(term: &Term, total: i128) -> Option<i32> {
    i32::try_from(total / i128::from(term.coefficient)).ok().filter(|&value| product(term, value) == total)
}

impl Propagator for Supports {
    fn scope(&self) -> Vec<Var> {
        self.terms.iter().map(|term| term.var).collect()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        // The last domain is never listed, so the widest goes there.
        self.terms.sort_unstable_by_key(|term| (store.size(term.var), term.var));
        if !self.unfold(store) {
            return Ok(());
        }

        let last = self.terms.len() - 1;
        let term = self.terms[last];
        self.layers[last].retain(|&rest| {
            let value = value_making(&term, rest).filter(|&value| store.contains(term.var, value));
            self.supported.extend(value);
            value.is_some()
        });
        self.keep_supported(store, term.var)?;

        for k in (0..last).rev() {
            let term = self.terms[k];
            let [layer, next] = self.layers.get_disjoint_mut([k, k + 1]).expect("two layers");
            layer.retain(|rest| {
                let completes = |&v: &i32| next.binary_search(&(rest - product(&term, v))).is_ok();
                let before = self.supported.len();
                self.supported.extend(store.values(term.var).filter(completes));
                self.supported.len() > before
            });
            self.keep_supported(store, term.var)?;
        }
        Ok(())
    }

    fn cost(&self) -> Cost {
        Cost::High
    }

    fn is_idempotent(&self) -> bool {
        true
    }

    fn kind(&self) -> &'static str {
        kinds::LINEAR
    }
}
