//! Who chooses the learner's decisions, and when it restarts.

use std::sync::Arc;

use super::neighbourhoods::Neighbourhoods;
use super::vsids::Vsids;
use crate::compile::{Method, Problem};
use crate::engine::{Literal, Store};
use crate::search::{Branchers, Branching, Context, Failure, Freedom, Restarter, Restarts, best_ends};

const SHORTEST_RUN: u64 = 100;

/// With more decisions open than this, a search for any solution is *deep*: most of them have nothing to do with the
/// latest conflict, and undoing them only to take them again would make the time grow with the square of the size.
const DEEP: usize = if cfg!(test) { 3 } else { 100 };
/// So in place of a backjump that is longer than this, a deep search undoes just one level: Nadel and Ryvchin's
/// chronological backtracking.
const LONGEST_DEEP_JUMP: usize = if cfg!(test) { 1 } else { 30 };
/// And it restarts only after this many failures for each decision that a restart undoes.
const FAILURES_PER_DEEP_DECISION: usize = 4;

/// A way of choosing decisions. The learner can change it at any restart, and keeps its nogoods.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Policy {
    /// The chosen branchers, and then VSIDS.
    Chosen,
    Vsids,
    /// The dom/wdeg of plain search. That completes the assignment in some order, and on sequencing problems the
    /// nogoods then meet again far more often.
    WeightedDegree,
    /// Keeps most of the best solution, and searches the rest.
    Neighbourhood,
}

pub(super) struct Heuristics {
    pub(super) policy: Policy,
    pub(super) vsids: Vsids,
    chosen: Branching,
    /// The hints, and the guesses at the objective.
    guesses: Branching,
    weights: Branching,
    /// Made for the first run that has a solution to improve.
    neighbourhoods: Option<Neighbourhoods>,
    incumbent: Option<Arc<[i32]>>,
    is_in_neighbourhood: bool,
    is_neighbourhood_done: bool,
    failures_in_run: usize,
    decisions_in_run: usize,
    /// The policy has not restarted since it took over.
    pub(super) is_first_run: bool,
    pub(super) restarter: Restarter,
}

impl Heuristics {
    /// The problem's store is at the level of the search, and has no assumptions yet.
    pub(super) fn new(branchers: Branchers, problem: &mut Problem, cx: &mut Context<'_>) -> Self {
        let is_free = branchers.is_empty() && problem.metadata.options.method == Method::Auto;
        let policy = if is_free { Policy::Vsids } else { Policy::Chosen };
        let [chosen, mut guesses, weights] =
            [branchers, Vec::new(), Vec::new()].map(|branchers| Branching::new(branchers, problem, cx));
        guesses.add_dichotomy(&mut problem.engine, &problem.metadata, cx);
        Self {
            policy,
            vsids: Vsids::default(),
            chosen,
            guesses,
            weights,
            neighbourhoods: None,
            incumbent: None,
            is_in_neighbourhood: false,
            is_neighbourhood_done: false,
            failures_in_run: 0,
            decisions_in_run: 0,
            is_first_run: true,
            restarter: Restarter::following(cx.parameters.restarts.unwrap_or(Restarts::luby(SHORTEST_RUN))),
        }
    }

    /// The assumptions have been propagated.
    pub(super) fn start(&mut self, problem: &Problem, cx: &Context<'_>) {
        self.vsids = Vsids::new(&problem.engine.store, &problem.metadata);
        if let Some(objective) = &cx.parameters.objective {
            self.vsids.set_best_ends(best_ends(&problem.metadata, objective));
        }
    }

    /// The next decision, or `None` at a solution.
    pub(super) fn choose(
        &mut self,
        Problem { engine, metadata, .. }: &mut Problem,
        cx: &mut Context<'_>,
    ) -> Option<Literal> {
        if metadata.options.method != Method::Auto {
            return self.chosen.choose(engine, metadata, cx);
        }
        self.decisions_in_run += 1;
        let neighbourhood = self.neighbourhoods.as_mut().filter(|_| self.is_in_neighbourhood);
        let decision = match self.policy {
            Policy::Chosen => self.chosen.ask(engine, metadata, cx),
            Policy::Vsids => self.guesses.ask(engine, metadata, cx),
            Policy::WeightedDegree => self.weights.choose(engine, metadata, cx),
            Policy::Neighbourhood => {
                neighbourhood.and_then(|current| current.choose(&mut engine.store)).or_else(|| {
                    (self.chosen.is_chosen && cx.parameters.freedom == Freedom::Learning)
                        .then(|| self.chosen.ask(engine, metadata, cx))?
                })
            }
        };
        decision.or_else(|| self.vsids.choose(&engine.store))
    }

