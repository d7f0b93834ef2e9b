//! The default search: depth-first search and learning take turns on the same problem, each with a core
//! of its own, and the first to finish ends it.
//!
//! Either can be far quicker than the other. They share the objective's bound and the best solution, and
//! the learner is told which subtrees are done, so it never finds a solution again. Depth-first search
//! passes over those that the learner found.

use super::contract::{Outcome, Strategy, values_in};
use super::depth_first::DepthFirst;
use super::learning::Learning;
use crate::engine::Literal;
use crate::search::context::Context;
use crate::search::knob;
use crate::search::limits::StopReason;

/// Once the learner has found this many solutions of a part, it finishes that part alone.
const MOST_FOUND_BY_LEARNING: usize = 3;

pub(super) struct Alternation {
    plain: DepthFirst,
    /// Made at its first turn.
    learning: Option<Learning>,
    turn: Turn,
    part: Vec<Literal>,
    learner_is_in_part: bool,
    found_by_learning: usize,
    found_by_plain: bool,
    /// The best solution, if depth-first search has found it since the learner's last turn.
    best: Vec<i32>,
    /// The work that each has done, and when the turn began.
    spent: [u64; 2],
    turn_began: u64,
    turn_ends: u64,
    failures_at_entry: u64,
    latest_solution: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Turn {
    Plain,
    Learning,
}

impl Alternation {
    pub(super) fn new(plain: DepthFirst) -> Self {
        Self {
            plain,
            learning: None,
            turn: Turn::Plain,
            part: Vec::new(),
            learner_is_in_part: false,
            found_by_learning: 0,
            found_by_plain: false,
            best: Vec::new(),
            spent: [0; 2],
            turn_began: 0,
            turn_ends: 0,
            failures_at_entry: 0,
            latest_solution: 0,
        }
    }

    fn begin_turn(&mut self, cx: &Context<'_>, turn: Turn, length: u64) {
        let now = cx.overseer.meter.work;
        (self.turn, self.turn_began, self.turn_ends) = (turn, now, now.saturating_add(length));
    }

    /// Tells whether the part may still hold a solution.
    fn change_turn(&mut self, cx: &mut Context<'_>) -> Result<bool, StopReason> {
        self.spent[self.turn as usize] += cx.overseer.meter.work - self.turn_began;
        let length = (knob("TURN", 1e6) as u64).max((self.spent[0] + self.spent[1]) / 8);
        let share = knob("SHARE", 0.5);
        if knob("SHOW", 0.0) > 0.0
            && self.turn == Turn::Learning
            && let Some(Learning { learner, .. }) = &self.learning
        {
            let n = cx.overseer.statistics.nogoods.max(1) as f64;
            eprintln!(
                "t {:.3} work {:?} progress {:.2e} nogoods {n} failures {} depth {:.1} glue {:.1}",
                cx.overseer.meter.started.elapsed().as_secs_f64(),
                self.spent,
                self.plain.progress(),
                cx.overseer.statistics.failures,
                learner.depths as f64 / n,
                learner.glues as f64 / n
            );
        }
        let solutions = cx.overseer.statistics.solutions;
        let is_counting = cx.overseer.plan.objective.is_none() && solutions > 2;
        let is_easy = cx.overseer.statistics.failures - self.failures_at_entry < 50
            || is_counting && cx.overseer.meter.work - self.latest_solution < cx.overseer.meter.work / 4;
        let subtrees = self.plain.finished_subtrees();
        if self.turn == Turn::Learning || is_easy || subtrees.is_none() && self.found_by_plain {
            drop(subtrees);
            self.begin_turn(cx, Turn::Plain, (length as f64 * (1.0 - share)) as u64);
            return Ok(true);
        }
        drop(subtrees);
        self.begin_turn(cx, Turn::Learning, (length as f64 * share) as u64);
        let learning = self.learning.get_or_insert_with(|| Learning::new(cx, Vec::new()));
        if !std::mem::replace(&mut self.learner_is_in_part, true) && !learning.enter(cx, &self.part)? {
            return Ok(false);
        }
        learning.learner.activity.aim_at(std::mem::take(&mut self.best));
        learning.learner.exclude(&mut cx.of(&mut learning.core), self.plain.finished_subtrees().into_iter().flatten());
        Ok(true)
    }

    fn note_solution(&mut self, cx: &mut Context<'_>) {
        let is_optimising = cx.overseer.plan.objective.is_some();
        if self.turn == Turn::Plain {
            self.latest_solution = cx.overseer.meter.work;
        }
        self.found_by_plain |= self.turn == Turn::Plain && !is_optimising;
        if self.turn == Turn::Plain && is_optimising {
            self.best = cx.overseer.layout.vars.iter().map(|&var| cx.engine.store.min(var)).collect();
        }
        let Some(learning) = &mut self.learning else { return };
        match self.turn {
            Turn::Plain => {}
            Turn::Learning if is_optimising => self.plain.branching.on_solution(&learning.core.engine.store),
            Turn::Learning => {
                self.plain.seen.insert(cx.of(&mut learning.core).distinguishing_values());
                self.found_by_learning += 1;
                if self.found_by_learning >= MOST_FOUND_BY_LEARNING {
                    self.turn_ends = u64::MAX;
                }
            }
        }
    }
}

impl Strategy for Alternation {
    fn start(&mut self, cx: &mut Context<'_>) {
        self.plain.start(cx);
    }

    fn enter(&mut self, cx: &mut Context<'_>, part: &[Literal]) -> Result<bool, StopReason> {
        (self.part, self.learner_is_in_part, self.found_by_learning) = (part.to_vec(), false, 0);
        self.found_by_plain = false;
        self.plain.seen.clear();
        let is_alive = self.plain.enter(cx, part)?;
        self.failures_at_entry = cx.overseer.statistics.failures;
        self.begin_turn(cx, Turn::Plain, knob("FIRST", 1e6) as u64);
        Ok(is_alive)
    }

    fn advance(&mut self, cx: &mut Context<'_>) -> Result<Outcome, StopReason> {
        loop {
            cx.overseer.meter.pause_at = self.turn_ends;
            let outcome = match (self.turn, &mut self.learning) {
                (Turn::Learning, Some(learning)) => learning.advance(cx)?,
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
        match (self.turn, &self.learning) {
            (Turn::Learning, Some(learning)) => learning.values(cx),
            _ => values_in(&cx.engine.store, cx),
        }
    }
}
