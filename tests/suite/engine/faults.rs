//! One test for each kind of fault that other solvers have had. Limits have their own file.

use std::panic::{AssertUnwindSafe, catch_unwind};

use dwindle::{
    Branch, Domain, Expr, Fault, Limits, Method, Model, Options, Rng, Solver, Strength, ValueChoice, Var, VarChoice,
    Verdict,
};

use super::{count, solver};

fn solutions(model: &Model, vars: &[Var]) -> Vec<Vec<i32>> {
    let mut found: Vec<_> = solver(model).search().solutions().map(|solution| solution.values(vars)).collect();
    found.sort();
    found
}

/// The values in `-3..=3` that a constraint on one variable allows.
fn allowed(post: impl FnOnce(&mut Model, Var)) -> Vec<i32> {
    let mut model = Model::new();
    let x = model.var(-3..=3);
    post(&mut model, x);
    solutions(&model, &[x]).concat()
}

fn fault(model: &Model) -> Fault {
    Solver::new(model).unwrap_err().fault().clone()
}

#[test]
fn a_variable_may_appear_twice() {
    assert_eq!(allowed(|model, x| _ = model.require((x + x).equals(4))), [2]);
    assert_eq!(allowed(|model, x| _ = model.require((3 * x - x).equals(3))), [0; 0]);
    assert_eq!(allowed(|model, x| _ = model.require(x.less_than(x))), [0; 0]);
    assert_eq!(allowed(|model, x| _ = model.all_different([x, x])), [0; 0]);
    assert_eq!(allowed(|model, x| _ = model.all_different([x, x + 1])).len(), 7);
    assert_eq!(allowed(|model, x| _ = model.all_different_except([x, x], 2)), [2]);
    assert_eq!(allowed(|model, x| _ = model.table([x, x], [[1, 2], [2, 1], [3, 3]])), [3]);
    assert_eq!(allowed(|model, x| _ = model.remainder(x, x, x - 2)), [2]);
}

#[test]
fn holes_are_respected_and_wide_domains_are_cheap() {
    let mut model = Model::new();
    let (x, y) = (model.var(..), model.var(Domain::from([0, 1_000_000_000]).complement()));
    model.require(x.equals(y + 1));
    model.require(x.is_in([1, 2, 1_000_000_001, i32::MIN, i32::MAX]));
    model.all_different([x, y]);
    assert_eq!(solutions(&model, &[x, y]), [[2, 1], [i32::MAX, i32::MAX - 1]]);
}

#[test]
fn the_default_search_optimises_over_a_wide_domain_in_few_steps() {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=100_000_000), model.var(0..=100_000_000));
    model.require((x + y).at_most(150_000_000));
    let (profit, mut solver) = (model.define(x + 2 * y), solver(&model));
    let limits = Limits::new().decisions(10_000);
    let best = solver.search().limit(limits.clone()).maximize(x).last().unwrap().unwrap();
    assert_eq!(best.value(x), 100_000_000);
    let best = solver.search().limit(limits).maximize(profit).last().unwrap().unwrap();
    assert_eq!(best.value(profit), 250_000_000);
}

#[test]
fn sums_do_not_wrap_and_take_zero_and_negative_terms() {
    let mut model = Model::new();
    let xs = model.vars(4, [i32::MIN, 1 << 30, i32::MAX]);
    model.require(xs.iter().map(|&x| Expr::term(i64::MAX, x)).sum::<Expr>().equals(0));
    assert_eq!(count(&model), 0);
    assert_eq!(allowed(|model, x| _ = model.require((0 * x).at_most(-1))), [0; 0]);
    assert_eq!(allowed(|model, x| _ = model.require((-2 * x).at_least(3))), [-3, -2]);
}

#[test]
fn what_does_not_fit_is_an_error() {
    let with = |post: fn(&mut Model, Var)| {
        let mut model = Model::new();
        let x = model.var(0..=i32::MAX);
        post(&mut model, x);
        fault(&model)
    };
    assert_eq!(with(|model, x| _ = model.require((Expr::term(i64::MAX, x) * 2).equals(0))), Fault::Overflow);
    assert_eq!(with(|model, x| _ = model.define(2 * x)), Fault::ExpressionOutOfRange);
    assert!(matches!(with(|model, x| _ = model.all_different([x + 1])), Fault::ViewOutOfRange(_)));
    let singleton = with(|model, x| _ = model.require(x.equals(1)).strength(Strength::Singleton));
    assert_eq!(singleton, Fault::UnsupportedStrength(Strength::Singleton));
}

