//! How the default search shares its work between depth-first search and learning.
//!
//! A failure teaches the learner at least as much, so where it costs the learner little more, the learner gets
//! most of the work. Where it costs several times as much, as on queens or a knapsack, depth-first search is
//! usually far quicker. But what learning saves grows with the problem, so its least share grows with the search.

use crate::compile::Metadata;
use crate::search::Context;

/// The unit tests take many turns on small models.
const SHRINK: u32 = if cfg!(test) { 11 } else { 0 };

/// Depth-first search goes first, for some milliseconds. On a fused model it is much the faster, and the learner
/// needs the model compiled again.
const FIRST_TURN: u64 = 1 << 20 >> SHRINK;
const FIRST_TURN_IF_FUSED: u64 = 1 << 25 >> SHRINK;

/// The two turns of a round take this much work, or this part of all the work so far.
const SHORTEST_ROUND: u64 = 1 << 20 >> SHRINK;
const ROUNDS_IN_THE_WHOLE: u64 = 8;

/// A search that has failed less often than this is long only because the model is large.
const FEW_FAILURES: u64 = 50 >> SHRINK;

/// The shares are equal when a failure costs the learner this many times as much.
const EVEN_RATIO: f64 = 2.2;
/// The same for a model of disjunctions or of many clauses, on which learning thrives.
const EVEN_RATIO_IF_LOGICAL: f64 = 6.0;
const FIRST_SHARE: f64 = 0.5;
const LEAST_SHARE: f64 = 0.1;
/// The learner's least share rises to this, which it reaches after as much work as this many first turns.
const LEAST_SHARE_IN_THE_END: f64 = 0.4;
const FIRST_TURNS_IN_THE_END: f64 = 48.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Side {
    #[default]
    Plain,
    Learning,
}

#[derive(Clone, Copy, Default)]
struct Effort {
    work: u64,
    failures: u64,
}

impl Effort {
    fn so_far(cx: &Context<'_>) -> Self {
        Self { work: cx.timer.ticks, failures: cx.statistics.failures }
    }

    fn for_each_failure(self) -> f64 {
        self.work as f64 / self.failures.max(1) as f64
    }
}

#[derive(Default)]
pub(super) struct Shares {
    first_turn: u64,
    even_ratio: f64,
    side: Side,
    /// By side.
    spent: [Effort; 2],
    turn_began: Effort,
    turn_ends: u64,
    /// How many solutions depth-first search has listed, and how much work had been done at the latest.
    solutions: u64,
    latest_solution: u64,
}

impl Shares {
    pub(super) fn new(metadata: &Metadata, is_fused: bool) -> Self {
        // The compiler adds a Boolean for each disjunction, such as the order of two tasks.
        let is_disjunctive = metadata.vars.len() > metadata.model.vars.len();
        let is_logical = is_disjunctive || 4 * metadata.clauses > metadata.vars.len();
        let even_ratio = if is_logical { EVEN_RATIO_IF_LOGICAL } else { EVEN_RATIO };
        Self { first_turn: if is_fused { FIRST_TURN_IF_FUSED } else { FIRST_TURN }, even_ratio, ..Self::default() }
    }

    pub(super) fn side(&self) -> Side {
        self.side
    }

    pub(super) fn turn_ends(&self) -> u64 {
        self.turn_ends
    }

    pub(super) fn never_end_turn(&mut self) {
        self.turn_ends = u64::MAX;
    }

    /// The first part counts from here, as the work on the root may have been done by an earlier search. Later ones
    /// go on with the shares that were found.
    pub(super) fn begin_part(&mut self, cx: &Context<'_>) {
        if self.turn_ends > 0 {
            self.end_turn(cx);
        }
        let first = self.first_turn;
        let length = if self.spent[Side::Learning as usize].work == 0 { first } else { SHORTEST_ROUND / 8 };
        self.begin_turn(cx, Side::Plain, length);
    }

    pub(super) fn note_counted_solution(&mut self, cx: &Context<'_>) {
        self.solutions += 1;
        self.latest_solution = self.total_work() + cx.timer.ticks - self.turn_began.work;
    }

    pub(super) fn next_turn(&mut self, cx: &Context<'_>, may_learn: bool) -> Side {
        self.end_turn(cx);
        let total = self.total_work();
        let round = SHORTEST_ROUND.max(total / ROUNDS_IN_THE_WHOLE) as f64;
        let is_counting_well = self.solutions > 2 && total - self.latest_solution < total / 4;
        let is_hard = self.spent[Side::Plain as usize].failures > FEW_FAILURES && !is_counting_well;
        if self.side == Side::Plain && may_learn && is_hard {
            self.begin_turn(cx, Side::Learning, (round * self.share_of_learning()) as u64);
        } else {
            self.begin_turn(cx, Side::Plain, (round * (1.0 - self.share_of_learning())) as u64);
        }
        self.side
    }

    fn share_of_learning(&self) -> f64 {
        let [plain, learning] = self.spent;
        if learning.work == 0 {
            return FIRST_SHARE;
        }
        let ratio = learning.for_each_failure() / plain.for_each_failure() / self.even_ratio;
        let end = FIRST_TURNS_IN_THE_END * self.first_turn as f64;
        let least = LEAST_SHARE_IN_THE_END * (self.total_work() as f64 / end).min(1.0);
        (1.0 / (1.0 + (ratio * ratio) * (ratio * ratio))).clamp(least.max(LEAST_SHARE), 1.0 - LEAST_SHARE)
    }

    fn end_turn(&mut self, cx: &Context<'_>) {
        let (now, spent) = (Effort::so_far(cx), &mut self.spent[self.side as usize]);
        spent.work += now.work - self.turn_began.work;
        spent.failures += now.failures - self.turn_began.failures;
    }

    fn total_work(&self) -> u64 {
        self.spent[0].work + self.spent[1].work
    }

    fn begin_turn(&mut self, cx: &Context<'_>, side: Side, length: u64) {
        (self.side, self.turn_began) = (side, Effort::so_far(cx));
        self.turn_ends = self.turn_began.work.saturating_add(length);
    }
}
