//! A chosen brancher or method searches exactly as the first release did, whose figures these are.

use dwindle::{Branch, Expr, Method, Model, Options, Restarts, Solver, TieBreak, ValueChoice, Var, VarChoice};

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

/// Decisions, failures and restarts: of counting, and of minimising the last variable.
fn effort(model: &Model, vars: &[Var], method: Method, choice: Option<(VarChoice, ValueChoice)>) -> [u64; 6] {
    let mut solver = Solver::with_options(model, Options::new().method(method)).unwrap();
    let [counting, minimising] = [false, true].map(|minimises| {
        let mut search = solver.search().seed(3);
        if let Some((variable, value)) = choice {
            search = search.branch(Branch::on(vars).variable(variable).value(value)).restarts(Restarts::luby(4));
        }
        assert!(if minimises { search.minimize(vars[vars.len() - 1]).count() as u64 } else { search.count() } > 0);
        let statistics = solver.statistics();
        [statistics.decisions(), statistics.failures(), statistics.restarts()]
    });
    [counting, minimising].concat().try_into().unwrap()
}

#[test]
fn chosen_searches_take_the_released_number_of_steps() {
    let settings = [
        (Method::Backtrack, None),
        (Method::Backtrack, Some((VarChoice::DomWdeg, ValueChoice::Split))),
        (Method::Singles, None),
        (Method::Auto, Some((VarChoice::InputOrder, ValueChoice::Max))),
        (Method::Auto, Some((VarChoice::ConflictScore, ValueChoice::SavedPhase))),
        (Method::Auto, Some((VarChoice::Mrv(TieBreak::Random), ValueChoice::Random))),
    ];
    let found = [queens(8), caged_square(), tour()]
        .map(|(model, vars)| settings.map(|(method, choice)| effort(&model, &vars, method, choice)));
    assert_eq!(found, RELEASED);
}

const RELEASED: [[[u64; 6]; 6]; 3] = [
    [
        [1360, 292, 0, 135, 43, 0],
        [1843, 388, 14, 714, 174, 21],
        [383, 292, 0, 45, 43, 0],
        [517, 396, 14, 375, 319, 30],
        [259, 166, 1, 22, 17, 2],
        [269, 176, 1, 13, 9, 2],
    ],
    [
        [1136, 189, 0, 29, 7, 0],
        [888, 109, 0, 30, 5, 1],
        [139, 109, 0, 5, 5, 0],
        [39, 9, 0, 3, 3, 0],
        [33, 3, 0, 6, 5, 0],
        [31, 1, 0, 9, 6, 1],
    ],
    [
        [5394, 286, 0, 308, 79, 0],
        [5381, 41, 0, 1355, 321, 31],
        [568, 37, 0, 53, 52, 0],
        [533, 2, 0, 181, 151, 18],
        [532, 1, 0, 14, 11, 2],
        [547, 16, 0, 57, 38, 6],
    ],
];
