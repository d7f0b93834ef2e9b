//! Fillomino.

use super::rectangle;
use crate::grid::{Adjacency, Clues, Grid, Picture, Puzzle, PuzzleError, RulesKey, Violation};
use crate::{Model, Var};

/// A number in each cell, so that every area of equal numbers has that many cells. An area may have no given or
/// several, and may be larger than any given.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Fillomino;
///
/// let puzzle = Fillomino::new(Grid::from_rows([[Some(1), None], [None, Some(3)]])?)?;
/// assert_eq!(grid::solve(&puzzle)?, Some(Grid::from_rows([[1, 3], [3, 3]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fillomino {
    givens: Grid<Option<i32>>,
}

impl Fillomino {
    /// A rectangle whose givens are no larger than its area.
    pub fn new(givens: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        rectangle::check(&givens)?;
        givens.check_range(1..=rectangle::area(&givens))?;
        Ok(Self { givens })
    }

    /// The numbers that are given.
    pub fn givens(&self) -> &Grid<Option<i32>> {
        &self.givens
    }
}

impl Puzzle for Fillomino {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let sizes = self.givens.map(|_| model.var(1..=rectangle::area(&self.givens)));
        model.areas(sizes.values(), sizes.edges(Adjacency::Orthogonal)).named("the sizes of the areas");
        sizes
    }

    fn clues(&self, clues: &mut Clues) {
        clues.givens(&self.givens);
    }

    fn check(&self, sizes: &Grid<i32>) -> Result<(), Violation> {
        sizes.verify_fills(&self.givens, 1..=rectangle::area(&self.givens))?;
        sizes.verify_keeps(&self.givens)?;
        for alike in sizes.regions(sizes) {
            let size = sizes[alike.cells()[0]];
            for area in sizes.filter_map(|_, &own| (own == size).then_some(())).areas(Adjacency::Orthogonal) {
                Violation::unless(
                    area.len() == size as usize,
                    "an area has as many cells as its number",
                    area.cells(),
                )?;
            }
        }
        Ok(())
    }

    fn picture(&self, sizes: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.givens);
        picture.givens(&self.givens);
        picture.solution(sizes);
        if let Some(sizes) = sizes {
            picture.regions(sizes);
        }
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.givens.size()))
    }
}
