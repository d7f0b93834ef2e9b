//! A puzzle of whichever kind a file turned out to hold.

use super::{Kind, tatham};
use crate::grid::{Cell, GenerateError, Generator, Grid, Puzzle, PuzzleError};
use crate::puzzles::{Binairo, Futoshiki, Kakuro, KenKen, Nonogram, Skyscrapers, StarBattle};
use crate::sudoku::{Alphabet, Board, Rule, Shape, Variant};

/// A puzzle of any built-in [`Kind`].
///
/// ```
/// use dwindle::formats::{AnyPuzzle, Kind};
/// use dwindle::grid::{self, Generator};
///
/// let puzzle = AnyPuzzle::generate(Kind::Sudoku, 4, &mut Generator::new(7), 0)?;
/// let solution = grid::solve(puzzle.as_puzzle())?.expect("it was made from one");
/// assert_eq!(puzzle.solution_line(&solution).len(), 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AnyPuzzle {
    /// A classic sudoku.
    Sudoku(Board),
    /// A killer, a jigsaw, or a sudoku with any other rules.
    Variant(Variant),
    /// A KenKen.
    KenKen(KenKen),
    /// A futoshiki.
    Futoshiki(Futoshiki),
    /// A skyscrapers puzzle.
    Skyscrapers(Skyscrapers),
    /// A kakuro.
    Kakuro(Kakuro),
    /// A nonogram.
    Nonogram(Nonogram),
    /// A binairo.
    Binairo(Binairo),
    /// A star battle.
    StarBattle(StarBattle),
}

impl AnyPuzzle {
    /// Makes the generator's puzzle number `index`, with `size` cells in a row.
    ///
    /// # Errors
    ///
    /// If the request cannot be met. The kinds that can be generated are sudoku, KenKen, futoshiki,
    /// skyscrapers and binairo.
    pub fn generate(kind: Kind, size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        match kind {
            Kind::Sudoku => {
                let shape = Shape::of_size(size).map_err(|error| PuzzleError::Other(error.to_string()))?;
                // A smaller board, written out, could not be told from the start of a larger one.
                if size < 4 {
                    return Err(PuzzleError::Other(format!("a sudoku needs at least 4 rows, not {size}")).into());
                }
                Board::generate(shape, generator, index).map(Self::Sudoku)
            }
            Kind::KenKen => KenKen::generate(size, generator, index).map(Self::KenKen),
            Kind::Futoshiki => Futoshiki::generate(size, generator, index).map(Self::Futoshiki),
            Kind::Skyscrapers => Skyscrapers::generate(size, generator, index).map(Self::Skyscrapers),
            Kind::Binairo => Binairo::generate(size, generator, index).map(Self::Binairo),
            _ => {
                let kinds = "sudoku, kenken, futoshiki, skyscrapers and binairo";
                Err(PuzzleError::Other(format!("there is no generator for {kind}, only for {kinds}")).into())
            }
        }
    }

    /// The narrowest kind that describes the puzzle.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Sudoku(_) => Kind::Sudoku,
            Self::Variant(variant) => kind_of(variant),
            Self::KenKen(_) => Kind::KenKen,
            Self::Futoshiki(_) => Kind::Futoshiki,
            Self::Skyscrapers(_) => Kind::Skyscrapers,
            Self::Kakuro(_) => Kind::Kakuro,
            Self::Nonogram(_) => Kind::Nonogram,
            Self::Binairo(_) => Kind::Binairo,
            Self::StarBattle(_) => Kind::StarBattle,
        }
    }

    /// The puzzle, for a [`PuzzleSolver`](crate::grid::PuzzleSolver) or for drawing.
    pub fn as_puzzle(&self) -> &dyn Puzzle {
        match self {
            Self::Sudoku(puzzle) => puzzle,
            Self::Variant(puzzle) => puzzle,
            Self::KenKen(puzzle) => puzzle,
            Self::Futoshiki(puzzle) => puzzle,
            Self::Skyscrapers(puzzle) => puzzle,
            Self::Kakuro(puzzle) => puzzle,
            Self::Nonogram(puzzle) => puzzle,
            Self::Binairo(puzzle) => puzzle,
            Self::StarBattle(puzzle) => puzzle,
        }
    }

    /// The puzzle as a line that a [`Reader`](super::Reader) reads: a sudoku's cells, or a Tatham ID.
    /// Whatever can be [generated](Self::generate) has one.
    pub fn to_line(&self) -> Option<String> {
        match self {
            Self::Sudoku(board) => Some(board.to_line()),
            Self::KenKen(puzzle) => Some(tatham::keen_id(puzzle)),
            Self::Futoshiki(puzzle) => Some(tatham::unequal_id(puzzle)),
            Self::Skyscrapers(puzzle) => Some(tatham::towers_id(puzzle)),
            Self::Binairo(puzzle) => Some(tatham::unruly_id(puzzle)),
            _ => None,
        }
    }

    /// A solution's cells, row by row, one character each: `0` to `9`, then `A` to `Z`, unless a sudoku
    /// has another alphabet. A hole is `.`. If the values outgrow the alphabet, they are numbers with
    /// commas between.
    pub fn solution_line(&self, solution: &Grid<i32>) -> String {
        let alphabet = match self {
            Self::Sudoku(board) => board.alphabet(),
            _ => Alphabet::FromOne,
        };
        if alphabet != Alphabet::FromOne {
            return spell(solution, alphabet);
        }
        // Digits need no branch: anything else becomes a byte that is not UTF-8.
        let digit = |place: &Option<i32>| match place.unwrap_or(-1) {
            value @ 0..=9 => b'0' + value as u8,
            _ => u8::MAX,
        };
        // With room for what a caller is likely to append.
        let mut line = Vec::with_capacity(solution.places().len() + 16);
        line.extend(solution.places().iter().map(digit));
        String::from_utf8(line).unwrap_or_else(|_| spell(solution, alphabet))
    }
}

/// Writes out a solution that has holes, letters or large values.
fn spell(solution: &Grid<i32>, alphabet: Alphabet) -> String {
    let values = solution.places().iter().map(Option::as_ref);
    let symbol = |value: Option<&i32>| match value {
        None => Some('.'),
        Some(0) => Some('0'),
        Some(&value) => alphabet.symbol(value),
    };
    let number = |value: Option<&i32>| value.map_or(".".into(), i32::to_string);
    let symbols: Option<String> = values.clone().map(symbol).collect();
    symbols.unwrap_or_else(|| values.map(number).collect::<Vec<_>>().join(","))
}

fn kind_of(variant: &Variant) -> Kind {
    let (regions, shape) = (variant.regions(), variant.board().shape());
    // Regions are as large as boxes, so they are the boxes if no box is divided.
    let corner =
        |cell: Cell| (cell.row() - cell.row() % shape.box_height(), cell.column() - cell.column() % shape.box_width());
    let has_boxes = regions.iter().all(|(cell, region)| *region == regions[corner(cell)]);
    match variant.added_rules() {
        [] if has_boxes => Kind::Sudoku,
        [] => Kind::Jigsaw,
        rules if has_boxes && rules.iter().all(|rule| matches!(rule, Rule::Cage { .. })) => Kind::Killer,
        _ => Kind::Variant,
    }
}
