//! Random models give the brute-force answers under random settings.

use dwindle::{
    Branch, Failure, Limits, Literal, Method, Model, Observer, Options, Restarts, Rng, Search, Solution, Solver,
    TieBreak, ValueChoice, Var, VarChoice, Verdict,
};

use super::problems::{Problem, strength};
use super::{pick, seeded};

const VARIABLES: &[VarChoice] = &[
    VarChoice::InputOrder,
    VarChoice::Mrv(TieBreak::First),
    VarChoice::Mrv(TieBreak::Degree),
    VarChoice::Mrv(TieBreak::WeightedDegree),
    VarChoice::Mrv(TieBreak::Random),
    VarChoice::DomDdeg,
    VarChoice::DomWdeg,
    VarChoice::ConflictScore,
    VarChoice::Random,
];

const VALUES: &[ValueChoice] = &[
    ValueChoice::Min,
    ValueChoice::Max,
    ValueChoice::Split,
    ValueChoice::ReverseSplit,
    ValueChoice::Random,
    ValueChoice::SavedPhase,
    ValueChoice::Auto,
];

#[derive(Debug)]
struct Settings {
    options: Options,
    branches: Vec<(Vec<Var>, VarChoice, ValueChoice)>,
    restarts: Option<Restarts>,
    seed: u64,
    #[cfg(feature = "parallel")]
    threads: usize,
}

impl Settings {
    fn draw(rng: &mut Rng, model: &Model) -> Self {
        // Without a fixpoint, only MRV gets through a large problem in a test's time.
        let vars = model.variables();
        let is_small = vars.iter().map(|&var| model.domain(var).size() as f64).product::<f64>() <= 1e6;
        let methods = if is_small { Method::ALL } else { &Method::ALL[1..] };
        let method = pick(rng, &[methods, &[Method::Auto; 3]].concat());
        let mut options = Options::new().method(method);
        options = options.fuse(rng.below(4) > 0).vectorize(rng.below(2) > 0).implied(rng.below(4) > 0);
        if rng.below(2) == 0 {
            options = options.learning(rng.below(4) > 0);
        }
        if let Some(strength) = strength(rng).filter(|_| rng.below(3) == 0) {
            options = options.all_different(strength);
        }
        let branches = 0..if is_small || method != Method::Backtrack { pick(rng, &[0, 0, 1, 1, 2]) } else { 0 };
        Self {
            options,
            branches: branches.map(|_| (some_of(rng, vars), pick(rng, VARIABLES), pick(rng, VALUES))).collect(),
            restarts: [Restarts::never(), Restarts::luby(1), Restarts::geometric(1, 1.1), Restarts::linear(1)]
                .get(rng.below(6) as usize)
                .copied(),
            seed: rng.next_u64(),
            #[cfg(feature = "parallel")]
            threads: pick(rng, &[1, 1, 1, 1, 1, 1, 2, 3]),
        }
    }

    fn solver(&self, problem: &Problem) -> Solver {
        Solver::with_options(&problem.model, self.options.clone()).unwrap()
    }

    fn serial<'a>(&self, solver: &'a mut Solver, problem: &Problem) -> Search<'a> {
        let mut search = solver.search().seed(self.seed);
        for (var, values) in &problem.givens {
            search = if let Some(value) = values.value() {
                search.assume(*var, value)
            } else {
                search.assume_in(*var, values)
            };
        }
        for (vars, variable, value) in &self.branches {
            let branch = Branch::on(vars).variable(*variable).value(*value);
            search = search.branch(match (self.seed + vars.len() as u64) % 8 {
                0 => branch.variable_by(|node, var| -f64::from(node.max(var))),
                1 => branch.value_by(|node, var| Literal::not_equal(var, node.min(var))),
                _ => branch,
            });
        }
        self.restarts.into_iter().fold(search, Search::restarts)
    }

    fn search<'a>(&self, solver: &'a mut Solver, problem: &Problem) -> Search<'a> {
        let search = self.serial(solver, problem);
        #[cfg(feature = "parallel")]
        let search = search.threads(self.threads);
        search
    }
}

fn some_of(rng: &mut Rng, vars: &[Var]) -> Vec<Var> {
    let (mut vars, quarters) = (vars.to_vec(), 1 + rng.below(4));
    vars.retain(|_| rng.below(4) < quarters);
    rng.shuffle(&mut vars);
    vars
}

fn sorted(solutions: impl Iterator<Item = Solution>, vars: &[Var]) -> Vec<Vec<i32>> {
    let mut values: Vec<_> = solutions.map(|solution| solution.values(vars)).collect();
    values.sort();
    values
}

/// Runs a test on problems of both kinds. A failure's output ends with the case.
fn for_each_case(count: u64, test: impl Fn(&Problem, &Settings, &mut Rng)) {
    for (seed, mut rng) in seeded(count) {
        let problem = Problem::draw(&mut rng, if seed % 2 == 0 { Problem::mixture } else { Problem::houses });
        for _ in 0..2 {
            let settings = Settings::draw(&mut rng, &problem.model);
            let outcome =
                std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| test(&problem, &settings, &mut rng)));
            assert!(outcome.is_ok(), "seed {seed}: {settings:?}");
        }
    }
}

