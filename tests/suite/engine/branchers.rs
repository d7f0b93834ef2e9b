//! Each built-in choice does what it says.

use dwindle::{
    Branch, Brancher, Failure, Limits, Literal, Method, Model, Node, Observer, Options, Restarts, Search, Solver,
    TieBreak, ValueChoice, Var, VarChoice,
};

use super::{pick, queens, seeded, solver};

#[derive(Default)]
struct Decisions(Vec<Literal>);

impl Observer for Decisions {
    fn on_decision(&mut self, literal: Literal, _: usize) {
        self.0.push(literal);
    }
}

fn decisions(solver: &mut Solver, most: u64, describe: impl FnOnce(Search<'_>) -> Search<'_>) -> Vec<Literal> {
    let mut decisions = Decisions::default();
    drop(describe(solver.search()).observe(&mut decisions).limit(Limits::new().decisions(most)).count());
    decisions.0
}

#[test]
fn the_first_decision_is_the_one_described() {
    let mut model = Model::new();
    let (a, holey, busy, c) = (model.var(0..=3), model.var([-9, 0, 900]), model.var(0..=2), model.var(0..=9));
    model.require(busy.differs_from(c));
    model.require(busy.at_most(c + 5));
    let mut solver = solver(&model);
    for (variable, value, wanted) in [
        (VarChoice::InputOrder, ValueChoice::Max, Literal::equal(a, 3)),
        (VarChoice::Mrv(TieBreak::First), ValueChoice::Min, Literal::equal(holey, -9)),
        (VarChoice::Mrv(TieBreak::First), ValueChoice::Split, Literal::at_most(holey, 445)),
        (VarChoice::Mrv(TieBreak::Degree), ValueChoice::ReverseSplit, Literal::greater_than(busy, 1)),
        (VarChoice::DomWdeg, ValueChoice::SavedPhase, Literal::equal(busy, 0)),
    ] {
        let branch = Branch::on([a, holey, busy, c]).variable(variable).value(value);
        assert_eq!(decisions(&mut solver, 1, |search| search.branch(branch)), [wanted], "{variable:?}");
    }
    let widest = Branch::on([a, holey, busy, c]).variable_by(|node, var| -(node.size(var) as f64));
    assert_eq!(decisions(&mut solver, 1, |search| search.branch(widest)), [Literal::equal(c, 0)]);
}

#[test]
fn branchers_take_turns_and_the_engine_finishes() {
    let mut model = Model::new();
    let xs = model.vars(3, 0..=1);
    let (last, first) = (Branch::on([xs[2]]).value(ValueChoice::Max), Branch::on([xs[0]]));
    let taken = decisions(&mut solver(&model), 3, |search| search.branch(last).branch(first));
    assert_eq!(taken, [Literal::equal(xs[2], 1), Literal::equal(xs[0], 0), Literal::equal(xs[1], 0)]);
}

#[test]
fn a_seed_decides_a_random_search() {
    let (model, queens) = queens(8);
    let random = Branch::on(&queens).variable(VarChoice::Random).value(ValueChoice::Random);
    let with_seed = |seed| decisions(&mut solver(&model), 30, |search| search.branch(random.clone()).seed(seed));
    assert_eq!(with_seed(1), with_seed(1));
    assert_ne!(with_seed(1), with_seed(2));
}

#[test]
fn forward_checking_takes_the_fewest_values_first_unless_told_otherwise() {
    let (model, queens) = queens(8);
    let mut solver = Solver::with_options(&model, Options::new().method(Method::Backtrack)).unwrap();
    let plain = decisions(&mut solver, 200, |search| search);
    assert_eq!(decisions(&mut solver, 200, |search| search.branch(Branch::on(&queens))), plain);
}

/// MRV or the conflict score, by looking at every variable.
#[derive(Clone)]
struct Scan {
    vars: Vec<Var>,
    weighs_failures: bool,
    weights: Vec<f64>,
    bump: f64,
}

impl Brancher for Scan {
    fn on_start(&mut self, node: &mut Node<'_>) {
        let weight = |&var: &Var| if self.weighs_failures { node.degree(var).max(1) as f64 } else { 1.0 };
        self.weights = self.vars.iter().map(weight).collect();
    }

    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        let score = |var: Var| node.size(var) as f64 / self.weights[var.index()];
        let open = self.vars.iter().copied().filter(|&var| !node.is_fixed(var));
        open.min_by(|&a, &b| score(a).total_cmp(&score(b))).map(|var| Literal::equal(var, node.min(var)))
    }

    fn on_failure(&mut self, failure: &Failure<'_>) {
        if self.weighs_failures {
            let blamed = failure.scope().iter().copied().chain(failure.decision().map(Literal::var));
            blamed.for_each(|var| self.weights[var.index()] += self.bump);
            self.bump *= 1.0 / 0.999;
        }
    }
}

