//! The loop of a search that learns.
//!
//! ```text
//! level ROOT    the assumptions and the objective's bound, which nogoods take for granted
//! then          the literals of the part, so that what is learnt holds in other parts too
//! then          pinned decisions, when there are many solutions: no backjump or restart undoes them
//! then          free decisions
//! ```
//!
//! The first few solutions are each ruled out by a nogood. After that, a solution pins the decisions that
//! led to it, and they are refuted from the last to the first, as depth-first search would. So nothing
//! is kept for each solution.

use super::activity::Activity;
use super::analysis::{Analysis, Lesson};
use super::nogoods::{Nogoods, ROOT, Violated};
use crate::compile::Method;
use crate::constraints::{graphs, logic};
use crate::engine::{Cause, Fact, Halt, Literal};
use crate::search::brancher::AnyBrancher;
use crate::search::branching::Branching;
use crate::search::context::Context;
use crate::search::limits::StopReason;
use crate::search::nogood::{Nogood, spelt};
use crate::search::plan::Plan;
use crate::search::restarts::{Restarter, Restarts};
use crate::search::strategy::contract::{Outcome, values_in};

const SHORTEST_RUN: u64 = 100;
const WORK_PER_DECISION: usize = 32;

/// After this many failures without a better solution, every other run chooses as depth-first search does. That
/// completes the assignment in some order, and on sequencing problems the nogoods then meet again far more often.
const LONG_PROOF: u64 = 1000;

/// How many solutions are ruled out by nogoods, which leave search free to restart.
pub(in crate::search::strategy) const MOST_BLOCKED: usize = 4;

pub(super) struct Learner {
    branching: Branching,
    has_chosen_branchers: bool,
    activity: Activity,
    /// Takes the place of `activity` in every other run of a long proof.
    weights: Branching,
    run_is_by_weights: bool,
    failures_since_solution: u64,
    nogoods: Nogoods,
    analysis: Analysis,
    restarter: Restarter,
    state: State,
    part: Vec<Literal>,
    /// One for each level above the root: first the part's literals, and the first `pinned` of them stay.
    decisions: Vec<Literal>,
    pinned: usize,
    blocked: usize,
    /// The latest decision or refutation.
    latest: Option<Literal>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    New,
    Searching,
    AtSolution,
    PartDone,
    /// No part has any more solutions.
    Refuted,
}

enum Clash {
    Propagator(usize),
    Nogood(Violated),
}

impl Learner {
    pub(super) fn new(plan: &Plan, branchers: Vec<Box<dyn AnyBrancher>>) -> Self {
        let usual = if branchers.is_empty() { Restarts::luby(SHORTEST_RUN) } else { Restarts::never() };
        Self {
            restarter: Restarter::following(plan.restarts.unwrap_or(usual)),
            has_chosen_branchers: !branchers.is_empty(),
            branching: Branching::new(branchers, plan),
            activity: Activity::default(),
            weights: Branching::new(Vec::new(), plan),
            run_is_by_weights: false,
            failures_since_solution: 0,
            nogoods: Nogoods::default(),
            analysis: Analysis::default(),
            state: State::New,
            part: Vec::new(),
            decisions: Vec::new(),
            pinned: 0,
            blocked: 0,
            latest: None,
        }
    }

    pub(super) fn enter(&mut self, cx: &mut Context<'_>, part: &[Literal]) -> Result<bool, StopReason> {
        if self.state == State::New {
            self.state = if self.start(cx)? { State::Searching } else { State::Refuted };
        }
        if self.state == State::Refuted {
            return Ok(false);
        }
        (self.state, self.part, self.pinned, self.blocked) = (State::Searching, part.to_vec(), 0, 0);
        self.restarter.reset();
        self.return_to(cx, 0);
        Ok(true)
    }

    fn start(&mut self, cx: &mut Context<'_>) -> Result<bool, StopReason> {
        if !cx.propagate_root()? {
            return Ok(false);
        }
        cx.store().open_level();
        self.branching.start(cx);
        self.weights.start(cx);
        if !self.has_chosen_branchers {
            self.branching.add_strider(cx);
        }
        if cx.give(&[])?.is_some() {
            return Ok(false);
        }
        cx.store().keep_log();
        let variables = cx.overseer.layout.vars.len();
        (self.nogoods, self.analysis) = (Nogoods::new(variables), Analysis::new(variables));
        self.activity = Activity::new(&cx.engine.store, cx.overseer.layout);
        // Both of those expect every propagator to run.
        if cx.overseer.observer.is_none() && !self.has_chosen_branchers {
            self.adopt_clauses(cx);
            // Nogoods soon do the work of these, and for far less.
            cx.engine.dismiss(|_, propagator| graphs::is_implied(propagator));
        }
        Ok(true)
    }

