use crate::constraints::support::probe::{ANY, propagated};
use crate::testing::{Check, Consistency};
use crate::{Domain, Model, Rng, Solver, Strength};

fn check(strength: Strength) -> Check<'static, Option<i32>> {
    Check::with_data(
        0..=6,
        |draw| draw.flip().then(|| draw.value()),
        move |model, vars, &exempt| match exempt {
            Some(exempt) => _ = model.all_different_except(vars, exempt).strength(strength),
            None => _ = model.all_different(vars).strength(strength),
        },
        |values, &exempt| (0..values.len()).all(|at| exempt == Some(values[at]) || !values[..at].contains(&values[at])),
    )
}

fn run(check: impl Fn() -> Check<'static, Option<i32>>) {
    check().cases(128).run().unwrap();
    check().within(|_, arity| 0..=arity as i32).cases(128).run().unwrap();
    check().within(|_, _| [i32::MIN, -1, 63, 64, 200, i32::MAX]).cases(64).run().unwrap();
}

/// Whether no value has a single place that it must take and has not.
fn has_no_hidden_single(domains: &[Domain], exempt: Option<i32>) -> bool {
    let needy: Vec<_> = domains.iter().filter(|domain| exempt.is_none_or(|exempt| !domain.contains(exempt))).collect();
    let values: Domain = needy.iter().flat_map(|domain| domain.values()).collect();
    let is_hidden = |value| matches!(needy.iter().filter(|domain| domain.contains(value)).collect::<Vec<_>>()[..], [only] if only.size() > 1);
    values.size() > needy.len() as u64 || !values.values().any(is_hidden)
}

#[test]
fn singleton_strength() {
    run(|| check(Strength::Singleton).claim(Consistency::Forward));
}

#[test]
fn hidden_singles_strength() {
    run(|| check(Strength::HiddenSingles).claim_that(|domains, &exempt| has_no_hidden_single(domains, exempt)));
}

#[test]
fn bounds_strength() {
    run(|| check(Strength::Bounds).claim(Consistency::Bounds));
}

#[test]
fn domain_strength() {
    run(|| check(Strength::Domain).claim(Consistency::Domain));
}

#[test]
fn bounds_strength_makes_no_holes_for_a_hall_interval() {
    let mut model = Model::new();
    let vars = [model.var(2..=3), model.var(2..=3), model.var(1..=5), model.var(2..=5)];
    model.all_different(vars).strength(Strength::Bounds);
    assert_eq!(propagated(&model, [vars[2], vars[3]]), Some([(1..=5).into(), (4..=5).into()]));
}

#[test]
fn wide_domains_lose_the_values_of_hall_sets() {
    let all_but_ends = Domain::from(i32::MIN + 2..=i32::MAX - 2);
    for strength in [Strength::Bounds, Strength::Domain] {
        let mut model = Model::new();
        let (low, high) = (model.vars(2, i32::MIN..=i32::MIN + 1), model.vars(2, i32::MAX - 1..=i32::MAX));
        let wide = model.var(ANY);
        model.all_different([low, high, vec![wide]].concat()).strength(strength);
        assert_eq!(propagated(&model, [wide]), Some([all_but_ends.clone()]));
    }
}

/// With domain strength, a search on one constraint never fails; nor with bounds strength, if it
/// only tries bounds of intervals.
#[test]
fn large_groups_are_solved_without_failure() {
    let mut rng = Rng::new(3);
    for (strength, size, step) in
        [(Strength::Domain, 150, 1), (Strength::Domain, 90, -1001), (Strength::Bounds, 250, 1)]
    {
        let mut planted: Vec<i32> = (0..size).collect();
        rng.shuffle(&mut planted);
        let mut model = Model::new();
        let mut domain_around = |value: i32| -> Domain {
            let [a, b] = [(); 2].map(|()| rng.below(size as u64) as i32);
            match strength {
                Strength::Bounds => ((value - a % 4).max(0)..=(value + b % 4).min(size - 1)).into(),
                _ => [value * step, a * step, b * step].into(),
            }
        };
        let vars: Vec<_> = planted.into_iter().map(|value| model.var(domain_around(value))).collect();
        model.all_different(&vars).strength(strength);
        let mut solver = Solver::new(&model).unwrap();
        for solution in solver.search().solutions().take(20).collect::<Vec<_>>() {
            assert_eq!(Domain::from(solution.values(&vars)).size(), size as u64);
        }
        assert!(solver.statistics().decisions() > 0);
        assert_eq!(solver.statistics().failures(), 0, "{strength}");
    }
}

#[test]
fn a_search_does_not_depend_on_the_one_before() {
    for (strength, step) in [(Strength::Bounds, 1), (Strength::Domain, 1), (Strength::Domain, 50)] {
        let mut model = Model::new();
        let queens = model.vars(7, Domain::from_iter((0..7).map(|row| row * step)));
        for slope in [0, step, -step] {
            model
                .all_different(queens.iter().zip(0..).map(|(&queen, column)| queen + slope * column))
                .strength(strength);
        }
        let run = |solver: &mut Solver, row: i32| {
            let solutions: Vec<_> = solver.search().assume(queens[3], row * step).solutions().collect();
            (solutions, solver.statistics().propagations())
        };
        let mut fresh = Solver::new(&model).unwrap();
        // Only a solver's first search pays for the first fixpoint.
        fresh.search().propagate().unwrap();
        let mut used = fresh.clone();
        for row in 0..7 {
            assert_eq!(run(&mut used, row), run(&mut fresh.clone(), row));
        }
    }
}

#[test]
fn a_variable_that_may_be_exempt_keeps_out_of_adjoining_hall_intervals() {
    let mut model = Model::new();
    let vars = [1..=4, 1..=4, 3..=4, 3..=4, 1..=9].map(|domain| model.var(domain));
    model.all_different_except(vars, 9).strength(Strength::Bounds);
    assert_eq!(propagated(&model, [vars[0], vars[4]]), Some([(1..=2).into(), (5..=9).into()]));
}

#[test]
fn a_house_has_hidden_singles_by_default() {
    // The wider spacing is too wide for a word.
    for step in [1, 1000] {
        let mut model = Model::new();
        let mut vars = model.vars(2, [0, step]);
        vars.push(model.var([5, 5 + step, 5 + 2 * step]) - 5);
        model.all_different(&vars);
        let id = model.all_different(&vars).id();
        assert_eq!(model.group(id).unwrap().values(), &[0, step, 2 * step].into());
        assert_eq!(propagated(&model, [vars[2]]), Some([(2 * step).into()]));
    }
}

#[test]
fn every_strength_goes_by_the_same_name() {
    for strength in [Strength::Singleton, Strength::HiddenSingles, Strength::Bounds, Strength::Domain] {
        let mut model = Model::new();
        let vars = model.vars(2, 0..2);
        model.all_different(&vars).strength(strength);
        let mut solver = crate::Solver::new(&model).unwrap();
        assert_eq!(solver.search().count(), 2);
        assert_eq!(Vec::from_iter(solver.statistics().propagations_by_kind().map(|(kind, _)| kind)), ["all-different"]);
    }
}
