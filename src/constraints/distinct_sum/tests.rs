use crate::testing::{Check, Consistency, Draw};
use crate::{Domain, Event, Expr, Fault, Model, Propagator, Solver, Var};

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

    fn post_on_copies(model: &mut Model, vars: &[Var], data: &Self) {
        let copies = plain_copies(model, vars);
        Self::post(model, &copies, data);
    }

    fn holds(values: &[i32], data: &Self) -> bool {
        let differ =
            |group: &Vec<usize>| group.iter().map(|&at| values[at]).collect::<Domain>().size() == group.len() as u64;
        let terms = values.iter().zip(&data.signs).map(|(&value, &sign)| i64::from(sign) * i64::from(value));
        terms.sum::<i64>() == data.total && data.groups.iter().all(differ)
    }
}

/// The harness draws views, whose bases need not differ. Plain copies of them do.
fn plain_copies(model: &mut Model, vars: &[Var]) -> Vec<Var> {
    let copies: Vec<Var> = vars.iter().map(|&var| model.var(model.domain(var))).collect();
    for (var, copy) in vars.iter().zip(&copies) {
        model.require(var.equals(copy));
    }
    copies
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

/// The last variable is a neighbour, which differs from some of the others.
#[test]
fn a_combination_with_a_neighbour() {
    type Data = (Vec<Domain>, Vec<usize>);
    let draw = |draw: &mut Draw<'_>| -> Data {
        let terms = draw.arity() - 1;
        let sets = draw.list(0..=20, |draw| (0..terms).map(|at| draw.value_at(at)).collect());
        (sets, (0..terms).filter(|_| draw.number(0..=3) > 0).collect())
    };
    let post = |model: &mut Model, vars: &[Var], (sets, peers): &Data| {
        let copies = plain_copies(model, vars);
        let (&neighbour, terms) = copies.split_last().unwrap();
        model.combination(terms, sets);
        peers.iter().for_each(|&peer| _ = model.all_different([terms[peer], neighbour]));
    };
    let holds = |values: &[i32], (sets, peers): &Data| {
        let (neighbour, terms) = values.split_last().unwrap();
        let set: Domain = terms.iter().copied().collect();
        set.size() == terms.len() as u64 && sets.contains(&set) && peers.iter().all(|&peer| terms[peer] != *neighbour)
    };
    Check::with_data(2..=5, draw, post, holds).within(|_, _| -2..=3).expect_fixpoint(false).run().unwrap();
}

#[test]
fn a_value_in_every_set_leaves_the_peers_of_its_places() {
    let mut model = Model::new();
    let vars = model.vars(4, 1..=5);
    model.all_different(&vars);
    model.combination(&vars[..3], [1..=3, 2..=4, 3..=5]);
    assert_eq!(left(&model, vars[3]), [1, 2, 4, 5].into());
}

#[test]
fn a_combination_may_have_sixteen_values_and_no_more() {
    let posted = |count: usize, greatest: i32, offset: i32| {
        let mut model = Model::new();
        let vars = model.vars(count, 1..=greatest);
        model.combination(vars.iter().map(|&var| var + offset), [1..=count as i32]);
        Solver::new(&model).map(|mut solver| solver.search().first().is_some()).map_err(|error| error.fault().clone())
    };
    assert_eq!(posted(16, 16, 0), Ok(true));
    for unfit in [posted(2, 17, 0), posted(17, 16, 0), posted(0, 3, 0), posted(2, 3, 1)] {
        assert_eq!(unfit, Err(Fault::UnfitForCombination));
    }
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

#[test]
fn a_neighbour_that_loses_a_needed_value_is_in_the_scope() {
    let addend = |var, differs| super::Addend { var, negative: false, differs, peers: 1 };
    let vars = Model::new().vars(3, 1..=9);
    let sum = super::DistinctSum::new(vec![addend(vars[0], 2), addend(vars[1], 1)], 3, 1, vec![vars[2]]);
    assert_eq!((sum.scope(), sum.wakes_on(2)), (vars, Event::Never));
}
