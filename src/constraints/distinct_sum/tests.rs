use crate::testing::{Check, Consistency, Draw};
use crate::{Domain, Expr, Model, Solver, Var};

/// A sum of the first positions of a scope, and groups among all of them.
#[derive(Debug)]
struct Data {
    signs: Vec<i32>,
    total: i64,
    groups: Vec<Vec<usize>>,
}

impl Data {
    /// The total is that of some assignment, as a random one is seldom met.
    fn new(draw: &mut Draw<'_>, signs: Vec<i32>, groups: Vec<Vec<usize>>) -> Self {
        let total = signs.iter().enumerate().map(|(at, &sign)| i64::from(sign) * i64::from(draw.value_at(at))).sum();
        Self { signs, total, groups }
    }

    fn one_clique(draw: &mut Draw<'_>) -> Self {
        let (arity, sign) = (draw.arity(), if draw.flip() { 1 } else { -1 });
        Self::new(draw, vec![sign; arity], vec![(0..arity).collect()])
    }

    fn any(draw: &mut Draw<'_>) -> Self {
        let arity = draw.arity();
        let terms = arity - usize::from(draw.flip());
        let signs = (0..terms).map(|_| if draw.number(0..=3) == 0 { -1 } else { 1 }).collect();
        let groups = draw.list(1..=3, |draw| (0..arity).filter(|_| draw.number(0..=3) > 0).collect());
        Self::new(draw, signs, groups)
    }

    fn post(model: &mut Model, vars: &[Var], data: &Self) {
        model.require(vars.iter().zip(&data.signs).map(|(&var, &sign)| sign * var).sum::<Expr>().equals(data.total));
        for group in &data.groups {
            model.all_different(group.iter().map(|&at| vars[at]));
        }
    }

    /// The harness draws views, whose bases need not differ. Plain copies of them do.
    fn post_on_copies(model: &mut Model, vars: &[Var], data: &Self) {
        let copies: Vec<Var> = vars.iter().map(|&var| model.var(model.domain(var))).collect();
        for (var, copy) in vars.iter().zip(&copies) {
            model.require(var.equals(copy));
        }
        Self::post(model, &copies, data);
    }

    fn holds(values: &[i32], data: &Self) -> bool {
        let differ =
            |group: &Vec<usize>| group.iter().map(|&at| values[at]).collect::<Domain>().size() == group.len() as u64;
        let terms = values.iter().zip(&data.signs).map(|(&value, &sign)| i64::from(sign) * i64::from(value));
        terms.sum::<i64>() == data.total && data.groups.iter().all(differ)
    }
}

/// A long sum of several cliques sleeps through holes, so it claims no fixpoint.
#[test]
fn any_signs_and_groups() {
    Check::with_data(2..=6, Data::any, Data::post, Data::holds).expect_fixpoint(false).cases(512).run().unwrap();
}

#[test]
fn one_clique_by_combinations_and_by_bounds() {
    let check = || Check::with_data(2..=5, Data::one_clique, Data::post_on_copies, Data::holds);
    check().run().unwrap();
    check().within(|_, _| -4..=7).run().unwrap();
    check().within(|_, _| 1..=25).run().unwrap();
}

#[test]
fn three_terms_are_domain_consistent() {
    let check = Check::with_data(2..=3, Data::one_clique, Data::post_on_copies, Data::holds);
    check.within(|_, _| -3..=12).claim(Consistency::Domain).run().unwrap();
}

fn left(model: &Model, var: Var) -> Domain {
    Solver::new(model).unwrap().search().propagate().unwrap().get(var)
}

/// The terms of a sum, which are in one group with one more variable, the last.
fn cage(terms: usize, greatest: i32, total: i32) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let vars = model.vars(terms + 1, 1..=greatest);
    model.all_different(&vars);
    model.require(vars[..terms].iter().sum::<Expr>().equals(total));
    (model, vars)
}

#[test]
fn a_value_in_no_combination_goes_and_one_in_all_is_reserved() {
    let (model, vars) = cage(4, 9, 12); // 1 2 3 6 or 1 2 4 5
    assert_eq!(left(&model, vars[0]), (1..=6).into());
    assert_eq!(left(&model, vars[4]), (3..=9).into());

    let (model, vars) = cage(2, 9, 4);
    assert_eq!(left(&model, vars[0]), [1, 3].into());
    assert_eq!(left(&model, vars[2]), [2, 4, 5, 6, 7, 8, 9].into());
}

#[test]
fn far_apart_values_get_the_bounds_of_different_ones() {
    let (model, vars) = cage(5, 60, 40);
    assert_eq!(left(&model, vars[0]), (1..=30).into());
    let (model, vars) = cage(5, 60, 270);
    assert_eq!(left(&model, vars[0]), (36..=60).into());
}
