//! The loop of a search that learns: conflict-driven, as in a SAT solver.
//!
//! ```text
//! level ROOT    the assumptions and the objective's bound, which nogoods take for granted
//! then          the literals of the subproblem, so that what is learnt holds in other subproblems too
//! then          pinned decisions, when there are many solutions: no backjump or restart undoes them
//! then          free decisions
//! ```
//!
//! The first few solutions are each blocked by a nogood. After that, a solution pins the decisions that led to it, and
//! they are refuted from the last to the first, as clasp enumerates. So nothing is kept for each solution.

use super::analysis::{Analysis, Learnt};
use super::fact::to_nogood;
use super::nogoods::{Nogoods, ROOT, Violated};
use super::vsids::Vsids;
use crate::compile::{Method, Problem};
use crate::engine::{Cause, Halt, Literal, Store, Time};
use crate::search::{Branchers, Branching, Context, Progress, Restarter, Restarts, StopReason, Strategy};

const SHORTEST_RUN: u64 = 100;
const TICKS_PER_DECISION: usize = 32;

/// At this length, the log of the current level is compacted.
const LONGEST_LOG: Time = if cfg!(test) { 64 } else { 1 << 20 };

/// After this many failures without a better solution, every other run chooses as depth-first search does. That
/// completes the assignment in some order, and on sequencing problems the nogoods then meet again far more often.
const LONG_PROOF: u64 = 1000;

/// How many solutions are blocked by nogoods, which leave search free to restart.
pub(crate) const MOST_BLOCKED: usize = 4;

pub(crate) struct Learner {
    /// A copy of its own, so that another strategy's search of the solver's can wait meanwhile.
    problem: Problem,
    branching: Branching,
    vsids: Vsids,
    /// Takes the place of `vsids` in every other run of a long proof.
    weights: Branching,
    run_is_by_weights: bool,
    failures_since_solution: u64,
    nogoods: Nogoods,
    analysis: Analysis,
    restarter: Restarter,
    longest_log: Time,
    state: State,
    subproblem: Vec<Literal>,
    /// One for each level above the root: first the subproblem's literals, and the first `pinned` of them stay.
    decisions: Vec<Literal>,
    pinned: usize,
    blocked: usize,
    /// The latest decision or refutation.
    latest: Option<Literal>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Searching,
    AtSolution,
    SubproblemDone,
    /// No subproblem has any more solutions.
    Refuted,
}

/// What found a dead end.
enum Culprit {
    Propagator(usize),
    Nogood(Violated),
}

impl Strategy for Learner {
    fn enter(&mut self, _: &mut Problem, cx: &mut Context<'_>, subproblem: &[Literal]) -> Result<bool, StopReason> {
        if self.state == State::Refuted {
            return Ok(false);
        }
        (self.state, self.subproblem, self.pinned, self.blocked) = (State::Searching, subproblem.to_vec(), 0, 0);
        self.restarter.reset();
        self.backjump(cx, 0);
        Ok(true)
    }

    fn advance(&mut self, _: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason> {
        if self.state == State::AtSolution {
            self.state = State::Searching;
            self.leave_solution(cx)?;
        }
        while self.state == State::Searching {
            if let Some(culprit) = self.propagate(cx)? {
                self.learn(cx, culprit)?;
            } else if let Some(&literal) = self.subproblem.get(self.decisions.len()) {
                self.assume(literal);
            } else if self.restarter.is_due(self.decisions.len() - self.pinned.max(self.subproblem.len())) {
                self.restart(cx);
            } else if cx.timer.is_pause_due() {
                return Ok(Progress::Paused);
            } else if let Some(decision) = self.choose(cx) {
                self.decide(cx, decision)?;
            } else {
                self.accept_solution(cx);
                return Ok(Progress::Solution);
            }
        }
        Ok(Progress::Exhausted)
    }

    fn values(&self, _: &Problem) -> Vec<i32> {
        self.problem.values()
    }
}

impl Learner {
    /// Every propagator of the problem must be able to give its reasons, so none may be fused.
    pub(crate) fn new(mut problem: Problem, branchers: Branchers, cx: &mut Context<'_>) -> Result<Self, StopReason> {
        problem.reset();
        let mut is_consistent = cx.propagate_root(&mut problem)?;
        problem.begin_search();
        let usual = if branchers.is_empty() { Restarts::luby(SHORTEST_RUN) } else { Restarts::never() };
        let mut branching = Branching::new(branchers, &mut problem, cx);
        let weights = Branching::new(Vec::new(), &mut problem, cx);
        if !branching.is_chosen {
            branching.add_strider(&mut problem.engine, &problem.metadata, cx);
        }
        is_consistent = is_consistent && cx.assume(&mut problem, &[])?.is_none();
        problem.engine.store.keep_log();
        let variables = problem.metadata.vars.len();
        let mut learner = Self {
            vsids: Vsids::new(&problem.engine.store, &problem.metadata),
            problem,
            branching,
            weights,
            run_is_by_weights: false,
            failures_since_solution: 0,
            nogoods: Nogoods::new(variables),
            analysis: Analysis::new(variables),
            restarter: Restarter::following(cx.parameters.restarts.unwrap_or(usual)),
            longest_log: LONGEST_LOG,
            state: if is_consistent { State::Searching } else { State::Refuted },
            subproblem: Vec::new(),
            decisions: Vec::new(),
            pinned: 0,
            blocked: 0,
            latest: None,
        };
        // Observers and chosen branchers expect every propagator to run.
        if cx.observers.is_empty() && !learner.branching.is_chosen {
            learner.replace_propagators();
        }
        Ok(learner)
    }

