//! Slitherlink, also called Fences.

use super::random_loop::{lines_around, patch};
use super::rectangle;
use crate::grid::{
    self, Borders, Clues, GenerateError, Generator, Grid, Picture, Puzzle, PuzzleError, RulesKey, Ruling, TextError,
    TextReader, Violation, number_or_blank,
};
use crate::notation::{Body, Codec, Entry, Genre};
use crate::{Expr, Model, Var};

/// One loop along the borders of cells. A number counts the sides of its cell that the loop takes.
///
/// In a solution, a cell is 1 inside the loop and 0 outside it.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Slitherlink;
///
/// let puzzle = Slitherlink::new(Grid::from_rows([[Some(3), Some(3), None], [None, Some(1), Some(0)]])?)?;
/// assert_eq!(grid::solve(&puzzle)?, Some(Grid::from_rows([[1, 1, 0], [0, 0, 0]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Slitherlink {
    numbers: Grid<Option<i32>>,
}

impl Slitherlink {
    /// A rectangle with numbers from 0 to 4.
    pub fn new(numbers: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        rectangle::check(&numbers)?;
        numbers.check_range(0..=4)?;
        Ok(Self { numbers })
    }

    /// As [`Genre::generate`], for any rectangle.
    pub fn generate(rows: usize, columns: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        grid::check_size(rows, columns)?;
        let budget = generator.budget();
        let (full, kept) = generator.generate_from(index, |rng| {
            // A long loop winds through the whole grid.
            let inside = patch(rows, columns, rng, &budget, lines_around);
            Self { numbers: inside.filter_map(|cell, _| Some(Some(lines_around(&inside, cell)))) }
        })?;
        Ok(Self { numbers: kept.of(&full.numbers) })
    }

    /// The number in each cell that has one.
    pub fn numbers(&self) -> &Grid<Option<i32>> {
        &self.numbers
    }
}

impl Puzzle for Slitherlink {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let lines = Borders::bools(model, &self.numbers);
        let inside = lines.single_loop(model);
        lines.declare_instead_of(model, &inside);
        inside
    }

    fn clues(&self, clues: &mut Clues) {
        let lines = clues.borders();
        for (cell, number) in self.numbers.filled_cells() {
            clues.constraint_on(cell, format_args!("the {number} at {cell}"), |model, _| {
                model.require(lines.around(cell).sum::<Expr>().equals(*number));
            });
        }
    }

    fn check(&self, inside: &Grid<i32>) -> Result<(), Violation> {
        inside.verify_fills(&self.numbers, 0..=1)?;
        let lines = Borders::parting(inside, &0);
        for (cell, &number) in self.numbers.filled_cells() {
            let sides = lines.around(cell).filter(|&&is_line| is_line).count();
            Violation::unless(sides == number as usize, "a number counts the loop's sides of its cell", &[cell])?;
        }
        lines.verify_single_loop()
    }

    fn picture(&self, inside: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.numbers);
        picture.ruling(Ruling::Dots);
        picture.givens(&self.numbers);
        if let Some(inside) = inside {
            picture.borders(&Borders::parting(inside, &0));
        }
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.numbers.size()))
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "inside" } else { "outside" }.to_owned()
    }
}

/// A plain grid is one block of numbers and blanks.
impl Genre for Slitherlink {
    const NAMES: &[&str] = &["slitherlink", "slither"];
    const LINK_NAME: &str = "slither";
    const GENERATED_SIZE: Option<usize> = Some(10);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(text.grid(number_or_blank)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        Self::new(body.read_grid(Codec::UP_TO_FOUR)?.map(|&entry| Entry::number(entry)))
    }

    fn to_link(&self) -> Option<Body> {
        Body::of_grid(Codec::UP_TO_FOUR, &self.numbers)
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        Self::generate(size, size, generator, index)
    }
}
