use super::{Board, Shape};
use crate::grid::{GenerateError, Generator, Grid, Kept};

impl Board {
    /// The `index`-th sudoku that the generator makes. It has exactly one solution and, unless the generator
    /// says otherwise, no given to spare. It depends only on the shape, the generator's settings and the index.
    ///
    /// Above 16x16, proving every given necessary can take days. There, unless a difficulty below hard is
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
        generator.generate(index, &blank, filled).map(with_only)
    }

    /// As [`generate`](Self::generate), for each index. If no grade is asked for, some hundreds at a time are made
    /// twice as fast.
    ///
    /// ```
    /// use dwindle::grid::Generator;
    /// use dwindle::sudoku::{Board, Shape};
    ///
    /// let mut generator = Generator::new(7);
    /// let puzzles = Board::generate_each(Shape::CLASSIC, &mut generator, 0..20);
    /// assert_eq!(puzzles[19], Board::generate(Shape::CLASSIC, &mut generator, 19));
    /// ```
    pub fn generate_each(
        shape: Shape,
        generator: &mut Generator,
        indices: impl IntoIterator<Item = u64>,
    ) -> Vec<Result<Self, GenerateError>> {
        let blank = Self::blank(shape);
        let filled = |solution: &Grid<i32>, _: &mut _| blank.filled(solution.values().copied());
        generator.generate_each(indices, &blank, filled).into_iter().map(|made| made.map(with_only)).collect()
    }
}

fn with_only((mut puzzle, kept): (Board, Kept)) -> Board {
    puzzle.keep_givens(|cell| kept.has_given(cell));
    puzzle
}
