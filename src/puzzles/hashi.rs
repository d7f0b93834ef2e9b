//! Hashi, also called Hashiwokakero or Bridges.

use crate::grid::{
    self, Badge, Clues, Direction, Grid, Links, Picture, Puzzle, PuzzleError, Ruling, TextError, TextReader, Violation,
};
use crate::notation::{Body, Codec, Genre, cells};
use crate::{Expr, Model, Var};

/// Islands in sight of each other along a row or a column are joined by up to two bridges, which do not cross.
/// A number counts its island's bridges, and all the islands are connected.
///
/// In a solution, an island has its bridges to the right plus three times those downwards. Any other cell is 0.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Hashi;
///
/// let islands = Grid::with_holes(3, 3, |cell| match (cell.row(), cell.column()) {
///     (0, 0) => Some(Some(3)),
///     (0, 2) => Some(Some(1)),
///     (2, 0) => Some(None),
///     _ => None,
/// });
/// assert_eq!(grid::solve(&Hashi::new(islands)?)?.expect("it has a solution")[(0, 0)], 1 + 3 * 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hashi {
    islands: Grid<Option<i32>>,
}

impl Hashi {
    /// The water is holes. An island has a number from 1 to 8, or `None` if it may have any.
    pub fn new(islands: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        grid::check_size(islands.height(), islands.width())?;
        islands.check_range(1..=8)?;
        Ok(Self { islands })
    }

    /// The islands, as [`new`](Self::new) takes them.
    pub fn islands(&self) -> &Grid<Option<i32>> {
        &self.islands
    }

    /// How many bridges a solution has on each link.
    fn bridges(&self, solution: &Grid<i32>) -> Links<i32> {
        Links::over_holes(&self.islands, |link| {
            let [first, second] = link.cells();
            if first.row() == second.row() { solution[first] % 3 } else { solution[first] / 3 }
        })
    }
}

impl Puzzle for Hashi {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let bridges = Links::over_holes(&self.islands, |link| {
            let bridges = model.var(0..=2);
            model.name_var(bridges, link, &["no bridge", "one bridge", "two bridges"]);
            bridges
        });
        for (a, b) in bridges.crossings() {
            model.require(!bridges[a] | !bridges[b]).named("keeping bridges from crossing");
        }
        model.connected_by(self.islands.cells().count(), bridges.edges()).named("keeping the islands connected");

        let none = model.constant(0);
        let shown = self.islands.whole().filter_map(|cell, ()| {
            let [right, down] =
                [Direction::Right, Direction::Down].map(|way| *bridges.towards(cell, way).unwrap_or(&none));
            if down == none {
                return Some(right);
            }
            let both = model.var(0..=8);
            let rows = (0..9).map(|both| [both % 3, both / 3, both]);
            model.table([right, down, both], rows).named(format_args!("the bridges from {cell}"));
            Some(both)
        });
        bridges.declare_instead_of(model, &shown);
        shown
    }

    fn clues(&self, clues: &mut Clues) {
        let bridges = clues.links();
        for (cell, number) in self.islands.filled_cells() {
            clues.constraint_on(cell, format_args!("the {number} at {cell}"), |model, _| {
                model.require(bridges.at(cell).sum::<Expr>().equals(*number));
            });
        }
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&self.islands.whole(), 0..=8)?;
        let bridges = self.bridges(solution);
        for (cell, &value) in solution.iter() {
            let [right, down] =
                [Direction::Right, Direction::Down].map(|way| *bridges.towards(cell, way).unwrap_or(&0));
            Violation::unless(value == right + 3 * down, "a bridge joins two islands", &[cell])?;
        }
        for (a, b) in bridges.crossings() {
            let ends = [a.cells(), b.cells()].concat();
            Violation::unless(bridges[a] == 0 || bridges[b] == 0, "bridges do not cross", &ends)?;
        }
        for (cell, &number) in self.islands.filled_cells() {
            let count: i32 = bridges.at(cell).sum();
            Violation::unless(count == number, "a number counts its island's bridges", &[cell])?;
        }
        let ways = Links::over_holes(&self.islands, |link| bridges[link] > 0);
        Violation::unless(ways.areas().count() <= 1, "the islands are connected", &[])
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.islands.whole());
        picture.ruling(Ruling::Bare);
        picture.clues(&self.islands);
        self.islands.cells().for_each(|island| picture.badge(island, Badge::Ring));
        if let Some(solution) = solution {
            self.bridges(solution).iter().for_each(|(link, &count)| picture.link(link, count.max(0) as usize));
        }
        picture
    }

    fn value_name(&self, value: i32) -> String {
        format!("{}→{}↓", value % 3, value / 3)
    }
}

/// A plain grid is one block of numbers, blanks, and `?` for an island with any number.
impl Genre for Hashi {
    const NAMES: &[&str] = &["hashi", "hashikake", "hashiwokakero", "bridges"];

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(cells::read_clues(text)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        Self::new(body.read_clues(Codec::HEX)?)
    }

    fn to_link(&self) -> Option<Body> {
        Body::of_clues(Codec::HEX, &self.islands)
    }
}
