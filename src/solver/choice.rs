//! Which passes compile a model, and which strategy searches it.

use std::sync::{Arc, OnceLock};

use super::portfolio::Portfolio;
use super::shares::Shares;
use super::state::Solver;
use crate::compile::{self, Lowering, Method, Options, Pass, Problem};
use crate::learning::{EveryStrength, Learner, Stepper};
use crate::model::{Model, ModelError};
use crate::presolve::{Combinations, DifferenceCycles, LargeHouses, LockedCandidates, Sums};
use crate::search::{
    Branchers, Branching, Context, ForwardChecking, Labelling, Limits, Parameters, Restarter, Restarts, Statistics,
    StopReason, Stopwatch, Strategy, Timer, TreeSearch,
};
use crate::simd::{BitboardSearch, Fusion, LockstepSearch};

impl Solver {
    /// Compiles a model with the default options.
    ///
    /// # Errors
    /// If a constraint was posted with bad data.
    pub fn new(model: &Model) -> Result<Self, ModelError> {
        Self::with_options(model, Options::default())
    }

    /// Compiles a model.
    ///
    /// # Errors
    /// If a constraint was posted with bad data.
    pub fn with_options(model: &Model, options: Options) -> Result<Self, ModelError> {
        let (learns, is_auto) = (options.learning == Some(true), options.method == Method::Auto);
        let (mut fusion, mut forward_checking) = (Fusion::default(), ForwardChecking::default());
        let presolve: [&mut dyn Pass; _] =
            [&mut LargeHouses, &mut LockedCandidates, &mut Sums { is_for_explaining: false }, &mut Combinations];
        let (mut lowering, mut cycles) = (Lowering, DifferenceCycles);

        let mut passes: Vec<&mut dyn Pass> = Vec::new();
        // The fused propagator gives no reasons.
        if is_auto && options.fuse && !learns {
            passes.push(&mut fusion);
        }
        if options.implied && options.chosen_strength(None).is_none() {
            passes.extend(presolve);
        }
        // Learning needs a fixpoint.
        let labels = matches!(options.method, Method::Chronological | Method::Backtrack) && !learns;
        if labels {
            passes.push(&mut forward_checking);
        }
        passes.push(&mut lowering);
        if !labels {
            passes.push(&mut cycles);
        }

        let mut problem = compile::compile(model, &options, &mut passes)?;
        if labels {
            problem.engine.store.queue.unsubscribe(|_| true);
        }
        if labels && options.method == Method::Chronological {
            // It does without a first fixpoint.
            problem.is_consistent.get_or_insert(true);
        }
        Ok(Self {
            problem,
            parameters: Parameters::default(),
            statistics: Statistics::default(),
            fused: fusion.fused.map(Arc::new),
            assigned_last: labels.then_some(forward_checking.assigned_last),
            unfused: Arc::default(),
        })
    }

    /// The strategy of a search whose model has been propagated. A first phase on bitboards is very cheap while the
    /// search is easy, but may give up; the caller then asks again, with `may_give_up` false.
    pub(super) fn strategy(
        &mut self,
        branchers: &Branchers,
        cx: &mut Context<'_>,
        may_give_up: bool,
    ) -> Result<Box<dyn Strategy>, StopReason> {
        let (metadata, Parameters { distinct_on, objective, hints, .. }) = (&self.problem.metadata, &cx.parameters);
        let (is_default, learning) = (self.is_default(branchers, cx), metadata.options.learning);
        let reads_domains = distinct_on.is_some() || objective.is_some() || !hints.is_empty();
        let first_phase = self
            .fused
            .as_ref()
            .filter(|fused| may_give_up && is_default && !reads_domains && fused.is_whole_model(metadata));
        Ok(if let Some(fused) = first_phase.cloned() {
            let suits_lockstep = fused.suits_lockstep(metadata);
            self.problem.begin_search();
            if suits_lockstep { Box::new(LockstepSearch::new(fused)) } else { Box::new(BitboardSearch::new(fused)) }
        } else if learning == Some(true) {
            Box::new(Learner::new(self.problem.clone(), branchers.clone(), cx)?)
        } else if learning.is_none() && is_default && cx.observers.is_empty() {
            // An observer is promised one tree.
            let (unfused, is_fused) = (Arc::clone(&self.unfused), self.fused.is_some());
            let for_learner =
                move |problem: &Problem| if is_fused { unfused_copy(problem, &unfused) } else { problem.clone() };
            Box::new(Portfolio::new(
                self.tree_search(branchers, cx),
                Box::new(for_learner),
                Shares::new(&self.problem.metadata, is_fused),
            ))
        } else {
            self.plain_strategy(branchers, cx)
        })
    }

    /// The strategy of the solver's method, with no accelerator.
    pub(super) fn plain_strategy(&mut self, branchers: &Branchers, cx: &mut Context<'_>) -> Box<dyn Strategy> {
        let Some(assigned_last) = self.assigned_last else { return Box::new(self.tree_search(branchers, cx)) };
        self.problem.begin_search();
        Box::new(Labelling::new(branchers.clone(), self.restarter(branchers, cx), assigned_last, &mut self.problem, cx))
    }

    pub(super) fn tree_search(&mut self, branchers: &Branchers, cx: &mut Context<'_>) -> TreeSearch {
        self.problem.begin_search();
        TreeSearch::new(Branching::new(branchers.clone(), &mut self.problem, cx), self.restarter(branchers, cx))
    }

    fn restarter(&self, branchers: &Branchers, cx: &Context<'_>) -> Restarter {
        match cx.parameters.restarts {
            None if self.is_default(branchers, cx) => Restarter::adaptive(),
            chosen => Restarter::following(chosen.unwrap_or(Restarts::never())),
        }
    }

    /// Whether nobody has said how to search.
    fn is_default(&self, branchers: &Branchers, cx: &Context<'_>) -> bool {
        self.problem.metadata.options.method == Method::Auto && branchers.is_empty() && cx.parameters.restarts.is_none()
    }

    /// A solver that has not propagated yet, and in which every pruning has one constraint for its cause.
    pub(super) fn unfused(&self) -> Self {
        let (parameters, statistics, unfused) = Default::default();
        let problem = unfused_copy(&self.problem, &self.unfused);
        Self { problem, parameters, statistics, fused: None, assigned_last: self.assigned_last, unfused }
    }
}

fn unfused_copy(problem: &Problem, cache: &OnceLock<Problem>) -> Problem {
    let (model, options) = (&problem.metadata.model, problem.metadata.options.clone().fuse(false));
    cache.get_or_init(|| Solver::with_options(model, options).expect("it has compiled before").problem).clone()
}

impl Stepper {
    /// Compiles a model. Of the limits, the time and the cancel handle apply. If a variable was declared without
    /// values, there are no inferences and no domains to read.
    ///
    /// # Errors
    /// If a constraint was posted with bad data.
    pub fn new(model: &Model, limits: Limits) -> Result<Self, ModelError> {
        let timer = Timer::new(&limits, Stopwatch::start());
        let passes: &mut [&mut dyn Pass] =
            &mut [&mut LockedCandidates, &mut Sums { is_for_explaining: true }, &mut EveryStrength, &mut Lowering];
        Ok(Self::over(compile::compile(model, &Options::ignoring_strengths(), passes)?, timer))
    }
}
