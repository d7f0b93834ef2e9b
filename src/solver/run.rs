//! One thread's way through a search: the root, then each subproblem in turn, by the strategy that suits.

use std::mem::take;
use std::ops::{Deref, DerefMut};

use super::state::Solver;
use crate::engine::Literal;
use crate::search::{
    Branchers, Context, Domains, Observer, Progress, Solution, StopReason, Stopwatch, Strategy, make_subproblems,
};

pub(super) struct Run<'a> {
    pub(super) solver: Held<'a>,
    pub(super) cx: Context<'a>,
    pub(super) branchers: Branchers,
    /// Is searched in the solver's place, so that observers can follow it from its first propagation.
    observed: Option<Box<Solver>>,
    strategy: Option<Box<dyn Strategy>>,
    /// The subproblem that the strategy is in, if it is in one, and how many it has taken.
    subproblem: Option<Vec<Literal>>,
    taken: usize,
}

/// What a search found next.
pub(super) enum Found {
    Solution(Solution),
    /// This many solutions, whose values nobody wants.
    Count(u64),
}

impl<'a> Run<'a> {
    pub(super) fn new(
        mut solver: Held<'a>,
        branchers: Branchers,
        observers: Vec<&'a mut dyn Observer>,
        stopwatch: Stopwatch,
    ) -> Self {
        let observed = (!observers.is_empty()).then(|| {
            let mut observed = solver.unfused();
            observed.problem.engine.store.keep_log();
            Box::new(observed)
        });
        solver.problem.reset();
        let mut cx = Context::new(take(&mut solver.parameters), &solver.problem.metadata, stopwatch);
        cx.observers = observers;
        Self { solver, cx, branchers, observed, strategy: None, subproblem: None, taken: 0 }
    }

    pub(super) fn find(&mut self, wants_values: bool) -> Result<Option<Found>, StopReason> {
        if !self.advance()? {
            return Ok(None);
        } else if !wants_values && self.observed.is_none() {
            return Ok(Some(Found::Count(1)));
        }
        let problem = &self.observed.as_deref().unwrap_or(&self.solver).problem;
        let values = self.strategy.as_ref().expect("it has found the solution").values(problem);
        let solution = Solution { vars: problem.metadata.model.vars.clone(), values };
        self.cx.tell(|observer| observer.on_solution(&solution));
        Ok(Some(Found::Solution(solution)))
    }

    /// Moves to the next solution, and tells whether there is one.
    fn advance(&mut self) -> Result<bool, StopReason> {
        let solver = self.observed.as_deref_mut().unwrap_or(&mut self.solver);
        let cx = &mut self.cx;
        let strategy = match &mut self.strategy {
            Some(strategy) => strategy,
            None if !cx.propagate_root(&mut solver.problem)? => return Ok(false),
            none => none.insert(solver.strategy(&self.branchers, cx, true)?),
        };
        loop {
            let Some(subproblem) = &self.subproblem else {
                let Some(next) = cx.parameters.next_subproblem(self.taken).map(<[_]>::to_vec) else { return Ok(false) };
                self.taken += 1;
                self.subproblem = strategy.enter(&mut solver.problem, cx, &next)?.then_some(next);
                continue;
            };
            match strategy.advance(&mut solver.problem, cx)? {
                Progress::Solution => return Ok(true),
                Progress::Exhausted => self.subproblem = None,
                Progress::Paused => {
                    cx.count_restart();
                    *strategy = solver.strategy(&self.branchers, cx, false)?;
                    if !strategy.enter(&mut solver.problem, cx, subproblem)? {
                        self.subproblem = None;
                    }
                }
            }
        }
    }

    /// What propagation leaves of the domains under the assumptions, unless it fails.
    pub(super) fn propagate(&mut self) -> Result<Option<Domains>, StopReason> {
        let solver = self.observed.as_deref_mut().unwrap_or(&mut self.solver);
        let cx = &mut self.cx;
        let is_consistent = cx.propagate_root(&mut solver.problem)?
            && solver.plain_strategy(&self.branchers, cx).enter(&mut solver.problem, cx, &[])?;
        let store = &solver.problem.engine.store;
        let vars = &solver.model().vars;
        Ok(is_consistent
            .then(|| Domains { domains: vars.iter().map(|&var| store.domain(var)).collect(), vars: vars.clone() }))
    }

    /// Splits the search for so many takers, and keeps the subproblems at the positions that `keep` accepts.
    pub(super) fn split(&mut self, takers: usize, keep: impl Fn(usize) -> bool) -> Result<(), StopReason> {
        // Observers hear nothing of this, so that the subproblems are the same with them as without.
        let observers = take(&mut self.cx.observers);
        let (solver, cx) = (&mut *self.solver, &mut self.cx);
        solver.problem.reset();
        let outcome = match cx.propagate_root(&mut solver.problem) {
            Ok(true) => {
                make_subproblems(&mut solver.tree_search(&self.branchers, cx), &mut solver.problem, cx, takers, keep)
            }
            other => other.map(drop),
        };
        cx.observers = observers;
        outcome
    }
}

impl Drop for Run<'_> {
    fn drop(&mut self) {
        self.cx.statistics.time = self.cx.timer.stopwatch.elapsed();
        self.solver.statistics = take(&mut self.cx.statistics);
        self.solver.parameters.assumed = take(&mut self.cx.parameters.assumed);
    }
}

/// The solver of a search, lent or given.
pub(super) enum Held<'a> {
    Borrowed(&'a mut Solver),
    Owned(Box<Solver>),
}

impl Deref for Held<'_> {
    type Target = Solver;

    #[inline]
    fn deref(&self) -> &Solver {
        match self {
            Self::Borrowed(solver) => solver,
            Self::Owned(solver) => solver,
        }
    }
}

impl DerefMut for Held<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Solver {
        match self {
            Self::Borrowed(solver) => solver,
            Self::Owned(solver) => solver,
        }
    }
}
