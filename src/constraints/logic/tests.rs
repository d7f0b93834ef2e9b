use crate::testing::{Check, Consistency, Draw};
use crate::{Condition, Domain, Expr, Fault, Model, Solver, Var};

/// A condition on positions of the scope.
#[derive(Debug)]
enum Atom {
    Constant(bool),
    In(usize, Domain),
    /// `a + b - c`, or `a - b`, compared with 0.
    Sum {
        plus: Vec<usize>,
        minus: usize,
        is_equality: bool,
    },
    Not(Box<Atom>),
    All(Vec<Atom>),
    Any(Vec<Atom>),
    Xor(Box<[Atom; 2]>),
    /// A weighted count, compared with a position.
    Count {
        counted: Vec<(i32, Atom)>,
        total: usize,
        is_equality: bool,
    },
}

impl Atom {
    fn membership(draw: &mut Draw<'_>, position: usize) -> Self {
        let set: Domain = match draw.below(3) {
            0 => draw.list(0..=4, |draw| draw.value_at(position)).into(),
            1 => (..=draw.value_at(position)).into(),
            _ => (draw.value_at(position)..=draw.value_at(position)).into(),
        };
        Self::In(position, set).maybe_negated(draw)
    }

    fn any(draw: &mut Draw<'_>) -> Self {
        let (arity, position) = (draw.arity(), draw.below(draw.arity()));
        match draw.below(8) {
            0..3 => Self::membership(draw, position),
            3..7 => {
                let plus = draw.list(1..=2, |draw| draw.below(arity));
                Self::Sum { plus, minus: position, is_equality: draw.flip() }.maybe_negated(draw)
            }
            _ => Self::Constant(draw.flip()),
        }
    }

    fn nested(draw: &mut Draw<'_>, depth: usize) -> Self {
        let part = |draw: &mut Draw<'_>| Self::nested(draw, depth - 1);
        let formula = match if depth == 0 { 0 } else { draw.below(6) } {
            0 => Self::any(draw),
            1 => Self::All(draw.list(0..=3, part)),
            2 => Self::Any(draw.list(0..=3, part)),
            3 => Self::Xor(Box::new([part(draw), part(draw)])),
            _ => {
                let counted = draw.list(0..=3, |draw| (draw.below(4) as i32 - 1, part(draw)));
                Self::Count { counted, total: draw.below(draw.arity()), is_equality: draw.flip() }
            }
        };
        formula.maybe_negated(draw)
    }

    fn maybe_negated(self, draw: &mut Draw<'_>) -> Self {
        if draw.flip() { Self::Not(Box::new(self)) } else { self }
    }

    fn on(&self, vars: &[Var]) -> Condition {
        match self {
            Self::Constant(truth) => (*truth).into(),
            Self::In(position, set) => vars[*position].is_in(set),
            Self::Sum { plus, minus, is_equality } => {
                let sum: Expr = plus.iter().map(|&position| vars[position]).sum();
                if *is_equality { sum.equals(vars[*minus]) } else { sum.at_most(vars[*minus]) }
            }
            Self::Not(atom) => !atom.on(vars),
            Self::All(parts) => parts.iter().fold(Condition::from(true), |all, part| all & part.on(vars)),
            Self::Any(parts) => Condition::any(parts.iter().map(|part| part.on(vars))),
            Self::Xor(pair) => pair[0].on(vars) ^ pair[1].on(vars),
            Self::Count { counted, total, is_equality } => {
                let sum: Expr = counted.iter().map(|(weight, part)| *weight * part.on(vars)).sum();
                if *is_equality { sum.equals(vars[*total]) } else { sum.at_most(vars[*total]) }
            }
        }
    }

    fn holds(&self, values: &[i32]) -> bool {
        match self {
            Self::Constant(truth) => *truth,
            Self::In(position, set) => set.contains(values[*position]),
            Self::Sum { plus, minus, is_equality } => {
                let sum: i64 = plus.iter().map(|&position| i64::from(values[position])).sum();
                if *is_equality { sum == i64::from(values[*minus]) } else { sum <= i64::from(values[*minus]) }
            }
            Self::Not(atom) => !atom.holds(values),
            Self::All(parts) => parts.iter().all(|part| part.holds(values)),
            Self::Any(parts) => parts.iter().any(|part| part.holds(values)),
            Self::Xor(pair) => pair[0].holds(values) != pair[1].holds(values),
            Self::Count { counted, total, is_equality } => {
                let sum: i32 = counted.iter().filter(|(_, part)| part.holds(values)).map(|(weight, _)| weight).sum();
                if *is_equality { sum == values[*total] } else { sum <= values[*total] }
            }
        }
    }
}

/// One membership for each position.
fn memberships(draw: &mut Draw<'_>) -> Vec<Atom> {
    (0..draw.arity()).map(|position| Atom::membership(draw, position)).collect()
}

