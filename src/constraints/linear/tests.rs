use crate::constraints::support::probe::reason;
use crate::testing::{Check, Consistency, Draw};
use crate::{Condition, Domain, Expr, Literal, Model, Strength, Var};

#[derive(Clone, Copy, Debug)]
enum Sign {
    Equal,
    NotEqual,
    AtMost,
    AtLeast,
    Less,
    Greater,
}

const INEQUALITIES: &[Sign] = &[Sign::NotEqual, Sign::AtMost, Sign::AtLeast, Sign::Less, Sign::Greater];
const SMALL: &[i64] = &[1, -1, 1, -1, 2, -2, 3, -5, 0];
const HUGE: &[i64] = &[1, -1, 1 << 31, -(1 << 31), (1 << 50) + 1, -(1 << 50)];

#[derive(Debug)]
struct Comparison {
    weights: Vec<i64>,
    sign: Sign,
    bound: i64,
}

impl Comparison {
    fn draw(draw: &mut Draw<'_>, weights: &[i64], signs: &[Sign]) -> Self {
        let weights: Vec<i64> = (0..draw.arity()).map(|_| draw.pick(weights)).collect();
        let near: Vec<i32> = (0..draw.arity()).map(|position| draw.value_at(position)).collect();
        let bound = weighted(&weights, &near).clamp((i64::MIN / 2).into(), (i64::MAX / 2).into()) as i64;
        Self { weights, sign: draw.pick(signs), bound }
    }

    fn on(&self, vars: &[Var]) -> Condition {
        let sum: Expr = self.weights.iter().zip(vars).map(|(&weight, &var)| Expr::term(weight, var)).sum();
        match self.sign {
            Sign::Equal => sum.equals(self.bound),
            Sign::NotEqual => sum.differs_from(self.bound),
            Sign::AtMost => sum.at_most(self.bound),
            Sign::AtLeast => sum.at_least(self.bound),
            Sign::Less => sum.less_than(self.bound),
            Sign::Greater => sum.greater_than(self.bound),
        }
    }

    fn holds(&self, values: &[i32]) -> bool {
        let order = weighted(&self.weights, values).cmp(&self.bound.into());
        match self.sign {
            Sign::Equal => order.is_eq(),
            Sign::NotEqual => order.is_ne(),
            Sign::AtMost => order.is_le(),
            Sign::AtLeast => order.is_ge(),
            Sign::Less => order.is_lt(),
            Sign::Greater => order.is_gt(),
        }
    }

    /// Whether each bound satisfies the equality with real numbers within the others' bounds.
    fn has_real_supports(&self, domains: &[Domain]) -> bool {
        let ends = |at: usize| {
            [domains[at].min(), domains[at].max()].map(|end| weighted(&self.weights[at..], &[end.unwrap()]))
        };
        (0..domains.len()).all(|at| {
            let others = (0..domains.len()).filter(|&other| other != at).map(ends);
            let (low, high) = others.fold((0, 0), |(low, high), [a, b]| (low + a.min(b), high + a.max(b)));
            ends(at).iter().all(|end| (low + end..=high + end).contains(&self.bound.into()))
        })
    }
}

fn weighted(weights: &[i64], values: &[i32]) -> i128 {
    weights.iter().zip(values).map(|(&weight, &value)| i128::from(weight) * i128::from(value)).sum()
}

fn required<'a>(
    arity: std::ops::RangeInclusive<usize>,
    weights: &'a [i64],
    signs: &'a [Sign],
    strength: Option<Strength>,
) -> Check<'a, Comparison> {
    let post = move |model: &mut Model, vars: &[Var], comparison: &Comparison| {
        let posted = model.require(comparison.on(vars));
        strength.map(|strength| posted.strength(strength));
    };
    let draw = |draw: &mut Draw<'_>| Comparison::draw(draw, weights, signs);
    Check::with_data(arity, draw, post, |values, comparison| comparison.holds(values)).cases(128)
}

