//! Who chooses each decision: the user's branchers in turn, then the default search.
//!
//! The default search has two gears. On a model that is one fused network and nothing else, it
//! starts in the network's own, which is very cheap. If failures mount, and on any other model,
//! it learns from them and restarts.

use super::brancher::AnyBrancher;
use super::forward::Assigned;
use super::plan::Plan;
use super::stride::Strider;
use super::{Branch, Node, Restarts, Rng, ValueChoice, VarChoice};
use crate::compile::{Layout, Method};
use crate::constraints::network::Network;
use crate::engine::{Conflict, Literal, Store};

/// The network's own guesses are allowed this many failures before a solution, divided by the
/// number of variables: the larger the model, the sooner learning pays.
const FIRST_GEAR_PATIENCE: u64 = 200_000;

/// A run that comes back this near the top of the tree is not stuck.
const SHALLOW: usize = 4;

/// After each run of our own schedule come runs of this many failures, for half as long again. A large,
/// loose model has many tight spots, and a long run is stuck on the first that it gets wrong.
const SHORT_RUN: u64 = 20;

pub(super) struct Branching {
    pub(super) branchers: Vec<Box<dyn AnyBrancher>>,
    /// Present under forward checking.
    pub(super) assigned: Option<Assigned>,
    /// The network chooses, and the store's domains are stale.
    in_first_gear: bool,
    method: Method,
    restarts: Restarts,
    /// Nobody chose the schedule, so a restart may be skipped and short runs added.
    restarts_are_ours: bool,
    /// The number of scheduled runs begun, and the failures that the latest was allowed.
    runs: u64,
    run_length: u64,
    short_runs_due: u64,
    /// The defaults are made only when they are needed, as a short search may never get there.
    has_defaults: bool,
    rng: Rng,
}

impl Branching {
    pub(super) fn new(branchers: Vec<Box<dyn AnyBrancher>>, plan: &Plan, method: Method) -> Self {
        let is_default = method == Method::Auto && branchers.is_empty();
        let usual = if is_default { Restarts::geometric(100, 1.2) } else { Restarts::never() };
        Self {
            branchers,
            assigned: None,
            in_first_gear: false,
            method,
            restarts: plan.restarts.unwrap_or(usual),
            restarts_are_ours: plan.restarts.is_none(),
            runs: 0,
            run_length: 0,
            short_runs_due: 0,
            has_defaults: false,
            rng: Rng::new(plan.seed),
        }
    }

    pub(super) fn start(&mut self, store: &mut Store, layout: &Layout) {
        if self.method == Method::Backtrack {
            self.assigned = Some(Assigned::new(store, layout.vars.len()));
        }
        self.start_from(0, store, layout);
    }

    fn start_from(&mut self, first: usize, store: &mut Store, layout: &Layout) {
        let mut node = Node { store, rng: &mut self.rng, layout };
        self.branchers[first..].iter_mut().for_each(|brancher| brancher.on_start(&mut node));
    }

    /// Lets the network choose, if nothing but the network needs to read the domains.
    pub(super) fn try_first_gear(&mut self, store: &mut Store, layout: &Layout, plan: &Plan) {
        let is_default = self.method == Method::Auto && self.branchers.is_empty() && plan.restarts.is_none();
        let reads_domains = plan.distinct_on.is_some() || plan.objective.is_some();
        if let Some(network) = layout.lone_network().filter(|_| is_default && !reads_domains) {
            network.go_quiet(store);
            self.in_first_gear = true;
        }
    }

    /// The network, while it alone knows the domains.
    pub(super) fn quiet_network<'a>(&self, layout: &'a Layout) -> Option<&'a Network> {
        layout.network.as_ref().filter(|_| self.in_first_gear)
    }

    /// Begins a run, and returns how many failures it is allowed.
    pub(super) fn begin_run(&mut self, is_first: bool, layout: &Layout) -> u64 {
        if is_first {
            (self.runs, self.short_runs_due) = (0, 0);
        }
        if self.in_first_gear {
            return FIRST_GEAR_PATIENCE / layout.vars.len() as u64;
        } else if self.short_runs_due > 0 {
            self.short_runs_due -= 1;
            return SHORT_RUN;
        }
        self.run_length = self.restarts.length(self.runs, self.run_length);
        self.runs += 1;
        if self.restarts_are_ours {
            self.short_runs_due = self.run_length / 2 / SHORT_RUN;
        }
        self.run_length
    }

    /// Whether to skip a restart, after a run that came back up to this depth. Restarting a run
    /// that is getting through the tree would only throw its work away, so it goes on as a long one.
    pub(super) fn skips_restart(&mut self, shallowest: usize) -> bool {
        let skips = self.restarts_are_ours && !self.in_first_gear && shallowest <= SHALLOW;
        if skips {
            self.short_runs_due = 0;
        }
        skips
    }

    pub(super) fn restart(&mut self, store: &mut Store, layout: &Layout) -> Result<(), Conflict> {
        self.branchers.iter_mut().for_each(|brancher| brancher.on_restart());
        let network = self.quiet_network(layout);
        self.in_first_gear = false;
        network.map_or(Ok(()), |network| network.publish(store))
    }

    /// The next decision, or `None` at a solution.
    pub(super) fn choose(&mut self, store: &mut Store, layout: &Layout, plan: &Plan) -> Option<Literal> {
        if let Some(network) = self.quiet_network(layout) {
            return network.guess(store);
        }
        let vars = &layout.vars;
        // A brancher passes over a variable with one value, which would leave it unchecked until last.
        let unassigned = self.assigned.and_then(|assigned| assigned.choose(store, vars));
        if unassigned.is_some_and(|decision| store.is_fixed(decision.var())) {
            return unassigned;
        }
        let mut node = Node { store, rng: &mut self.rng, layout };
        if let Some(decision) = self.branchers.iter_mut().find_map(|brancher| brancher.choose(&mut node)) {
            decision.var().assert_belongs_to(vars);
            assert!(decision.truth(store).is_none(), "a brancher chose {decision}, which is already settled");
            Some(decision)
        } else if self.assigned.is_some() || self.has_defaults || vars.iter().all(|&var| store.is_fixed(var)) {
            unassigned
        } else {
            self.add_defaults(store, layout, plan);
            self.choose(store, layout, plan)
        }
    }

    fn add_defaults(&mut self, store: &mut Store, layout: &Layout, plan: &Plan) {
        let first = self.branchers.len();
        if let Some(objective) = plan.objective.clone().filter(|_| self.method == Method::Auto) {
            self.branchers.push(Box::new(Strider::new(objective)));
        }
        // Fixing the distinguishing variables first means that no solution need be remembered.
        for vars in plan.distinct_on.iter().chain([&layout.vars]) {
            let branch = Branch::on(vars);
            self.branchers.push(Box::new(match self.method {
                Method::Auto => branch.variable(VarChoice::ConflictScore).value(ValueChoice::Auto),
                Method::Backtrack | Method::Singles => branch,
            }));
        }
        self.has_defaults = true;
        self.start_from(first, store, layout);
    }
}
