//! Long sums, whose bounds are kept up to date rather than added up on every run.

use super::sum::Sum;
use crate::constraints::logic::{Enforced, Filter};
use crate::engine::{Conflict, Event, Propagator, Reason, Reversible, Setup, Store, Var};
use crate::model::{Linear, Relation, Term, kinds};

/// Adding up this many terms is cheaper than keeping track of them.
pub(super) const MOST_TO_ADD_UP: usize = 64;

/// An equality or an inequality that fits `i64`. It runs the plain filter only once the sum is so
/// near its bound that some term but the widest may have to be narrowed.
#[derive(Clone)]
pub(super) struct LongSum {
    filter: Sum<i64>,
    terms: Vec<Term>,
    is_equality: bool,
    bound: i64,
    /// By the declared domains: the term that can vary most, which is often a total of the others, and
    /// the most that any other can.
    widest: usize,
    others_width: i64,
    /// The least and the greatest value of each term as last seen, and of their sum.
    seen: Vec<[Reversible; 2]>,
    total: [Reversible; 2],
}

impl LongSum {
    pub(super) fn new(linear: &Linear) -> Self {
        Self {
            filter: Sum::new(linear),
            terms: linear.terms.to_vec(),
            is_equality: linear.relation == Relation::Equal,
            bound: linear.bound as i64,
            widest: 0,
            others_width: 0,
            seen: Vec::new(),
            total: Default::default(),
        }
    }
}

fn range(term: Term, store: &Store) -> [i64; 2] {
    let [a, b] = [store.min(term.var), store.max(term.var)].map(|value| term.coefficient * i64::from(value));
    [a.min(b), a.max(b)]
}

/// Requires that `coefficient * var <= most`.
fn limit(coefficient: i64, var: Var, most: i64, store: &mut Store) -> Result<(), Conflict> {
    let quotient = most.div_euclid(coefficient.abs());
    if coefficient > 0 { store.set_max(var, quotient) } else { store.set_min(var, -quotient) }
}

impl Propagator for LongSum {
    fn scope(&self) -> Vec<Var> {
        self.filter.vars()
    }

    fn attach(&mut self, setup: &mut Setup<'_>) {
        let ranges: Vec<[i64; 2]> = self.terms.iter().map(|&term| range(term, setup)).collect();
        let width = |position: usize| ranges[position][1] - ranges[position][0];
        self.widest = (0..ranges.len()).max_by_key(|&position| width(position)).expect("a sum has terms");
        self.others_width = (0..ranges.len()).filter(|&position| position != self.widest).map(width).max().unwrap_or(0);
        self.total = [0, 1].map(|end| setup.reversible(ranges.iter().map(|range| range[end]).sum()));
        self.seen = ranges.iter().map(|range| range.map(|end| setup.reversible(end))).collect();
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        while let Some(position) = store.next_changed() {
            for ((now, seen), total) in
                range(self.terms[position], store).into_iter().zip(self.seen[position]).zip(self.total)
            {
                if now != store.get(seen) {
                    store.set(total, store.get(total) - store.get(seen) + now);
                    store.set(seen, now);
                }
            }
        }
        let [low, high] = self.total.map(|total| store.get(total));
        let below = self.bound - low;
        let above = if self.is_equality { high - self.bound } else { i64::MAX };
        if below.min(above) < self.others_width {
            if self.filter.enforce(store)? == Enforced::ForGood {
                store.retire();
            }
            return Ok(());
        }
        let Term { coefficient, var } = self.terms[self.widest];
        let [least, most] = range(self.terms[self.widest], store);
        limit(coefficient, var, least + below, store)?;
        if self.is_equality { limit(-coefficient, var, above - most, store) } else { Ok(()) }
    }

    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        self.filter.explain(reason)
    }

    fn wakes_on(&self, position: usize) -> Event {
        self.filter.wakes_on(position)
    }

    fn kind(&self) -> &'static str {
        kinds::LINEAR
    }
}

#[cfg(test)]
mod tests {
    use super::LongSum;
    use crate::model::{Form, Relation};
    use crate::testing::{Check, Draw};
    use crate::{Domain, Expr, Model, Solver, Strength, Var};

    #[test]
    fn it_agrees_with_brute_force() {
        type Data = (Vec<i64>, i64, bool);
        let draw = |draw: &mut Draw<'_>| {
            let weights: Vec<i64> = (0..draw.arity()).map(|_| draw.pick(&[1, -1, 2, -3])).collect();
            let bound = (0..draw.arity()).map(|at| weights[at] * i64::from(draw.value_at(at))).sum();
            (weights, bound, draw.flip())
        };
        let post = |model: &mut Model, vars: &[Var], (weights, bound, exactly): &Data| {
            let sum: Expr = weights.iter().zip(vars).map(|(&weight, &var)| Expr::term(weight, var)).sum();
            let condition = if *exactly { sum.equals(*bound) } else { sum.at_most(*bound) };
            match &condition.0 {
                Form::Linear(linear) if linear.relation != Relation::NotEqual => model.post(LongSum::new(linear)),
                _ => model.require(condition),
            };
        };
        let holds = |values: &[i32], (weights, bound, exactly): &Data| {
            let sum: i64 = weights.iter().zip(values).map(|(weight, &value)| weight * i64::from(value)).sum();
            sum == *bound || sum < *bound && !exactly
        };
        // Whatever the short sum would remove is gone.
        let is_as_strong = |domains: &[Domain], data: &Data| {
            let (mut model, (weights, bound, exactly)) = (Model::new(), data);
            let sum: Expr =
                weights.iter().zip(domains).map(|(&weight, domain)| Expr::term(weight, model.var(domain))).sum();
            model.require(if *exactly { sum.equals(*bound) } else { sum.at_most(*bound) }).strength(Strength::Bounds);
            let left = Solver::new(&model).unwrap().search().propagate();
            left.is_some_and(|left| {
                model.variables().iter().zip(domains).all(|(&var, domain)| left.get(var) == *domain)
            })
        };
        Check::with_data(2..=4, draw, post, holds).claim_that(is_as_strong).run().unwrap();
    }

    #[test]
    fn a_long_sum_prunes_as_soon_as_a_short_one_would() {
        for (exactly, solutions) in [(true, 100 * 99 / 2), (false, 100 * 99 / 2 + 100 + 1)] {
            let mut model = Model::new();
            let sum: Expr = model.bools(100).iter().sum();
            model.require(if exactly { sum.equals(2) } else { sum.at_most(2) });
            let mut solver = Solver::new(&model).unwrap();
            assert_eq!(solver.search().count(), solutions);
            assert_eq!(solver.statistics().failures(), 0);
        }
    }
}
