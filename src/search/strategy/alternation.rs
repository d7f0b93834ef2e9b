//! The default search: depth-first search and learning take turns on the same problem, each with a core
//! of its own, and the first to finish ends it. `shares` says how long a turn is.
//!
//! They share the objective's bound and the best solution. The learner is told which subtrees are done,
//! so it never finds a solution again, and depth-first search passes over those that the learner found.

use super::contract::{Outcome, Strategy, values_in};
use super::depth_first::DepthFirst;
use super::learning::{Learning, MOST_BLOCKED};
use super::shares::{Shares, Side};
use crate::engine::Literal;
use crate::search::context::Context;
use crate::search::limits::StopReason;

/// Once the learner has found this many solutions of a part, it finishes that part alone.
const MOST_FOUND_BY_LEARNING: usize = 3;
// The learner can give up its turn only while each of its solutions is ruled out by a nogood.
const _: () = assert!(MOST_FOUND_BY_LEARNING <= MOST_BLOCKED);

pub(super) struct Alternation {
    plain: DepthFirst,
    /// Made at its first turn.
    learning: Option<Learning>,
    shares: Shares,
    part: PartState,
    /// When optimising: the best solution, if depth-first search has found it since the learner's last turn.
    best: Option<Vec<i32>>,
}

#[derive(Default)]
struct PartState {
    literals: Vec<Literal>,
    has_learner: bool,
    /// By side: the solutions that must not be found again.
    found: [usize; 2],
}

impl Alternation {
    pub(super) fn new(plain: DepthFirst) -> Self {
        Self { plain, learning: None, shares: Shares::default(), part: PartState::default(), best: None }
    }

    /// Tells whether the part may still hold a solution.
    fn change_turn(&mut self, cx: &mut Context<'_>) -> Result<bool, StopReason> {
        let subtrees = self.plain.finished_subtrees();
        let may_learn = subtrees.is_some() || self.part.found[Side::Plain as usize] == 0;
        if self.shares.next_turn(&cx.overseer, may_learn) == Side::Plain {
            return Ok(true);
        }
        let learning = self.learning.get_or_insert_with(|| Learning::new(cx, Vec::new()));
        if !std::mem::replace(&mut self.part.has_learner, true) && !learning.enter(cx, &self.part.literals)? {
            return Ok(false);
        }
        learning.catch_up(cx, subtrees.into_iter().flatten(), self.best.take());
        Ok(true)
    }

    fn note_solution(&mut self, cx: &mut Context<'_>) {
        let (side, is_optimising) = (self.shares.side(), cx.overseer.plan.objective.is_some());
        match (side, &mut self.learning) {
            (Side::Learning, Some(learning)) if is_optimising => self.plain.branching.on_solution(learning.store()),
            (Side::Learning, Some(learning)) => self.plain.pass_over(learning.distinguishing_values(cx)),
            _ if is_optimising => self.best = Some(values_in(&cx.engine.store, &cx.overseer.layout.vars)),
            _ => self.shares.note_counted_solution(&cx.overseer),
        }
        self.part.found[side as usize] += usize::from(!is_optimising);
        if self.part.found[Side::Learning as usize] >= MOST_FOUND_BY_LEARNING {
            self.shares.never_end_turn();
        }
    }
}

impl Strategy for Alternation {
    fn start(&mut self, cx: &mut Context<'_>) {
        self.plain.start(cx);
    }

    fn enter(&mut self, cx: &mut Context<'_>, part: &[Literal]) -> Result<bool, StopReason> {
        self.part = PartState { literals: part.to_vec(), ..PartState::default() };
        let is_alive = self.plain.enter(cx, part)?;
        self.shares.begin_part(&cx.overseer);
        Ok(is_alive)
    }

    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason> {
        loop {
            cx.overseer.meter.pause_at = self.shares.turn_ends();
            let outcome = match (self.shares.side(), &mut self.learning) {
                (Side::Learning, Some(learning)) => learning.advance(cx)?,
                _ => self.plain.advance(cx)?,
            };
            match outcome {
                Outcome::Paused if self.change_turn(cx)? => {}
                Outcome::Paused | Outcome::Exhausted => return Ok(Outcome::Exhausted),
                Outcome::Solution => {
                    self.note_solution(cx);
                    return Ok(Outcome::Solution);
                }
            }
        }
    }

    fn values(&self, cx: &Context<'_>) -> Vec<i32> {
        match (self.shares.side(), &self.learning) {
            (Side::Learning, Some(learning)) => learning.values(cx),
            _ => self.plain.values(cx),
        }
    }
}
