//! Star battle, also called Two Not Touch.

mod implied;

use std::hash::Hash;

use crate::grid::{self, Adjacency, Grid, Picture, Puzzle, PuzzleError, TextError, TextReader, Violation};
use crate::notation::{Body, Genre, cells};
use crate::{Model, Var};

/// Stars (1), equally many in every row, column and region. No two touch, even at a corner.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::StarBattle;
///
/// let regions = Grid::from_rows(["aabb", "ccbb", "ccdb", "cddd"].map(str::chars))?;
/// let solution = grid::solve(&StarBattle::new(&regions, 1)?)?.expect("it has a solution");
/// assert_eq!(solution.row(0).to_vec(), [0, 1, 0, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StarBattle {
    regions: Grid<usize>,
    stars: i32,
}

impl StarBattle {
    /// A square with as many regions as rows. Cells with the same id are a region, and each gets so many stars.
    pub fn new<Id: Eq + Hash>(ids: &Grid<Id>, stars: usize) -> Result<Self, PuzzleError> {
        let size = ids.height();
        grid::check_size(size, size)?;
        ids.check_shape(size, size)?;
        let (regions, count) = (ids.region_numbers(), ids.regions(ids).count());
        if count != size {
            return Err(PuzzleError::other(format!("a star battle of {size} rows has {size} regions, not {count}")));
        }
        match i32::try_from(stars) {
            Ok(stars @ 1..) => Ok(Self { regions, stars }),
            _ => Err(PuzzleError::other(format!("a row cannot be asked for {stars} stars"))),
        }
    }

    /// The region of each cell, numbered from 0 in the order of their first cells.
    pub fn regions(&self) -> &Grid<usize> {
        &self.regions
    }

    /// The number of stars in each row, column and region.
    pub fn stars(&self) -> usize {
        self.stars as usize
    }
}

impl Puzzle for StarBattle {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let cells = self.regions.map(|_| model.bool());
        for house in cells.lines().chain(cells.regions(&self.regions)) {
            model.require(house.count_true().equals(self.stars)).named(format!("the stars of {}", house.name()));
        }
        for block in cells.windows(2, 2) {
            model.require(block.count_true().at_most(1)).named(format!("no stars touch in {}", block.name()));
        }
        implied::add(model, &cells, &self.regions, self.stars);
        cells
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&self.regions, 0..=1)?;
        for house in solution.lines().chain(solution.regions(&self.regions)) {
            let rule = format_args!("the stars of {} number {}", house.name(), self.stars);
            Violation::unless(house.iter().sum::<i32>() == self.stars, rule, house.cells())?;
        }
        solution.only(|&value| value == 1).verify_apart(Adjacency::King, "stars do not touch")
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.regions);
        picture.regions(&self.regions);
        picture.note(format_args!("Stars in each row, column and region: {}", self.stars));
        for (cell, _) in solution.into_iter().flat_map(Grid::iter).filter(|&(_, &value)| value == 1) {
            picture.star(cell);
        }
        picture
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "a star" } else { "empty" }.to_owned()
    }
}

/// A plain grid is one block of regions, with the number of stars beside its size.
impl Genre for StarBattle {
    const NAMES: &[&str] = &["star-battle"];
    const LINK_NAME: &str = "starbattle";
    const IS_DISTINCTIVE: bool = true;

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        let regions = text.grid(cells::region)?;
        let missing = || PuzzleError::other("a star battle needs the number of stars in a row, after its size");
        Ok(Self::new(&regions, text.take_number().ok_or_else(missing)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        let stars = body.read_field()?;
        Self::new(&body.read_rooms()?, stars)
    }

    fn to_link(&self) -> Option<Body> {
        Body::new(self.regions.size()).with_field(self.stars()).with_rooms(&self.regions)
    }
}
