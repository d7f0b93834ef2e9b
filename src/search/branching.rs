//! Who chooses each decision: the hints, the user's branchers in turn, then the default ones.

use fixedbitset::FixedBitSet;

use super::branch::{Branch, HouseBranch, ValueChoice, VarChoice};
use super::brancher::{AnyBrancher, Branchers, Failure, Node};
use super::context::Context;
use super::dichotomy::Dichotomy;
use super::polarity::best_ends;
use super::rng::Rng;
use super::warm_start::WarmStart;
use crate::compile::{Metadata, Method, Problem};
use crate::engine::{Engine, Literal, Store};

pub(crate) struct Branching {
    branchers: Branchers,
    /// The user has chosen some of them.
    pub(crate) is_chosen: bool,
    /// The defaults are made only when they are needed, as a short search may never get there.
    has_defaults: bool,
    rng: Rng,
    /// For [`Labelling`](super::Labelling): the variables that it has assigned.
    pub(super) assigned: Option<FixedBitSet>,
}

impl Branching {
    pub(crate) fn new(branchers: Branchers, problem: &mut Problem, cx: &mut Context<'_>) -> Self {
        Self::with_assigned(None, branchers, problem, cx)
    }

    pub(super) fn with_assigned(
        assigned: Option<FixedBitSet>,
        branchers: Branchers,
        problem: &mut Problem,
        cx: &mut Context<'_>,
    ) -> Self {
        let parameters = &cx.parameters;
        let hints: Vec<_> = parameters.hints.iter().copied().filter(|&(var, _)| parameters.projects_on(var)).collect();
        let warm_start = (!hints.is_empty()).then(|| Box::new(WarmStart::new(hints)) as _);
        let mut branching = Self {
            branchers: Vec::new(),
            is_chosen: !branchers.is_empty(),
            has_defaults: false,
            rng: Rng::new(parameters.seed),
            assigned,
        };
        for brancher in warm_start.into_iter().chain(branchers) {
            branching.add(brancher, &mut problem.engine, &problem.metadata, cx);
        }
        branching
    }

    /// The decision of the first brancher that has one.
    pub(crate) fn ask(&mut self, engine: &mut Engine, metadata: &Metadata, cx: &mut Context<'_>) -> Option<Literal> {
        let mut node =
            Node { engine, metadata, timer: &mut cx.timer, rng: &mut self.rng, assigned: self.assigned.as_ref() };
        let decision = self.branchers.iter_mut().find_map(|brancher| brancher.choose(&mut node))?;
        decision.var().assert_belongs_to(&metadata.vars);
        if !node.is_fixed(decision.var())
            && let Some(last_value) = node.value(decision.var())
        {
            return Some(Literal::equal(decision.var(), last_value));
        }
        assert!(decision.truth(&node).is_none(), "a brancher chose {decision}, which is already settled");
        Some(decision)
    }

    /// The next decision, or `None` at a solution.
    pub(crate) fn choose(&mut self, engine: &mut Engine, metadata: &Metadata, cx: &mut Context<'_>) -> Option<Literal> {
        let decision = self.ask(engine, metadata, cx);
        if decision.is_some() || self.has_defaults || metadata.vars.iter().all(|&var| engine.store.is_fixed(var)) {
            return decision;
        }
        self.add_defaults(engine, metadata, cx);
        self.ask(engine, metadata, cx)
    }

    fn add_defaults(&mut self, engine: &mut Engine, metadata: &Metadata, cx: &mut Context<'_>) {
        self.add_dichotomy(engine, metadata, cx);
        // Fixing the projection first means that no solution need be remembered.
        for vars in cx.parameters.distinct_on.clone().iter().chain([&metadata.vars]) {
            let brancher: Box<dyn AnyBrancher> = match metadata.options.method {
                Method::Auto
                    if cx.parameters.objective.is_none()
                        && let Some(houses) = HouseBranch::new(vars, metadata) =>
                {
                    Box::new(houses)
                }
                Method::Auto => {
                    let phases = cx.parameters.objective.iter().flat_map(|objective| best_ends(metadata, objective));
                    Box::new(
                        Branch::on(vars)
                            .variable(VarChoice::ConflictScore)
                            .value(ValueChoice::Auto)
                            .first_phases(phases.collect()),
                    )
                }
                // MRV, and the least value.
                _ => Box::new(Branch::on(vars)),
            };
            self.add(brancher, engine, metadata, cx);
        }
        self.has_defaults = true;
    }

    pub(crate) fn add_dichotomy(&mut self, engine: &mut Engine, metadata: &Metadata, cx: &mut Context<'_>) {
        if let Some(objective) = &cx.parameters.objective
            && metadata.options.method == Method::Auto
        {
            self.add(Box::new(Dichotomy::new(objective.clone())), engine, metadata, cx);
        }
    }

    fn add(
        &mut self,
        mut brancher: Box<dyn AnyBrancher>,
        engine: &mut Engine,
        metadata: &Metadata,
        cx: &mut Context<'_>,
    ) {
        brancher.on_start(&mut Node {
            engine,
            metadata,
            timer: &mut cx.timer,
            rng: &mut self.rng,
            assigned: self.assigned.as_ref(),
        });
        self.branchers.push(brancher);
    }

    pub(crate) fn on_failure(&mut self, failure: &Failure<'_>) {
        self.branchers.iter_mut().for_each(|brancher| brancher.on_failure(failure));
    }

    pub(crate) fn on_solution(&mut self, store: &Store) {
        self.branchers.iter_mut().for_each(|brancher| brancher.on_solution(store));
    }

    pub(crate) fn on_restart(&mut self) {
        self.branchers.iter_mut().for_each(|brancher| brancher.on_restart());
    }
}