#[test]
fn division_truncates_and_never_divides_by_zero() {
    let mut model = Model::new();
    let (x, y) = (model.var([-7, 7, i32::MIN]), model.var([-2, -1, 0]));
    let (quotient, remainder) = (model.var(..), model.var(..));
    model.quotient(x, y, quotient);
    model.remainder(x, y, remainder);
    let wanted = [[i32::MIN, -2, 1 << 30, 0], [-7, -2, 3, -1], [-7, -1, 7, 0], [7, -2, -3, 1], [7, -1, -7, 0]];
    assert_eq!(solutions(&model, model.variables()), wanted);
}

#[test]
fn empty_things_mean_what_the_mathematics_says() {
    let none: [Var; 0] = [];
    assert_eq!(count(&Model::new()), 1);
    assert_eq!(allowed(|model, _| _ = model.all_different(none)).len(), 7);
    assert_eq!(allowed(|model, _| _ = model.require(none.iter().sum::<Expr>().equals(1))).len(), 0);
    assert_eq!(allowed(|model, _| _ = model.clause([false; 0])).len(), 0);
    assert_eq!(allowed(|model, _| _ = model.var([0; 0])).len(), 0);
    assert_eq!(allowed(|model, x| _ = model.table([x], [[0]; 0])).len(), 0);
    assert_eq!(allowed(|model, x| _ = model.forbid([x], [[0]; 0])).len(), 7);
}

#[test]
fn a_constant_objective_has_one_improvement_and_an_infeasible_one_none() {
    let mut model = Model::new();
    let (goal, free) = (model.constant(i32::MIN), model.var(0..5));
    let mut solver = solver(&model);
    let mut improvements = solver.search().minimize(goal);
    assert_eq!((improvements.by_ref().count(), improvements.is_optimal()), (1, true));
    drop(improvements);
    let mut improvements = solver.search().assume(free, 9).maximize(goal);
    assert_eq!((improvements.by_ref().count(), improvements.is_optimal()), (0, false));
}

#[test]
fn hidden_variables_do_not_repeat_a_solution() {
    let mut model = Model::new();
    let (x, y) = (model.var(0..3), model.var(0..3));
    // Each condition gets a Boolean of the compiler's, and several hold at once.
    model.clause([x.at_most(y), (x + y).at_most(3), x.differs_from(y)]);
    assert_eq!(count(&model), 9);
    let hidden = model.vars(2, 0..4);
    assert_eq!(solver(&model).search().distinct_on([x]).branch(Branch::on(&hidden)).count(), 3);
    assert_eq!(solver(&model).search().distinct_on(&hidden[..0]).count(), 1);
}

