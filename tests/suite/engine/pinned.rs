//! The textbook methods search exactly as the first release did, whose figures these are.

use dwindle::{Branch, Expr, Method, Model, Options, Solver, Statistics, Var, VarChoice};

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

fn counting_queens_in_order(options: Options) -> Statistics {
    let (model, queens) = queens(8);
    let mut solver = Solver::with_options(&model, options).unwrap();
    assert_eq!(solver.search().branch(Branch::on(&queens).variable(VarChoice::InputOrder)).count(), 92);
    solver.statistics().clone()
}

#[test]
fn eight_queens_take_the_nodes_that_the_textbooks_count() {
    let chronological = counting_queens_in_order(Options::new().method(Method::Chronological));
    assert_eq!([chronological.nodes(), chronological.decisions(), chronological.prunings()], [2056, 15_720, 0]);
    let forward = counting_queens_in_order(Options::new().method(Method::Backtrack));
    assert_eq!([forward.nodes(), forward.failures()], [1724, 560]);
    let singles = counting_queens_in_order(Options::new().method(Method::Singles));
    assert_eq!(singles.nodes(), 2 * singles.decisions());
}

#[test]
fn statistics_count_the_prunings_of_each_kind_and_fill_their_columns() {
    let mut model = Model::new();
    let [x, y, z] = [(); 3].map(|()| model.var(0..=1));
    model.require(x.less_than(y));
    model.all_different([y, z]);
    let mut solver = Solver::with_options(&model, Options::new().method(Method::Singles)).unwrap();
    assert_eq!(solver.search().count(), 1);
    let statistics = solver.statistics();
    assert_eq!(Vec::from_iter(statistics.prunings_by_kind()), [("all-different", 1), ("linear", 2)]);
    let row = statistics.to_csv();
    let columns = Vec::from_iter(Statistics::CSV_HEADER.split(',').zip(row.split(',')));
    assert_eq!(
        (columns.len(), columns[0], columns[9]),
        (row.split(',').count(), ("solutions", "1"), ("prunings", "3"))
    );
}
