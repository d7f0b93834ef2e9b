//! The textbook methods search exactly as the first release did, whose figures these are.

use dwindle::{Expr, Method, Model, Options, Solver, Var};

use super::queens;

/// A Latin square with a few sums in it.
fn caged_square() -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let cells = model.vars(25, 1..=5);
    for line in 0..5 {
        model.all_different(&cells[line * 5..][..5]);
        model.all_different(cells[line..].iter().step_by(5));
    }
    for (cage, total) in cells.chunks(3).zip([6, 12, 10, 8, 9, 9]) {
        model.require(cage.iter().sum::<Expr>().equals(total));
    }
    (model, cells)
}

/// A tour with costs, clauses and a count. The last variable is its length.
fn tour() -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let (mut next, legs) = (model.vars(7, 0..7), model.vars(7, 0..100));
    model.circuit(&next);
    for (town, (&next, &leg)) in (0..).zip(next.iter().zip(&legs)) {
        model.element(next, (0..7).map(|other| (town * 31 + other * other * 17) % 90), leg);
    }
    model.clause([next[0].less_than(next[3]), next[1].equals(4), legs[2].at_least(legs[5])]);
    let once = model.var(0..=1);
    model.count(&legs, 17, once);
    next.push(model.define(legs.iter().sum::<Expr>()));
    (model, next)
}

/// Decisions and failures: of counting, and of minimising the last variable.
fn effort(model: &Model, vars: &[Var], method: Method) -> [[u64; 2]; 2] {
    let mut solver = Solver::with_options(model, Options::new().method(method)).unwrap();
    [false, true].map(|minimises| {
        let search = solver.search();
        assert!(if minimises { search.minimize(vars[vars.len() - 1]).count() as u64 } else { search.count() } > 0);
        [solver.statistics().decisions(), solver.statistics().failures()]
    })
}

#[test]
fn the_textbook_methods_take_the_released_number_of_steps() {
    let efforts = |method| [queens(8), caged_square(), tour()].map(|(model, vars)| effort(&model, &vars, method));
    assert_eq!(
        efforts(Method::Backtrack),
        [[[1360, 292], [135, 43]], [[1136, 189], [29, 7]], [[5394, 286], [308, 79]]]
    );
    assert_eq!(efforts(Method::Singles), [[[383, 292], [45, 43]], [[139, 109], [5, 5]], [[568, 37], [53, 52]]]);
}