#[test]
fn a_deep_search_and_a_long_chain_need_no_deep_stack_and_linear_work() {
    let mut model = Model::new();
    let mut xs = model.vars(20_000, 0..40_000);
    Rng::new(0).shuffle(&mut xs);
    let mut links: Vec<&[Var]> = xs.windows(2).collect();
    Rng::new(1).shuffle(&mut links);
    links.iter().for_each(|pair| _ = model.require(pair[0].less_than(pair[1])));
    let search = move || {
        let mut solver = solver(&model);
        let in_order = Branch::on(&xs).variable(VarChoice::InputOrder).value(ValueChoice::Min);
        assert_eq!(solver.search().branch(in_order).first().unwrap().value(xs[19_999]), 19_999);
        assert_eq!(solver.statistics().depth(), 20_000);
        assert!(solver.statistics().propagations() < 10 * 20_000, "{}", solver.statistics());
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(search).unwrap().join().unwrap();
}

#[test]
fn clashing_givens_are_no_solution_even_when_nothing_is_left_to_decide() {
    for &method in Method::ALL {
        let mut model = Model::new();
        let xs = model.vars(3, 1..=3);
        model.all_different(&xs);
        let mut solver = Solver::with_options(&model, Options::new().method(method)).unwrap();
        assert_eq!(solver.search().assume(xs[0], 1).assume(xs[1], 2).assume(xs[2], 2).verdict(), Verdict::None);
        assert_eq!(solver.search().assume(xs[0], 1).assume(xs[0], 2).verdict(), Verdict::None);
        assert_eq!(solver.search().assume(xs[0], 65).verdict(), Verdict::None);
        assert_eq!(solver.search().count(), 6);
    }
}

#[test]
fn a_solution_waits_until_every_propagator_has_run() {
    let mut model = Model::new();
    let (x, y, z) = (model.bool(), model.bool(), model.bool());
    // The first two fix everything after one decision, before the third has had its turn.
    model.require(x.equals(y));
    model.require(y.equals(z));
    model.require((x + y + z).differs_from(0));
    assert_eq!(solutions(&model, &[x, y, z]), [[1, 1, 1]]);
}

#[test]
fn a_variable_of_another_model_or_of_a_diverged_clone_is_refused() {
    let mut model = Model::new();
    let shared = model.var(0..3);
    let mut clone = model.clone();
    let (own, diverged, stranger) = (model.var(0..3), clone.var(0..3), Model::new().var(0..3));
    clone.require(shared.less_than(diverged));
    assert_eq!((count(&clone), count(&model)), (3, 9));

    for foreign in [diverged, stranger, diverged + 1] {
        let posts: [fn(&mut Model, Var, Var); 5] = [
            |model, own, foreign| _ = model.all_different([own, foreign]),
            |model, own, foreign| _ = model.require(own.equals(foreign)),
            |model, own, foreign| _ = model.clause([own.is_true(), foreign.is_true()]),
            |model, _, foreign| _ = model.reify(foreign.equals(1)),
            |model, own, foreign| _ = model.define(own + foreign),
        ];
        for post in posts {
            let mut model = model.clone();
            post(&mut model, own, foreign);
            assert!(matches!(fault(&model), Fault::ForeignVariable(var) if var.base() == foreign.base()));
        }
        let uses: [fn(&mut Solver, Var); 8] = [
            |solver, var| _ = solver.search().assume(var, 1),
            |solver, var| _ = solver.search().assume_in(var, 1),
            |solver, var| _ = solver.search().distinct_on([var]),
            |solver, var| _ = solver.search().minimize(var),
            |solver, var| _ = solver.search().branch(Branch::on([var])).first(),
            |solver, var| _ = solver.search().first().unwrap().value(var),
            |solver, var| _ = solver.search().propagate().unwrap().get(var),
            |solver, var| _ = solver.model().domain(var),
        ];
        let mut solver = solver(&model);
        for misuse in uses {
            let panic = catch_unwind(AssertUnwindSafe(|| misuse(&mut solver, foreign))).unwrap_err();
            assert!(panic.downcast_ref::<String>().unwrap().ends_with("is a variable of another model"));
            assert_eq!(solver.search().count(), 9);
        }
    }
}

#[test]
fn an_implied_constraint_can_be_left_out() {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=9), model.var(0..=9));
    model.require((x + y).equals(10));
    model.require(x.equals(y));
    model.require(x.at_most(5)).implied();
    let left = |implied| Solver::with_options(&model, Options::new().implied(implied)).unwrap().search().propagate();
    assert_eq!([true, false].map(|implied| left(implied).unwrap().get(x).size()), [1, 9]);
}

#[test]
fn a_proof_of_a_dead_end_cites_the_bounds_from_before_its_trial() {
    let mut model = Model::new();
    let (x, y) = (model.var(0..=9), model.var(0..=9));
    model.require((x + y).at_most(10));
    let mut stepper = dwindle::Stepper::new(&model, Limits::new()).unwrap();
    stepper.restrict(y, &(5..=9).into(), &[]);
    stepper.open();
    stepper.restrict(x, &(6..=9).into(), &[]);
    assert_eq!(stepper.apply(0), Ok(false));
    assert_eq!(stepper.prove_dead_end().unwrap().premises(), [(y, (5..=9).into())]);
}

#[test]
fn a_search_tree_uses_the_names_in_the_model() {
    let mut model = Model::new();
    let lamp = model.bool();
    model.name_var(lamp, "the lamp", &["off", "on"]);
    let mut tree = dwindle::SearchTree::new(9);
    solver(&model).search().observe(&mut tree).count();
    assert!(tree.to_dot(&model).contains(r#"label="the lamp = off""#), "{}", tree.to_dot(&model));
}