    /// The model's clauses run faster as nogoods, each of which looks at only two of its variables.
    fn adopt_clauses(&mut self, cx: &mut Context<'_>) {
        let mut clauses = Vec::new();
        cx.engine.dismiss(|id, propagator| logic::as_clauses(propagator, |clause| clauses.push((id, clause))));
        for (id, clause) in clauses {
            self.nogoods.keep(&cx.engine.store, clause.into_iter().map(|literal| !literal), Some(id));
        }
    }

    pub(super) fn advance(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason> {
        if self.state == State::AtSolution {
            self.state = State::Searching;
            self.leave_solution(cx)?;
        }
        while self.state == State::Searching {
            if let Some(clash) = self.propagate(cx)? {
                self.learn(cx, clash)?;
            } else if let Some(&literal) = self.part.get(self.decisions.len()) {
                self.assume(cx, literal);
            } else if self.restarter.is_due(self.decisions.len() - self.pinned.max(self.part.len())) {
                self.restart(cx);
            } else if cx.overseer.meter.calls_for_a_pause() {
                return Ok(Outcome::Paused);
            } else if let Some(decision) = self.choose(cx) {
                self.decide(cx, decision)?;
            } else {
                self.accept_solution(cx);
                return Ok(Outcome::Solution);
            }
        }
        Ok(Outcome::Exhausted)
    }

    /// Runs the nogoods, which are the cheapest, and the propagators, until none has more to remove.
    fn propagate(&mut self, cx: &mut Context<'_>) -> Result<Option<Clash>, StopReason> {
        loop {
            if let Err(violated) = self.nogoods.propagate(cx.store()) {
                return Ok(Some(Clash::Nogood(violated)));
            }
            cx.overseer.spend(std::mem::take(&mut self.nogoods.work))?;
            match cx.engine.run_next(&mut cx.overseer) {
                Ok(true) => {}
                Ok(false) => return Ok(None),
                Err(Halt::Failed(propagator)) => return Ok(Some(Clash::Propagator(propagator))),
                Err(Halt::Stopped(reason)) => return Err(reason),
            }
        }
    }

    /// Derives a nogood from a dead end, jumps back, and lets the nogood narrow there.
    fn learn(&mut self, cx: &mut Context<'_>, clash: Clash) -> Result<(), StopReason> {
        let conflict = self.facts_of(cx, clash);
        let floor = self.pinned.max(self.part.len());
        let lesson = self.analysis.run(
            conflict,
            cx.engine,
            &mut self.nogoods,
            &mut self.activity,
            &self.decisions,
            floor,
            |work| cx.overseer.spend(work),
        )?;
        cx.overseer.spend(std::mem::take(&mut self.analysis.work))?;
        let Lesson { facts, level, jump_level, glue } = lesson;
        let depth = level.saturating_sub(ROOT);
        if depth <= floor {
            return self.refute(cx, depth);
        }
        cx.check_failures()?;
        let target = jump_level.saturating_sub(ROOT).max(self.pinned);
        cx.overseer.statistics.nogoods += 1;
        cx.overseer.statistics.backjumps += u64::from(target + 1 < self.decisions.len());
        let (store, vars) = (&cx.engine.store, &cx.overseer.layout.vars);
        let shown_depth = target.saturating_sub(self.part.len());
        cx.overseer.tell(|observer| observer.on_nogood(&Nogood::new(spelt(&facts, store, vars)), shown_depth));
        self.nogoods.learn(&cx.engine.store, facts, glue);
        self.return_to(cx, target);
        Ok(())
    }

    /// Counts a dead end, and returns the facts that cannot all hold.
    fn facts_of(&mut self, cx: &mut Context<'_>, clash: Clash) -> Vec<Fact> {
        let mut facts = Vec::new();
        let culprit = match clash {
            Clash::Propagator(propagator) => {
                cx.engine.explain_failure(propagator, &mut facts);
                Some(propagator)
            }
            Clash::Nogood(Violated(nogood)) => {
                facts.extend_from_slice(self.nogoods.used(nogood));
                self.nogoods.origin(nogood)
            }
        };
        let failure = cx.fail(culprit, self.latest);
        self.branching.on_failure(&failure);
        self.weights.on_failure(&failure);
        self.failures_since_solution += 1;
        self.restarter.note_failure();
        facts
    }

    fn choose(&mut self, cx: &mut Context<'_>) -> Option<Literal> {
        match cx.overseer.source.options.method {
            Method::Auto if self.run_is_by_weights => self.weights.choose(cx),
            Method::Auto => self.branching.ask(cx).or_else(|| self.activity.choose(&cx.engine.store)),
            Method::Backtrack | Method::Singles => self.branching.choose(cx),
        }
    }

    fn decide(&mut self, cx: &mut Context<'_>, decision: Literal) -> Result<(), StopReason> {
        cx.overseer.spend(WORK_PER_DECISION)?;
        cx.open_decision(decision, self.decisions.len() - self.part.len())?;
        self.take(cx, decision);
        Ok(())
    }

    fn assume(&mut self, cx: &mut Context<'_>, literal: Literal) {
        if literal.truth(cx.store()) == Some(false) {
            self.state = State::PartDone;
        } else {
            cx.store().open_level();
            self.take(cx, literal);
        }
    }

    /// Begins the level that has just been opened.
    fn take(&mut self, cx: &mut Context<'_>, literal: Literal) {
        if self.decisions.is_empty() {
            let log = cx.store().log_mut();
            log.granted = log.now();
        }
        self.decisions.push(literal);
        self.enforce(cx, literal);
    }

    fn enforce(&mut self, cx: &mut Context<'_>, literal: Literal) {
        self.latest = Some(literal);
        cx.store().blame(Cause::Search);
        literal.enforce(cx.store()).expect("the literal is not false");
    }

    /// Undoes all but the first `depth` decisions.
    fn return_to(&mut self, cx: &mut Context<'_>, depth: usize) {
        self.activity.note_undoing(&cx.engine.store, ROOT + depth);
        if depth < self.decisions.len() {
            self.decisions.truncate(depth);
            cx.store().backtrack_to(ROOT + depth);
        }
        self.latest = self.decisions.last().copied();
        if depth == 0 {
            cx.store().blame(Cause::Search);
            if cx.overseer.plan.demand_better(cx.store()).is_err() {
                self.state = State::Refuted;
            }
        }
    }

    fn restart(&mut self, cx: &mut Context<'_>) {
        if self.pinned == 0 {
            cx.note_restart();
        }
        self.weights.on_restart();
        let is_optimising = cx.overseer.plan.objective.is_some();
        let is_long_proof = is_optimising && self.failures_since_solution > LONG_PROOF;
        self.run_is_by_weights = is_long_proof && !self.has_chosen_branchers && !self.run_is_by_weights;
        self.branching.on_restart();
        self.restarter.begin_run();
        self.return_to(cx, self.pinned);
    }

    /// No solution is left under the first `depth` decisions, none of which is free. Takes the opposite of the last.
    fn refute(&mut self, cx: &mut Context<'_>, depth: usize) -> Result<(), StopReason> {
        if depth <= self.part.len() {
            self.state = if depth == 0 { State::Refuted } else { State::PartDone };
            return Ok(());
        }
        cx.check_failures()?;
        let decision = self.decisions[depth - 1];
        self.pinned = depth - 1;
        self.return_to(cx, depth - 1);
        cx.overseer.tell(|observer| observer.on_refutation(!decision, self.pinned - self.part.len()));
        self.enforce(cx, !decision);
        self.restarter.reset();
        Ok(())
    }

    fn accept_solution(&mut self, cx: &mut Context<'_>) {
        let store = &cx.engine.store;
        (self.state, self.failures_since_solution) = (State::AtSolution, 0);
        self.branching.on_solution(store);
        self.weights.on_solution(store);
        if self.pinned == 0 {
            self.activity.aim_at(&values_in(store, &cx.overseer.layout.vars));
        }
        cx.overseer.plan.objective.iter().for_each(|objective| objective.record(store));
    }

    fn leave_solution(&mut self, cx: &mut Context<'_>) -> Result<(), StopReason> {
        let plan = cx.overseer.plan;
        if plan.objective.is_some() {
            self.restart(cx);
            return Ok(());
        }
        let values = cx.distinguishing_vars().iter().map(|&var| Literal::equal(var, cx.engine.store.min(var)));
        if self.blocked < MOST_BLOCKED {
            self.blocked += 1;
            let literals = if plan.distinct_on.is_some() { values.collect() } else { self.decisions.clone() };
            self.restart(cx);
            self.nogoods.keep(&cx.engine.store, literals, None);
            return Ok(());
        }
        // The opposite of a decision on any other variable could lead to the same values.
        if let Some(depth) = self.decisions.iter().position(|decision| !plan.distinguishes(decision.var())) {
            let values: Vec<Literal> = values.collect();
            self.return_to(cx, depth);
            for value in values {
                assert!(self.propagate(cx)?.is_none(), "propagation failed on the way to a solution");
                if value.truth(cx.store()).is_none() {
                    self.decide(cx, value)?;
                }
            }
        }
        self.refute(cx, self.decisions.len())
    }

    /// Only while no solution is pinned.
    pub(super) fn catch_up(
        &mut self,
        cx: &mut Context<'_>,
        subtrees: impl Iterator<Item: Iterator<Item = Literal>>,
        best: Option<Vec<i32>>,
    ) {
        assert_eq!(self.pinned, 0, "returning to the root would repeat the solutions under the pinned decisions");
        best.into_iter().for_each(|best| self.activity.aim_at(&best));
        self.return_to(cx, 0);
        self.nogoods.release();
        for path in subtrees {
            self.nogoods.hold(&cx.engine.store, self.part.iter().copied().chain(path));
        }
    }
}
