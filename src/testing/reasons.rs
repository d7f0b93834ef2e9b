//! Checking the reasons that propagators give, along random paths.

use super::Flaw;
use super::case::Case;
use super::dive::random_literal;
use crate::{Domain, Literal, Nogood, Rng, Solver, Trace, Var};

const DIVES: usize = 4;

pub(super) struct Examiner<'a> {
    case: &'a Case,
    /// The variables of the case. The constraint and the solver may have added more.
    vars: &'a [Var],
    solutions: &'a [Vec<i32>],
    trace: Trace,
    /// For finding out what a solution makes of the added variables.
    spare: Trace,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(solver: &mut Solver, case: &'a Case, vars: &'a [Var], solutions: &'a [Vec<i32>]) -> Self {
        Self { case, vars, solutions, trace: solver.search().trace(), spare: solver.search().trace() }
    }

    /// Checks what the first propagation did. Then, a few times over, supposes random literals up to a dead end or a
    /// solution, and checks what follows from each. `path` is left with those that led to a flaw.
    pub(super) fn run(&mut self, path: &mut Vec<Literal>) -> Result<(), Flaw> {
        let rng = &mut Rng::new(self.case.seed.into());
        self.examine(0, rng)?;
        for _ in 0..DIVES {
            while !self.trace.is_dead_end()
                && let Some(literal) = random_literal(&self.trace, self.vars, rng)
            {
                let first = self.trace.narrowing_count();
                if rng.below(3) == 0 {
                    self.trace.grant();
                }
                path.push(literal);
                self.trace.suppose(literal).expect("there are no limits");
                self.examine(first, rng)?;
            }
            while self.trace.retract() {}
            path.clear();
        }
        Ok(())
    }

    /// Asks about all that each narrowing removed, about one value, and about all that is gone by then.
    fn examine(&mut self, first: usize, rng: &mut Rng) -> Result<(), Flaw> {
        // Bounds can creep through more narrowings than are worth checking.
        for number in (first..self.trace.narrowing_count()).take(64) {
            let narrowing = self.trace.narrowing(number);
            if narrowing.cause().is_some() {
                let (var, removed) = (narrowing.var(), narrowing.removed());
                let one = removed.values().nth(rng.below(removed.size().min(64)) as usize).expect("some value went");
                let left = self.trace.after(number + 1).domain(var);
                let values = match rng.below(3) {
                    0 => removed.clone(),
                    1 => one.into(),
                    _ => self.trace.after(0).domain(var).intersection(&left.complement()),
                };
                let reason = self.trace.reason(number, &values);
                self.check(reason)?;
            }
        }
        self.trace.dead_end_reason().map_or(Ok(()), |(_, reason)| self.check(reason))
    }

    fn check(&mut self, reason: Nogood) -> Result<(), Flaw> {
        let (own, added) =
            reason.facts().split_at(reason.facts().partition_point(|(var, _)| var.index() < self.vars.len()));
        let has_own = |solution: &&Vec<i32>| own.iter().all(|(var, values)| values.contains(solution[var.index()]));
        match self.solutions.iter().filter(has_own).take(16).find(|solution| self.leads_to(solution, added)) {
            Some(solution) => Err(Flaw::WrongReason { reason, solution: self.case.values_seen(solution) }),
            None => Ok(()),
        }
    }

    /// Whether propagating a solution makes these facts true.
    fn leads_to(&mut self, solution: &[i32], facts: &[(Var, Domain)]) -> bool {
        let mut values = self.vars.iter().zip(solution);
        let holds = facts.is_empty()
            || !self.spare.is_dead_end()
                && values.all(|(&var, &value)| self.spare.suppose(Literal::equal(var, value)) == Ok(true))
                && facts
                    .iter()
                    .all(|(var, values)| self.spare.domain(*var).intersection(&values.complement()).is_empty());
        while self.spare.retract() {}
        holds
    }
}
