use std::collections::BTreeSet;

use crate::constraints::support::probe::{ANY, count, error, propagated};
use crate::testing::{Check, Consistency};
use crate::{Domain, Model, Rng, Solver};

fn check(allowed: bool, most_rows: usize) -> Check<'static, Vec<Vec<i32>>> {
    Check::with_data(
        0..=4,
        move |draw| {
            draw.list(0..=most_rows, |draw| (0..draw.arity()).map(|position| draw.value_at(position)).collect())
        },
        move |model, vars, rows| _ = if allowed { model.table(vars, rows) } else { model.forbid(vars, rows) },
        move |values, rows: &Vec<Vec<i32>>| rows.iter().any(|row| row == values) == allowed,
    )
    .claim(Consistency::Domain)
}

#[test]
fn allowed_rows_have_domain_strength() {
    check(true, 12).run().unwrap();
}

#[test]
fn many_words_of_allowed_rows_have_domain_strength() {
    Check::with_data(
        4..=4,
        |draw| {
            let (mut rng, count) = (Rng::new(draw.below(1000) as u64), draw.pick(&[100, 200, 400, 700]));
            (0..count).map(|_| [(); 4].map(|()| rng.below(8) as i32)).collect::<BTreeSet<_>>()
        },
        |model, vars, rows| _ = model.table(vars, rows),
        |values, rows| rows.contains(values),
    )
    .within(|_, _| 0..=8)
    .claim(Consistency::Domain)
    .cases(96)
    .run()
    .unwrap();
}

#[test]
fn forbidden_rows_have_domain_strength() {
    check(false, 12).run().unwrap();
    check(false, 300).cases(64).run().unwrap();
}

#[test]
fn a_pair_of_narrow_variables_has_domain_strength() {
    for allowed in [true, false] {
        Check::with_data(
            2..=2,
            |draw| draw.list(0..=40, |draw| [draw.value_at(0), draw.value_at(1)]),
            move |model, vars, rows| _ = if allowed { model.table(vars, rows) } else { model.forbid(vars, rows) },
            move |values, rows| rows.iter().any(|row| row == values) == allowed,
        )
        .within(|_, _| -3..=3)
        .claim(Consistency::Domain)
        .run()
        .unwrap();
    }
}

/// The middle column has one word of letters, several, or too many for masks; close or far apart.
#[test]
fn large_tables_have_domain_strength() {
    let mut rng = Rng::new(1);
    for (letters, step) in [(60, 1), (60, 1000), (200, 1), (200, -1000), (400, 1), (400, 1000)] {
        let all = (0..letters * 6).map(|n| [n % 2, n / 6 * step, n / 2 % 3]);
        let (allowed, forbidden): (Vec<_>, Vec<_>) = all.partition(|_| rng.below(3) == 0);
        for forbid in [false, true] {
            let mut model = Model::new();
            let vars = [model.bool(), model.var(Domain::from_iter((0..letters).map(|n| n * step))), model.var(0..3)];
            if forbid {
                model.forbid(vars, &forbidden)
            } else {
                model.table(vars, &allowed)
            };
            let mut solver = Solver::new(&model).unwrap();
            assert_eq!(solver.search().count(), allowed.len() as u64);
            assert_eq!(solver.statistics().failures(), 0);

            let domains = solver.search().assume(vars[0], 1).assume_not(vars[2], 0).propagate().unwrap();
            let expected = allowed.iter().filter(|row| row[0] == 1 && row[2] != 0).map(|row| row[1]);
            assert_eq!(domains.get(vars[1]), expected.collect());
        }
    }
}

#[test]
fn wide_domains_are_not_enumerated() {
    let mut model = Model::new();
    let (x, y, z) = (model.var(ANY), model.var(ANY), model.var(ANY));
    model.table([x], [[i32::MIN], [i32::MAX]]);
    model.forbid([x, y], [[i32::MIN, 5], [i32::MAX, 5], [i32::MAX, 6]]);
    model.forbid([x, y, z], [[i32::MIN, 0, 0]]);
    assert_eq!(propagated(&model, [x, y]), Some([[i32::MIN, i32::MAX].into(), Domain::from(5).complement()]));
}

#[test]
fn a_repeated_variable_keeps_domain_strength() {
    let mut model = Model::new();
    let x = model.var(0..=9);
    model.table([x, x + 1], [[1, 2], [2, 4], [3, 3], [5, 6]]);
    assert_eq!(propagated(&model, [x]), Some([[1, 5].into()]));
}

#[test]
fn an_empty_scope_has_one_possible_row() {
    let answers = [(false, 0), (false, 1), (true, 0), (true, 1)].map(|(forbid, rows)| {
        let (mut model, vars, rows) = (Model::new(), Vec::<crate::Var>::new(), vec![[]; rows]);
        if forbid {
            model.forbid(vars, rows)
        } else {
            model.table(vars, rows)
        };
        count(&model)
    });
    assert_eq!(answers, [0, 1, 1, 0]);
}

#[test]
fn a_ragged_table_is_an_error() {
    let mut model = Model::new();
    let vars = model.bools(2);
    model.table(&vars, [vec![0, 1], vec![1, 1, 0]]);
    assert_eq!(error(&model), "table #0: row 1 has 3 values, but there are 2 variables");
}

#[test]
fn a_foreign_variable_is_an_error() {
    let (mut model, foreign) = (Model::new(), Model::new().bool());
    let own = model.bool();
    model.forbid([own, foreign], [[0, 0]]);
    assert_eq!(error(&model), "forbid #0: x0 is a variable of another model");
}
