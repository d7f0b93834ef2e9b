use std::ops::RangeInclusive;

use crate::constraints::support::probe::{ANY, count, propagated, reason};
use crate::testing::{Check, Consistency};
use crate::{Domain, Literal, Model, Posted, Rng, Solver, Var};

type Post = fn(&mut Model, Var, Var, Var) -> Posted<'_>;
type Meaning = fn(i32, i32) -> Option<i32>;

const OPERATIONS: [(Post, Meaning); 4] = [
    (Model::product, i32::checked_mul),
    (Model::quotient, i32::checked_div),
    (Model::remainder, |x, y| (y != 0).then(|| x.wrapping_rem(y))),
    (Model::power, |x, y| match x.checked_pow(y.unsigned_abs()) {
        Some(power) if y < 0 => 1i32.checked_div(power),
        None if y < 0 => Some(0),
        power => power,
    }),
];

#[test]
fn each_has_domain_strength_on_few_pairs() {
    for (post, meaning) in OPERATIONS {
        let check = || {
            Check::new(3..=3, |model, v| _ = post(model, v[0], v[1], v[2]), |v| meaning(v[0], v[1]) == Some(v[2]))
                .cases(64)
        };
        check().run().unwrap();
        check().within(|position, _| if position == 2 { -90..=90 } else { -12..=12 }).run().unwrap();
        let limits = [i32::MIN, -46_341, -2, -1, 0, 1, 31, 46_340, i32::MAX];
        check().within(|_, _| -4..=4).claim(Consistency::Domain).run().unwrap();
        check().within(move |_, _| limits).claim(Consistency::Domain).run().unwrap();
    }
}

#[test]
fn division_by_a_constant_has_domain_strength() {
    let check = || {
        Check::with_data(
            2..=2,
            |draw| draw.pick(&[1, 2, 3, 7, i32::MAX]),
            |model, v, &divisor| {
                let divisor = model.constant(divisor);
                model.quotient(v[0], divisor, v[1]);
            },
            |v, divisor| v[0] / divisor == v[1],
        )
        .claim(Consistency::Domain)
    };
    check().run().unwrap();
    check().within(|_, _| -9..=9).run().unwrap();

    let mut model = Model::new();
    let (x, ten, quotient) = (model.var(ANY), model.constant(10), model.var([-3, 0, 5000]));
    model.quotient(x, ten, quotient);
    assert_eq!(propagated(&model, [x]), Some([Domain::from_ranges([-39..=-30, -9..=9, 50_000..=50_009])]));
}

/// An interval that is a point, short or long, near zero or near a limit.
fn interval(rng: &mut Rng, longest: u64) -> RangeInclusive<i32> {
    let length = [0, rng.below(4), longest, rng.below(longest)][rng.below(4) as usize] as i32;
    let start = match rng.below(12) {
        0 => i32::MIN,
        1 => i32::MAX - length,
        2 => 46_340 - length / 2,
        3..6 => rng.below(5) as i32 - 2 - length * rng.below(2) as i32,
        _ => rng.below(300) as i32 - 150 - length / 2,
    };
    start..=start + length
}

/// The harness's domains are too small to need interval arithmetic.
#[test]
fn interval_arithmetic_keeps_every_solution() {
    let mut rng = Rng::new(2);
    for round in 0..4000 {
        let (post, meaning) = OPERATIONS[round % 4];
        let (xs, ys, is_square) = (interval(&mut rng, 150), interval(&mut rng, 12), rng.below(8) == 0);
        let (xs, ys) = if rng.below(3) == 0 { (ys, xs) } else { (xs, ys) };
        let results = if rng.below(5) == 0 { ANY } else { interval(&mut rng, 1000) };
        let mut model = Model::new();
        let (x, y, result) = (model.var(xs.clone()), model.var(ys.clone()), model.var(results.clone()));
        let y = if is_square { x } else { y };
        post(&mut model, x, y, result);

        let left = propagated(&model, [x, y, result]);
        for (u, v) in xs.clone().flat_map(|u| if is_square { u..=u } else { ys.clone() }.map(move |v| (u, v))) {
            if let Some(w) = meaning(u, v).filter(|w| results.contains(w)) {
                let is_kept =
                    left.as_ref().is_some_and(|[x, y, result]| x.contains(u) && y.contains(v) && result.contains(w));
                assert!(is_kept, "round {round}: {u}, {v}, {w} was lost from {xs:?}, {ys:?}, {results:?}");
            }
        }
    }
}

