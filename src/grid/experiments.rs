//! A puzzle's search and its model, for those who would try something of their own on it.

use super::clues::Clue;
use super::instance::Instance;
use super::{Grid, Puzzle, PuzzleError, PuzzleSolver, SolveError};
use crate::{Limited, Model, Search, Var};

impl PuzzleSolver {
    /// The search for a puzzle's solutions, before it is run, and the variables of the cells. It has this solver's
    /// options and limits, and takes a brancher, a seed or an observer.
    ///
    /// ```
    /// use dwindle::grid::PuzzleSolver;
    /// use dwindle::sudoku::Board;
    /// use dwindle::{Branch, ValueChoice};
    ///
    /// let board: Board = "1234 3412 .... ....".replace(' ', "").parse()?;
    /// let mut solver = PuzzleSolver::new();
    /// let (search, cells) = solver.search_for(&board)?;
    /// let solution = search.branch(Branch::on(cells.values()).value(ValueChoice::Max)).first()?;
    /// assert_eq!(solution.expect("it has one").value(cells[(2, 0)]), 4);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn search_for(&mut self, puzzle: &dyn Puzzle) -> Result<(Search<'_, Limited>, &Grid<Var>), SolveError> {
        self.search(puzzle, &self.settings(None)).map(|(search, clues)| (search, &clues.cells))
    }
}

/// A puzzle's rules and all its clues as one model, and the variables of the cells.
///
/// If the model has other variables, count its solutions with [`Search::distinct_on`] the cells.
///
/// ```
/// use dwindle::sudoku::Board;
/// use dwindle::{Solver, grid};
///
/// let board: Board = "1234 3412 .... ....".replace(' ', "").parse()?;
/// let (mut model, cells) = grid::model(&board)?;
/// model.require(cells[(2, 0)].less_than(cells[(3, 0)]));
/// assert_eq!(Solver::new(&model)?.search().count(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn model(puzzle: &dyn Puzzle) -> Result<(Model, Grid<Var>), PuzzleError> {
    let mut instance = Instance::default();
    instance.load(puzzle)?;
    let mut model = instance.clues.model().clone();
    for clue in &instance.clues.list {
        let (cell, condition) = match clue {
            Clue::Given { cell, var, value } => (cell, var.equals(*value)),
            Clue::Allowed { cell, var, values } => (cell, var.is_in(values)),
            Clue::Constraint { .. } => continue,
        };
        model.require(condition).named(format_args!("the clue at {cell}"));
    }
    Ok((model, instance.clues.cells))
}
