//! What the default search adds on models that are large or hard.

use dwindle::{Model, Options, Solver, Strength, Var};

/// A square whose rows and columns each hold different values.
fn square(side: usize, values: i32) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let cells = model.vars(side * side, 0..values);
    for line in 0..side {
        model.all_different(&cells[line * side..][..side]);
        model.all_different(cells[line..].iter().step_by(side));
    }
    (model, cells)
}

#[test]
fn changing_gear_loses_no_solution_and_repeats_none() {
    let (model, cells) = square(20, 40);
    let mut solver = Solver::new(&model).unwrap();
    // The first guess takes a value that seven pigeons need, which only search can find out.
    let (pigeons, gate) = (&cells[..7], cells[7]);
    let search = (8..400).fold(solver.search(), |search, at| search.assume(cells[at], 20 + (at / 20 + at) as i32 % 20));
    let search = pigeons.iter().fold(search.assume_in(gate, 6..=7), |search, &pigeon| search.assume_in(pigeon, 0..=6));
    assert_eq!(search.count(), 5040);
    assert!(solver.statistics().restarts() > 0, "the first gear was enough");
}

#[test]
fn large_overlapping_houses_are_matched_unless_told_otherwise() {
    let sees_a_pair = |side: usize, options: Options| {
        let (model, cells) = square(side, side as i32);
        let mut solver = Solver::with_options(&model, options).unwrap();
        let domains = solver.search().assume_in(cells[0], 0..=1).assume_in(cells[1], 0..=1).propagate().unwrap();
        !domains.get(cells[2]).contains(0)
    };
    assert!(sees_a_pair(17, Options::new()));
    assert!(sees_a_pair(17, Options::new().fuse(false)));
    assert!(!sees_a_pair(16, Options::new()));
    assert!(!sees_a_pair(17, Options::new().implied(false)));
    assert!(!sees_a_pair(17, Options::new().all_different(Strength::HiddenSingles)));
}

#[test]
fn a_long_sum_and_a_wide_objective_do_not_gain_one_at_a_time() {
    let mut model = Model::new();
    let bits = model.bools(400);
    bits.chunks(2).for_each(|pair| _ = model.require((pair[0] + pair[1]).at_most(1)));
    let total = model.define(bits.iter().sum::<dwindle::Expr>());
    let wide = model.var(0..=1_000_000_000);
    for options in [Options::new(), Options::new().learning(false), Options::new().learning(true)] {
        let mut solver = Solver::with_options(&model, options).unwrap();
        for (objective, optimum) in [(total, 200), (wide, 1_000_000_000)] {
            let mut found = solver.search().maximize(objective).map(|best| best.value(objective)).take(99);
            assert!(found.any(|value| value == optimum), "{optimum}");
        }
    }
}

#[test]
fn a_large_loose_job_shop_is_not_scheduled_pair_by_pair() {
    let (jobs, machines, rng) = (50, 10, &mut dwindle::Rng::new(0));
    let mut model = Model::new();
    let mut tasks = vec![Vec::new(); machines];
    for _ in 0..jobs {
        let mut route = Vec::from_iter(0..machines);
        rng.shuffle(&mut route);
        let mut ready = model.constant(0);
        for machine in route {
            let (start, duration) = (model.var(0..=25_000), 1 + rng.below(99) as i32);
            model.require(ready.at_most(start));
            tasks[machine].push((start, duration));
            ready = start + duration;
        }
    }
    tasks.into_iter().for_each(|tasks| _ = model.disjunctive(tasks));
    let mut solver = Solver::new(&model).unwrap();
    assert!(solver.search().first().is_some());
    // There are 12,250 pairs.
    assert!(solver.statistics().decisions() < 5000, "{}", solver.statistics());
}
