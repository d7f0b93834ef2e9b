//! LITS, also called Nuruomino.

use std::hash::Hash;

use super::rectangle;
use crate::grid::{Adjacency, Grid, Picture, Polyomino, Puzzle, PuzzleError, TextError, TextReader, Violation};
use crate::notation::{Body, Genre, cells};
use crate::{Condition, Model, Var};

/// Each region has one shaded (1) tetromino: an L, an I, a T or an S. The shaded cells are connected, and have no block
/// of 2x2. Tetrominoes of one shape, however they are turned or mirrored, share no side.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Lits;
///
/// let regions = Grid::from_rows(["aaaa", "bbbb", "bbbb"].map(str::chars))?;
/// assert_eq!(grid::PuzzleSolver::new().count(&Lits::new(&regions)?)?, 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Lits {
    regions: Grid<usize>,
}

const TETROMINOES: [&[&str]; 4] = [&["###", "#.."], &["####"], &["###", ".#."], &[".##", "##."]];

/// Each way that a tetromino can lie, with the number of its letter, from 1.
fn orientations() -> Vec<(i32, Polyomino)> {
    let turned = |rows: &[&str]| Polyomino::from_rows(rows.iter().copied()).orientations();
    (1..)
        .zip(TETROMINOES)
        .flat_map(|(letter, rows)| turned(rows).into_iter().map(move |shape| (letter, shape)))
        .collect()
}

impl Lits {
    /// Cells with the same id are a region.
    pub fn new<Id: Eq + Hash>(ids: &Grid<Id>) -> Result<Self, PuzzleError> {
        rectangle::check(ids)?;
        // Each cell is the first of up to 18 tetrominoes.
        rectangle::check_work(ids.regions(ids).map(|region| 4 * region.len()), "its regions")?;
        Ok(Self { regions: ids.region_numbers() })
    }

    /// The region of each cell, numbered from 0 in the order of their first cells.
    pub fn regions(&self) -> &Grid<usize> {
        &self.regions
    }
}

impl Puzzle for Lits {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        // The letter of the tetromino that covers each cell, or 0.
        let letters = self.regions.map(|_| model.var(0..=4));
        let shapes = orientations();
        for region in letters.regions(&self.regions) {
            let mut rows: Vec<Vec<i32>> = Vec::new();
            for (letter, shape) in &shapes {
                for tetromino in region.placements(shape) {
                    let covered = |cell| if tetromino.cells().contains(cell) { *letter } else { 0 };
                    rows.push(region.cells().iter().map(covered).collect());
                }
            }
            model.table(&region, rows).named(format_args!("the tetromino of the region at {}", region.cells()[0]));
        }
        for (a, b) in letters.pairs(Adjacency::Orthogonal).filter(|&(a, b)| self.regions[a] != self.regions[b]) {
            let both = |letter| letters[a].equals(letter) & letters[b].equals(letter);
            model.require(!Condition::any((1..=4).map(both))).named("keeping like tetrominoes apart");
        }
        let shaded = letters.map(|letter| model.reify(letter));
        model.require(shaded.no_2x2()).named("having no shaded 2x2 block");
        shaded.connected(model).named("keeping shaded cells connected");
        shaded
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&self.regions, 0..=1)?;
        let shaded = solution.only(|&value| value == 1);
        let shapes = orientations();
        let mut letters = Vec::new();
        for region in solution.regions(&self.regions) {
            let own = Polyomino::new(region.cells().iter().copied().filter(|&cell| shaded.contains(cell)));
            let letter = shapes.iter().find(|(_, shape)| *shape == own).map(|(letter, _)| letter);
            Violation::unless(letter.is_some(), "a region has one L, I, T or S", region.cells())?;
            letters.push(letter);
        }
        for (a, b) in shaded.pairs(Adjacency::Orthogonal) {
            let (first, second) = (self.regions[a], self.regions[b]);
            let are_alike = first != second && letters[first] == letters[second];
            Violation::unless(!are_alike, "like shapes share no side", &[a, b])?;
        }
        shaded.verify_no_2x2("no block of 2x2 cells is shaded")?;
        shaded.verify_connected("the shaded cells are connected")
    }

    fn picture(&self, shaded: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.regions);
        picture.regions(&self.regions);
        picture.shading(shaded);
        picture
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "shaded" } else { "white" }.to_owned()
    }
}

/// A plain grid is one block of regions.
impl Genre for Lits {
    const NAMES: &[&str] = &["lits"];

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(&text.grid(cells::region)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        // Older editors wrote this flag for the code that is now the usual one.
        body.take_flag('c');
        Self::new(&body.read_rooms()?)
    }

    fn to_link(&self) -> Option<Body> {
        Body::new(self.regions.size()).with_rooms(&self.regions)
    }
}
