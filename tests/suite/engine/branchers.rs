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
fn forward_checking_takes_forced_values_before_a_brancher_guesses() {
    let (model, queens) = queens(8);
    let mut solver = Solver::with_options(&model, Options::new().method(Method::Backtrack)).unwrap();
    let plain = decisions(&mut solver, 200, |search| search);
    assert_eq!(decisions(&mut solver, 200, |search| search.branch(Branch::on(&queens))), plain);
}

/// MRV or dom/wdeg by looking at every variable.
#[derive(Clone)]
struct Scan {
    vars: Vec<Var>,
    /// Added to the degree, if failures count.
    failures: Option<Vec<usize>>,
}

impl Brancher for Scan {
    fn choose(&mut self, node: &mut Node<'_>) -> Option<Literal> {
        let weight =
            |var: Var| self.failures.as_ref().map_or(1, |counts| node.degree(var).max(1) + counts[var.index()]);
        let score = |var: Var| node.size(var) as f64 / weight(var) as f64;
        let open = self.vars.iter().copied().filter(|&var| !node.is_fixed(var));
        open.min_by(|&a, &b| score(a).total_cmp(&score(b))).map(|var| Literal::equal(var, node.min(var)))
    }

    fn on_failure(&mut self, failure: &Failure<'_>) {
        for (counts, var) in self.failures.iter_mut().map(|counts| (counts, failure.scope())) {
            var.iter().for_each(|var| counts[var.index()] += 1);
        }
    }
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
            Branch::on(&vars).variable(if learns { VarChoice::DomWdeg } else { VarChoice::Mrv(TieBreak::First) });
        let scan = Scan { vars: vars.clone(), failures: learns.then(|| vec![0; vars.len()]) };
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
