//! In these tests the turns, the nogood store and the log are tiny, so that small models reach their ends.

use std::collections::BTreeSet;

use proptest::test_runner::Config;

use crate::{Branch, Domain, Expr, Freedom, Limits, Model, Options, Rng, Search, Solver, Var, VarChoice};

/// A model that takes some hundreds of failures, with narrow and wide variables, holes, and a fused square.
fn tangle(rng: &mut Rng) -> Model {
    let mut model = Model::new();
    let step = [1, 1, 40][rng.below(3) as usize];
    let vars = model.vars(12, (0..4).map(|value| value * step).collect::<Domain>());
    if rng.below(2) == 0 {
        vars.chunks(4).for_each(|row| _ = model.all_different(row));
        (0..4).for_each(|column| _ = model.all_different(vars[column..].iter().step_by(4)));
    } else {
        for _ in 0..24 {
            let (first, gap) = (rng.below(12) as usize, 1 + rng.below(11) as usize);
            model.require(vars[first].differs_from(vars[(first + gap) % 12]));
        }
    }
    for _ in 0..28 + rng.below(32) {
        let [x, y, z] = [(); 3].map(|()| vars[rng.below(12) as usize]);
        let value = rng.below(4) as i32 * step;
        match rng.below(8) {
            0 => model.require([x, y, z].iter().sum::<Expr>().at_least(value + step)),
            1 => model.require((x + y).differs_from(z + value)),
            2 | 3 => model.clause([x.less_than(y), z.equals(value), y.at_most(step)]),
            _ => model.clause([x.differs_from(value), y.at_least(2 * step), z.differs_from(step)]),
        };
    }
    model
}

fn listed(search: Search<'_>, vars: &[Var]) -> Vec<Vec<i32>> {
    let mut found: Vec<_> = search.solutions().map(|solution| solution.values(vars)).collect();
    found.sort();
    found
}

#[test]
fn taking_turns_and_learning_give_the_answers_of_plain_search() {
    let (mut nogoods, mut solvable) = ([0, 0], 0);
    for seed in 0..u64::from(Config::default().cases) / 2 {
        let rng = &mut Rng::new(seed);
        let mut model = tangle(rng);
        let cost = model.define(model.variables().iter().map(|&var| (rng.below(7) as i32 - 3) * var).sum::<Expr>());
        let (vars, shown) = (model.variables(), &model.variables()[..1 + rng.below(8) as usize]);
        let all = listed(Solver::with_options(&model, Options::new().learning(false)).unwrap().search(), vars);
        let projections =
            Vec::from_iter(all.iter().map(|values| values[..shown.len()].to_vec()).collect::<BTreeSet<_>>());
        solvable += usize::from(!all.is_empty());

        for (options, nogoods) in [Options::new(), Options::new().learning(true)].into_iter().zip(&mut nogoods) {
            let mut solver = Solver::with_options(&model, options).unwrap();
            assert_eq!(listed(solver.search(), vars), all, "seed {seed}");
            *nogoods += solver.statistics().nogoods();
            assert_eq!(listed(solver.search().distinct_on(shown), shown), projections, "seed {seed}");
            *nogoods += solver.statistics().nogoods();
            let hidden_first = Branch::on(vars[..12].iter().rev()).variable(VarChoice::InputOrder);
            let search = solver.search().distinct_on(shown).branch(hidden_first).freedom(Freedom::Learning);
            assert_eq!(listed(search, shown), projections, "seed {seed}");
            let costs: Vec<i32> = solver.search().minimize(cost).map(|best| best.value(cost)).collect();
            assert!(costs.is_sorted_by(|a, b| a > b), "seed {seed}");
            assert_eq!(costs.last(), all.iter().map(|values| &values[cost.index()]).min(), "seed {seed}");
            if seed % 8 == 0 {
                let shards = (1..=2).map(|shard| solver.search().distinct_on(shown).shard(shard, 2).count());
                assert_eq!(shards.sum::<u64>(), projections.len() as u64, "seed {seed}");
                let in_shard = solver.search().shard(1, 2).minimize(cost).map(|best| best.value(cost));
                assert!(in_shard.is_sorted_by(|a, b| a > b), "seed {seed}");
            }
        }
    }
    assert!(nogoods.iter().all(|&nogoods| nogoods > 100) && solvable > 10, "{nogoods:?} nogoods, {solvable} solvable");
}

#[test]
fn bounds_that_creep_past_the_end_of_the_log_lose_no_solution() {
    let mut model = Model::new();
    let (gates, x, y) = (model.bools(4), model.var(0..3000), model.var(0..3000));
    for pair in gates.windows(2) {
        model.clause([pair[0].is_true(), pair[1].is_true(), (2 * x).less_than(3 * y)]);
    }
    model.clause([gates[3].is_true(), (3 * y).less_than(2 * x)]);
    let mut solver = Solver::with_options(&model, Options::new().learning(true)).unwrap();
    // The last gate is open, or no two in a row are shut.
    assert_eq!(solver.search().distinct_on(&gates).count(), 8 + 3);
    assert!(solver.statistics().propagations() > 1000);
}

