//! Which passes compile a model, and which strategy searches it.

use std::sync::{Arc, OnceLock};

use super::portfolio::Portfolio;
use super::state::Solver;
use super::turns::{Subsolver, Turns};
use crate::compile::{self, Lowering, Method, Options, Pass, Problem};
use crate::learning::{EveryStrength, Learner, Policy, Stepper};
use crate::model::{Model, ModelError};
use crate::presolve::{Combinations, DifferenceCycles, LargeHouses, LockedCandidates, Sums};
use crate::search::{
    Branchers, Branching, Context, ForwardChecking, Freedom, Labelling, Limits, Parameters, Restarter, Restarts,
    Statistics, StopReason, Stopwatch, Strategy, Timer, TreeSearch,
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
        let learns = options.learning == Some(true);
        let is_auto = options.method == Method::Auto;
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
        let is_free = self.freedom(branchers, cx) == Freedom::Full;
        if may_give_up
            && is_free
            && let Some(first_phase) = self.first_phase(&cx.parameters)
        {
            Ok(first_phase)
        } else if self.has_portfolio(branchers, cx) {
            Ok(Box::new(self.portfolio(branchers, cx)))
        } else if self.problem.metadata.options.learning == Some(true) {
            let branchers = if is_free { Vec::new() } else { branchers.clone() };
            Ok(Box::new(Learner::new(self.problem.clone(), branchers, cx)?))
        } else {
            Ok(self.plain_strategy(branchers, cx))
        }
    }

    /// The search on bitboards, if the model is nothing else. It does not keep the store's domains up to date.
    fn first_phase(
        &mut self,
        Parameters { distinct_on, objective, hints, .. }: &Parameters,
    ) -> Option<Box<dyn Strategy>> {
        let fused = self.fused.as_ref()?;
        let reads_domains = distinct_on.is_some() || objective.is_some() || !hints.is_empty();
        if reads_domains || !fused.is_whole_model(&self.problem.metadata) {
            return None;
        }
        self.problem.begin_search();
        if fused.suits_lockstep(&self.problem.metadata) {
            Some(Box::new(LockstepSearch::new(Arc::clone(fused))))
        } else {
            Some(Box::new(BitboardSearch::new(Arc::clone(fused))))
        }
    }

    fn portfolio(&mut self, branchers: &Branchers, cx: &mut Context<'_>) -> Portfolio {
        let learning = self.problem.metadata.options.learning;
        let members = subsolvers(self.freedom(branchers, cx), learning, branchers, &cx.parameters);
        let is_fused = self.fused.is_some();
        let unfused = Arc::clone(&self.unfused);
        let copy_for_learner =
            move |problem: &Problem| if is_fused { unfused_copy(problem, &unfused) } else { problem.clone() };
        let plain = self.tree_search(branchers, cx);
        Portfolio::new(Turns::new(members, is_fused), plain, branchers.clone(), Box::new(copy_for_learner))
    }

    /// The strategy of the solver's method, with no accelerator.
    pub(super) fn plain_strategy(&mut self, branchers: &Branchers, cx: &mut Context<'_>) -> Box<dyn Strategy> {
        let Some(assigned_last) = self.assigned_last else { return Box::new(self.tree_search(branchers, cx)) };
        self.problem.begin_search();
        Box::new(Labelling::new(branchers.clone(), self.restarter(branchers, cx), assigned_last, &mut self.problem, cx))
    }

    pub(super) fn tree_search(&mut self, branchers: &Branchers, cx: &mut Context<'_>) -> TreeSearch {
        self.problem.begin_search();
        let own = if self.freedom(branchers, cx) == Freedom::Full { Vec::new() } else { branchers.clone() };
        TreeSearch::new(Branching::new(own, &mut self.problem, cx), self.restarter(branchers, cx))
    }

    fn restarter(&self, branchers: &Branchers, cx: &Context<'_>) -> Restarter {
        if self.freedom(branchers, cx) == Freedom::Full {
            Restarter::adaptive()
        } else {
            Restarter::following(cx.parameters.restarts.unwrap_or(Restarts::never()))
        }
    }

    /// It is full where nobody has said how to search.
    fn freedom(&self, branchers: &Branchers, cx: &Context<'_>) -> Freedom {
        if self.problem.metadata.options.method != Method::Auto {
            Freedom::None
        } else if branchers.is_empty() && cx.parameters.restarts.is_none() {
            Freedom::Full
        } else if cx.observers.is_empty() {
            cx.parameters.freedom
        } else {
            Freedom::None
        }
    }

    /// An observer is promised one tree.
    fn has_portfolio(&self, branchers: &Branchers, cx: &Context<'_>) -> bool {
        let has_several_members = match self.problem.metadata.options.learning {
            None => true,
            Some(true) => cx.parameters.objective.is_some() || !branchers.is_empty(),
            Some(false) => false,
        };
        has_several_members && cx.observers.is_empty() && self.freedom(branchers, cx) != Freedom::None
    }

    /// Whether threads do better to share out the portfolio than the tree.
    #[cfg(feature = "parallel")]
    pub(super) fn runs_side_by_side(&self, branchers: &Branchers, cx: &Context<'_>) -> bool {
        let is_whole_optimisation = cx.parameters.objective.is_some() && cx.parameters.shard.is_none();
        is_whole_optimisation && self.has_portfolio(branchers, cx) && self.freedom(branchers, cx) == Freedom::Full
    }

    /// A solver that has not propagated yet, and in which every pruning has one constraint for its cause.
    pub(super) fn unfused(&self) -> Self {
        let (parameters, statistics, unfused) = Default::default();
        let problem = unfused_copy(&self.problem, &self.unfused);
        Self { problem, parameters, statistics, fused: None, assigned_last: self.assigned_last, unfused }
    }
}

/// The searches of a portfolio, or this thread's share of them.
fn subsolvers(
    freedom: Freedom,
    learning: Option<bool>,
    branchers: &Branchers,
    parameters: &Parameters,
) -> Vec<Subsolver> {
    let is_free = freedom == Freedom::Full;
    let optimises = parameters.objective.is_some();
    let list = [
        (Subsolver::Plain, learning != Some(true)),
        (Subsolver::Learning(Policy::Vsids), is_free),
        (Subsolver::Learning(Policy::Neighbourhood), optimises && (is_free || parameters.neighbourhoods.is_some())),
        (Subsolver::Learning(Policy::Chosen), !is_free || !branchers.is_empty()),
        (Subsolver::Learning(Policy::WeightedDegree), optimises && is_free),
    ];
    let (thread, threads) = parameters.thread.unwrap_or((0, 1));
    let wanted = list.into_iter().filter_map(|(subsolver, is_wanted)| is_wanted.then_some(subsolver));
    let share: Vec<Subsolver> = wanted.skip(thread).step_by(threads).collect();
    // Further threads try other neighbourhoods, as each has its own seed.
    if share.is_empty() { vec![Subsolver::Learning(Policy::Neighbourhood)] } else { share }
}

fn unfused_copy(problem: &Problem, cache: &OnceLock<Problem>) -> Problem {
    let model = &problem.metadata.model;
    let options = problem.metadata.options.clone().fuse(false);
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
