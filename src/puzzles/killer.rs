//! Killer sudoku.

use super::sudoku::{add_cages, blank};
use crate::grid::{GenerateError, Generator, TextError, TextReader};
use crate::notation::{Genre, cells};
use crate::sudoku::Variant;

/// A [`Variant`] whose only rules are cages with sums. It has a plain grid and a generator of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Killer(pub Variant);

/// A plain grid is a block with each cage's sum in one of its cells, and then a block of cages.
impl Genre for Killer {
    const NAMES: &[&str] = &["killer"];
    const IS_DISTINCTIVE: bool = true;
    const GENERATED_SIZE: Option<usize> = Some(9);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        let mut variant = blank(text.latin_size()?)?;
        add_cages(&mut variant, &cells::read_numbers(text)?, &text.grid(cells::region)?)?;
        Ok(Self(variant))
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        blank(size)?.generate_killer(generator, index).map(Self)
    }
}
