//! The loop of a search that learns: conflict-driven, as in a SAT solver.
//!
//! ```text
//! SEARCH_LEVEL  the assumptions and the objective's bound, which nogoods take for granted
//! then          the literals of the subproblem, so that what is learnt holds in other subproblems too
//! then          pinned decisions, when there are many solutions: no backjump or restart undoes them
//! then          free decisions
//! ```
//!
//! The first few solutions are each blocked by a nogood. After that, a solution pins the decisions that led to it, and
//! they are refuted from the last to the first, as clasp enumerates. So nothing is kept for each solution.

use super::analysis::{Analysis, Learnt};
use super::fact::to_nogood;
use super::heuristics::{Heuristics, Policy};
use super::nogoods::{Nogoods, Violated};
use crate::compile::{Problem, SEARCH_LEVEL};
use crate::engine::{Cause, Halt, Literal, Store, Time};
use crate::search::{Branchers, Context, Freedom, Progress, StopReason, Strategy};

const TICKS_PER_DECISION: usize = 32;

/// At this length, the log of the current level is compacted.
const LONGEST_LOG: Time = if cfg!(test) { 64 } else { 1 << 20 };

/// How many solutions are blocked by nogoods, which leave search free to restart.
pub(crate) const MOST_BLOCKED: usize = 4;

pub(crate) struct Learner {
    /// A copy of its own, so that another strategy's search of the solver's can wait meanwhile.
    problem: Problem,
    heuristics: Heuristics,
    nogoods: Nogoods,
    analysis: Analysis,
    longest_log: Time,
    state: State,
    subproblem: Vec<Literal>,
    /// One for each level above the root: first the subproblem's literals, and the first `pinned` of them stay.
    decisions: Vec<Literal>,
    pinned: usize,
    blocked: usize,
    /// The latest decision or refutation.
    latest: Option<Literal>,
    /// Over all its conflicts: how many decisions were open, and from how many of them the nogood came.
    depths: u64,
    lbds: u64,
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
        self.state = State::Searching;
        self.subproblem = subproblem.to_vec();
        self.pinned = 0;
        self.blocked = 0;
        self.heuristics.restarter.reset();
        self.begin_run(cx);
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
                continue;
            } else if self.decisions.is_empty() {
                cx.record_bound(self.store());
            }
            if let Some(&literal) = self.subproblem.get(self.decisions.len()) {
                self.assume(literal);
            } else if self.heuristics.is_restart_due(self.decisions.len() - self.unfree(), cx) {
                self.restart(cx);
            } else if cx.timer.is_pause_due() && self.heuristics.may_pause() {
                return Ok(Progress::Paused);
            } else if let Some(decision) = self.heuristics.choose(&mut self.problem, cx) {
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
        // Observers and exactly chosen branchers expect every propagator to run.
        let may_replace = cx.observers.is_empty() && (branchers.is_empty() || cx.parameters.freedom != Freedom::None);
        let mut heuristics = Heuristics::new(branchers, &mut problem, cx);
        is_consistent = is_consistent && cx.assume(&mut problem, &[])?.is_none();
        problem.engine.store.keep_log();
        heuristics.start(&problem, cx);
        let variables = problem.metadata.vars.len();
        let mut learner = Self {
            problem,
            heuristics,
            nogoods: Nogoods::new(variables),
            analysis: Analysis::new(variables),
            longest_log: LONGEST_LOG,
            state: if is_consistent { State::Searching } else { State::Refuted },
            subproblem: Vec::new(),
            decisions: Vec::new(),
            pinned: 0,
            blocked: 0,
            latest: None,
            depths: 0,
            lbds: 0,
        };
        if may_replace {
            learner.replace_propagators();
        }
        Ok(learner)
    }

    pub(crate) fn store(&self) -> &Store {
        &self.problem.engine.store
    }

    /// How many of the decisions are the subproblem's, or pinned.
    fn unfree(&self) -> usize {
        self.pinned.max(self.subproblem.len())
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
                Err(Halt::Failed(propagator)) => {
                    return Ok(Some(Culprit::Propagator(propagator.expect("only a propagator has run"))));
                }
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
        let unfree = self.unfree();
        let Self { problem: Problem { engine, metadata, .. }, nogoods, heuristics, decisions, .. } = self;
        let Learnt { facts, level, jump_level, lbd } =
            self.analysis.run(engine, nogoods, &mut heuristics.vsids, decisions, unfree, &mut cx.timer)?;
        let depth = level.saturating_sub(SEARCH_LEVEL);
        if depth <= unfree {
            return self.refute(cx, depth);
        }
        cx.check_failures()?;
        let target = heuristics.backjump_target(depth, jump_level.saturating_sub(SEARCH_LEVEL).max(self.pinned), cx);
        self.depths += decisions.len() as u64;
        self.lbds += u64::from(lbd);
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
        let Problem { engine, metadata, .. } = &mut self.problem;
        let Analysis { reasons, cited, .. } = &mut self.analysis;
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
        self.heuristics.on_failure(&failure);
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
        self.heuristics.vsids.note_undoing(store, SEARCH_LEVEL + depth);
        if depth < self.decisions.len() {
            self.decisions.truncate(depth);
            store.backtrack_to(SEARCH_LEVEL + depth);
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
        self.heuristics.on_restart();
        self.begin_run(cx);
    }

    fn begin_run(&mut self, cx: &mut Context<'_>) {
        self.backjump(cx, self.pinned);
        self.heuristics.begin_run(&mut self.problem, cx);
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
        self.heuristics.restarter.reset();
        Ok(())
    }

    fn accept_solution(&mut self, cx: &Context<'_>) {
        let store = &self.problem.engine.store;
        self.state = State::AtSolution;
        self.heuristics.on_solution(store);
        match &cx.parameters.objective {
            Some(objective) => _ = objective.record(store, &self.problem.metadata.vars),
            None if self.pinned == 0 => {
                self.heuristics.vsids.follow_solution(&store.values_of(&self.problem.metadata.vars))
            }
            None => {}
        }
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

    /// Begins again from the top, with this policy.
    pub(crate) fn restart_with(&mut self, policy: Policy, cx: &mut Context<'_>) {
        assert_eq!(self.pinned, 0, "returning to the root would repeat the solutions under the pinned decisions");
        self.heuristics.policy = policy;
        self.heuristics.is_first_run = true;
        self.begin_run(cx);
    }

    /// Just after a restart: rules out the subtrees that another search of the same subproblem has finished.
    pub(crate) fn skip_subtrees(&mut self, subtrees: impl Iterator<Item: Iterator<Item = Literal>>) {
        self.nogoods.release_subtrees();
        for path in subtrees {
            self.nogoods.keep_subtree(&self.problem.engine.store, self.subproblem.iter().copied().chain(path));
        }
    }

    /// The share of the open decisions that a nogood has rested on, on average. Where that is nearly all of them,
    /// nogoods rule out little that backtracking would not.
    pub(crate) fn share_of_decisions_blamed(&self) -> Option<f64> {
        (self.depths > 0).then(|| self.lbds as f64 / self.depths as f64)
    }
}
