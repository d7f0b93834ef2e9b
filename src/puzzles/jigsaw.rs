//! Jigsaw sudoku, also called irregular sudoku.

use super::sudoku::{blank, board};
use crate::grid::{GenerateError, Generator, PuzzleError, TextError, TextReader};
use crate::notation::{Genre, cells};
use crate::sudoku::{Shape, Variant};

/// A [`Variant`] with irregular regions for boxes, and no other rules. It has a plain grid and a generator of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Jigsaw(pub Variant);

/// A plain grid is a block of givens, and then a block of regions.
impl Genre for Jigsaw {
    const NAMES: &[&str] = &["jigsaw"];
    const IS_DISTINCTIVE: bool = true;
    const GENERATED_SIZE: Option<usize> = Some(9);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        let shape = Shape::new(1, text.latin_size()?).map_err(PuzzleError::other)?;
        let (givens, regions) = (text.grid(cells::positive)?, text.grid(cells::region)?);
        let mut variant = Variant::new(board(shape, &givens)?);
        variant.set_regions(&regions).map_err(|error| text.locate(1, &error))?;
        Ok(Self(variant))
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        blank(size)?.generate_jigsaw(generator, index).map(Self)
    }
}
