//! Who chooses each decision: the user's branchers in turn, then the default ones.

use super::brancher::AnyBrancher;
use super::forward::Assigned;
use super::plan::Plan;
use super::{Branch, Node, Restarts, Rng, ValueChoice, VarChoice};
use crate::compile::{Layout, Method};
use crate::engine::{Literal, Store};

pub(super) struct Branching<'a> {
    pub(super) branchers: Vec<Box<dyn AnyBrancher>>,
    /// Present under forward checking.
    pub(super) assigned: Option<Assigned>,
    pub(super) restarts: Restarts,
    plan: &'a Plan,
    layout: &'a Layout,
    method: Method,
    /// The defaults are made only when they are needed, as a short search may never get there.
    has_defaults: bool,
    rng: Rng,
}

impl<'a> Branching<'a> {
    pub(super) fn new(
        branchers: Vec<Box<dyn AnyBrancher>>,
        plan: &'a Plan,
        layout: &'a Layout,
        method: Method,
    ) -> Self {
        let is_default = method == Method::Auto && branchers.is_empty();
        let usual = if is_default { Restarts::geometric(100, 1.3) } else { Restarts::never() };
        let (restarts, rng) = (plan.restarts.unwrap_or(usual), Rng::new(plan.seed));
        Self { branchers, assigned: None, restarts, plan, layout, method, has_defaults: false, rng }
    }

    pub(super) fn start(&mut self, store: &mut Store) {
        if self.method == Method::Backtrack {
            self.assigned = Some(Assigned::new(store, self.layout.vars.len()));
        }
        self.start_from(0, store);
    }

    fn start_from(&mut self, first: usize, store: &mut Store) {
        let Layout { vars, degrees, .. } = self.layout;
        let mut node = Node { store, rng: &mut self.rng, vars, degrees };
        self.branchers[first..].iter_mut().for_each(|brancher| brancher.start(&mut node));
    }

    /// The next decision, or `None` at a solution.
    pub(super) fn choose(&mut self, store: &mut Store) -> Option<Literal> {
        let Layout { vars, degrees, .. } = self.layout;
        let mut node = Node { store, rng: &mut self.rng, vars, degrees };
        if let Some(decision) = self.branchers.iter_mut().find_map(|brancher| brancher.choose(&mut node)) {
            decision.var().assert_belongs_to(vars);
            assert!(decision.truth(store).is_none(), "a brancher chose {decision}, which is already settled");
            Some(decision)
        } else if let Some(assigned) = self.assigned {
            assigned.choose(store, vars)
        } else if self.has_defaults {
            None
        } else {
            self.add_defaults(store);
            self.choose(store)
        }
    }

    fn add_defaults(&mut self, store: &mut Store) {
        let first = self.branchers.len();
        // Fixing the distinguishing variables first means that no solution need be remembered.
        for vars in self.plan.distinct_on.iter().chain([&self.layout.vars]) {
            let branch = Branch::on(vars);
            self.branchers.push(Box::new(match self.method {
                Method::Auto => branch.variable(VarChoice::ConflictScore).value(ValueChoice::Auto),
                Method::Backtrack | Method::Singles => branch,
            }));
        }
        self.has_defaults = true;
        self.start_from(first, store);
    }
}
