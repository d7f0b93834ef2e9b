//! One question about each of many puzzles. Neighbours that have the same rules are searched together.

use std::ops::ControlFlow;
use std::time::Duration;

use super::instance::Alike;
use super::question::{Question, as_verdict, into_first};
use super::solver::{Found, PuzzleSolver, SolveError};
use super::{Grid, Puzzle};
use crate::{Solution, Solver, Statistics, Stopped, Stopwatch, Verdict};

/// Each of these calls `answered` with the position, the answer and the cost of each puzzle, in order, until that
/// breaks. The answers are those that the puzzles would get one by one, and limits apply to each. They come
/// several times as fast where neighbours share rules that suit [`Solver::each`](crate::Solver::each).
impl PuzzleSolver {
    /// As [`solve`](Self::solve), for each puzzle.
    pub fn solve_each<B>(
        &mut self,
        puzzles: &[impl Puzzle],
        mut answered: impl FnMut(usize, Result<Option<Grid<i32>>, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.ask_each(puzzles, Question::First, &mut |position, found, cost| {
            answered(position, found.map(into_first), cost)
        })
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
        mut answered: impl FnMut(usize, Result<Verdict<Grid<i32>>, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.ask_each(puzzles, Question::Uniqueness, &mut answered)
    }

    /// As [`count`](Self::count), for each puzzle.
    pub fn count_each<B>(
        &mut self,
        puzzles: &[impl Puzzle],
        mut answered: impl FnMut(usize, Result<u64, SolveError>, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        self.ask_each(puzzles, Question::Count, &mut |position, found, cost| {
            answered(position, found.map(|_| cost.solutions()), cost)
        })
    }

    fn ask_each<B>(
        &mut self,
        puzzles: &[impl Puzzle],
        question: Question,
        answered: &mut dyn FnMut(usize, Found, &Statistics) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        let settings = self.settings(self.shard);
        let options = self.options.clone();
        let attempt = settings.first_attempt(question);
        self.total = None;
        let mut position = 0;
        while position < puzzles.len() {
            let building = Stopwatch::start();
            let (solver, alike) = match self.load_alike(&puzzles[position..]) {
                Ok(loaded) => loaded,
                Err(error) => {
                    answered(position, Err(error), &Statistics::default())?;
                    position += 1;
                    continue;
                }
            };
            let built = building.elapsed();
            let searches = solver.each(alike.positions(), |search, &offset| {
                attempt.apply(alike.describe(search, offset), if offset == 0 { built } else { Duration::ZERO })
            });
            let mut report = |found: Result<Verdict<Solution>, Stopped>, cost: &Statistics| {
                let own = position;
                position += 1;
                if !matches!(&found, Err(stopped) if settings.proved_hard(question, stopped, cost)) {
                    let found = found.map(|found| found.map(|solution| alike.read(&solution)));
                    return answered(own, found.map_err(SolveError::from), cost);
                }
                // This solver is busy with the neighbours.
                let mut helper = Self::new().options(options.clone());
                let found = helper.ask_again(&puzzles[own], question, &settings, cost);
                answered(own, found, helper.statistics())
            };
            match question {
                Question::First => {
                    searches.firsts().try_for_each(|(_, first, cost)| report(first.map(as_verdict), &cost))
                }
                Question::Uniqueness => searches.verdicts().try_for_each(|(_, verdict, cost)| report(verdict, &cost)),
                Question::Count => {
                    searches.counts().try_for_each(|(_, count, cost)| report(count.map(|_| Verdict::None), &cost))
                }
            }?;
        }
        ControlFlow::Continue(())
    }

    fn load_alike<'a, P: Puzzle>(&'a mut self, puzzles: &'a [P]) -> Result<(&'a mut Solver, Alike<'a, P>), SolveError> {
        self.instance.load(&puzzles[0])?;
        Ok(self.instance.alike(puzzles, &self.options)?)
    }
}
