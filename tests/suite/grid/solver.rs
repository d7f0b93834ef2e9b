use std::ops::ControlFlow;
use std::sync::atomic::Ordering;
use std::time::Duration;

use dwindle::grid::{self, Cell, Clues, Grid, Picture, Puzzle, PuzzleError, PuzzleSolver, SolveError, Violation};
use dwindle::{Cancel, Domain, Limits, Model, Rng, StopReason, Var};

use super::{Latin, random_latin};

fn solutions(solver: &mut PuzzleSolver, puzzle: &Latin) -> Vec<Grid<i32>> {
    solver.solutions(puzzle).unwrap().map(Result::unwrap).collect()
}

#[test]
fn one_solver_agrees_with_the_checker_on_puzzle_after_puzzle() {
    let (mut solver, mut rng) = (PuzzleSolver::new(), Rng::new(1));
    let squares = solutions(&mut solver, &Latin::blank(4));
    assert_eq!(squares.len(), 576);
    for _ in 0..60 {
        let puzzle = random_latin(&mut rng);
        let accepted: Vec<_> = squares.iter().filter(|square| puzzle.check(square).is_ok()).collect();
        assert_eq!(solver.count(&puzzle), Ok(accepted.len() as u64));
        assert_eq!(solver.verdict(&puzzle).unwrap().is_unique(), accepted.len() == 1);
        assert!(solutions(&mut solver, &puzzle).iter().all(|found| accepted.contains(&found)));
        let taken = Grid::from_fn(4, 4, |cell| accepted.iter().map(|square| square[cell]).collect::<Domain>());
        assert_eq!(solver.candidates(&puzzle), Ok((!accepted.is_empty()).then(|| (&taken).into())));
        assert_eq!(puzzle.times_rules_were_posted.load(Ordering::Relaxed), 0);
    }
    assert_eq!(solver.count(&Latin::blank(3)), Ok(12));
}

#[test]
fn shards_add_up_and_leave_other_questions_whole() {
    let shard = |number| PuzzleSolver::new().shard(number, 3);
    assert_eq!((1..=3).map(|number| shard(number).count(&Latin::blank(4)).unwrap()).sum::<u64>(), 576);
    assert!((1..=3).all(|number| shard(number).solve(&Latin::blank(1)).unwrap().is_some()));
}

#[test]
fn statistics_are_those_of_the_latest_question() {
    let mut solver = PuzzleSolver::new();
    assert_eq!(solver.statistics().solutions(), 0);
    solver.explain(&Latin::blank(3)).unwrap();
    solver.count(&Latin::blank(3)).unwrap();
    assert_eq!(solver.statistics().solutions(), 12);
}

#[test]
fn every_question_honours_a_limit() {
    let cancel = Cancel::new();
    cancel.cancel();
    let (mut solver, puzzle) = (PuzzleSolver::new().limit(Limits::new().cancel(&cancel)), Latin::blank(4));
    for error in [
        solver.solve(&puzzle).unwrap_err(),
        solver.verdict(&puzzle).unwrap_err(),
        solver.count(&puzzle).unwrap_err(),
        solver.candidates(&puzzle).unwrap_err(),
        solver.conflict(&puzzle).unwrap_err(),
        solver.explain(&puzzle).unwrap_err(),
        solver.solutions(&puzzle).unwrap().count().unwrap_err().into(),
    ] {
        assert!(matches!(error, SolveError::Stopped(stopped) if stopped.reason() == StopReason::Cancelled));
    }
}

/// An easy puzzle whose rules take this long to state.
struct Slow(Duration);

impl Puzzle for Slow {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        std::thread::sleep(self.0);
        Latin::blank(3).rules(model)
    }
}