fn clause<'a>(least_arity: usize, draw: fn(&mut Draw<'_>) -> Vec<Atom>) -> Check<'a, Vec<Atom>> {
    Check::with_data(
        least_arity..=4,
        draw,
        |model, vars, atoms| _ = model.clause(atoms.iter().map(|atom| atom.on(vars))),
        |values, atoms| atoms.iter().any(|atom| atom.holds(values)),
    )
}

#[test]
fn a_membership_has_domain_strength() {
    let post = |model: &mut Model, vars: &[Var], atom: &Atom| _ = model.require(atom.on(vars));
    Check::with_data(1..=1, |draw| Atom::membership(draw, 0), post, |values, atom| atom.holds(values))
        .claim(Consistency::Domain)
        .reified(|model, vars, control, atom| {
            let truth = model.reify(atom.on(vars));
            model.require(truth.equals(control));
        })
        .run()
        .unwrap();
}

#[test]
fn a_clause_of_memberships_has_domain_strength() {
    clause(0, memberships).claim(Consistency::Domain).cases(128).run().unwrap();
}

#[test]
fn a_clause_of_any_conditions_is_correct() {
    clause(1, |draw| draw.list(0..=4, Atom::any)).run().unwrap();
}

#[test]
fn implications_and_equivalences_are_correct_and_of_memberships_have_domain_strength() {
    let any: fn(&mut Draw<'_>) -> Vec<Atom> = |draw| draw.list(2..=2, Atom::any);
    for is_equivalence in [false, true] {
        let post = |model: &mut Model, vars: &[Var], atoms: &Vec<Atom>| {
            let join = if is_equivalence { Model::iff } else { Model::implies };
            join(model, atoms[0].on(vars), atoms[1].on(vars));
        };
        let holds = |values: &[i32], atoms: &Vec<Atom>| match (atoms[0].holds(values), atoms[1].holds(values)) {
            (false, true) => !is_equivalence,
            (left, right) => left == right,
        };
        Check::with_data(1..=3, any, post, holds).run().unwrap();
        Check::with_data(2..=2, memberships, post, holds).claim(Consistency::Domain).cases(128).run().unwrap();
    }
}

#[test]
fn nested_conditions_are_correct_when_required_and_in_an_equivalence() {
    let require = |model: &mut Model, vars: &[Var], atom: &Atom| _ = model.require(atom.on(vars));
    Check::with_data(1..=3, |draw| Atom::nested(draw, 2), require, |values, atom| atom.holds(values)).run().unwrap();

    let pair = |draw: &mut Draw<'_>| [Atom::nested(draw, 2), Atom::nested(draw, 1)];
    let iff = |model: &mut Model, vars: &[Var], [a, b]: &[Atom; 2]| _ = model.iff(a.on(vars), b.on(vars));
    Check::with_data(1..=3, pair, iff, |values, [a, b]| a.holds(values) == b.holds(values)).run().unwrap();
}

#[test]
fn a_count_can_be_defined_and_can_be_a_duration() {
    let mut model = Model::new();
    let (a, b) = (model.bool(), model.var(0..=2));
    let score = model.define(3 * !a - b.equals(1));
    assert_eq!(model.domain(score), (-1..=3).into());
    let starts = model.vars(2, 0..=0);
    model.disjunctive(starts.iter().map(|&start| (start, Expr::from(!a))));
    let mut scores: Vec<i32> = Solver::new(&model).unwrap().search().solutions().map(|s| s.value(score)).collect();
    scores.sort_unstable();
    assert_eq!(scores, [-1, 0, 0]);
}

#[test]
fn a_fault_deep_in_a_condition_is_reported() {
    let fault = |condition: fn(Var) -> Condition| {
        let mut model = Model::new();
        let flag = model.bool();
        model.require(flag | Condition::count([flag & condition(flag)]).equals(1));
        Solver::new(&model).unwrap_err().fault().clone()
    };
    assert_eq!(fault(|flag| (Expr::term(i64::MAX, flag) * 2).equals(0)), Fault::Overflow);
    assert_eq!(fault(|flag| (Expr::from(i64::MAX) + !flag).equals(0)), Fault::Overflow);
    assert!(matches!(fault(|_| Model::new().bool().into()), Fault::ForeignVariable(_)));
}

#[test]
fn a_long_clause_forces_its_last_literal_wherever_that_stands() {
    let mut model = Model::new();
    let flags = model.bools(40);
    model.clause(flags.iter().map(|flag| flag.is_true()));
    let total = model.var(0..=1);
    model.count(&flags, 1, total);
    let mut solver = Solver::new(&model).unwrap();
    for (position, &last) in flags.iter().enumerate() {
        let others = flags.iter().filter(|&&flag| flag != last);
        let left = others.fold(solver.search(), |search, &flag| search.assume(flag, 0)).propagate().unwrap();
        assert_eq!(left.get(last), 1.into());
        assert_eq!(solver.search().assume(flags[position * 7 % 40], 0).count(), 39);
    }
}
