//! The propagator of `result = f(x, y)`.
//!
//! Each domain is split by sign. Within one choice of signs the operations are monotonic in the
//! magnitudes, so that interval arithmetic is simple.

use super::operations::Operation;
use super::span::Span;
use crate::constraints::support::{is_narrow, retain_ranges, retain_values};
use crate::engine::{Conflict, Past, Propagator, Reason, Store, Var};

/// With no more pairs of arguments than this, each pair is tried.
const MOST_PAIRS: u64 = 100;

#[derive(Clone)]
pub(super) struct Function {
    operation: Operation,
    vars: [Var; 3],
    /// Scratch: by variable, its value in each solution.
    supports: [Vec<i64>; 3],
}

impl Function {
    pub(super) fn new(operation: Operation, x: Var, y: Var, result: Var) -> Self {
        Self { operation, vars: [x, y, result], supports: Default::default() }
    }

    /// What interval arithmetic leaves of each variable's [`halves`].
    fn narrowed(&self, halves: [[Span; 2]; 3]) -> [[Span; 2]; 3] {
        let mut kept = [[Span::EMPTY; 2]; 3];
        for case in 0..8 {
            let signs = [case & 1, case >> 1 & 1, case >> 2];
            let mut magnitudes = [0, 1, 2].map(|at| halves[at][signs[at]]);
            if !magnitudes.iter().any(|span| span.is_empty())
                && self.operation.narrow(signs.map(|sign| sign == 1), &mut magnitudes).is_some()
            {
                for at in 0..3 {
                    kept[at][signs[at]] = kept[at][signs[at]].hull(magnitudes[at]);
                }
            }
        }
        kept
    }

    fn has_no_solution(&self, bounds: [[i32; 2]; 3]) -> bool {
        let [x, ..] = self.narrowed(bounds.map(|[min, max]| halves(min, min.max(0), max)));
        x.into_iter().all(Span::is_empty)
    }

    fn narrow_bounds(&self, store: &mut Store) -> Result<(), Conflict> {
        let halves_of = |var: Var| halves(store.min(var), store.value_from(var, 0).unwrap_or(0), store.max(var));
        let kept = self.narrowed(self.vars.map(halves_of));
        self.vars.into_iter().zip(kept).try_for_each(|(var, [plus, minus])| {
            let ranges = [(-minus.high, -minus.low), (plus.low, plus.high)];
            retain_ranges(store, var, ranges.into_iter().filter(|(low, high)| low <= high))
        })
    }

    fn try_pairs(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let [x, y, result] = self.vars;
        // Whether one value of a variable, and one of a view of it, can go together.
        let agree = |a: Var, u: i64, b: Var, v: i64| a.base() != b.base() || a.to_base(u) == b.to_base(v);
        self.supports.iter_mut().for_each(Vec::clear);
        for u in store.values(x).map(i64::from) {
            for v in store.values(y).map(i64::from).filter(|&v| agree(x, u, y, v)) {
                let fits = |&w: &i64| store.contains(result, w) && agree(x, u, result, w) && agree(y, v, result, w);
                if let Some(w) = self.operation.apply(u, v).filter(fits) {
                    for (values, value) in self.supports.iter_mut().zip([u, v, w]) {
                        values.push(value);
                    }
                }
            }
        }
        // Every value that is kept has a support, so this pruning calls for no further run.
        store.ignore_own_changes();
        self.vars.into_iter().zip(&mut self.supports).try_for_each(|(var, values)| {
            if !is_narrow(store, var) {
                values.sort_unstable();
            }
            retain_values(store, var, values.iter().copied())
        })
    }
}

/// The magnitudes of the values from zero up, and of those below zero. `first` is the least of the former.
fn halves(min: i32, first: i32, max: i32) -> [Span; 2] {
    let [min, first, max] = [min, first, max].map(i64::from);
    [Span { low: first, high: max }, Span { low: (-max).max(1), high: -min }]
}

impl Propagator for Function {
    fn scope(&self) -> Vec<Var> {
        self.vars.into()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        // Intervals cannot see what follows from a variable appearing twice.
        let [x, y, result] = self.vars;
        match self.operation {
            Operation::Quotient if x == y => store.assign(result, 1)?,
            Operation::Remainder if y == result => return store.fail(),
            Operation::Remainder if x == y => store.assign(result, 0)?,
            _ => {}
        }
        // Few pairs may come of narrowing the bounds, and that calls for another run.
        let has_few_pairs = store.size(x).saturating_mul(store.size(y)) <= MOST_PAIRS;
        if has_few_pairs { self.try_pairs(store) } else { self.narrow_bounds(store) }
    }

    /// If the bounds alone leave no solution, cites them, each loosened to its granted bound where that still leaves none.
    fn explain(&mut self, reason: &mut Reason<'_>) -> bool {
        let bounds_in = |past: Past<'_>| self.vars.map(|var| [past.min(var), past.max(var)]);
        let mut bounds = bounds_in(reason.past());
        if !self.has_no_solution(bounds) {
            return false;
        }
        let loosest = bounds_in(reason.granted().without_supposition());
        for (at, end) in (0..3).flat_map(|at| [(at, 0), (at, 1)]) {
            let mut looser = bounds;
            looser[at][end] = loosest[at][end];
            if looser != bounds && self.has_no_solution(looser) {
                bounds = looser;
            }
        }
        for (var, [min, max]) in self.vars.into_iter().zip(bounds) {
            reason.cite_bounds(var, min.into(), max.into());
        }
        true
    }

    fn kind(&self) -> &'static str {
        self.operation.kind()
    }
}
