//! Lockstep gives the ordinary search's answers, alone and in batches of any length and mixture.

use std::collections::HashSet;
use std::time::Duration;

use dwindle::grid::{Difficulty, Generator};
use dwindle::sudoku::{self, Board, Shape};
use dwindle::{
    Branch, Cancel, Domain, Limits, Model, Options, Rng, Search, Solver, Statistics, StopReason, Stopwatch, Strength,
    Var, Verdict,
};

use super::{pick, seeded};

#[derive(Clone, Debug)]
enum Assumption {
    Is(Var, i32),
    IsNot(Var, i32),
    IsIn(Var, Domain),
    /// A setting that keeps the search out of the lanes.
    OwnBrancher(Var),
}

type Case = Vec<Assumption>;

fn describe<'a>(search: Search<'a>, case: &&Case) -> Search<'a> {
    case.iter().fold(search, |search, assumption| match *assumption {
        Assumption::Is(var, value) => search.assume(var + 3, value + 3),
        Assumption::IsNot(var, value) => search.assume_not(var, value),
        Assumption::IsIn(var, ref values) => search.assume_in(var, values),
        Assumption::OwnBrancher(var) => search.branch(Branch::on([var])),
    })
}

/// Overlapping groups of every size, houses or not, that one colouring satisfies; and cases that mostly agree
/// with it, and have few enough solutions to list.
fn random_problem(rng: &mut Rng) -> (Model, Vec<Case>) {
    let (values, layers) = (pick(rng, &[2, 3, 4, 4, 5, 6, 9, 16]), pick(rng, &[2, 3]));
    let base = pick(rng, &[1, 0, -7, 1000]);
    let mut model = Model::new();
    let vars = model.vars(values * layers, base..base + values as i32);
    for layer in vars.chunks(values) {
        model.all_different(layer);
    }
    for number in 0..layers + rng.below(5) as usize {
        let mut group = vec![vars[number % layers * values]];
        group.extend((1..values).map(|value| vars[rng.below(layers as u64) as usize * values + value]));
        group.truncate(pick(rng, &[values, values, values.div_ceil(2).max(2)]));
        model.all_different(&group);
    }
    let case = |rng: &mut Rng| {
        let mut order: Vec<usize> = (0..vars.len()).collect();
        rng.shuffle(&mut order);
        let free = (rng.below(7) + rng.below(values as u64 / 2 + 1)) as usize;
        let mut case: Case =
            order.iter().skip(free).map(|&at| Assumption::Is(vars[at], base + (at % values) as i32)).collect();
        let (var, value) = (vars[order[0]], base - 1 + rng.below(values as u64 + 2) as i32);
        match rng.below(8) {
            0 => case.push(Assumption::Is(var, value)),
            1 => case.push(Assumption::IsNot(var, value)),
            2 => case.push(Assumption::IsIn(var, (value..=value + 1).into())),
            3 => case.push(Assumption::IsIn(var, Domain::from([value]).complement())),
            4 => case.push(Assumption::OwnBrancher(var)),
            _ => {}
        }
        case
    };
    let mut cases: Vec<Case> = (0..pick(rng, &[0, 1, 5, 17, 40])).map(|_| case(rng)).collect();
    let mut oracle = ordinary(&model);
    cases.retain(|case| describe(oracle.search(), &case).limit(Limits::new().solutions(100)).count().is_ok());
    (model, cases)
}

fn ordinary(model: &Model) -> Solver {
    Solver::with_options(model, Options::new().fuse(false).all_different(Strength::Singleton)).unwrap()
}

fn steps(cost: &Statistics) -> [u64; 5] {
    [cost.decisions(), cost.failures(), cost.solutions(), cost.propagations(), cost.depth() as u64]
}

fn latin_square(side: usize) -> (Model, Vec<Var>) {
    let mut model = Model::new();
    let cells = model.vars(side * side, 0..side as i32);
    for line in 0..side {
        model.all_different(&cells[line * side..][..side]);
        model.all_different(cells[line..].iter().step_by(side));
    }
    (model, cells)
}

