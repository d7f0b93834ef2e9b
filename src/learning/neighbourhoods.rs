//! Large neighbourhood search (Shaw, 1998), as a way of choosing decisions.
//!
//! A run frees some variables and decides that each of the others keeps its value in the best solution. Those are
//! ordinary decisions, so all that is learnt holds everywhere, and search stays complete. A run ends after a few
//! failures. If they came among the kept values the neighbourhood was too small, and otherwise too large; the next of
//! its shape is sized accordingly.

use std::sync::Arc;

use crate::compile::Problem;
use crate::engine::{Literal, Reversible, Setup, Store, Var};
use crate::search::{Parameters, Rng};

/// A run ends after this many failures among the freed variables, or among the kept ones.
const MOST_FAILURES_FREED: u32 = if cfg!(test) { 2 } else { 100 };
const MOST_FAILURES_KEPT: u32 = if cfg!(test) { 1 } else { 10 };

/// The share of the variables that the first neighbourhood of a shape frees, and the factor by which that changes.
const FIRST_SHARE: f64 = 0.2;
const STEP: f64 = 1.15;

#[derive(Clone, Copy)]
enum Shape {
    Random,
    /// Variables that stand together, as the rows of an array do.
    Consecutive,
}

struct Family {
    shape: Shape,
    vars: Arc<[Var]>,
    freed_share: f64,
}

pub(super) struct Neighbourhoods {
    /// They take turns.
    families: Vec<Family>,
    current: usize,
    rng: Rng,
    /// The decisions of this run, and how many of them are true or false already.
    kept: Vec<Literal>,
    settled: Reversible,
    is_keeping: bool,
    failures_kept: u32,
    failures_freed: u32,
}

impl Neighbourhoods {
    /// With no decision open. Unless `adds_own`, they are only those that the parameters name.
    pub(super) fn new(Problem { engine, metadata, .. }: &mut Problem, parameters: &Parameters, adds_own: bool) -> Self {
        let (store, mut families) = (&mut engine.store, Vec::new());
        let mut add = |vars: Vec<Var>, freed_share: f64, shapes: &[Shape]| {
            let is_objective = |var: &Var| parameters.objective.as_ref().is_some_and(|objective| objective.var == *var);
            let vars: Arc<[Var]> = vars.into_iter().filter(|var| !store.is_fixed(*var) && !is_objective(var)).collect();
            families.extend(shapes.iter().map(|&shape| Family { shape, vars: Arc::clone(&vars), freed_share }));
        };
        if let Some((vars, kept)) = &parameters.neighbourhoods {
            let shapes: &[Shape] = if adds_own { &[Shape::Random, Shape::Consecutive] } else { &[Shape::Random] };
            add(vars.clone(), 1.0 - kept, shapes);
        }
        if adds_own {
            // Wide variables are mostly times and totals, which leave no room to improve if they are kept.
            let small: Vec<Var> =
                metadata.vars.iter().copied().filter(|&var| (2..=64).contains(&store.size(var))).collect();
            let vars = if small.is_empty() { metadata.vars.clone() } else { small };
            add(vars, FIRST_SHARE, &[Shape::Consecutive, Shape::Random]);
        }
        Self {
            families,
            current: 0,
            rng: Rng::new(parameters.seed),
            kept: Vec::new(),
            settled: Setup(store).reversible(0),
            is_keeping: false,
            failures_kept: 0,
            failures_freed: 0,
        }
    }

    /// Chooses the neighbourhood of a run, with no free decision open. Returns the ticks that this took.
    pub(super) fn begin_run(&mut self, store: &mut Store, incumbent: &[i32]) -> usize {
        self.current = (self.current + 1) % self.families.len();
        let Family { shape, vars, freed_share } = &self.families[self.current];
        let mut vars = vars.to_vec();
        let count = vars.len().min((vars.len() as f64 * freed_share).ceil() as usize);
        match shape {
            Shape::Random => self.rng.shuffle(&mut vars),
            Shape::Consecutive => {
                let start = self.rng.below(vars.len() as u64) as usize;
                vars.rotate_left(start);
            }
        }
        self.kept = vars[count..].iter().map(|&var| Literal::equal(var, incumbent[var.index()])).collect();
        store.set(self.settled, 0);
        (self.failures_kept, self.failures_freed) = (0, 0);
        8 * vars.len()
    }

    /// The next kept value that is neither true nor false.
    pub(super) fn choose(&mut self, store: &mut Store) -> Option<Literal> {
        let start = store.get(self.settled) as usize;
        let settled = start + self.kept[start..].iter().take_while(|literal| literal.truth(store).is_some()).count();
        store.set(self.settled, settled as i64);
        self.is_keeping = settled < self.kept.len();
        self.kept.get(settled).copied()
    }

    /// Tells whether the run is over.
    pub(super) fn note_failure(&mut self) -> bool {
        *(if self.is_keeping { &mut self.failures_kept } else { &mut self.failures_freed }) += 1;
        self.failures_kept >= MOST_FAILURES_KEPT || self.failures_freed >= MOST_FAILURES_FREED
    }

    /// The run has ended by its failures, or with a better solution.
    pub(super) fn end_run(&mut self) {
        let Family { freed_share, vars, .. } = &mut self.families[self.current];
        let factor = if self.failures_freed >= MOST_FAILURES_FREED { 1.0 / STEP } else { STEP };
        *freed_share = (*freed_share * factor).max(1.0 / vars.len() as f64).min(1.0);
    }
}
