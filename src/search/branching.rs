//! Who chooses each decision: the hints, the user's branchers in turn, then the default ones.

use super::branch::{Branch, HouseBranch, ValueChoice, VarChoice};
use super::brancher::{AnyBrancher, Failure, Node};
use super::context::Context;
use super::plan::Plan;
use super::rng::Rng;
use super::stride::Strider;
use super::warm_start::WarmStart;
use crate::compile::Method;
use crate::engine::{Literal, Store};

pub(super) struct Branching {
    branchers: Vec<Box<dyn AnyBrancher>>,
    /// The defaults are made only when they are needed, as a short search may never get there.
    has_defaults: bool,
    rng: Rng,
}

impl Branching {
    pub(super) fn new(mut branchers: Vec<Box<dyn AnyBrancher>>, plan: &Plan) -> Self {
        let hints: Vec<Literal> = plan.hints.iter().copied().filter(|hint| plan.distinguishes(hint.var())).collect();
        if !hints.is_empty() {
            branchers.insert(0, Box::new(WarmStart::new(hints)));
        }
        Self { branchers, has_defaults: false, rng: Rng::new(plan.seed) }
    }

    pub(super) fn start(&mut self, cx: &mut Context<'_>) {
        let mut node = node(cx, &mut self.rng);
        self.branchers.iter_mut().for_each(|brancher| brancher.on_start(&mut node));
    }

    /// The decision of the first brancher that has one.
    pub(super) fn ask(&mut self, cx: &mut Context<'_>) -> Option<Literal> {
        let mut node = node(cx, &mut self.rng);
        let decision = self.branchers.iter_mut().find_map(|brancher| brancher.choose(&mut node))?;
        decision.var().assert_belongs_to(&node.layout.vars);
        assert!(decision.truth(&node).is_none(), "a brancher chose {decision}, which is already settled");
        Some(decision)
    }

    /// The next decision, or `None` at a solution.
    pub(super) fn choose(&mut self, cx: &mut Context<'_>) -> Option<Literal> {
        let decision = self.ask(cx);
        if decision.is_some()
            || self.has_defaults
            || cx.overseer.layout.vars.iter().all(|&var| cx.engine.store.is_fixed(var))
        {
            return decision;
        }
        self.add_defaults(cx);
        self.ask(cx)
    }

    fn add_defaults(&mut self, cx: &mut Context<'_>) {
        let (plan, method) = (cx.overseer.plan, cx.overseer.source.options.method);
        self.add_strider(cx);
        // Fixing the distinguishing variables first means that no solution need be remembered.
        for vars in plan.distinct_on.iter().chain([&cx.overseer.layout.vars]) {
            let brancher: Box<dyn AnyBrancher> = match method {
                Method::Auto
                    if plan.objective.is_none()
                        && let Some(houses) = HouseBranch::new(vars, cx.overseer.layout) =>
                {
                    Box::new(houses)
                }
                Method::Auto => Box::new(Branch::on(vars).variable(VarChoice::ConflictScore).value(ValueChoice::Auto)),
                Method::Backtrack | Method::Singles => Box::new(Branch::on(vars)),
            };
            self.add(cx, brancher);
        }
        self.has_defaults = true;
    }

    pub(super) fn add_strider(&mut self, cx: &mut Context<'_>) {
        if let Some(objective) = &cx.overseer.plan.objective
            && cx.overseer.source.options.method == Method::Auto
        {
            self.add(cx, Box::new(Strider::new(objective.clone())));
        }
    }

    fn add(&mut self, cx: &mut Context<'_>, mut brancher: Box<dyn AnyBrancher>) {
        brancher.on_start(&mut node(cx, &mut self.rng));
        self.branchers.push(brancher);
    }

    pub(super) fn on_failure(&mut self, failure: &Failure<'_>) {
        self.branchers.iter_mut().for_each(|brancher| brancher.on_failure(failure));
    }

    pub(super) fn on_solution(&mut self, store: &Store) {
        self.branchers.iter_mut().for_each(|brancher| brancher.on_solution(store));
    }

    pub(super) fn on_restart(&mut self) {
        self.branchers.iter_mut().for_each(|brancher| brancher.on_restart());
    }
}

fn node<'a>(cx: &'a mut Context<'_>, rng: &'a mut Rng) -> Node<'a> {
    Node { engine: cx.engine, meter: cx.overseer.meter, plan: cx.overseer.plan, rng, layout: cx.overseer.layout }
}
