//! Star battle, also called Two Not Touch.

use std::hash::Hash;

use crate::grid::{self, Adjacency, Cell, Grid, Picture, Puzzle, PuzzleError, TextError, TextReader, Violation};
use crate::notation::{Body, Genre, cells};
use crate::{Expr, Model, Var};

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

/// The most that a region's cells times its placements may come to, for these to be listed.
const TABLE_ENTRIES: usize = 50_000;

/// Which row, or which column, a cell is in.
type Axis = fn(Cell) -> usize;

const AXES: [(&str, Axis); 2] = [("row", Cell::row), ("column", Cell::column)];

impl StarBattle {
    /// A square with as many regions as rows. Cells with the same id are a region, and each gets so many stars.
    pub fn new<Id: Eq + Hash>(ids: &Grid<Id>, stars: usize) -> Result<Self, PuzzleError> {
        let size = ids.height();
        grid::check_size(size, size)?;
        ids.check_shape(size, size)?;
        let regions = ids.region_numbers();
        let count = ids.regions(ids).count();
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
        count_by_bands(model, &cells, &self.regions, self.stars);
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

/// Implied, and what people use: the first few rows hold a known number of stars, which the regions that reach into them
/// must supply between them. So do the first few columns. And a small region can hold its stars in only a few ways.
///
/// Without this, search fails about a hundred times as often.
fn count_by_bands(model: &mut Model, cells: &Grid<Var>, regions: &Grid<usize>, stars: i32) {
    let mut supplies = AXES.map(|_| vec![Expr::from(0); cells.height() - 1]);
    for region in cells.regions(regions) {
        let name = format!("the ways to fill {}", region.name());
        // Parts of the region, each with the number of its stars: the cells, and then what is in each band.
        let mut parts: Vec<(Vec<Cell>, Var)> = region.cells().iter().map(|&cell| (vec![cell], cells[cell])).collect();
        for ((_, axis), supplies) in AXES.into_iter().zip(&mut supplies) {
            let (mut band, mut so_far) = (Vec::new(), Expr::from(0));
            for (line, supply) in supplies.iter_mut().enumerate() {
                let in_line = cells.at(region.cells().iter().filter(|&&cell| axis(cell) == line));
                if !in_line.is_empty() {
                    let tally = model.var(0..=stars);
                    model.require((so_far + in_line.iter().sum::<Expr>()).equals(tally)).named(&name);
                    band.extend(in_line.cells());
                    parts.push((band.clone(), tally));
                    so_far = tally.into();
                }
                *supply += &so_far;
            }
        }
        if let Some(placements) = placements(region.cells(), stars) {
            let count =
                |placed: &[Cell], part: &[Cell]| placed.iter().filter(|star| part.contains(star)).count() as i32;
            let rows =
                placements.iter().map(|placed| Vec::from_iter(parts.iter().map(|(part, _)| count(placed, part))));
            model.table(parts.iter().map(|(_, tally)| tally), rows).named(&name);
        }
    }
    for ((line, _), supplies) in AXES.into_iter().zip(supplies) {
        for (lines, supply) in (1_i64..).zip(supplies) {
            let name = format!("the stars that the regions have up to {line} {lines}");
            model.require(supply.equals(lines * i64::from(stars))).named(name).implied();
        }
    }
}

/// The ways to place so many stars in these cells, unless there are too many.
fn placements(cells: &[Cell], stars: i32) -> Option<Vec<Vec<Cell>>> {
    let most = TABLE_ENTRIES / cells.len();
    let may_follow = |a: Cell, b: Cell| a < b && (a.row().abs_diff(b.row()) > 1 || a.column().abs_diff(b.column()) > 1);
    let mut placements = vec![Vec::new()];
    // More stars than cells leave no placement, however many more they are.
    for _ in (0..stars).take(cells.len() + 1) {
        let longer = placements.iter().flat_map(|placed: &Vec<Cell>| {
            let free = cells.iter().filter(|&&cell| placed.iter().all(|&star| may_follow(star, cell)));
            free.map(|&cell| [&placed[..], &[cell]].concat())
        });
        placements = longer.take(most + 1).collect();
        if placements.len() > most {
            return None;
        }
    }
    Some(placements)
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
