//! Solving a board in one call, without a `PuzzleSolver`, which would add a quarter to the work on an easy one.

use std::cell::RefCell;

use super::{Board, Shape, rules};
use crate::{Domain, Method, Model, Options, Search, Solution, Solver, Var, Verdict};

/// These run until they have their answer. For options, limits, statistics or threads, give the board to a
/// [`PuzzleSolver`](crate::grid::PuzzleSolver).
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
        self.ask(method, |search, cells| search.first().map(|solution| read(self, cells, &solution)))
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
        self.ask(Method::default(), |search, cells| search.verdict().map(|solution| read(self, cells, &solution)))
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
            alike[0].with_compiled(Method::default(), |Compiled { solver, cells, .. }| {
                for (board, verdict, _) in solver.each(alike, |search, board| assume(search, cells, board)).verdicts() {
                    verdicts.push(verdict.map(|solution| read(board, cells, &solution)));
                }
            });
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
        self.ask(Method::default(), |search, _| search.count())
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
        let Compiled { solver, cells, .. } = self.with_compiled(Method::default(), |compiled| compiled.clone());
        let board = self.clone();
        assume(solver.into_search(), &cells, &board).solutions().map(move |solution| read(&board, &cells, &solution))
    }

    fn ask<T>(&self, method: Method, question: impl FnOnce(Search<'_>, &[Var]) -> T) -> T {
        self.with_compiled(method, |Compiled { solver, cells, .. }| {
            question(assume(solver.search(), cells, self), cells)
        })
    }

    fn with_compiled<T>(&self, method: Method, work: impl FnOnce(&mut Compiled) -> T) -> T {
        /// Enough for a loop that compares the methods, or mixes sizes.
        const KEPT: usize = 4;
        thread_local!(static RECENT: RefCell<Vec<Compiled>> = const { RefCell::new(Vec::new()) });
        let key = (self.shape(), method);
        RECENT.with_borrow_mut(|recent| {
            let place = recent.iter().position(|compiled| compiled.key == key).unwrap_or_else(|| {
                recent.truncate(KEPT - 1);
                recent.insert(0, Compiled::new(key));
                0
            });
            work(&mut recent[place])
        })
    }
}

#[derive(Clone)]
struct Compiled {
    key: (Shape, Method),
    solver: Solver,
    cells: Vec<Var>,
}

impl Compiled {
    fn new(key @ (shape, method): (Shape, Method)) -> Self {
        let mut model = Model::new();
        let cells = rules(&mut model, shape).values().copied().collect();
        let solver = Solver::with_options(&model, Options::new().method(method));
        Self { key, solver: solver.expect("the rules of sudoku are a valid model"), cells }
    }
}

fn assume<'a>(search: Search<'a>, cells: &[Var], board: &Board) -> Search<'a> {
    board.marked().fold(search, |search, (position, marks)| match marks.value() {
        Some(value) => search.assume(cells[position], value),
        None => search.assume_in(cells[position], marks.values().collect::<Domain>()),
    })
}

fn read(board: &Board, cells: &[Var], solution: &Solution) -> Board {
    board.filled(cells.iter().map(|&cell| solution.value(cell)))
}
