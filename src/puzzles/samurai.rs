//! Samurai sudoku, also called Gattai-5.

use crate::grid::{
    Cell, Clues, GenerateError, Generator, Grid, Pattern, Picture, Puzzle, PuzzleError, RulesKey, TextError,
    TextReader, Violation,
};
use crate::notation::{Genre, cells, one_line};
use crate::{Model, Var, sudoku};

/// Five sudokus in a square of 21 rows. The middle one shares a corner box with each of the others.
///
/// A solution has holes between the sudokus.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Samurai;
///
/// let solution = grid::solve(&Samurai::new(Grid::filled(21, 21, None))?)?.expect("it has solutions");
/// assert_eq!(solution.cells().count(), 5 * 81 - 4 * 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Samurai {
    givens: Grid<Option<i32>>,
}

const SIDE: usize = 21;
const SUDOKUS: [(&str, Cell); 5] = [
    ("top left", Cell::new(0, 0)),
    ("top right", Cell::new(0, 12)),
    ("middle", Cell::new(6, 6)),
    ("bottom left", Cell::new(12, 0)),
    ("bottom right", Cell::new(12, 12)),
];

impl Samurai {
    /// Givens from 1 to 9 in a square of 21 rows. The places between the sudokus are blanks or holes.
    pub fn new(square: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        square.whole().check_shape(SIDE, SIDE)?;
        square.check_range(1..=9)?;
        let sudokus = SUDOKUS.map(|(_, corner)| square.whole().within(corner, 9, 9));
        let shape = square.whole().filter_map(|cell, ()| sudokus.iter().find_map(|sudoku| sudoku.get(cell).copied()));
        square.check_cells(shape.cells())?;
        match square.filled_cells().find(|&(cell, _)| !shape.contains(cell)) {
            Some((cell, _)) => Err(PuzzleError::at(cell, "this is between the sudokus, where no digit goes")),
            None => Ok(Self { givens: shape.filter_map(|cell, ()| Some(square[cell])) }),
        }
    }

    /// The digits that are given, with holes between the sudokus.
    pub fn givens(&self) -> &Grid<Option<i32>> {
        &self.givens
    }
}

impl Puzzle for Samurai {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let digits = self.givens.map(|_| model.var(1..=9));
        for (name, corner) in SUDOKUS {
            for line in digits.within(corner, 9, 9).lines() {
                model.all_different(&line).named(format_args!("{} of the {name} sudoku", line.name()));
            }
        }
        for each in digits.boxes(3, 3) {
            model.all_different(&each).named(format_args!("the box at {}", each.cells()[0]));
        }
        digits
    }

    fn clues(&self, clues: &mut Clues) {
        clues.givens(&self.givens);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&self.givens, 1..=9)?;
        solution.verify_keeps(&self.givens)?;
        SUDOKUS.iter().try_for_each(|&(_, corner)| {
            let sudoku = solution.within(corner, 9, 9);
            sudoku.lines().chain(sudoku.boxes(3, 3)).try_for_each(|house| house.verify_distinct())
        })
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.givens);
        picture.boxes(3, 3);
        picture.givens(&self.givens);
        picture.solution(solution);
        picture
    }

    fn patterns(&self) -> Vec<Pattern> {
        sudoku::patterns()
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(()))
    }
}

/// A plain grid is one block of 21 rows and columns, with blanks between the sudokus.
impl Genre for Samurai {
    const NAMES: &[&str] = &["samurai", "samurai sudoku"];
    const GENERATED_SIZE: Option<usize> = Some(SIDE);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(text.grid(cells::positive)?)?)
    }

    fn to_line(&self) -> Option<String> {
        Some(one_line("samurai", &self.givens))
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        if size != SIDE {
            return Err(PuzzleError::other(format!("a samurai has {SIDE} rows, not {size}")).into());
        }
        let blank = Self::new(Grid::filled(SIDE, SIDE, None))?;
        let (_, kept) =
            generator.generate(index, &blank, |digits, _| Self { givens: digits.map(|&digit| Some(digit)) })?;
        Ok(Self { givens: kept.givens() })
    }
}