#[test]
fn solutions_counts_and_verdicts_are_those_of_brute_force() {
    for_each_case(200, |problem, settings, _| {
        let (mut solver, vars, wanted) = (settings.solver(problem), problem.model.variables(), &problem.solutions);
        assert_eq!(&sorted(settings.search(&mut solver, problem).solutions(), vars), wanted);
        assert_eq!(settings.search(&mut solver, problem).count(), wanted.len() as u64);
        match settings.search(&mut solver, problem).verdict().map(|solution| solution.values(vars)) {
            Verdict::None => assert!(wanted.is_empty()),
            Verdict::Unique(only) => assert_eq!(&[only], &wanted[..]),
            Verdict::Several(a, b) => assert!(a != b && wanted.contains(&a) && wanted.contains(&b)),
        }
        let left = settings.serial(&mut solver, problem).propagate();
        for solution in wanted {
            assert!(vars.iter().zip(solution).all(|(&var, &value)| left.as_ref().unwrap().get(var).contains(value)));
        }
    });
}

#[test]
fn no_nogood_or_reason_rules_out_a_solution() {
    let nogoods = std::cell::Cell::new(0);
    for_each_case(60, |problem, settings, rng| {
        let (found, learnt) = crate::lessons::check(&problem.model, settings.options.clone(), &problem.givens, rng);
        assert_eq!(sorted(found.into_iter(), problem.model.variables()), problem.solutions);
        nogoods.set(nogoods.get() + learnt);
    });
    assert!(nogoods.get() > 0);
}

#[test]
fn optima_are_those_of_brute_force() {
    for_each_case(150, |problem, settings, rng| {
        let (mut solver, vars) = (settings.solver(problem), problem.model.variables());
        let (goal, sign) = (pick(rng, vars), pick(rng, &[1, -1]));
        let search = settings.search(&mut solver, problem);
        let mut improvements = if sign > 0 { search.minimize(goal) } else { search.maximize(goal) };
        let found: Vec<Vec<i32>> = improvements.by_ref().map(|solution| solution.values(vars)).collect();
        let cost = |values: &Vec<i32>| sign * i64::from(values[goal.index()]);
        assert!(found.iter().all(|values| problem.solutions.contains(values)));
        assert!(found.is_sorted_by(|a, b| cost(a) > cost(b)));
        assert_eq!(found.last().map(cost), problem.solutions.iter().map(cost).min());
        assert_eq!(improvements.is_optimal(), !found.is_empty());
    });
}

#[test]
fn shards_and_distinct_solutions_hold_each_projection_once() {
    for_each_case(150, |problem, settings, rng| {
        let (mut solver, all) = (settings.solver(problem), problem.model.variables());
        let chosen = (rng.below(3) > 0).then(|| some_of(rng, all));
        let vars = chosen.as_deref().unwrap_or(all);
        let project = |values: &Vec<i32>| vars.iter().map(|var| values[var.index()]).collect();
        let mut wanted: Vec<Vec<i32>> = problem.solutions.iter().map(project).collect();
        wanted.sort();
        wanted.dedup();

        let (shards, mut found) = (pick(rng, &[1, 1, 2, 3]), Vec::new());
        for shard in 1..=shards {
            let search = settings.search(&mut solver, problem).shard(shard, shards);
            found.extend(chosen.iter().fold(search, Search::distinct_on).solutions());
        }
        assert_eq!(sorted(found.into_iter(), vars), wanted);
    });
}

/// Decisions, failures, solutions and restarts.
#[derive(Default)]
struct Tally([u64; 4]);

impl Observer for Tally {
    fn on_decision(&mut self, _: Literal, _: usize) {
        self.0[0] += 1;
    }

    fn on_failure(&mut self, _: &Failure<'_>) {
        self.0[1] += 1;
    }

    fn on_solution(&mut self, _: &Solution) {
        self.0[2] += 1;
    }

    fn on_restart(&mut self) {
        self.0[3] += 1;
    }
}

fn tally(solver: &Solver) -> [u64; 4] {
    let statistics = solver.statistics();
    [statistics.decisions(), statistics.failures(), statistics.solutions(), statistics.restarts()]
}

#[test]
fn an_observer_hears_what_the_statistics_count() {
    for_each_case(80, |problem, settings, _| {
        let (mut solver, mut heard) = (settings.solver(problem), Tally::default());
        let found =
            sorted(settings.search(&mut solver, problem).observe(&mut heard).solutions(), problem.model.variables());
        assert_eq!(found, problem.solutions);
        assert_eq!(heard.0, tally(&solver));
    });
}

#[test]
fn a_reused_solver_searches_exactly_as_a_fresh_one() {
    for_each_case(100, |problem, settings, rng| {
        let trace =
            |solver: &mut Solver| (settings.serial(solver, problem).solutions().collect::<Vec<_>>(), tally(solver));
        let (mut used, vars) = (settings.solver(problem), problem.model.variables());
        let other = Settings::draw(rng, &problem.model);
        drop(other.search(&mut used, problem).limit(Limits::new().decisions(rng.below(4))).count());
        other.search(&mut used, problem).maximize(pick(rng, vars)).next();
        other.search(&mut used, problem).assume(vars[0], 1).distinct_on(&vars[1..]).solutions().nth(1);
        other.search(&mut used, problem).observe(&mut Tally::default()).first();
        assert_eq!(trace(&mut used), trace(&mut settings.solver(problem)));
    });
}

#[test]
fn vector_instructions_do_not_change_the_search() {
    for_each_case(80, |problem, settings, _| {
        let [with, without] = [true, false].map(|vectorize| {
            let mut solver =
                Solver::with_options(&problem.model, settings.options.clone().vectorize(vectorize)).unwrap();
            (settings.serial(&mut solver, problem).solutions().collect::<Vec<_>>(), tally(&solver))
        });
        assert_eq!(with, without);
    });
}
