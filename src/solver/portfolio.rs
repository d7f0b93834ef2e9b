//! The default search: depth-first search and learning take turns on the same problem, each with a core
//! of its own, and the first to finish ends it. `shares` says how long a turn is.
//!
//! They share the objective's bound and the best solution. The learner is told which subtrees are done,
//! so it never finds a solution again, and depth-first search passes over those that the learner found.

use super::shares::{Shares, Side};
use crate::compile::Problem;
use crate::engine::Literal;
use crate::learning::{Learner, MOST_BLOCKED};
use crate::search::{Context, Progress, StopReason, Strategy, TreeSearch};

/// Once the learner has found this many solutions of a subproblem, it finishes that alone.
const MOST_FOUND_BY_LEARNING: usize = 3;
// The learner can give up its turn only while each of its solutions is blocked by a nogood.
const _: () = assert!(MOST_FOUND_BY_LEARNING <= MOST_BLOCKED);

/// Makes the learner's copy of a problem.
pub(super) type CopyProblem = Box<dyn Fn(&Problem) -> Problem + Send>;

pub(super) struct Portfolio {
    plain: TreeSearch,
    /// Made at its first turn.
    learner: Option<Learner>,
    copy_problem: CopyProblem,
    shares: Shares,
    subproblem: Vec<Literal>,
    has_learner_entered: bool,
    /// By side: the solutions of the subproblem that must not be found again.
    found: [usize; 2],
    /// When optimising: the best solution, if depth-first search has found it since the learner's last turn.
    best: Option<Vec<i32>>,
}

impl Portfolio {
    pub(super) fn new(plain: TreeSearch, copy_problem: CopyProblem, shares: Shares) -> Self {
        Self {
            plain,
            learner: None,
            copy_problem,
            shares,
            subproblem: Vec::new(),
            has_learner_entered: false,
            found: [0; 2],
            best: None,
        }
    }

    /// Tells whether the subproblem may still hold a solution.
    fn change_turn(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<bool, StopReason> {
        let subtrees = self.plain.finished_subtrees();
        let may_learn = subtrees.is_some() || self.found[Side::Plain as usize] == 0;
        if self.shares.next_turn(cx, may_learn) == Side::Plain {
            return Ok(true);
        }
        let learner = match &mut self.learner {
            Some(learner) => learner,
            none => none.insert(Learner::new((self.copy_problem)(problem), Vec::new(), cx)?),
        };
        if !std::mem::replace(&mut self.has_learner_entered, true) && !learner.enter(problem, cx, &self.subproblem)? {
            return Ok(false);
        }
        learner.catch_up(cx, subtrees.into_iter().flatten(), self.best.take());
        Ok(true)
    }

    fn note_solution(&mut self, problem: &Problem, cx: &mut Context<'_>) {
        let (side, is_optimising, tree) = (self.shares.side(), cx.parameters.objective.is_some(), &mut self.plain.tree);
        match (side, &mut self.learner) {
            (Side::Learning, Some(learner)) if is_optimising => tree.branching.on_solution(learner.store()),
            (Side::Learning, Some(learner)) => {
                tree.seen.insert(learner.store().values_of(cx.parameters.projection(&problem.metadata.model.vars)));
            }
            _ if is_optimising => self.best = Some(problem.engine.store.values_of(&problem.metadata.vars)),
            _ => self.shares.note_counted_solution(cx),
        }
        self.found[side as usize] += usize::from(!is_optimising);
        if self.found[Side::Learning as usize] >= MOST_FOUND_BY_LEARNING {
            self.shares.never_end_turn();
        }
    }
}

impl Strategy for Portfolio {
    fn enter(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        subproblem: &[Literal],
    ) -> Result<bool, StopReason> {
        (self.subproblem, self.has_learner_entered, self.found) = (subproblem.to_vec(), false, [0; 2]);
        let is_alive = self.plain.enter(problem, cx, subproblem)?;
        self.shares.begin_part(cx);
        Ok(is_alive)
    }

    fn advance(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason> {
        loop {
            cx.timer.pause_at = self.shares.turn_ends();
            let progress = match (self.shares.side(), &mut self.learner) {
                (Side::Learning, Some(learner)) => learner.advance(problem, cx)?,
                _ => self.plain.advance(problem, cx)?,
            };
            match progress {
                Progress::Paused if self.change_turn(problem, cx)? => {}
                Progress::Paused | Progress::Exhausted => return Ok(Progress::Exhausted),
                Progress::Solution => {
                    self.note_solution(problem, cx);
                    return Ok(Progress::Solution);
                }
            }
        }
    }

    fn values(&self, problem: &Problem) -> Vec<i32> {
        match (self.shares.side(), &self.learner) {
            (Side::Learning, Some(learner)) => learner.values(problem),
            _ => self.plain.values(problem),
        }
    }
}