    pub(crate) fn store(&self) -> &Store {
        &self.problem.engine.store
    }

    /// Clauses run faster as nogoods, which look at only two of their variables, and learnt nogoods soon do the work of
    /// the redundant propagators.
    fn replace_propagators(&mut self) {
        let engine = &mut self.problem.engine;
        let mut is_replaced = Vec::new();
        for (id, propagator) in engine.propagators.iter().enumerate() {
            let clauses = propagator.clauses();
            is_replaced.push(clauses.is_some() || propagator.is_redundant());
            for clause in clauses.into_iter().flatten() {
                self.nogoods.keep(&engine.store, clause.into_iter().map(|literal| !literal), Some(id));
            }
        }
        engine.store.queue.unsubscribe(|id| is_replaced[id]);
    }

    /// Runs the nogoods, which are the cheapest, and the propagators, until none has more to remove.
    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<Option<Culprit>, StopReason> {
        loop {
            if self.store().log().now() > self.longest_log {
                self.compact_log();
            }
            let Problem { engine, metadata, .. } = &mut self.problem;
            if let Err(violated) = self.nogoods.propagate(&mut engine.store) {
                return Ok(Some(Culprit::Nogood(violated)));
            }
            cx.timer.tick(std::mem::take(&mut self.nogoods.ticks))?;
            match engine.run_next(|propagation, store| cx.count_propagation(metadata, propagation, store)) {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(Halt::Failed(propagator)) => return Ok(propagator.map(Culprit::Propagator)),
                Err(Halt::Stopped(reason)) => return Err(reason),
            }
        }
    }

    #[cold]
    fn compact_log(&mut self) {
        let first_changed = self.problem.engine.store.compact_log();
        self.nogoods.rewind(first_changed);
        self.analysis.reasons.granted = self.analysis.reasons.granted.min(first_changed);
        self.longest_log = self.longest_log.max(2 * self.store().log().now());
    }

    /// Derives a nogood from a dead end, jumps back, and lets the nogood prune there.
    fn learn(&mut self, cx: &mut Context<'_>, culprit: Culprit) -> Result<(), StopReason> {
        self.note_failure(cx, culprit);
        let pinned = self.pinned.max(self.subproblem.len());
        let Self { problem: Problem { engine, metadata, .. }, nogoods, vsids, decisions, .. } = self;
        let Learnt { facts, level, jump_level, lbd } =
            self.analysis.run(engine, nogoods, vsids, decisions, pinned, &mut cx.timer)?;
        let depth = level.saturating_sub(ROOT);
        if depth <= pinned {
            return self.refute(cx, depth);
        }
        cx.check_failures()?;
        let target = jump_level.saturating_sub(ROOT).max(self.pinned);
        cx.statistics.nodes += 1;
        cx.statistics.nogoods += 1;
        cx.statistics.backjumps += u64::from(target + 1 < decisions.len());
        let shown_depth = target.saturating_sub(self.subproblem.len());
        cx.tell(|observer| observer.on_nogood(&to_nogood(&facts, &engine.store, &metadata.vars), shown_depth));
        nogoods.learn(&engine.store, facts, lbd);
        self.backjump(cx, target);
        Ok(())
    }

    /// Counts a dead end, and gives the analysis the facts that cannot all hold.
    fn note_failure(&mut self, cx: &mut Context<'_>, culprit: Culprit) {
        let (Problem { engine, metadata, .. }, Analysis { reasons, cited, .. }) =
            (&mut self.problem, &mut self.analysis);
        let propagator = match culprit {
            Culprit::Propagator(propagator) => {
                reasons.of_failure(engine, propagator, cited);
                Some(propagator)
            }
            Culprit::Nogood(Violated(nogood)) => {
                cited.extend_from_slice(self.nogoods.used(nogood));
                self.nogoods.origin(nogood)
            }
        };
        let failure = cx.count_failure(metadata, &engine.store, propagator, self.latest);
        self.branching.on_failure(&failure);
        self.weights.on_failure(&failure);
        self.failures_since_solution += 1;
        self.restarter.note_failure();
    }

    fn choose(&mut self, cx: &mut Context<'_>) -> Option<Literal> {
        let Problem { engine, metadata, .. } = &mut self.problem;
        match metadata.options.method {
            Method::Auto if self.run_is_by_weights => self.weights.choose(engine, metadata, cx),
            Method::Auto => self.branching.ask(engine, metadata, cx).or_else(|| self.vsids.choose(&engine.store)),
            _ => self.branching.choose(engine, metadata, cx),
        }
    }

