//! The default search: one list of searches that take turns on the same problem, by counted work. The first to finish
//! ends it. Plain depth-first search is ten times quicker on some models, and learning on others.
//!
//! They share the best solution. The learner is told which subtrees plain search has finished, so it never finds a
//! solution again, and plain search passes over those that the learner has found.

use super::turns::{Situation, Subsolver, Turns};
use crate::compile::Problem;
use crate::engine::Literal;
use crate::learning::{Learner, MOST_BLOCKED, Policy};
use crate::search::{Branchers, Context, Progress, StopReason, Strategy, TreeSearch};

/// Once the learner has found this many solutions of a subproblem, it finishes that alone.
const MOST_FOUND_BY_LEARNING: usize = 3;
// The learner can give up its turn only while each of its solutions is blocked by a nogood.
const _: () = assert!(MOST_FOUND_BY_LEARNING <= MOST_BLOCKED);

/// Makes the learner's copy of a problem.
pub(super) type CopyProblem = Box<dyn Fn(&Problem) -> Problem + Send>;

pub(super) struct Portfolio {
    turns: Turns,
    /// The count of ticks at which the current turn ends, once one has begun.
    turn_ends: Option<u64>,
    plain: TreeSearch,
    /// Made at its first turn, with these branchers and on such a copy.
    learner: Option<Learner>,
    branchers: Branchers,
    copy_problem: CopyProblem,
    subproblem: Vec<Literal>,
    /// The learner's latest policy, if it has entered the subproblem.
    policy: Option<Policy>,
    /// Plain search has met a failure or a solution that the learner has not been told of, or another thread a solution.
    has_news: bool,
    /// The objective's value in the best solution that this thread knows of.
    best_known: Option<i64>,
    /// How many solutions of the subproblem each has found that must not be found again.
    found_by_plain: usize,
    found_by_learning: usize,
}

impl Strategy for Portfolio {
    fn enter(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        subproblem: &[Literal],
    ) -> Result<bool, StopReason> {
        (self.subproblem, self.policy) = (subproblem.to_vec(), None);
        (self.found_by_plain, self.found_by_learning) = (0, 0);
        self.turn_ends = None;
        self.plain.enter(problem, cx, subproblem)
    }

    fn advance(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason> {
        loop {
            let (ticks, failures) = (cx.timer.ticks, cx.statistics.failures);
            let progress = self.take_turn(problem, cx)?;
            self.turns.charge(cx.timer.ticks - ticks, cx.statistics.failures - failures);
            self.has_news |= self.turns.current() == Subsolver::Plain
                && (progress == Progress::Solution || cx.statistics.failures > failures);
            let best = cx.parameters.objective.as_ref().and_then(|objective| objective.bound(true));
            self.has_news |= std::mem::replace(&mut self.best_known, best) != best && progress == Progress::Paused;
            match progress {
                Progress::Paused => self.turn_ends = None,
                Progress::Exhausted => return Ok(progress),
                Progress::Solution => {
                    self.note_solution(problem, cx);
                    return Ok(progress);
                }
            }
        }
    }

    fn values(&self, problem: &Problem) -> Vec<i32> {
        match (self.turns.current(), &self.learner) {
            (Subsolver::Learning(_), Some(learner)) => learner.values(problem),
            _ => problem.values(),
        }
    }
}

impl Portfolio {
    pub(super) fn new(turns: Turns, plain: TreeSearch, branchers: Branchers, copy_problem: CopyProblem) -> Self {
        Self {
            turns,
            turn_ends: None,
            plain,
            learner: None,
            branchers,
            copy_problem,
            subproblem: Vec::new(),
            policy: None,
            has_news: false,
            best_known: None,
            found_by_plain: 0,
            found_by_learning: 0,
        }
    }

    /// Goes on with the current turn, or else begins the next.
    fn take_turn(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason> {
        cx.timer.pause_at = match self.turn_ends {
            Some(ends) => ends,
            None => cx.timer.ticks + self.turns.begin_next(&self.situation(cx)),
        };
        self.turn_ends = Some(cx.timer.pause_at);
        let Subsolver::Learning(policy) = self.turns.current() else { return self.plain.advance(problem, cx) };
        let learner = match &mut self.learner {
            Some(learner) => learner,
            none => none.insert(Learner::new((self.copy_problem)(problem), std::mem::take(&mut self.branchers), cx)?),
        };
        if self.policy.is_none() && !learner.enter(problem, cx, &self.subproblem)? {
            return Ok(Progress::Exhausted);
        }
        // With nothing new, it goes on where it paused.
        if self.policy.replace(policy) != Some(policy) || self.has_news {
            learner.restart_with(policy, cx);
        }
        if std::mem::take(&mut self.has_news) {
            learner.skip_subtrees(self.plain.finished_subtrees().into_iter().flatten());
        }
        learner.advance(problem, cx)
    }

    fn situation(&self, cx: &Context<'_>) -> Situation {
        let objective = cx.parameters.objective.as_ref();
        // A finished subtree does not rule out a projection that plain search has had to remember.
        let remembers_own = self.plain.tree.seen.len() > self.found_by_learning;
        Situation {
            is_optimising: objective.is_some(),
            has_solution: objective.is_some_and(|objective| objective.incumbent().is_some()),
            may_learn: !remembers_own && (self.found_by_plain == 0 || self.plain.finished_subtrees().is_some()),
            blamed: self.learner.as_ref().and_then(Learner::share_of_decisions_blamed),
        }
    }

    fn note_solution(&mut self, problem: &Problem, cx: &Context<'_>) {
        let is_optimising = cx.parameters.objective.is_some();
        let tree = &mut self.plain.tree;
        self.turns.note_solution(is_optimising);
        match self.learner.as_ref().filter(|_| self.turns.current() != Subsolver::Plain) {
            Some(learner) if is_optimising => tree.branching.on_solution(learner.store()),
            Some(learner) => {
                self.found_by_learning += 1;
                if self.found_by_learning < MOST_FOUND_BY_LEARNING {
                    tree.seen.insert(learner.store().values_of(cx.parameters.projection(&problem.metadata.model.vars)));
                } else {
                    self.turn_ends = Some(u64::MAX);
                }
            }
            None => self.found_by_plain += usize::from(!is_optimising),
        }
    }
}