#[test]
fn batches_of_random_groups_get_the_ordinary_answers() {
    let mut kinds = HashSet::new();
    for (seed, mut rng) in seeded(40) {
        let (model, cases) = random_problem(&mut rng);
        let (mut solver, mut oracle) = (Solver::new(&model).unwrap(), ordinary(&model));
        let counts: Vec<_> = solver.each(&cases, describe).counts().collect();
        let verdicts: Vec<_> = solver.each(&cases, describe).verdicts().collect();
        let firsts: Vec<_> = solver.each(&cases, describe).firsts().collect();
        let solvable: Vec<_> = solver.each(&cases, describe).solvable().map(|(_, answer, _)| answer).collect();
        assert!(solvable.into_iter().eq(counts.iter().map(|count| count.1 > 0)), "seed {seed}");
        assert_eq!([counts.len(), verdicts.len(), firsts.len()], [cases.len(); 3], "seed {seed}");
        for (at, case) in cases.iter().enumerate() {
            let all: HashSet<_> = describe(oracle.search(), &case).solutions().collect();
            let alone: Vec<_> = describe(solver.search(), &case).solutions().collect();
            assert_eq!((alone.len(), counts[at].1), (all.len(), all.len() as u64), "seed {seed}, {case:?}");
            assert_eq!(HashSet::from_iter(alone), all, "seed {seed}, {case:?}");
            match &verdicts[at].1 {
                Verdict::Several(a, b) => {
                    assert!(a != b && all.contains(a) && all.contains(b), "seed {seed}, {case:?}")
                }
                verdict => assert_eq!(*verdict, describe(solver.search(), &case).verdict(), "seed {seed}, {case:?}"),
            }
            assert_eq!(firsts[at].1, describe(solver.search(), &case).first(), "seed {seed}, {case:?}");
            assert!(std::ptr::eq(counts[at].0, case));
            kinds.insert([0, 1, 32].map(|few| all.len() > few));
        }
    }
    assert_eq!(kinds.len(), 4, "none, one, several and many solutions must all be met");
}

#[test]
fn a_search_takes_the_same_steps_in_any_company_and_on_any_cpu() {
    for (seed, mut rng) in seeded(12) {
        let (model, cases) = random_problem(&mut rng);
        let mut solver = Solver::new(&model).unwrap();
        let mut portable = Solver::with_options(&model, Options::new().vectorize(false)).unwrap();
        // The first search of a solver also pays for propagating the model.
        assert_eq!(solver.search().propagate(), portable.search().propagate());
        let costs = |solver: &mut Solver, cases: &[Case]| -> Vec<_> {
            let counting: Vec<_> = solver.each(cases, describe).counts().map(|(_, _, cost)| steps(&cost)).collect();
            counting.into_iter().zip(solver.each(cases, describe).solvable().map(|(_, _, cost)| steps(&cost))).collect()
        };
        let together = costs(&mut solver, &cases);
        let alone: Vec<_> = cases.chunks(1).flat_map(|case| costs(&mut solver, case)).collect();
        assert_eq!(together, alone, "seed {seed}");
        assert_eq!(together, costs(&mut portable, &cases), "seed {seed}");
    }
}

#[test]
fn one_long_search_meets_every_solution_once_and_keeps_to_its_limits() {
    let mut solver = Solver::new(&latin_square(4).0).unwrap();
    let solutions: Vec<_> = solver.search().solutions().collect();
    assert_eq!((solutions.len(), solutions.iter().collect::<HashSet<_>>().len()), (576, 576));
    assert_eq!((1..=3).map(|shard| solver.search().shard(shard, 3).count()).sum::<u64>(), 576);
    for most in [30, 31, 100] {
        assert!(solver.search().limit(Limits::new().decisions(most)).count().is_err());
        assert_eq!(solver.statistics().decisions(), most);
        assert_eq!(solver.search().limit(Limits::new().solutions(most)).count().unwrap_err().solutions(), most);
    }
}

#[test]
fn a_search_that_goes_on_too_long_is_handed_over() {
    // Eight pigeons have seven holes, which only search can find out. The other variables shorten the patience.
    let mut model = Model::new();
    let vars = model.vars(400, 0..16);
    for group in vars.windows(10).step_by(5) {
        model.all_different(group);
    }
    let mut case: Case = vars[..8].iter().map(|&pigeon| Assumption::IsIn(pigeon, (0..7).into())).collect();
    case.extend((8..400).map(|at| Assumption::Is(vars[at], if at < 15 { at } else { at % 16 } as i32)));
    let mut solver = Solver::new(&model).unwrap();
    let (_, count, cost) = solver.each([&case], describe).counts().next().unwrap();
    assert_eq!(count, 0);
    assert!(cost.restarts() > 0, "the lanes were enough");
    assert!(solver.search().limit(Limits::new().failures(1)).first().is_ok());
    assert!(describe(solver.search(), &&case).limit(Limits::new().failures(50)).count().is_err());
    assert_eq!(solver.statistics().failures(), 50);
}

