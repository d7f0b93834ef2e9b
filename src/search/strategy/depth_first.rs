//! Depth-first search of a binary tree: a decision, then its refutation. The stack is explicit.
//!
//! Level 2 of the store holds the assumptions and the part. Above that, each open decision has a
//! level, and a refutation joins the level that it is taken at.

use std::collections::HashSet;

use super::contract::{Outcome, Strategy};
use crate::engine::{Literal, Store};
use crate::search::branching::Branching;
use crate::search::context::{Context, Stepped};
use crate::search::limits::StopReason;
use crate::search::restarts::Restarter;

/// No more refutations are remembered, and no more literals are spent on telling them.
const MOST_TO_TELL: usize = 1 << 18;

/// How a node is reached, and who chooses there. The defaults propagate to a fixpoint.
pub(super) trait Style: Send {
    fn start(&mut self, _store: &mut Store, _variables: usize) {}

    fn give<'a>(&self, cx: &mut Context<'a>, part: &[Literal]) -> Stepped<'a> {
        cx.give(part)
    }

    fn choose(&self, cx: &mut Context<'_>, branching: &mut Branching) -> Option<Literal> {
        branching.choose(cx)
    }

    fn decide<'a>(&self, cx: &mut Context<'a>, decision: Literal) -> Stepped<'a> {
        cx.take(decision)
    }
}

pub(super) struct Fixpoint;

impl Style for Fixpoint {}

pub(in crate::search) struct DepthFirst {
    style: Box<dyn Style>,
    pub(in crate::search) branching: Branching,
    restarter: Restarter,
    /// The open decisions, oldest first.
    decisions: Vec<Literal>,
    /// The decisions whose subtrees are done, each with how many of the open ones lie above it.
    refuted: Vec<(Literal, usize)>,
    has_lost_track: bool,
    at: Position,
    /// The distinguishing values of those solutions that search could meet again.
    seen: HashSet<Vec<i32>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Position {
    Open,
    DeadEnd,
    Solution,
    /// Open, but meanwhile someone else may have found a better solution.
    Paused,
}

impl Strategy for DepthFirst {
    fn start(&mut self, cx: &mut Context<'_>) {
        self.style.start(&mut cx.engine.store, cx.overseer.layout.vars.len());
        self.branching.start(cx);
    }

    fn enter(&mut self, cx: &mut Context<'_>, part: &[Literal]) -> Result<bool, StopReason> {
        cx.store().backtrack_to(1);
        cx.store().open_level();
        self.decisions.clear();
        self.refuted.clear();
        self.seen.clear();
        self.has_lost_track = false;
        let stepped = self.style.give(cx, part);
        self.arrive(stepped)?;
        self.restarter.reset();
        Ok(self.at == Position::Open)
    }

    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason> {
        loop {
            match self.at {
                Position::Solution => self.leave_solution(cx),
                Position::DeadEnd if self.decisions.is_empty() => return Ok(Outcome::Exhausted),
                Position::DeadEnd => self.backtrack(cx)?,
                Position::Open if cx.overseer.meter.calls_for_a_pause() => {
                    self.at = Position::Paused;
                    return Ok(Outcome::Paused);
                }
                Position::Paused => self.arrive(cx.step(None, |_| Ok(())))?,
                Position::Open => match self.choose(cx) {
                    Some(decision) => self.decide(cx, decision)?,
                    None if self.accept_solution(cx) => return Ok(Outcome::Solution),
                    None => {}
                },
            }
        }
    }
}

impl DepthFirst {
    pub(super) fn new(style: Box<dyn Style>, branching: Branching, restarter: Restarter) -> Self {
        let (decisions, refuted, seen) = Default::default();
        Self { style, branching, restarter, decisions, refuted, has_lost_track: false, at: Position::DeadEnd, seen }
    }

    pub(in crate::search) fn choose(&mut self, cx: &mut Context<'_>) -> Option<Literal> {
        self.style.choose(cx, &mut self.branching)
    }

    fn decide(&mut self, cx: &mut Context<'_>, decision: Literal) -> Result<(), StopReason> {
        cx.open_decision(decision, self.decisions.len())?;
        self.decisions.push(decision);
        self.arrive(self.style.decide(cx, decision))
    }