#[test]
fn a_fast_start_that_has_found_a_solution_is_never_given_up() {
    let mut model = Model::new();
    let vars = model.vars(40, 0..16);
    vars.windows(10).step_by(5).for_each(|group| _ = model.all_different(group));
    let mut solver = Solver::new(&model).unwrap();
    // Six pigeons have six holes, until the first variable is guessed again and takes one.
    let search = solver.search().assume_all((7..40).map(|at| (vars[at], at as i32 % 16))).assume_in(vars[0], 0..=1);
    assert_eq!(vars[1..7].iter().fold(search, |search, &pigeon| search.assume_in(pigeon, 1..=6)).count(), 720);
    assert!(solver.statistics().failures() > crate::simd::failure_budget(40), "{}", solver.statistics());
}

/// A knapsack with clashes between its items, and its profit.
fn knapsack(rng: &mut Rng) -> (Model, Var) {
    let mut model = Model::new();
    let items = model.vars(14, 0..=1 + rng.below(2) as i32);
    let mut weighed = || items.iter().map(|&item| (1 + rng.below(40) as i32) * item).sum::<Expr>();
    let (weight, volume, profit) = (weighed(), weighed(), weighed());
    model.require(weight.at_most(130));
    model.require(volume.at_most(130));
    for _ in 0..8 {
        model.clause([(); 2].map(|()| items[rng.below(14) as usize].is_false()));
    }
    let profit = model.define(profit);
    (model, profit)
}

#[test]
fn every_freedom_proves_the_optimum_of_plain_search_and_no_bound_passes_it() {
    let mut nogoods = 0;
    for seed in 0..u64::from(Config::default().cases) / 32 {
        let (model, profit) = knapsack(&mut Rng::new(seed));
        let (vars, mut solver) = (&model.variables()[..14], Solver::new(&model).unwrap());
        let in_order = || Branch::on(vars).variable(VarChoice::InputOrder);
        let improvements = |search: Search<'_>| Vec::from_iter(search.maximize(profit).map(|best| best.value(profit)));
        let plain = improvements(solver.search().branch(in_order()));
        assert_eq!(improvements(solver.search().branch(in_order()).freedom(Freedom::Learning)), plain, "seed {seed}");
        nogoods += solver.statistics().nogoods();
        for freedom in [Freedom::Learning, Freedom::Full] {
            let found = improvements(solver.search().branch(in_order()).freedom(freedom).neighbourhoods(vars, 0.7));
            assert!(found.is_sorted_by(|a, b| a < b) && found.last() == plain.last(), "seed {seed}: {found:?}");
        }
        #[cfg(feature = "parallel")]
        for threads in [2, 7] {
            assert_eq!(improvements(solver.search().threads(threads)).last(), plain.last(), "seed {seed}");
        }
        let optimum = plain.last().map(|&optimum| i64::from(optimum) + 5);
        for failures in [1, 30, u64::MAX] {
            let mut stopped = solver.search().limit(Limits::new().failures(failures)).maximize(profit + 5);
            stopped.by_ref().for_each(drop);
            assert!(stopped.bound() >= optimum && (stopped.bound() == optimum || !stopped.is_optimal()), "seed {seed}");
        }
    }
    assert!(nogoods > 100, "{nogoods}");
}

#[test]
fn learning_under_a_static_order_lists_the_solutions_in_that_order() {
    let mut nogoods = 0;
    for seed in 0..u64::from(Config::default().cases) / 4 {
        let model = tangle(&mut Rng::new(seed));
        let mut solver = Solver::new(&model).unwrap();
        let [plain, learning] = [Freedom::None, Freedom::Learning].map(|freedom| {
            let in_order = Branch::on(model.variables()).variable(VarChoice::InputOrder);
            Vec::from_iter(solver.search().branch(in_order).freedom(freedom).solutions())
        });
        assert_eq!(learning, plain, "seed {seed}");
        nogoods += solver.statistics().nogoods();
    }
    assert!(nogoods > 100, "{nogoods}");
}

#[test]
fn neighbourhoods_find_solutions_that_the_chosen_order_would_not() {
    let mut model = Model::new();
    let items = model.bools(150);
    let gain = model.define(items.iter().sum::<Expr>());
    let mut solver = Solver::new(&model).unwrap();
    let [alone, helped] = [false, true].map(|has_neighbourhoods| {
        let in_order = Branch::on(model.variables()).variable(VarChoice::InputOrder);
        let search = solver.search().branch(in_order).freedom(Freedom::Learning);
        let search = if has_neighbourhoods { search.neighbourhoods(&items, 0.5) } else { search };
        let mut found = search.limit(Limits::new().solutions(150)).maximize(gain).flatten();
        // Only a neighbourhood changes an item while a later one could still be raised.
        found.all(|solution| solution.values(&items).is_sorted())
    });
    assert_eq!([alone, helped], [true, false]);
}
