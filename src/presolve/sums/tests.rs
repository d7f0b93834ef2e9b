use crate::{Domain, Expr, Method, Model, Options, Posted, Rng, Solver, Strength, Var};

/// A Latin square of views, cut into random sums that a hidden solution nearly always meets.
fn caged_square(rng: &mut Rng) -> Model {
    let side = 3 + rng.below(2) as usize;
    let step = [1, 1, 2, 30][rng.below(4) as usize];
    let mut values: Vec<i32> = (0..side as i32).map(|rank| rank * step - 2).collect();
    rng.shuffle(&mut values);

    let mut model = Model::new();
    let has_views = rng.below(2) == 0;
    let mut cell = |_| {
        let offset = i32::from(has_views) * (rng.below(3) as i32 - 1);
        model.var(values.iter().map(|value| value - offset).collect::<Domain>()) + offset
    };
    let cells: Vec<Var> = (0..side * side).map(&mut cell).collect();
    for line in 0..side {
        model.all_different(&cells[line * side..][..side]);
        model.all_different(cells[line..].iter().step_by(side));
    }

    let hidden = |at: usize| values[(at / side + at % side) % side];
    let mut order: Vec<usize> = (0..cells.len()).collect();
    for _ in 0..=rng.below(2) {
        for _ in 0..rng.below(4) {
            order.swap(rng.below(cells.len() as u64) as usize, rng.below(cells.len() as u64) as usize);
        }
        let mut rest = &order[..];
        while !rest.is_empty() {
            let cage = rest.split_off(..rest.len().min(1 + rng.below(5) as usize)).unwrap();
            let weights: Vec<i32> = cage.iter().map(|_| [-1, 2, 1][rng.below(24).min(2) as usize]).collect();
            let sum: Expr = cage.iter().zip(&weights).map(|(&at, &weight)| weight * cells[at]).sum();
            let total: i32 = cage.iter().zip(&weights).map(|(&at, weight)| weight * hidden(at)).sum();
            if rng.below(5) > 0 {
                model.require(sum.equals(total + i32::from(rng.below(40) == 0)));
            }
        }
    }
    model
}

fn solutions(model: &Model, options: Options) -> Vec<Vec<i32>> {
    let mut solver = Solver::with_options(model, options).unwrap();
    let mut all: Vec<_> = solver.search().solutions().map(|solution| solution.values(model.variables())).collect();
    all.sort();
    all
}

#[test]
fn the_pass_changes_no_answer() {
    let cases = u64::from(proptest::test_runner::Config::default().cases) * 2;
    let mut solvable = 0;
    for seed in 0..cases {
        let model = caged_square(&mut Rng::new(seed));
        let plain = solutions(&model, Options::new().implied(false));
        assert_eq!(solutions(&model, Options::new()), plain, "seed {seed}");
        assert_eq!(solutions(&model, Options::new().fuse(false)), plain, "seed {seed}");
        solvable += u64::from(!plain.is_empty());
    }
    assert!(solvable >= cases / 2, "only {solvable} models have a solution");
}

/// Houses of five values, and sums of these positions in them.
fn houses(count: usize, sums: &[(&[usize], i32)]) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let vars = model.vars(5 * count, 1..=5);
    for house in vars.chunks(5) {
        model.all_different(house);
    }
    for &(terms, total) in sums {
        model.require(terms.iter().map(|&at| vars[at]).sum::<Expr>().equals(total));
    }
    (model, vars)
}

fn left(model: &Model, options: Options, var: Var) -> Option<Domain> {
    Solver::with_options(model, options).unwrap().search().propagate().map(|domains| domains.get(var))
}

#[test]
fn a_house_less_its_sums_is_a_sum() {
    let (model, vars) = houses(1, &[(&[0, 1], 6), (&[2, 3], 6)]);
    assert_eq!(left(&model, Options::new(), vars[4]), Some(3.into()));
    for options in [Options::new().implied(false), Options::new().method(Method::Singles)] {
        assert_eq!(left(&model, options, vars[4]), Some((1..=5).into()));
    }
}

#[test]
fn what_sticks_out_of_a_union_is_a_sum() {
    let (model, vars) = houses(3, &[(&[0, 1, 5, 6], 12), (&[2, 3, 7, 8], 12), (&[4, 9, 10], 9)]);
    assert_eq!(left(&model, Options::new(), vars[10]), Some(3.into()));
}

/// What lies outside the house comes to 7 * 8 - 28, which leaves 2 for the ends. That takes all ten rows to see.
#[test]
fn sums_that_share_terms_imply_one_whose_total_is_extreme() {
    let mut model = Model::new();
    let (house, outside) = (model.vars(7, 1..=7), model.vars(7, 1..=7));
    model.all_different(&house);
    for (&inner, &outer) in house.iter().zip(&outside) {
        model.require((inner + outer).equals(8));
    }
    let ends = model.vars(2, 1..=7);
    model.require((outside[..4].iter().sum::<Expr>() + ends[0]).equals(17));
    model.require((outside[4..].iter().sum::<Expr>() + ends[1]).equals(13));
    assert_eq!(left(&model, Options::new(), ends[0]), Some(1.into()));
    assert!(left(&model, Options::new().implied(false), ends[0]).is_some_and(|values| values.size() > 1));
}

#[test]
fn sums_that_miss_the_total_of_their_houses_fail_at_once() {
    let (model, vars) = houses(2, &[(&[0, 1, 5], 9), (&[2, 6, 7], 9), (&[3, 4, 8, 9], 13)]);
    assert_eq!(left(&model, Options::new(), vars[0]), None);
}

#[test]
fn a_chosen_strength_gets_no_more() {
    for (of_group, of_sum) in [(Some(Strength::Domain), None), (None, Some(Strength::Bounds))] {
        let mut model = Model::new();
        let pair = model.vars(2, 1..=3);
        let group = model.all_different(&pair);
        of_group.into_iter().fold(group, Posted::strength);
        let sum = model.require((pair[0] + pair[1]).equals(4));
        of_sum.into_iter().fold(sum, Posted::strength);
        assert_eq!(left(&model, Options::new(), pair[0]), Some((1..=3).into()));
    }
}