#[test]
fn limits_apply_to_each_search_of_a_batch() {
    let (model, cells) = latin_square(4);
    let cancelled = Cancel::new();
    cancelled.cancel();
    let limits = [
        (Limits::new().solutions(25), Ok(24)),
        (Limits::new().solutions(24), Err(StopReason::Solutions)),
        (Limits::new().decisions(5), Err(StopReason::Decisions)),
        (Limits::new().decisions(100), Ok(24)),
        (Limits::new().time(Duration::ZERO), Err(StopReason::Time)),
        (Limits::new().cancel(&cancelled), Err(StopReason::Cancelled)),
        (Limits::new(), Ok(24)),
    ];
    let first_row: Case = (0..4).map(|at| Assumption::Is(cells[at], at as i32)).collect();
    let mut solver = Solver::new(&model).unwrap();
    let searches =
        solver.each(limits.iter().cycle(), |search, case| describe(search, &&first_row).limit(case.0.clone()));
    for ((_, expected), count, _) in searches.counts().take(30) {
        assert_eq!(count.map_err(|stopped| stopped.reason()), *expected);
    }
}

/// The lanes take cases ahead of their answers, and a search that they do not answer is described a second time.
#[test]
fn the_lanes_answer_what_they_may_and_nothing_else() {
    let (model, cells) = latin_square(4);
    let descriptions = |options: Options, case: Case| {
        let (mut solver, mut described) = (Solver::with_options(&model, options).unwrap(), 0);
        let searches = solver.each([&case; 3], |search, case| {
            described += 1;
            describe(search, case)
        });
        assert_eq!(searches.solvable().take(1).filter(|(_, is_solvable, _)| *is_solvable).count(), 1);
        described
    };
    assert_eq!(descriptions(Options::new(), vec![]), 3);
    assert_eq!(descriptions(Options::new(), vec![Assumption::OwnBrancher(cells[0])]), 2);
    assert_eq!(descriptions(Options::new().all_different(Strength::HiddenSingles), vec![]), 1);
}

#[test]
fn the_lanes_do_not_guess_while_singles_or_overlaps_are_left() {
    let mut model = Model::new();
    let cells = sudoku::rules(&mut model, Shape::CLASSIC);
    let by_singles = Board::generate(Shape::CLASSIC, &mut Generator::new(1).difficulty(Difficulty::Medium), 0).unwrap();
    let givens = cells.iter().filter_map(|(cell, &var)| Some(Assumption::Is(var, by_singles.value(cell)?)));
    // The first box has its 1 in the top row, which leaves one value for two other cells of that row.
    let below = (0..3).flat_map(|column| [1, 2].map(|row| Assumption::IsNot(cells[(row, column)], 1)));
    let confined = below.chain([5, 6].map(|column| Assumption::IsIn(cells[(0, column)], (1..=2).into())));
    // The first box fills its top row with three values, which leaves none for another cell of that row.
    let crowded = [0, 1, 2, 5].map(|column| Assumption::IsIn(cells[(0, column)], (1..=3).into()));
    let cases: [Case; 3] = [givens.collect(), confined.collect(), crowded.into()];

    let (mut solver, mut described) = (Solver::new(&model).unwrap(), 0);
    let searches = solver.each(&cases, |search, case| {
        described += 1;
        describe(search, case)
    });
    let answers: Vec<_> = searches.counts().map(|(_, count, cost)| (count, cost.decisions())).collect();
    assert_eq!((answers, described), (vec![(1, 0), (0, 0), (0, 0)], 3));
}

#[test]
fn the_lanes_report_the_cost_of_each_search() {
    let (mut solver, began) = (Solver::new(&latin_square(4).0).unwrap(), Stopwatch::start());
    let mut total = Statistics::default();
    for (_, _, cost) in solver.each([&Case::new(); 3], describe).counts() {
        assert!(cost.time() <= began.elapsed());
        total += &cost;
    }
    assert_eq!(total.decisions() + 3, total.solutions() + total.failures(), "each tree is binary");
    assert!(total.propagations() > 2 * total.decisions() && (5..24).contains(&total.depth()), "{total}");
}

#[test]
fn a_verdict_of_several_takes_one_search_and_is_the_same_in_any_company() {
    let (model, cells) = latin_square(6);
    let cases: Vec<Case> = (0..36).map(|at| vec![Assumption::Is(cells[at], at as i32 % 5)]).collect();
    let (mut solver, mut described) = (Solver::new(&model).unwrap(), 0);
    let searches = solver.each(&cases, |search, case| {
        described += 1;
        describe(search, case)
    });
    let together: Vec<_> = searches.verdicts().map(|(_, verdict, cost)| (verdict, steps(&cost))).collect();
    assert_eq!(described, cases.len());
    for (case, together) in cases.iter().zip(together) {
        let (_, verdict, cost) = solver.each([case], describe).verdicts().next().unwrap();
        assert!(matches!(verdict, Verdict::Several(..)));
        assert_eq!((verdict, steps(&cost)), together);
    }
}
