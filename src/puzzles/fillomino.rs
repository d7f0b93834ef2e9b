//! Fillomino.

use super::rectangle;
use crate::grid::{
    Adjacency, Cell, Clues, Grid, Mark, Picture, Puzzle, PuzzleError, RulesKey, TextError, TextReader, Violation,
};
use crate::notation::{Body, Codec, Entry, Genre, cells};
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
    /// The neighbours that a link gives as being in different areas, in order.
    walls: Vec<(Cell, Cell)>,
}

impl Fillomino {
    /// A rectangle whose givens are no larger than its area.
    pub fn new(givens: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        rectangle::check(&givens)?;
        givens.check_range(1..=rectangle::area(&givens))?;
        Ok(Self { givens, walls: Vec::new() })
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
        for &(a, b) in &self.walls {
            clues.constraint(format_args!("the wall between {a} and {b}"), |model, sizes| {
                model.require(sizes[a].differs_from(sizes[b]));
            });
        }
    }

    fn check(&self, sizes: &Grid<i32>) -> Result<(), Violation> {
        sizes.verify_fills(&self.givens, 1..=rectangle::area(&self.givens))?;
        sizes.verify_keeps(&self.givens)?;
        for &(a, b) in &self.walls {
            Violation::unless(sizes[a] != sizes[b], "a wall parts two areas", &[a, b])?;
        }
        sizes.regions(&sizes.rooms(|a, b| sizes[a] != sizes[b])).try_for_each(|area| {
            let size = sizes[area.cells()[0]] as usize;
            Violation::unless(area.len() == size, "an area has as many cells as its number", area.cells())
        })
    }

    fn picture(&self, sizes: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.givens);
        picture.givens(&self.givens);
        self.walls.iter().for_each(|&(a, b)| picture.between(a, b, Mark::Bar));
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

/// A plain grid is one block of numbers and blanks.
impl Genre for Fillomino {
    const NAMES: &[&str] = &["fillomino"];

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(cells::read_numbers(text)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        let puzzle = Self::new(body.read_grid(Codec::HEX)?.map(|&entry| Entry::number(entry)))?;
        Ok(if body.peek().is_some() { Self { walls: body.read_walls()?, ..puzzle } } else { puzzle })
    }

    fn to_link(&self) -> Option<Body> {
        let body = Body::of_grid(Codec::HEX, &self.givens)?;
        if self.walls.is_empty() {
            Some(body)
        } else {
            body.with_walls(|a, b| self.walls.binary_search(&(a, b)).is_ok())
        }
    }
}