#[test]
fn a_time_limit_counts_the_building_of_the_model() {
    let puzzle = Slow(Duration::from_millis(40));
    let mut solver = PuzzleSolver::new().limit(Limits::new().time(puzzle.0));
    let in_a_batch = solver.verdict_each(&[&puzzle], |_, verdict, _| ControlFlow::Break(verdict));
    for error in [
        in_a_batch.break_value().unwrap().unwrap_err(),
        solver.solve(&puzzle).unwrap_err(),
        solver.count(&puzzle).unwrap_err(),
        solver.candidates(&puzzle).unwrap_err(),
        solver.explain(&puzzle).unwrap_err(),
        #[cfg(feature = "parallel")]
        solver.threads(2).verdict(&puzzle).unwrap_err(),
    ] {
        assert!(matches!(error, SolveError::Stopped(stopped) if stopped.reason() == StopReason::Time));
    }
}

/// One cell, a view of 1 to 3, beside a variable that nothing constrains.
struct Loose(Cell);

impl Puzzle for Loose {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        model.var(0..=9);
        Grid::filled(1, 1, model.var(0..=2) + 1)
    }

    fn clues(&self, clues: &mut Clues) {
        clues.allow(self.0, [0, 2, 3]);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&Grid::filled(1, 1, ()), 2..=3)
    }

    fn picture(&self, _: Option<&Grid<i32>>) -> Picture {
        Picture::new(1, 1)
    }
}

#[test]
fn hidden_variables_do_not_repeat_a_solution() {
    let puzzle = Loose(Cell::new(0, 0));
    assert_eq!(PuzzleSolver::new().count(&puzzle), Ok(2));
    assert!(PuzzleSolver::new().explain(&puzzle).unwrap().steps()[0].to_string().ends_with("a guess, out of 2 and 3"));
}

#[test]
fn a_clue_off_the_grid_is_an_error() {
    let stray = Cell::new(0, 1);
    assert_eq!(grid::solve(&Loose(stray)), Err(PuzzleError::OffGrid(stray).into()));
}

/// Cells that must differ, with one value too few, said pair by pair so that only search can see it.
#[cfg(feature = "parallel")]
struct Pigeonholes(usize);

#[cfg(feature = "parallel")]
impl Puzzle for Pigeonholes {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        // Guessed first, so it doubles the search.
        let coin = model.var(0..=1);
        let pigeons = model.vars(self.0, 1..self.0 as i32);
        for (number, &pigeon) in pigeons.iter().enumerate() {
            pigeons[..number].iter().for_each(|&other| _ = model.require(pigeon.differs_from(other)));
        }
        Grid::from_rows([[pigeons, vec![coin]].concat()]).unwrap()
    }

    fn check(&self, _: &Grid<i32>) -> Result<(), Violation> {
        unreachable!("there is no solution")
    }

    fn picture(&self, _: Option<&Grid<i32>>) -> Picture {
        Picture::new(1, self.0 + 1)
    }
}

#[cfg(feature = "parallel")]
#[test]
fn threads_join_only_a_hard_search_and_all_its_work_is_counted() {
    let mut solver = PuzzleSolver::new().threads(2);
    assert_eq!(solver.verdict(&Latin::blank(6)), PuzzleSolver::new().verdict(&Latin::blank(6)));

    let mut solver = solver.options(dwindle::Options::new().method(dwindle::Method::Singles));
    assert_eq!(solver.solve(&Pigeonholes(9)), Ok(None));
    // The whole search has about twice 8! failures, after the 50,000 on one thread.
    assert!(solver.statistics().failures() > 50_000 + 80_000, "{}", solver.statistics());

    let mut solver = solver.limit(Limits::new().failures(10));
    assert!(matches!(solver.solve(&Pigeonholes(9)), Err(SolveError::Stopped(_))));
    assert_eq!(solver.statistics().failures(), 10);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_join_a_hard_search_of_a_batch_too() {
    let mut solver = PuzzleSolver::new().threads(2).options(dwindle::Options::new().method(dwindle::Method::Singles));
    let mut failures = Vec::new();
    _ = solver.solve_each::<()>(&[Pigeonholes(9), Pigeonholes(3)], |_, solution, cost| {
        assert_eq!(solution, Ok(None));
        failures.push(cost.failures());
        std::ops::ControlFlow::Continue(())
    });
    assert!(matches!(failures[..], [hard, easy] if hard > 130_000 && easy < 100), "{failures:?}");
}
