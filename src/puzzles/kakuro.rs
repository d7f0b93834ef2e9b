//! Kakuro, also called cross sums.

use crate::grid::{self, Cell, Clues, Direction, Grid, Picture, Puzzle, PuzzleError, Violation};
use crate::{Expr, Model, Var};

/// A crossword of the digits 1 to 9. Each run of white cells adds up to its clue, and repeats no digit.
///
/// A solution has holes where the cells are not white.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Kakuro;
/// use dwindle::puzzles::KakuroCell::{Black, Sums, White};
///
/// let down = |sum| Sums { down: Some(sum), across: None };
/// let across = |sum| Sums { down: None, across: Some(sum) };
/// let puzzle = Kakuro::new(Grid::from_rows([
///     [Black, down(4), down(6)],
///     [across(3), White, White],
///     [across(7), White, White],
/// ])?)?;
/// let solution = grid::solve(&puzzle)?.expect("it has a solution");
/// assert_eq!(solution.row(2).to_vec(), [3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kakuro {
    layout: Grid<KakuroCell>,
    /// The white cells.
    givens: Grid<Option<i32>>,
    runs: Vec<Run>,
}

/// What is printed in a cell of a [`Kakuro`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KakuroCell {
    /// A cell to fill.
    White,
    /// A white cell whose digit is given.
    Given(i32),
    /// A black cell.
    Black,
    /// A black cell with clues.
    Sums {
        /// The sum of the run below it.
        down: Option<i32>,
        /// The sum of the run to its right.
        across: Option<i32>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Run {
    name: String,
    cells: Vec<Cell>,
    sum: Option<i32>,
}

impl Kakuro {
    /// A puzzle laid out like this. A run may lack a sum, but a sum must have a run.
    pub fn new(layout: Grid<KakuroCell>) -> Result<Self, PuzzleError> {
        grid::check_size(layout.height(), layout.width())?;
        let givens = layout.filter_map(|_, &cell| match cell {
            KakuroCell::White => Some(None),
            KakuroCell::Given(digit) => Some(Some(digit)),
            KakuroCell::Black | KakuroCell::Sums { .. } => None,
        });
        givens.check_range(1..=9)?;
        let mut runs = Vec::new();
        for (way, onward, back) in
            [("across", Direction::Right, Direction::Left), ("down", Direction::Down, Direction::Up)]
        {
            let sum_at = |cell: Cell| match *layout.get(cell)? {
                KakuroCell::Sums { down, across } => {
                    if onward == Direction::Down {
                        down
                    } else {
                        across
                    }
                }
                _ => None,
            };
            let is_white = |cell: Option<Cell>| cell.is_some_and(|cell| givens.contains(cell));
            for cell in layout.cells() {
                if sum_at(cell).is_some() && !is_white(cell.step(onward)) {
                    return Err(PuzzleError::at(cell, format!("no white cell follows the sum {way}")));
                }
                if givens.contains(cell) && !is_white(cell.step(back)) {
                    let cells = givens.ray(cell, onward).cells().to_vec();
                    runs.push(Run { name: format!("{way} from {cell}"), cells, sum: cell.step(back).and_then(sum_at) });
                }
            }
        }
        if runs.is_empty() {
            return Err(PuzzleError::Other("a kakuro needs a white cell".to_owned()));
        }
        Ok(Self { layout, givens, runs })
    }

    /// What is printed in each cell.
    pub fn layout(&self) -> &Grid<KakuroCell> {
        &self.layout
    }
}

impl Puzzle for Kakuro {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let digits = self.givens.map(|_| model.var(1..=9));
        for run in &self.runs {
            model.all_different(digits.at(&run.cells)).named(format!("the run {}", run.name));
        }
        digits
    }

    fn clues(&self, clues: &mut Clues) {
        for run in &self.runs {
            let Some(sum) = run.sum else { continue };
            clues.constraint(format_args!("the sum {sum} {}", run.name), |model, digits| {
                model.require(digits.at(&run.cells).iter().sum::<Expr>().equals(sum));
            });
        }
        clues.givens(&self.givens);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&self.givens, 1..=9)?;
        solution.verify_keeps(&self.givens)?;
        // This reads the layout afresh, so as not to trust the runs that the model is made of.
        for (cell, &printed) in self.layout.iter() {
            let (down, across) = match printed {
                KakuroCell::Sums { down, across } => (down, across),
                _ => (None, None),
            };
            for (sum, next, direction) in [
                (down, Cell::new(cell.row() + 1, cell.column()), Direction::Down),
                (across, Cell::new(cell.row(), cell.column() + 1), Direction::Right),
            ] {
                solution.ray(cell, direction).verify_distinct()?;
                let run = solution.ray(next, direction);
                Violation::unless(
                    sum.is_none_or(|sum| sum == run.iter().sum::<i32>()),
                    "a run adds up to its clue",
                    run.cells(),
                )?;
            }
        }
        Ok(())
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.layout);
        for (cell, &printed) in self.layout.iter() {
            match printed {
                KakuroCell::White => {}
                KakuroCell::Given(digit) => picture.given(cell, digit),
                KakuroCell::Black => picture.black(cell),
                KakuroCell::Sums { down, across } => picture.sums(cell, down, across),
            }
        }
        picture.solution(solution);
        picture
    }
}
