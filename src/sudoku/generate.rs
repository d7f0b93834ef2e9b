use super::{Board, Shape};
use crate::grid::{GenerateError, Generator, Grid};

impl Board {
    /// The `index`-th sudoku that the generator makes. It has exactly one solution and, unless the generator
    /// says otherwise, no given to spare. It depends only on the shape, the generator's settings and the index.
    ///
    /// Above 16x16, proving every given necessary can take days. There, unless a difficulty below expert is
    /// asked for, a given stays if a short search cannot show that it may go: see [`Generator::was_minimal`].
    ///
    /// ```
    /// use dwindle::Verdict;
    /// use dwindle::grid::{Difficulty, Generator, Symmetry};
    /// use dwindle::sudoku::{Board, Shape};
    ///
    /// let mut generator = Generator::new(7).symmetry(Symmetry::HalfTurn).difficulty(Difficulty::Medium);
    /// let puzzle = Board::generate(Shape::CLASSIC, &mut generator, 0)?;
    /// assert!(matches!(puzzle.verdict(), Verdict::Unique(_)));
    /// # Ok::<(), dwindle::grid::GenerateError>(())
    /// ```
    pub fn generate(shape: Shape, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        let blank = Self::blank(shape);
        let filled = |solution: &Grid<i32>, _: &mut _| blank.filled(solution.values().copied());
        let (mut puzzle, kept) = generator.generate(index, &blank, filled)?;
        puzzle.keep_givens(|cell| kept.has_given(cell));
        Ok(puzzle)
    }
}
