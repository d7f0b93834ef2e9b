//! Solving a board in one call.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::ControlFlow;

use super::{Board, Shape};
use crate::grid::{self, Grid, PuzzleSolver, SolveError};
use crate::{Method, Options, Solver, Verdict};

const ALWAYS_ANSWERED: &str = "a board is a valid model, and there are no limits";

/// These run until they have their answer. For options, limits, statistics or threads, give the board to a
/// [`PuzzleSolver`].
impl Board {
    /// A solution, if there is one. Each thread compiles the rules once, so this is fast in a loop.
    ///
    /// ```
    /// let board: dwindle::sudoku::Board = "1... ..2. .3.. ...4".parse()?;
    /// assert_eq!(board.solve().unwrap().to_line(), "1243342143122134");
    /// # Ok::<(), dwindle::sudoku::BoardError>(())
    /// ```
    pub fn solve(&self) -> Option<Self> {
        self.solve_with(Method::default())
    }

    /// As [`solve`](Self::solve), by a method of your choice.
    ///
    /// ```
    /// use dwindle::Method;
    ///
    /// let board: dwindle::sudoku::Board = "1... ..2. .3.. ...4".parse()?;
    /// assert_eq!(board.solve_with(Method::Backtrack), board.solve());
    /// # Ok::<(), dwindle::sudoku::BoardError>(())
    /// ```
    pub fn solve_with(&self, method: Method) -> Option<Self> {
        self.ask(method, |solver| solver.solve(self)).map(|solution| self.filled(&solution))
    }

    /// Whether there is no solution, one or several.
    ///
    /// ```
    /// use dwindle::Verdict;
    ///
    /// let board: dwindle::sudoku::Board = "1... .... .... ...4".parse()?;
    /// assert!(matches!(board.verdict(), Verdict::Several(..)));
    /// # Ok::<(), dwindle::sudoku::BoardError>(())
    /// ```
    pub fn verdict(&self) -> Verdict<Self> {
        self.ask(Method::default(), |solver| solver.verdict(self)).map(|solution| self.filled(&solution))
    }

    /// The [`verdict`](Self::verdict) of each board. Up to 16x16, that is several times as fast as asking for
    /// them one by one.
    ///
    /// ```
    /// use dwindle::sudoku::Board;
    ///
    /// let boards: [Board; 2] = ["1... ..2. .3.. ...4".parse()?, "1... .... .... ...4".parse()?];
    /// let verdicts = Board::verdicts(&boards);
    /// assert!(verdicts[0].is_unique() && matches!(verdicts[1], dwindle::Verdict::Several(..)));
    /// # Ok::<(), dwindle::sudoku::BoardError>(())
    /// ```
    pub fn verdicts(boards: &[Self]) -> Vec<Verdict<Self>> {
        let mut verdicts = Vec::with_capacity(boards.len());
        for alike in boards.chunk_by(|a, b| a.shape() == b.shape()) {
            let answered = |position: usize, verdict: Result<Verdict<Grid<i32>>, _>, _: &_| {
                verdicts.push(verdict.expect(ALWAYS_ANSWERED).map(|solution| alike[position].filled(&solution)));
                ControlFlow::<()>::Continue(())
            };
            _ = alike[0].ask(Method::default(), |solver| Ok(solver.verdict_each(alike, answered)));
        }
        verdicts
    }

    /// The number of solutions. They are visited one by one, so a nearly blank board takes for ever.
    ///
    /// ```
    /// use dwindle::sudoku::{Board, Shape};
    ///
    /// assert_eq!(Board::blank(Shape::of_size(4)?).count(), 288);
    /// # Ok::<(), dwindle::sudoku::BoardError>(())
    /// ```
    pub fn count(&self) -> u64 {
        self.ask(Method::default(), |solver| solver.count(self))
    }

    /// Every solution once, each found when it is asked for.
    ///
    /// ```
    /// use dwindle::sudoku::{Board, Shape};
    ///
    /// for grid in Board::blank(Shape::CLASSIC).solutions().take(3) {
    ///     println!("{grid}");
    /// }
    /// ```
    pub fn solutions(&self) -> impl Iterator<Item = Self> + use<> {
        let (board, (model, cells)) = (self.clone(), grid::model(self).expect(ALWAYS_ANSWERED));
        let solutions = Solver::new(&model).expect(ALWAYS_ANSWERED).into_search().solutions();
        solutions.map(move |solution| board.filled(&cells.map(|&cell| solution.value(cell))))
    }

    fn ask<T>(&self, method: Method, question: impl FnOnce(&mut PuzzleSolver) -> Result<T, SolveError>) -> T {
        thread_local!(static SOLVERS: RefCell<HashMap<(Shape, Method), PuzzleSolver>> = RefCell::default());
        let fresh = || PuzzleSolver::new().options(Options::new().method(method));
        let answer = SOLVERS.with_borrow_mut(|all| question(all.entry((self.shape(), method)).or_insert_with(fresh)));
        answer.expect(ALWAYS_ANSWERED)
    }
}