    fn decide(&mut self, cx: &mut Context<'_>, decision: Literal) -> Result<(), StopReason> {
        cx.timer.tick(TICKS_PER_DECISION)?;
        cx.count_decision(decision, self.decisions.len() - self.subproblem.len())?;
        self.open_level(decision);
        Ok(())
    }

    fn assume(&mut self, literal: Literal) {
        if literal.truth(self.store()) == Some(false) {
            self.state = State::SubproblemDone;
        } else {
            self.open_level(literal);
        }
    }

    fn open_level(&mut self, literal: Literal) {
        if self.decisions.is_empty() {
            self.analysis.reasons.granted = self.store().log().now();
        }
        self.problem.engine.store.open_level();
        self.decisions.push(literal);
        self.enforce(literal);
    }

    fn enforce(&mut self, literal: Literal) {
        let store = &mut self.problem.engine.store;
        self.latest = Some(literal);
        store.blame(Cause::Search);
        literal.enforce(store).expect("the literal is not false");
    }

    /// Undoes all but the first `depth` decisions.
    fn backjump(&mut self, cx: &Context<'_>, depth: usize) {
        let store = &mut self.problem.engine.store;
        self.vsids.note_undoing(store, ROOT + depth);
        if depth < self.decisions.len() {
            self.decisions.truncate(depth);
            store.backtrack_to(ROOT + depth);
            self.nogoods.rewind(store.log().now());
        }
        self.latest = self.decisions.last().copied();
        if depth == 0 {
            store.blame(Cause::Search);
            if cx.parameters.demand_better(store).is_err() {
                self.state = State::Refuted;
            }
        }
    }

    fn restart(&mut self, cx: &mut Context<'_>) {
        if self.pinned == 0 {
            cx.count_restart();
        }
        self.weights.on_restart();
        let is_long_proof = cx.parameters.objective.is_some() && self.failures_since_solution > LONG_PROOF;
        self.run_is_by_weights = is_long_proof && !self.branching.is_chosen && !self.run_is_by_weights;
        self.branching.on_restart();
        self.restarter.begin_run();
        self.backjump(cx, self.pinned);
    }

    /// No solution is left under the first `depth` decisions, none of which is free. Takes the opposite of the last.
    fn refute(&mut self, cx: &mut Context<'_>, depth: usize) -> Result<(), StopReason> {
        if depth <= self.subproblem.len() {
            self.state = if depth == 0 { State::Refuted } else { State::SubproblemDone };
            return Ok(());
        }
        cx.check_failures()?;
        let decision = self.decisions[depth - 1];
        self.pinned = depth - 1;
        self.backjump(cx, depth - 1);
        cx.count_refutation(!decision, self.pinned - self.subproblem.len());
        self.enforce(!decision);
        self.restarter.reset();
        Ok(())
    }

    fn accept_solution(&mut self, cx: &Context<'_>) {
        let store = &self.problem.engine.store;
        (self.state, self.failures_since_solution) = (State::AtSolution, 0);
        self.branching.on_solution(store);
        self.weights.on_solution(store);
        if self.pinned == 0 {
            self.vsids.follow_solution(&store.values_of(&self.problem.metadata.vars));
        }
        cx.parameters.objective.iter().for_each(|objective| objective.record(store));
    }

    fn leave_solution(&mut self, cx: &mut Context<'_>) -> Result<(), StopReason> {
        if cx.parameters.objective.is_some() {
            self.restart(cx);
            return Ok(());
        }
        let projection = cx.parameters.projection(&self.problem.metadata.model.vars).iter();
        let values = projection.map(|&var| Literal::equal(var, self.store().min(var)));
        if self.blocked < MOST_BLOCKED {
            let literals = if cx.parameters.distinct_on.is_some() { values.collect() } else { self.decisions.clone() };
            self.blocked += 1;
            self.restart(cx);
            self.nogoods.keep(&self.problem.engine.store, literals, None);
            return Ok(());
        }
        // The opposite of a decision on any other variable could lead to the same projection.
        if let Some(depth) = self.decisions.iter().position(|decision| !cx.parameters.projects_on(decision.var())) {
            let values: Vec<Literal> = values.collect();
            self.backjump(cx, depth);
            for value in values {
                assert!(self.propagate(cx)?.is_none(), "propagation failed on the way to a solution");
                if value.truth(self.store()).is_none() {
                    self.decide(cx, value)?;
                }
            }
        }
        self.refute(cx, self.decisions.len())
    }

    /// Takes in what another search of the same subproblem has done: the subtrees that it has finished, and a better
    /// solution.
    pub(crate) fn catch_up(
        &mut self,
        cx: &Context<'_>,
        subtrees: impl Iterator<Item: Iterator<Item = Literal>>,
        best: Option<Vec<i32>>,
    ) {
        assert_eq!(self.pinned, 0, "returning to the root would repeat the solutions under the pinned decisions");
        best.into_iter().for_each(|best| self.vsids.follow_solution(&best));
        self.backjump(cx, 0);
        self.nogoods.release_subtrees();
        for path in subtrees {
            self.nogoods.keep_subtree(&self.problem.engine.store, self.subproblem.iter().copied().chain(path));
        }
    }
}