fn reify(model: &mut Model, vars: &[Var], control: Var, comparison: &Comparison) {
    model.iff(control.is_true(), comparison.on(vars));
}

#[test]
fn inequalities_have_domain_strength() {
    for weights in [SMALL, HUGE] {
        required(0..=3, weights, INEQUALITIES, None).claim(Consistency::Domain).reified(reify).run().unwrap();
    }
}

#[test]
fn equalities_have_bounds_strength_over_the_reals() {
    for (weights, strength) in [(SMALL, None), (SMALL, Some(Strength::Bounds)), (HUGE, None)] {
        let check = required(0..=4, weights, &[Sign::Equal], strength).reified(reify);
        check.claim_that(|domains, equality| equality.has_real_supports(domains)).run().unwrap();
    }
}

#[test]
fn an_equality_of_two_unit_terms_has_domain_strength() {
    required(2..=2, &[1, -1], &[Sign::Equal], None).claim(Consistency::Domain).reified(reify).run().unwrap();
}

#[test]
fn an_equality_has_domain_strength_when_asked() {
    for weights in [SMALL, HUGE] {
        let check = || required(0..=4, weights, &[Sign::Equal], Some(Strength::Domain)).claim(Consistency::Domain);
        check().run().unwrap();
        check().within(|_, _| -1..=1).run().unwrap();
    }
}

#[test]
fn a_hole_in_a_flat_position_is_blamed_on_one_coordinate() {
    let mut model = Model::new();
    let (row, column, position) = (model.var(0..3), model.var(0..3), model.var(0..9));
    model.require((3 * row + column).equals(position)).strength(Strength::Domain);
    let supposed = [Literal::not_equal(row, 2), Literal::not_equal(column, 1)];
    assert_eq!(reason(&model, &supposed, position, 4), "not (x1 in {0, 2} and x2 in {4})");
}

#[test]
fn a_chosen_bounds_strength_makes_no_hole() {
    let mut model = Model::new();
    let (x, y) = (model.var([0, 2]), model.var(0..=9));
    model.require(y.equals(x + 1)).strength(Strength::Bounds);
    let left = crate::Solver::new(&model).unwrap().search().propagate().unwrap();
    assert_eq!(left.get(y), (1..=3).into());

    let mut model = Model::new();
    let (x, five) = (model.var(0..=9), model.constant(5));
    for condition in [x.differs_from(five), x.differs_from(4), x.differs_from(five - 5), x.is_in([0, 1, 7, 12])] {
        model.require(condition).strength(Strength::Bounds);
    }
    let left = crate::Solver::new(&model).unwrap().search().propagate().unwrap();
    assert_eq!(left.get(x), (1..=7).into());
}

#[test]
fn inequalities_and_membership_have_bounds_strength_when_asked() {
    for weights in [SMALL, HUGE] {
        required(0..=3, weights, INEQUALITIES, Some(Strength::Bounds)).claim(Consistency::Bounds).run().unwrap();
    }
    let draw = |draw: &mut Draw<'_>| (0..3).map(|_| draw.value_at(0)).collect::<Domain>();
    let post = |model: &mut Model, vars: &[Var], set: &Domain| {
        model.require(vars[0].is_in(set)).strength(Strength::Bounds);
    };
    let check = Check::with_data(1..=1, draw, post, |values, set| set.contains(values[0]));
    check.claim(Consistency::Bounds).run().unwrap();
}

#[test]
fn a_defined_variable_equals_its_expression() {
    let post = |model: &mut Model, vars: &[Var]| {
        let defined = model.define(2 * vars[0] - vars[1] + 1);
        model.require(defined.equals(vars[2]));
    };
    let check = Check::new(3..=3, post, |values| 2 * values[0] - values[1] + 1 == values[2]);
    check.within(|_, _| -1000..=1000).cases(64).run().unwrap();
}
