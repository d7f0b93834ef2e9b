//! One question about each of many puzzles. Neighbours that have the same rules are searched together.

use std::ops::ControlFlow;
use std::time::Duration;

use super::instance::Alike;
use super::solver::{PuzzleSolver, SolveError, at_most_hard, on_threads, proved_hard};
use super::{Grid, Puzzle};
use crate::{Budget, Limited, Limits, Search, Searches, Solution, Solver, Statistics, Stopped, Stopwatch, Verdict};

/// Each of these calls `answered` with the position, the answer and the cost of each puzzle, in order, until that
/// breaks. The answers are those that the puzzles would get one by one, and limits apply to each. They come
/// several times as fast where neighbours share rules that suit [`Solver::each`](crate::Solver::each).
impl PuzzleSolver {
    /// As [`solve`](Self::solve), for each puzzle.
    pub fn solve_each<B>(
        &mut self,
        puzzles: &[impl Puzzle],
        answered: impl FnMut(usize, Result<Option<Grid<i32>>, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.begin_on_one_thread::<First, B>(puzzles, answered)
    }

    /// As [`verdict`](Self::verdict), for each puzzle.
    ///
    /// ```
    /// use dwindle::grid::PuzzleSolver;
    /// use dwindle::sudoku::Board;
    /// use std::ops::ControlFlow;
    ///
    /// let boards: [Board; 2] = ["1... ..2. .3.. ...4".parse()?, "1... .... .... ...4".parse()?];
    /// let flawed = PuzzleSolver::new().verdict_each(&boards, |position, verdict, _statistics| match verdict {
    ///     Ok(verdict) if verdict.is_unique() => ControlFlow::Continue(()),
    ///     _ => ControlFlow::Break(position),
    /// });
    /// assert_eq!(flawed, ControlFlow::Break(1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn verdict_each<B>(
        &mut self,
        puzzles: &[impl Puzzle],
        answered: impl FnMut(usize, Result<Verdict<Grid<i32>>, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.begin_on_one_thread::<Uniqueness, B>(puzzles, answered)
    }

    /// As [`count`](Self::count), for each puzzle.
    pub fn count_each<B>(
        &mut self,
        puzzles: &[impl Puzzle],
        answered: impl FnMut(usize, Result<u64, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let settings = Settings { limits: self.limits.clone(), threads: self.threads, shard: self.shard };
        self.answer_all::<Count, B>(puzzles, &settings, answered)
    }
}

/// What every search of a batch is given.
struct Settings {
    limits: Limits,
    threads: Option<usize>,
    shard: Option<(usize, usize)>,
}

impl PuzzleSolver {
    /// Asks on one thread, and again on several if they were offered and a puzzle proves hard.
    fn begin_on_one_thread<Q: Question, B>(
        &mut self,
        puzzles: &[impl Puzzle],
        mut answered: impl FnMut(usize, Result<Q::Answer, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let (limits, options, threads) = (self.limits.clone(), self.options.clone(), self.threads);
        if threads.is_none() {
            return self.answer_all::<Q, B>(puzzles, &Settings { limits, threads, shard: None }, answered);
        }
        let mut budget = Budget::new(limits.clone());
        let easy = Settings { limits: at_most_hard(&budget), threads: None, shard: None };
        self.answer_all::<Q, B>(puzzles, &easy, |position, answer, cost| {
            if matches!(&answer, Err(SolveError::Stopped(stopped)) if proved_hard(stopped, cost)) {
                budget.charge(cost);
                let hard = Settings { limits: budget.remaining(), threads, shard: None };
                let mut helper = Self::new().options(options.clone());
                helper.answer_all::<Q, B>(&puzzles[position..=position], &hard, |_, answer, cost| {
                    budget.charge(cost);
                    answered(position, answer, budget.spent())
                })?;
            } else {
                answered(position, answer, cost)?;
            }
            budget = Budget::new(limits.clone());
            ControlFlow::Continue(())
        })
    }

    fn answer_all<Q: Question, B>(
        &mut self,
        puzzles: &[impl Puzzle],
        settings: &Settings,
        mut answered: impl FnMut(usize, Result<Q::Answer, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.total = None;
        let mut position = 0;
        while position < puzzles.len() {
            let building = Stopwatch::start();
            match self.load_alike(&puzzles[position..]) {
                Ok((solver, alike)) => {
                    let built = building.elapsed();
                    let searches = solver.each(alike.positions(), |search, &position| {
                        let mut search = alike.describe(search, position);
                        if let Some((number, total)) = settings.shard {
                            search = search.shard(number, total);
                        }
                        let spent = if position == 0 { built } else { Duration::ZERO };
                        on_threads(search, settings.threads).limit(settings.limits.clone().after(spent))
                    });
                    for (answer, cost) in Q::ask(searches, |solution| alike.read(&solution)) {
                        answered(position, answer.map_err(SolveError::from), &cost)?;
                        position += 1;
                    }
                }
                Err(error) => {
                    answered(position, Err(error), &Statistics::default())?;
                    position += 1;
                }
            }
        }
        ControlFlow::Continue(())
    }

    fn load_alike<'a, P: Puzzle>(&'a mut self, puzzles: &'a [P]) -> Result<(&'a mut Solver, Alike<'a, P>), SolveError> {
        self.instance.load(&puzzles[0])?;
        Ok(self.instance.alike(puzzles, &self.options)?)
    }
}

/// Which question is put, and how its answer is read from the cells.
trait Question {
    type Answer;

    fn ask<I: Iterator>(searches: Searches<'_, I, impl Describe<I>>, read: impl Read) -> impl Answers<Self::Answer>;
}

trait Describe<I: Iterator>: for<'s> FnMut(Search<'s>, &I::Item) -> Search<'s, Limited> {}
impl<I: Iterator, F: for<'s> FnMut(Search<'s>, &I::Item) -> Search<'s, Limited>> Describe<I> for F {}

trait Read: Fn(Solution) -> Grid<i32> {}
impl<F: Fn(Solution) -> Grid<i32>> Read for F {}

trait Answers<T>: Iterator<Item = (Result<T, Stopped>, Statistics)> {}
impl<T, I: Iterator<Item = (Result<T, Stopped>, Statistics)>> Answers<T> for I {}

struct First;
struct Uniqueness;
struct Count;

impl Question for First {
    type Answer = Option<Grid<i32>>;

    fn ask<I: Iterator>(searches: Searches<'_, I, impl Describe<I>>, read: impl Read) -> impl Answers<Self::Answer> {
        searches.firsts().map(move |(_, first, cost)| (first.map(|first| first.map(&read)), cost))
    }
}

impl Question for Uniqueness {
    type Answer = Verdict<Grid<i32>>;

    fn ask<I: Iterator>(searches: Searches<'_, I, impl Describe<I>>, read: impl Read) -> impl Answers<Self::Answer> {
        searches.verdicts().map(move |(_, verdict, cost)| (verdict.map(|verdict| verdict.map(&read)), cost))
    }
}

impl Question for Count {
    type Answer = u64;

    fn ask<I: Iterator>(searches: Searches<'_, I, impl Describe<I>>, _: impl Read) -> impl Answers<u64> {
        searches.counts().map(|(_, count, cost)| (count, cost))
    }
}