#[test]
fn wide_domains_shrink_to_what_the_result_allows() {
    let narrowed = |post: Post, domains: [RangeInclusive<i32>; 3]| {
        let mut model = Model::new();
        let [x, y, result] = domains.map(|domain| model.var(domain));
        post(&mut model, x, y, result);
        propagated(&model, [x, y, result]).unwrap()
    };
    let without_zero = |most: i32| Domain::from_ranges([-most..=-1, 1..=most]);
    assert_eq!(narrowed(Model::product, [ANY, ANY, 1..=500])[0], without_zero(500));
    assert_eq!(narrowed(Model::quotient, [ANY, 10..=20, 5..=60])[0], (50..=1219).into());
    assert_eq!(narrowed(Model::quotient, [1000..=2000, ANY, 2..=3])[1], (251..=1000).into());
    assert_eq!(narrowed(Model::remainder, [ANY, -500..=500, ANY])[1..], [without_zero(500), (-499..=499).into()]);
    assert_eq!(narrowed(Model::remainder, [0..=1_000_000, 1000..=1000, 7..=7])[0], (7..=999_007).into());
    assert_eq!(narrowed(Model::power, [ANY, 3..=3, ANY])[0], (-1290..=1290).into());
    assert_eq!(narrowed(Model::power, [-2..=-2, ANY, i32::MIN..=i32::MIN])[1], 31.into());
}

#[test]
fn a_reason_cites_only_the_bounds_that_it_needs() {
    let mut model = Model::new();
    let (x, y, result) = (model.var(0..=50), model.var(0..=50), model.var(0..=2500));
    model.product(x, y, result);
    let supposed =
        [Literal::not_equal(x, 7), Literal::greater_than(y, 2), Literal::at_most(x, 20), Literal::at_most(y, 30)];
    assert_eq!(
        reason(&model, &supposed, result, 601..=2500),
        "not (x0 in {0..=20} and x1 in {0..=30} and x2 in {601..=2500})"
    );
}

#[test]
fn a_square_has_two_roots() {
    let mut model = Model::new();
    let (x, square) = (model.var(ANY), model.constant(46_340 * 46_340));
    model.product(x, x, square);
    assert_eq!(propagated(&model, [x]), Some([[-46_340, 46_340].into()]));
}

#[test]
fn a_remainder_is_never_its_divisor() {
    let mut model = Model::new();
    let (x, y) = (model.var(ANY), model.var(ANY));
    model.remainder(x, y, y);
    assert_eq!(count(&model), 0);
}

#[test]
fn a_number_goes_into_itself_once() {
    let mut model = Model::new();
    let [x, quotient, remainder] = [ANY; 3].map(|domain| model.var(domain));
    model.quotient(x, x, quotient);
    model.remainder(x, x, remainder);
    assert_eq!(propagated(&model, [x, quotient, remainder]), Some([Domain::from(0).complement(), 1.into(), 0.into()]));
}

#[test]
fn factors_a_large_number() {
    let mut model = Model::new();
    let (x, y, n) = (model.var(2..=i32::MAX), model.var(2..=i32::MAX), model.constant(44_711 * 46_337));
    model.product(x, y, n);
    let mut solver = Solver::new(&model).unwrap();
    let mut factors: Vec<i32> = solver.search().solutions().map(|solution| solution.value(x)).collect();
    factors.sort_unstable();
    assert_eq!(factors, [44_711, 46_337]);
}
