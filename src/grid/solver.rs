//! Solving and counting any puzzle.

use thiserror::Error;

use super::instance::{Instance, all};
use super::question::{Question, Settings, as_verdict, into_first};
use super::{Candidates, Clues, Grid, Puzzle, PuzzleError, PuzzleSolutions};
use crate::{Budget, Limited, Limits, ModelError, Options, Search, Statistics, Stopped, Stopwatch, Verdict};

/// Why a question about a puzzle has no answer. Having no solution is an answer.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A limit came first.
    #[error(transparent)]
    Stopped(#[from] Stopped),
    /// The rules or a clue posted a constraint with bad data.
    #[error(transparent)]
    Model(#[from] ModelError),
    /// A clue names a cell that the rules do not have.
    #[error(transparent)]
    Puzzle(#[from] PuzzleError),
}

/// The answer to a [`Question`].
pub(super) type Found = Result<Verdict<Grid<i32>>, SolveError>;

/// A solution of a puzzle, if it has one. For settings, or for many puzzles, use a [`PuzzleSolver`].
pub fn solve(puzzle: &dyn Puzzle) -> Result<Option<Grid<i32>>, SolveError> {
    PuzzleSolver::new().solve(puzzle)
}

/// Whether a puzzle has no solution, one, or more. For settings, or for many puzzles, use a [`PuzzleSolver`].
pub fn verdict(puzzle: &dyn Puzzle) -> Result<Verdict<Grid<i32>>, SolveError> {
    PuzzleSolver::new().verdict(puzzle)
}

/// Answers questions about any [`Puzzle`].
///
/// It keeps the latest rules compiled, so keep one (for each thread) for a whole batch.
/// Its limits apply afresh to each question. A limit on time counts the building of the model, but does not interrupt it.
///
/// ```
/// use dwindle::Limits;
/// use dwindle::grid::PuzzleSolver;
/// use dwindle::sudoku::Board;
///
/// let board: Board = "1234 3412 .... ....".replace(' ', "").parse()?;
/// let mut solver = PuzzleSolver::new().limit(Limits::new().failures(1000));
/// assert_eq!(solver.count(&board)?, 4);
/// assert!(!solver.verdict(&board)?.is_unique());
///
/// let candidates = solver.candidates(&board)?.expect("it has solutions");
/// assert_eq!(candidates[(2, 0)], [2, 4].into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PuzzleSolver {
    pub(super) options: Options,
    pub(super) limits: Limits,
    pub(super) threads: Option<usize>,
    pub(super) shard: Option<(usize, usize)>,
    pub(super) instance: Instance,
    /// The cost of the latest question, unless that was one search, whose solver has it.
    pub(super) total: Option<Statistics>,
}

impl PuzzleSolver {
    /// A solver with the default options and no limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses how puzzles are compiled.
    pub fn options(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// Chooses when to give up on a question.
    pub fn limit(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Runs each search for solutions on this many threads, as [`Search::threads`] does.
    ///
    /// [`solve`](Self::solve) and [`verdict`](Self::verdict) begin on one, so all but very hard puzzles get the
    /// same solution at any thread count.
    #[cfg(feature = "parallel")]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads).filter(|&threads| threads != 1), ..self }
    }

    /// Makes [`count`](Self::count) and [`solutions`](Self::solutions) cover only part `number`, from 1, of `total`.
    ///
    /// # Panics
    /// Unless `number` is in `1..=total`.
    #[track_caller]
    pub fn shard(self, number: usize, total: usize) -> Self {
        assert!((1..=total).contains(&number), "there is no shard {number} of {total}");
        Self { shard: Some((number, total)), ..self }
    }

    /// A solution, if there is one.
    pub fn solve(&mut self, puzzle: &dyn Puzzle) -> Result<Option<Grid<i32>>, SolveError> {
        self.ask(puzzle, Question::First).map(into_first)
    }

    /// Whether there is no solution, one, or more.
    pub fn verdict(&mut self, puzzle: &dyn Puzzle) -> Result<Verdict<Grid<i32>>, SolveError> {
        self.ask(puzzle, Question::Uniqueness)
    }

    /// The number of solutions. If a limit comes first, [`Stopped::solutions`] says how many had been found.
    pub fn count(&mut self, puzzle: &dyn Puzzle) -> Result<u64, SolveError> {
        self.ask(puzzle, Question::Count).map(|_| self.statistics().solutions())
    }

    /// Every solution, found as it is asked for. If a limit comes first, the last item is an `Err`.
    pub fn solutions(&mut self, puzzle: &dyn Puzzle) -> Result<PuzzleSolutions<'_>, SolveError> {
        let (search, clues) = self.search(puzzle, &self.settings(self.shard))?;
        Ok(PuzzleSolutions { solutions: search.solutions(), clues })
    }

    /// The values that each cell, line and wall takes in at least one solution, or `None` if there is no solution.
    ///
    /// If a limit comes first, [`candidates_so_far`](Self::candidates_so_far) has what was found.
    pub fn candidates(&mut self, puzzle: &dyn Puzzle) -> Result<Option<Candidates>, SolveError> {
        let (search, clues) = self.search(puzzle, &self.settings(None))?;
        Ok(search.candidates(clues.shown_vars())?.map(|domains| Candidates::new(clues, &domains)))
    }

    /// What [`candidates`](Self::candidates) knew when it was stopped: the values that it had seen in a solution, and
    /// those that it had not ruled out. Ask before this solver is given another puzzle.
    pub fn candidates_so_far(&self, stopped: &Stopped) -> Option<(Candidates, Candidates)> {
        let (seen, possible) = stopped.candidates()?;
        Some((Candidates::new(&self.instance.clues, seen), Candidates::new(&self.instance.clues, possible)))
    }

    /// The cost of the latest question.
    pub fn statistics(&self) -> &Statistics {
        static NOTHING: std::sync::LazyLock<Statistics> = std::sync::LazyLock::new(Statistics::default);
        let single = || self.instance.latest_solver().map(|solver| solver.statistics());
        self.total.as_ref().or_else(single).unwrap_or_else(|| &NOTHING)
    }

    /// Puts a question on one thread, and again on several if they were offered and it proves hard.
    fn ask(&mut self, puzzle: &dyn Puzzle, question: Question) -> Found {
        let settings = self.settings(self.shard);
        let found = self.ask_once(puzzle, question, &settings.first_attempt(question));
        match &found {
            Err(SolveError::Stopped(stopped)) if settings.proved_hard(question, stopped, self.statistics()) => {
                self.ask_again(puzzle, question, &settings, &self.statistics().clone())
            }
            _ => found,
        }
    }

    /// Puts a question on every thread, within what the `cost` of a first attempt has left of the limits.
    pub(super) fn ask_again(
        &mut self,
        puzzle: &dyn Puzzle,
        question: Question,
        settings: &Settings,
        cost: &Statistics,
    ) -> Found {
        let mut budget = Budget::new(settings.limits.clone().after(cost.time()));
        budget.charge(cost);
        let found = self.ask_once(puzzle, question, &Settings { limits: budget.remaining(), shard: None, ..*settings });
        self.instance.charge(&mut budget);
        self.total = Some(budget.spent().clone());
        found
    }

    fn ask_once(&mut self, puzzle: &dyn Puzzle, question: Question, settings: &Settings) -> Found {
        let (search, clues) = self.search(puzzle, settings)?;
        let found = match question {
            Question::First => as_verdict(search.first()?),
            Question::Uniqueness => search.verdict()?,
            Question::Count => search.count().map(|_| Verdict::None)?,
        };
        Ok(found.map(|solution| clues.read(&solution)))
    }

    pub(super) fn search(
        &mut self,
        puzzle: &dyn Puzzle,
        settings: &Settings,
    ) -> Result<(Search<'_, Limited>, &Clues), SolveError> {
        self.total = None;
        let building = Stopwatch::start();
        self.instance.load(puzzle)?;
        let (search, clues) = self.instance.search(&self.options, all)?;
        Ok((settings.apply(search, building.elapsed()), clues))
    }

    pub(super) fn settings(&self, shard: Option<(usize, usize)>) -> Settings {
        Settings { limits: self.limits.clone(), threads: self.threads, shard }
    }
}
