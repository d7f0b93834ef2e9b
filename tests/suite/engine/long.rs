//! Searches that are long enough for the solver's real constants: nogoods are forgotten, and neighbourhoods get turns.

use dwindle::{Branch, Expr, Freedom, Model, Options, Rng, Search, Solver, Var, VarChoice};

use super::{queens, seeded};

#[test]
fn forgetting_nogoods_loses_no_solution_and_repeats_none() {
    for (seed, mut rng) in seeded(1) {
        let (mut model, queens) = queens(11);
        for _ in 0..3 {
            let [a, b, c] = [(); 3].map(|()| queens[rng.below(11) as usize]);
            model.require(a.less_than(b) | (a + c).at_least(9));
        }
        let [(plain, _), (learning, nogoods)] = [false, true].map(|learning| {
            let mut solver = Solver::with_options(&model, Options::new().learning(learning)).unwrap();
            let mut found = Vec::from_iter(solver.search().solutions().map(|solution| solution.values(&queens)));
            found.sort_unstable();
            (found, solver.statistics().nogoods())
        });
        assert!(learning == plain, "seed {seed}: {} solutions against {}", learning.len(), plain.len());
        // The first half is deleted at 2,000.
        assert!(nogoods > 5000, "seed {seed}: {nogoods}");
    }
}

/// Jobs go to different places, at a cost for each job's place and for the distances between some pairs.
fn assignment(rng: &mut Rng) -> (Model, Vec<Var>, Var) {
    let mut model = Model::new();
    let jobs = model.vars(10, 0..10);
    model.all_different(&jobs);
    let mut costs = Vec::new();
    for &job in &jobs {
        let (own, distance) = (model.var(0..30), model.var(0..10));
        model.element(job, [(); 10].map(|()| rng.below(30) as i32), own);
        let gap = model.define(job - jobs[rng.below(10) as usize]);
        model.abs(gap, distance);
        costs.push(own + 5 * distance);
    }
    let cost = model.define(costs.into_iter().sum::<Expr>());
    (model, jobs, cost)
}

#[test]
fn neighbourhoods_change_the_way_to_the_optimum_and_not_the_optimum() {
    let mut other_ways = 0;
    for (seed, mut rng) in seeded(2) {
        let (model, jobs, cost) = assignment(&mut rng);
        let mut solver = Solver::new(&model).unwrap();
        let in_order = || Branch::on(&jobs).variable(VarChoice::InputOrder);
        let costs = |search: Search<'_>| Vec::from_iter(search.minimize(cost).map(|best| best.value(cost)));
        let plain = costs(solver.search().branch(in_order()));
        let helped = costs(solver.search().branch(in_order()).freedom(Freedom::Learning).neighbourhoods(&jobs, 0.6));
        let default = costs(solver.search());
        for found in [&helped, &default] {
            assert!(found.is_sorted_by(|a, b| a > b) && found.last() == plain.last(), "seed {seed}: {found:?}");
        }
        // Learning alone would find the same solutions in the same order.
        other_ways += usize::from(helped != plain);
    }
    assert!(other_ways > 0);
}
