//! Forward checking (Haralick and Elliott, 1980). Search assigns one variable after another, and each assignment runs
//! the constraints of its variable, once. A pruning runs nothing, so a variable with one value left is still unassigned.

use fixedbitset::FixedBitSet;

use super::branching::Branching;
use super::context::Context;
use super::limits::StopReason;
use super::restarts::Restarter;
use super::strategy::{Progress, Strategy};
use super::tree::Tree;
use crate::compile::Problem;
use crate::engine::{Literal, Reversible, Store, Var};

/// Its problem must have been compiled with [`ForwardChecking`](super::ForwardChecking), and have no subscriptions.
pub(crate) struct Labelling {
    tree: Tree,
    assigned: FixedBitSet,
    /// The same variables in order, each with the level of the store at which it was assigned.
    assignments: Vec<(usize, usize)>,
    assigned_last: Reversible,
    /// By variable.
    propagators: Vec<Vec<usize>>,
}

impl Labelling {
    pub(crate) fn new(
        problem: &Problem,
        branching: Branching,
        restarter: Restarter,
        assigned_last: Reversible,
    ) -> Self {
        let mut propagators = vec![Vec::new(); problem.metadata.vars.len()];
        for (id, propagator) in problem.engine.propagators.iter().enumerate() {
            propagator.scope().iter().for_each(|var| propagators[var.index()].push(id));
        }
        let (tree, assigned) = (Tree::new(branching, restarter), FixedBitSet::with_capacity(propagators.len()));
        Self { tree, assigned, assignments: Vec::new(), assigned_last, propagators }
    }

    /// Enforces a literal. If that leaves its variable one value, it is an assignment, and the constraints run.
    fn take(
        &mut self,
        literal: Literal,
        latest: Option<Literal>,
        problem: &mut Problem,
        cx: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let index = literal.var().index();
        let propagated = cx.propagate(problem, latest, |_, store| {
            literal.enforce(store)?;
            if store.is_fixed(literal.var()) {
                self.assigned.insert(index);
                self.assignments.push((index, store.level()));
                store.set(self.assigned_last, index as i64);
                self.propagators[index].iter().for_each(|&propagator| store.queue.wake(propagator));
            }
            Ok(())
        });
        self.tree.arrive(propagated)
    }

    /// Forgets the assignments that backtracking has undone.
    fn unassign_above(&mut self, level: usize) {
        while let Some((index, _)) = self.assignments.pop_if(|assignment| assignment.1 > level) {
            self.assigned.remove(index);
        }
    }

    /// The first unassigned variable with the fewest values.
    fn fewest_values(&self, store: &Store, vars: &[Var]) -> Option<Var> {
        vars.iter().copied().filter(|var| !self.assigned.contains(var.index())).min_by_key(|&var| store.size(var))
    }

    fn choose(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Option<Literal> {
        let Problem { engine, metadata, .. } = problem;
        self.unassign_above(engine.store.level());
        let var = self.fewest_values(&engine.store, &metadata.vars);
        let own = var.map(|var| Literal::equal(var, engine.store.min(var)));
        if var.is_some_and(|var| engine.store.is_fixed(var)) {
            own
        } else {
            self.tree.branching.ask(engine, metadata, cx).or(own)
        }
    }

    /// Goes on from a decision that has just been undone.
    fn refute(&mut self, decision: Literal, problem: &mut Problem, cx: &mut Context<'_>) -> Result<(), StopReason> {
        let depth = self.tree.path.decisions.len();
        cx.check_failures()?;
        if self.tree.restarter.is_due(depth) {
            return self.tree.restart(problem, cx);
        } else if problem.engine.store.is_fixed(decision.var()) {
            // That was the variable's last value.
            return Ok(());
        }
        cx.tell(|observer| observer.on_refutation(!decision, depth));
        self.tree.arrive(cx.propagate(problem, Some(!decision), |_, store| (!decision).enforce(store)))
    }
}

impl Strategy for Labelling {
    /// What is fixed from the start counts as assigned.
    fn enter(
        &mut self,
        problem: &mut Problem,
        cx: &mut Context<'_>,
        subproblem: &[Literal],
    ) -> Result<bool, StopReason> {
        self.tree.clear(&mut problem.engine.store);
        self.unassign_above(0);
        self.tree.arrive(cx.assume(problem, subproblem))?;
        let given = |&var: &Var| problem.engine.store.value(var).map(|value| Literal::equal(var, value));
        for given in problem.metadata.vars.iter().filter_map(given).collect::<Vec<_>>() {
            if !self.tree.path.is_at_leaf {
                self.take(given, None, problem, cx)?;
            }
        }
        self.tree.restarter.reset();
        Ok(!self.tree.path.is_at_leaf)
    }

    fn advance(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Result<Progress, StopReason> {
        loop {
            self.tree.leave_solution(problem, cx);
            if self.tree.path.is_at_leaf {
                let Some(decision) = self.tree.path.backtrack(&mut problem.engine.store) else {
                    return Ok(Progress::Exhausted);
                };
                self.refute(decision, problem, cx)?;
            } else if let Some(decision) = self.choose(problem, cx) {
                cx.count_decision(decision, self.tree.path.decisions.len())?;
                problem.engine.store.open_level();
                self.tree.path.decisions.push(decision);
                self.take(decision, Some(decision), problem, cx)?;
            } else if self.tree.accept_solution(problem, cx) {
                return Ok(Progress::Solution);
            }
        }
    }
}
