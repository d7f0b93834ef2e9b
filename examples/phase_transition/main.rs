//! Sweeps random binary constraint problems from loose to tight, and compares ways to search them.
//!
//! `cargo run --release --example phase_transition -- chart.svg > results.csv`

mod chart;

use dwindle::{Branch, Method, Model, Options, Rng, Solver, TieBreak, VarChoice};

const VARIABLES: usize = 20;
const VALUES: i32 = 8;
const CONSTRAINTS: usize = 80;
const INSTANCES: usize = 25;

const CONTENDERS: [(&str, Method, VarChoice); 4] = [
    ("forward checking + MRV", Method::Backtrack, VarChoice::Mrv(TieBreak::First)),
    ("arc consistency + input order", Method::Auto, VarChoice::InputOrder),
    ("arc consistency + MRV", Method::Auto, VarChoice::Mrv(TieBreak::First)),
    ("arc consistency + dom/wdeg", Method::Auto, VarChoice::DomWdeg),
];

/// The results at one tightness: the share of pairs of values that each constraint forbids.
struct Point {
    tightness: f64,
    satisfiable: f64,
    /// By contender.
    median_failures: [u64; CONTENDERS.len()],
}

fn random_model(rng: &mut Rng, tightness: f64) -> Model {
    let mut model = Model::new();
    let vars = model.vars(VARIABLES, 0..VALUES);
    let mut scopes: Vec<_> = (0..VARIABLES).flat_map(|a| (0..a).map(move |b| [a, b])).collect();
    let mut pairs: Vec<_> = (0..VALUES).flat_map(|a| (0..VALUES).map(move |b| [a, b])).collect();
    let forbidden = (tightness * pairs.len() as f64).round() as usize;
    rng.shuffle(&mut scopes);
    for scope in &scopes[..CONSTRAINTS] {
        rng.shuffle(&mut pairs);
        model.table(scope.map(|index| vars[index]), &pairs[forbidden..]);
    }
    model
}

fn measure(rng: &mut Rng, tightness: f64) -> Point {
    let models: Vec<Model> = (0..INSTANCES).map(|_| random_model(rng, tightness)).collect();
    let mut has_solution = [false; INSTANCES];
    let median_failures = CONTENDERS.map(|(_, method, choice)| {
        let mut failures = Vec::new();
        for (model, has_solution) in models.iter().zip(&mut has_solution) {
            let mut solver = Solver::with_options(model, Options::new().method(method)).expect("the tables are sound");
            *has_solution = solver.search().branch(Branch::on(model.variables()).variable(choice)).first().is_some();
            failures.push(solver.statistics().failures());
        }
        *failures.select_nth_unstable(INSTANCES / 2).1
    });
    let satisfiable = has_solution.iter().filter(|&&has| has).count() as f64 / INSTANCES as f64;
    Point { tightness, satisfiable, median_failures }
}

fn main() -> std::io::Result<()> {
    let (mut rng, names) = (Rng::new(1), CONTENDERS.map(|(name, ..)| name));
    let mut points = Vec::new();
    println!("tightness,satisfiable,{}", names.join(","));
    for percent in (24..=64).step_by(2) {
        let point = measure(&mut rng, f64::from(percent) / 100.0);
        let failures = point.median_failures.map(|failures| failures.to_string());
        println!("{:.2},{:.2},{}", point.tightness, point.satisfiable, failures.join(","));
        points.push(point);
    }
    std::env::args_os().nth(1).map_or(Ok(()), |path| std::fs::write(path, chart::svg(&names, &points)))
}