#[test]
fn dynamic_degrees_leave_out_the_constraints_whose_other_variables_are_fixed() {
    let mut model = Model::new();
    let [once_busy, busy, other] = [(); 3].map(|()| model.var(0..=9));
    for given in model.vars(3, 20) {
        model.all_different([once_busy, given]);
    }
    model.all_different([busy, other]);
    for (variable, wanted) in [
        (VarChoice::Mrv(TieBreak::Degree), once_busy),
        (VarChoice::Mrv(TieBreak::WeightedDegree), busy),
        (VarChoice::DomDdeg, busy),
        (VarChoice::DomWdeg, busy),
    ] {
        let branch = Branch::on([once_busy, busy, other]).variable(variable);
        assert_eq!(decisions(&mut solver(&model), 1, |search| search.branch(branch)), [Literal::equal(wanted, 0)]);
    }
}

#[test]
fn only_weighted_degrees_turn_to_the_constraints_that_fail() {
    // A chain that is easy, and then five pigeons in four holes.
    let mut model = Model::new();
    let (chain, pigeons) = (model.vars(8, 0..3), model.vars(5, 0..4));
    chain.windows(2).for_each(|pair| _ = model.all_different(pair));
    model.all_different(&pigeons);
    let mut solver = Solver::with_options(&model, Options::new().method(Method::Singles)).unwrap();
    let [dynamic, weighted] = [VarChoice::DomDdeg, VarChoice::DomWdeg].map(|variable| {
        assert_eq!(solver.search().branch(Branch::on(model.variables()).variable(variable)).count(), 0);
        solver.statistics().failures()
    });
    assert!(dynamic > 10 * weighted, "{dynamic} and {weighted}");
}

#[test]
fn ranking_many_variables_chooses_as_a_scan_does() {
    for (seed, mut rng) in seeded(2) {
        // Colouring a random graph that is a little too dense, so that search keeps backtracking.
        let mut model = Model::new();
        let vars = model.vars(1100 + rng.below(50) as usize, 0..4);
        for _ in 0..5 * vars.len() {
            let (a, b) = (pick(&mut rng, &vars), pick(&mut rng, &vars));
            model.require((a + i32::from(a == b)).differs_from(b));
        }
        let (mut solver, learns) = (solver(&model), seed % 2 == 1);
        let before = Branch::on(&vars[..1 + seed as usize % 4]);
        let ranked =
            Branch::on(&vars).variable(if learns { VarChoice::ConflictScore } else { VarChoice::Mrv(TieBreak::First) });
        let scan = Scan { vars: vars.clone(), weighs_failures: learns, weights: Vec::new(), bump: 1.0 };
        let restarts = Restarts::luby(30);
        let wanted =
            decisions(&mut solver, 2500, |search| search.restarts(restarts).branch(before.clone()).branch(scan));
        assert!(solver.statistics().restarts() > 0);
        assert!(
            wanted == decisions(&mut solver, 2500, |search| search.restarts(restarts).branch(before).branch(ranked))
        );
    }
}

/// The search is long enough for the default to choose among places too.
#[test]
fn where_houses_cross_the_default_finds_each_solution_that_a_chosen_brancher_does() {
    let mut model = Model::new();
    let cells = model.vars(36, 0..6);
    let consecutive: Vec<_> = (0..5).flat_map(|low| [[low, low + 1], [low + 1, low]]).collect();
    for line in 0..6 {
        let column: Vec<Var> = cells[line..].iter().step_by(6).copied().collect();
        for house in [&cells[line * 6..][..6], &column] {
            model.all_different(house);
            house.windows(2).for_each(|pair| _ = model.forbid(pair, &consecutive));
        }
    }
    let mut solver = solver(&model);
    let [mut chosen, mut default] = [true, false].map(|is_chosen| {
        let search = solver.search();
        let search = if is_chosen { search.branch(Branch::on(&cells)) } else { search };
        search.solutions().map(|solution| solution.values(&cells)).collect::<Vec<_>>()
    });
    assert!(solver.statistics().failures() > 400 && !chosen.is_empty(), "{}", solver.statistics());
    chosen.sort();
    default.sort();
    assert_eq!(default, chosen);
}
