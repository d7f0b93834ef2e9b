//! Generating and writing a puzzle of any kind.

use super::{AnyPuzzle, Kind};
use crate::grid::{GenerateError, Generator, Grid, PuzzleError};
use crate::sudoku::Alphabet;

impl Kind {
    /// The usual number of cells in a row, if puzzles of this kind can be [generated](AnyPuzzle::generate).
    pub fn generated_size(self) -> Option<usize> {
        self.description().generator.as_ref().map(|generator| generator.usual_size)
    }
}

impl AnyPuzzle {
    /// Makes the generator's puzzle number `index`, with `size` cells in a row.
    ///
    /// # Errors
    ///
    /// If the request cannot be met, or the kind has no [`generated_size`](Kind::generated_size).
    pub fn generate(kind: Kind, size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        if let Some(maker) = &kind.description().generator {
            return (maker.make)(size, generator, index);
        }
        let others = Kind::ALL.iter().filter(|kind| kind.generated_size().is_some());
        let others = others.map(|kind| kind.name()).collect::<Vec<_>>().join(", ");
        Err(PuzzleError::Other(format!("there is no generator for {kind}, only for {others}")).into())
    }

    /// The puzzle as a line that a [`Reader`](super::Reader) reads: a sudoku's cells, a game ID or a link.
    /// Whatever can be [generated](Self::generate) has one.
    pub fn to_line(&self) -> Option<String> {
        (self.broad_kind().description().write_line)(self)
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
