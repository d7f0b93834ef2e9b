//! Chronological backtracking and forward checking, as Haralick and Elliott (1980) compare them. Search assigns one
//! variable after another, and each assignment runs some constraints of its variable, once: those whose variables are
//! all assigned, or for forward checking every one. A pruning runs nothing, so a variable with one value left is still
//! unassigned.

use fixedbitset::FixedBitSet;

use super::brancher::Branchers;
use super::branching::Branching;
use super::context::Context;
use super::limits::StopReason;
use super::restarts::Restarter;
use super::strategy::{Progress, Strategy};
use super::tree::Tree;
use crate::compile::{Method, Problem};
use crate::engine::{ALL_DIFFERENT, Literal, Reversible, Store, Var};

/// Its problem must have been compiled with [`ForwardChecking`](super::ForwardChecking), and have no subscriptions.
pub(crate) struct Labelling {
    tree: Tree,
    looks_ahead: bool,
    /// The assigned variables in order, each with the level of the store at which it was assigned.
    assignments: Vec<(usize, usize)>,
    assigned_last: Reversible,
    /// By variable.
    propagators: Vec<Vec<usize>>,
}

impl Labelling {
    pub(crate) fn new(
        branchers: Branchers,
        restarter: Restarter,
        assigned_last: Reversible,
        problem: &mut Problem,
        cx: &mut Context<'_>,
    ) -> Self {
        let looks_ahead = problem.metadata.options.method == Method::Backtrack;
        let mut propagators = vec![Vec::new(); problem.metadata.vars.len()];
        for (id, (propagator, origin)) in problem.engine.propagators.iter().zip(&problem.metadata.origins).enumerate() {
            let scope = if looks_ahead { propagator.scope() } else { [&origin.scope[..], &origin.added].concat() };
            scope.iter().for_each(|var| propagators[var.index()].push(id));
        }
        let assigned = FixedBitSet::with_capacity(propagators.len());
        let tree = Tree::new(Branching::with_assigned(Some(assigned), branchers, problem, cx), restarter);
        Self { tree, looks_ahead, assignments: Vec::new(), assigned_last, propagators }
    }

    fn assigned(&mut self) -> &mut FixedBitSet {
        self.tree.branching.assigned.as_mut().expect("the branching was made with it")
    }

    /// Enforces a literal. If that leaves its variable one value, it is an assignment, and constraints run.
    fn take(
        &mut self,
        literal: Literal,
        latest: Option<Literal>,
        problem: &mut Problem,
        cx: &mut Context<'_>,
    ) -> Result<(), StopReason> {
        let store = &mut problem.engine.store;
        let index = literal.var().index();
        literal.enforce(store).expect("the literal is not false");
        if store.is_fixed(literal.var()) {
            store.set(self.assigned_last, index as i64);
            self.assignments.push((index, store.level()));
            self.assigned().insert(index);
            for position in 0..self.propagators[index].len() {
                self.wake_if_ready(self.propagators[index][position], problem);
            }
        }
        self.tree.arrive(cx.propagate(problem, latest, |_, _| Ok(())))
    }

    /// An all-different stands for a constraint on each pair of its variables, so it is always ready.
    fn wake_if_ready(&mut self, propagator: usize, Problem { engine, metadata, .. }: &mut Problem) {
        let is_ready = self.looks_ahead
            || engine.propagators[propagator].kind() == ALL_DIFFERENT
            || metadata.origins[propagator].scope.iter().all(|var| self.assigned().contains(var.index()));
        if is_ready {
            engine.store.queue.schedule_all_changed(propagator);
        }
    }

    /// Forgets the assignments that backtracking has undone.
    fn unassign_above(&mut self, level: usize) {
        while let Some((index, _)) = self.assignments.pop_if(|assignment| assignment.1 > level) {
            self.assigned().remove(index);
        }
    }

    fn choose(&mut self, problem: &mut Problem, cx: &mut Context<'_>) -> Option<Literal> {
        let Problem { engine, metadata, .. } = problem;
        self.unassign_above(engine.store.level());
        self.tree.branching.ask(engine, metadata, cx).or_else(|| {
            let looks_ahead = self.looks_ahead;
            let mut unassigned = self.assigned().zeroes().map(|index| metadata.vars[index]);
            let var = if looks_ahead { fewest_values(&engine.store, unassigned) } else { unassigned.next() }?;
            Some(Literal::equal(var, engine.store.min(var)))
        })
    }

    fn decide(&mut self, decision: Literal, problem: &mut Problem, cx: &mut Context<'_>) -> Result<(), StopReason> {
        cx.count_decision(decision, self.tree.path.decisions.len())?;
        problem.engine.store.open_level();
        self.tree.path.decisions.push(decision);
        self.take(decision, Some(decision), problem, cx)?;
        // A value that clashes with the earlier assignments is no node.
        cx.statistics.nodes -= u64::from(!self.looks_ahead && self.tree.path.is_at_leaf);
        Ok(())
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

/// MRV, where a variable with one value left still counts.
fn fewest_values(store: &Store, vars: impl Iterator<Item = Var>) -> Option<Var> {
    let (mut best, mut fewest) = (None, u64::MAX);
    for var in vars {
        if store.size(var) < fewest {
            (best, fewest) = (Some(var), store.size(var));
        }
        if fewest == 1 {
            break;
        }
    }
    best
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
        if !self.looks_ahead {
            let origins = problem.metadata.origins.iter().enumerate();
            for (id, _) in origins.filter(|(_, origin)| origin.scope.is_empty()) {
                problem.engine.store.queue.schedule_all_changed(id);
            }
        }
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
                self.decide(decision, problem, cx)?;
            } else if self.tree.accept_solution(problem, cx) {
                return Ok(Progress::Solution);
            }
        }
    }
}