    /// Moves to the next node that is not below the latest decision.
    fn backtrack(&mut self, cx: &mut Context<'_>) -> Result<(), StopReason> {
        let decision = self.undo_decision(cx).expect("one is open");
        let depth = self.decisions.len();
        cx.check_failures()?;
        if self.restarter.is_due(depth) {
            return self.restart(cx);
        } else if cx.store().is_fixed(decision.var()) {
            // Forward checking decides even on a last value, which leaves nothing else to try.
            return Ok(());
        }
        cx.overseer.tell(|observer| observer.on_refutation(!decision, depth));
        if self.refuted.len() < MOST_TO_TELL {
            self.refuted.push((decision, depth));
        } else {
            self.has_lost_track = true;
        }
        self.arrive(cx.take(!decision))
    }

    fn undo_decision(&mut self, cx: &mut Context<'_>) -> Option<Literal> {
        let decision = self.decisions.pop()?;
        while self.refuted.pop_if(|(_, depth)| *depth > self.decisions.len()).is_some() {}
        cx.close_level();
        Some(decision)
    }

    /// Drops the open decisions. What was refuted with none open stays refuted.
    fn restart(&mut self, cx: &mut Context<'_>) -> Result<(), StopReason> {
        while self.undo_decision(cx).is_some() {}
        cx.note_restart();
        self.branching.on_restart();
        self.restarter.begin_run();
        self.arrive(cx.step(None, |_| Ok(())))
    }

    fn arrive(&mut self, stepped: Stepped<'_>) -> Result<(), StopReason> {
        self.at = Position::Open;
        if let Some(failure) = stepped? {
            self.at = Position::DeadEnd;
            self.restarter.note_failure();
            self.branching.on_failure(&failure);
        }
        Ok(())
    }

    /// Tells whether the solution is a new one.
    fn accept_solution(&mut self, cx: &mut Context<'_>) -> bool {
        self.at = Position::Solution;
        if !self.seen.is_empty() && self.seen.contains(&cx.distinguishing_values()) {
            return false;
        }
        self.branching.on_solution(&cx.engine.store);
        match &cx.overseer.plan.objective {
            Some(objective) => objective.record(&cx.engine.store),
            // A restart would meet this solution again.
            None => self.restarter.stop(),
        }
        true
    }

    /// Drops the decisions whose opposites could only give the same distinguishing values.
    fn leave_solution(&mut self, cx: &mut Context<'_>) {
        self.at = Position::DeadEnd;
        let (plan, layout) = (cx.overseer.plan, cx.overseer.layout);
        if plan.distinct_on.is_none() {
            return;
        }
        let values = cx.distinguishing_values();
        let mattered =
            |store: &Store| store.trailed_from(store.level_start()).any(|index| plan.distinguishes(layout.vars[index]));
        while !mattered(cx.store()) && self.undo_decision(cx).is_some() {}
        // Only the opposite of a decision on some other variable can lead to them again.
        if !self.decisions.iter().all(|decision| plan.distinguishes(decision.var())) {
            self.seen.insert(values);
        }
    }

    /// Visits some nodes, passing over solutions, so that the branchers find out where the failures are.
    pub(in crate::search) fn rehearse(&mut self, cx: &mut Context<'_>, nodes: usize) -> Result<(), StopReason> {
        for _ in 0..nodes {
            match (self.at == Position::Open).then(|| self.choose(cx)).flatten() {
                Some(decision) => self.decide(cx, decision)?,
                None if self.decisions.is_empty() => break,
                None => {
                    self.at = Position::DeadEnd;
                    self.backtrack(cx)?;
                }
            }
        }
        Ok(())
    }

    /// The subtrees that are done, each as the decisions that lead to it, unless they are too many to tell.
    pub(super) fn finished_subtrees(&self) -> Option<impl Iterator<Item = impl Iterator<Item = Literal>>> {
        let length: usize = self.refuted.iter().map(|(_, depth)| depth + 1).sum();
        let path = move |&(last, depth): &(Literal, usize)| self.decisions[..depth].iter().copied().chain([last]);
        (!self.has_lost_track && length <= MOST_TO_TELL).then(|| self.refuted.iter().map(path))
    }

    /// Another search has found the solution that has these distinguishing values.
    pub(super) fn pass_over(&mut self, values: Vec<i32>) {
        self.seen.insert(values);
    }
}
