//! Checking the nogoods of a search that learns, and the reasons behind them, against all of a model's solutions.

use dwindle::{Domain, Literal, Model, Nogood, Observer, Options, Rng, Search, Solution, Solver, Trace, Var};

/// Each nogood, with how many solutions had been found when it was learnt.
#[derive(Default)]
struct Lessons {
    nogoods: Vec<(Nogood, usize)>,
    solutions: Vec<Solution>,
}

impl Observer for Lessons {
    fn on_nogood(&mut self, nogood: &Nogood, _depth: usize) {
        self.nogoods.push((nogood.clone(), self.solutions.len()));
    }

    fn on_solution(&mut self, solution: &Solution) {
        self.solutions.push(solution.clone());
    }
}

/// A solution, as a trace that has supposed it, and so also has the Booleans that the solver added.
fn completed(solver: &mut Solver, solution: &Solution) -> Trace {
    let vars = solver.model().variables().to_vec();
    let trace = vars.iter().fold(solver.search(), |search, &var| search.assume(var, solution.value(var))).trace();
    assert!(!trace.is_dead_end());
    trace
}

fn rules_out(nogood: &Nogood, solution: &Trace) -> bool {
    nogood.facts().iter().all(|(var, values)| values.contains(solution.value(*var).expect("it is a solution")))
}

/// Lists the solutions with learning from the first failure, and checks that no nogood rules out one that was still to
/// come, and no reason any. Returns the solutions, for the caller to compare, and the number of nogoods.
pub(crate) fn check(
    model: &Model,
    options: Options,
    givens: &[(Var, Domain)],
    rng: &mut Rng,
) -> (Vec<Solution>, usize) {
    fn given<'a>(solver: &'a mut Solver, givens: &[(Var, Domain)]) -> Search<'a> {
        givens.iter().fold(solver.search(), |search, (var, values)| search.assume_in(*var, values))
    }
    let (mut solver, mut lessons) = (Solver::with_options(model, options.learning(true)).unwrap(), Lessons::default());
    given(&mut solver, givens).observe(&mut lessons).count();
    assert_eq!(solver.statistics().nogoods(), lessons.nogoods.len() as u64);
    // Completing a solution is dear, so of very many a sample must do.
    let sample = lessons.solutions.iter().enumerate().step_by(1 + lessons.solutions.len() / 24);
    let sample: Vec<_> = sample.map(|(number, solution)| (number, completed(&mut solver, solution))).collect();
    for (nogood, found) in &lessons.nogoods {
        assert!(!sample.iter().any(|(number, solution)| number >= found && rules_out(nogood, solution)), "{nogood}");
    }

    let mut trace = given(&mut solver, givens).trace();
    while let Some(&var) = model.variables().iter().filter(|_| !trace.is_dead_end()).find(|&&var| !trace.is_fixed(var))
    {
        let value = trace.nth_value(var, rng.below(trace.size(var))).unwrap();
        trace
            .suppose(if rng.below(2) == 0 { Literal::equal(var, value) } else { Literal::not_equal(var, value) })
            .unwrap();
    }
    let mut reasons = Vec::from_iter(trace.dead_end_reason().map(|(_, reason)| reason));
    for number in (0..trace.narrowing_count()).rev().take(200) {
        let narrowing = trace.narrowing(number);
        reasons.extend(narrowing.cause().map(|_| trace.reason(number, narrowing.removed())));
    }
    for reason in reasons {
        assert!(!sample.iter().any(|(_, solution)| rules_out(&reason, solution)), "{reason}");
    }
    (lessons.solutions, lessons.nogoods.len())
}