    fn branchings(&mut self) -> [&mut Branching; 3] {
        [&mut self.chosen, &mut self.guesses, &mut self.weights]
    }

    pub(super) fn on_failure(&mut self, failure: &Failure<'_>) {
        self.branchings().into_iter().for_each(|branching| branching.on_failure(failure));
        self.failures_in_run += 1;
        match self.neighbourhoods.as_mut().filter(|_| self.is_in_neighbourhood) {
            Some(neighbourhoods) => self.is_neighbourhood_done = neighbourhoods.note_failure(),
            None => self.restarter.note_failure(),
        }
    }

    pub(super) fn on_solution(&mut self, store: &Store) {
        self.branchings().into_iter().for_each(|branching| branching.on_solution(store));
        self.is_neighbourhood_done = self.is_in_neighbourhood;
    }

    /// Whether to restart, with this many free decisions open. Chosen branchers restart only if a schedule was chosen too.
    pub(super) fn is_restart_due(&mut self, depth: usize, cx: &Context<'_>) -> bool {
        match self.policy {
            _ if self.is_in_neighbourhood => self.is_neighbourhood_done,
            Policy::Chosen if cx.parameters.restarts.is_none() => false,
            _ if self.is_deep(depth, cx) && self.failures_in_run < FAILURES_PER_DEEP_DECISION * depth => false,
            _ => self.restarter.is_due(depth),
        }
    }

    fn is_deep(&self, depth: usize, cx: &Context<'_>) -> bool {
        depth > DEEP
            && self.policy == Policy::Vsids
            && cx.parameters.objective.is_none()
            && cx.parameters.restarts.is_none()
    }

    /// How many decisions to keep, after a conflict under `depth` of them whose nogood applies under `first_applies`.
    pub(super) fn backjump_target(&self, depth: usize, first_applies: usize, cx: &Context<'_>) -> usize {
        if self.is_deep(depth, cx) && depth - first_applies > LONGEST_DEEP_JUMP { depth - 1 } else { first_applies }
    }

    /// A neighbourhood that has been begun is searched to its end, and a turn has at least one.
    pub(super) fn may_pause(&self) -> bool {
        !self.is_in_neighbourhood || self.decisions_in_run == 0 && !self.is_first_run
    }

    pub(super) fn on_restart(&mut self) {
        self.is_first_run = false;
        self.branchings().into_iter().for_each(Branching::on_restart);
        if !self.is_in_neighbourhood {
            self.restarter.begin_run();
        }
    }

    /// Search has gone back to its first decision. Takes in the best solution, whoever found it, and moves on to the next
    /// neighbourhood.
    pub(super) fn begin_run(&mut self, problem: &mut Problem, cx: &mut Context<'_>) {
        (self.failures_in_run, self.decisions_in_run) = (0, 0);
        if std::mem::take(&mut self.is_neighbourhood_done)
            && let Some(neighbourhoods) = &mut self.neighbourhoods
        {
            neighbourhoods.end_run();
        }
        let Some(incumbent) = cx.parameters.objective.as_ref().and_then(|objective| objective.incumbent()) else {
            return;
        };
        if self.incumbent.as_ref().is_none_or(|known| !Arc::ptr_eq(known, &incumbent)) {
            self.vsids.follow_solution(&incumbent);
        }
        self.is_in_neighbourhood = self.policy == Policy::Neighbourhood;
        self.vsids.is_greedy = self.is_in_neighbourhood && !self.vsids.is_greedy;
        if self.is_in_neighbourhood {
            let adds_own = !self.chosen.is_chosen || cx.parameters.freedom == Freedom::Full;
            let neighbourhoods =
                self.neighbourhoods.get_or_insert_with(|| Neighbourhoods::new(problem, &cx.parameters, adds_own));
            cx.timer.ticks += neighbourhoods.begin_run(&mut problem.engine.store, &incumbent) as u64;
        }
        self.incumbent = Some(incumbent);
    }
}
