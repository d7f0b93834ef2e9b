//! Akari, also called Light Up.

use super::rectangle;
use crate::grid::{
    self, Adjacency, Candidates, Cell, Clues, Direction, GenerateError, Generator, Grid, Picture, Puzzle, PuzzleError,
    TextError, TextReader, Violation, number_or_blank,
};
use crate::notation::{Body, Codec, Genre};
use crate::{Condition, Model, Rng, Var};

/// Lamps (1) light their row and column up to a wall. Every white cell is lit, and no lamp lights another. A number
/// counts the lamps beside its wall.
///
/// A solution has holes for the walls.
///
/// ```
/// use dwindle::grid::{self, Cell, Grid};
/// use dwindle::puzzles::Akari;
///
/// let walls = Grid::with_holes(3, 3, |cell| (cell == Cell::new(1, 1)).then_some(Some(4)));
/// assert_eq!(grid::solve(&Akari::new(walls)?)?.expect("it has a solution").row(0).to_vec(), [0, 1, 0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Akari {
    walls: Grid<Option<i32>>,
}

impl Akari {
    /// The white cells are holes. A wall has a number from 0 to 4, or `None`.
    pub fn new(walls: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        grid::check_size(walls.height(), walls.width())?;
        walls.check_range(0..=4)?;
        let puzzle = Self { walls };
        rectangle::check_work(puzzle.white().runs().map(|run| run.len()), "the runs between its walls")?;
        Ok(puzzle)
    }

    /// The walls, as [`new`](Self::new) takes them.
    pub fn walls(&self) -> &Grid<Option<i32>> {
        &self.walls
    }

    fn white(&self) -> Grid<()> {
        Grid::with_holes(self.walls.height(), self.walls.width(), |cell| (!self.walls.contains(cell)).then_some(()))
    }
}

/// What the other cells hold from which a lamp would light this one.
fn in_sight<T>(white: &Grid<T>, cell: Cell) -> impl Iterator<Item = &T> {
    Direction::ORTHOGONAL.into_iter().flat_map(move |direction| white.beyond(cell, direction))
}

impl Puzzle for Akari {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let lamps = self.white().map(|()| model.bool());
        for run in lamps.runs() {
            model.require(run.count_true().at_most(1)).named(format_args!("one lamp at most in {}", run.name()));
        }
        for (cell, lamp) in lamps.iter() {
            model.require(lamp | Condition::any(in_sight(&lamps, cell))).named(format_args!("lighting {cell}"));
        }
        lamps
    }

    fn clues(&self, clues: &mut Clues) {
        for (wall, &number) in self.walls.filled_cells() {
            clues.constraint_on(wall, format_args!("the {number} at {wall}"), |model, lamps| {
                model.require(lamps.neighbours(wall, Adjacency::Orthogonal).count_true().equals(number));
            });
        }
    }

    fn check(&self, lamps: &Grid<i32>) -> Result<(), Violation> {
        lamps.verify_fills(&self.white(), 0..=1)?;
        for (cell, &own) in lamps.iter() {
            let others: i32 = in_sight(lamps, cell).sum();
            Violation::unless(own + others > 0, "every white cell is lit", &[cell])?;
            Violation::unless(own == 0 || others == 0, "no lamp lights another", &[cell])?;
        }
        self.walls.filled_cells().try_for_each(|(wall, &number)| {
            let beside: i32 = lamps.neighbours(wall, Adjacency::Orthogonal).iter().sum();
            Violation::unless(beside == number, "a number counts the lamps beside it", &[wall])
        })
    }

    fn picture(&self, lamps: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::new(self.walls.height(), self.walls.width());
        self.walls.cells().for_each(|wall| picture.black(wall));
        picture.givens(&self.walls);
        if let Some(lamps) = lamps {
            lamps.only(|&lamp| lamp == 1).cells().for_each(|cell| picture.lamp(cell));
        }
        picture
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "a lamp" } else { "empty" }.to_owned()
    }
}

/// A plain grid is one block of blanks and walls. A wall is a number, or `x` if it has none.
impl Genre for Akari {
    const NAMES: &[&str] = &["akari", "lightup"];
    const GENERATED_SIZE: Option<usize> = Some(10);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        let wall = |text: &str| match text {
            "x" | "X" | "#" => Ok(Some(None)),
            _ => number_or_blank(text).map(|number| number.map(Some)).map_err(|_| "expected 0 to 4, x or a blank"),
        };
        Ok(Self::new(text.grid(wall)?.filter_map(|_, &wall| wall))?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        Self::new(body.read_clues(Codec::UP_TO_FOUR)?)
    }

    fn to_link(&self) -> Option<Body> {
        Body::of_clues(Codec::UP_TO_FOUR, &self.walls)
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        grid::check_size(size, size)?;
        let (full, kept) =
            generator.generate_by_mending(index, |unsettled, rng| with_more_walls(size, unsettled, rng))?;
        Ok(Self { walls: kept.of(&full.walls) })
    }
}

/// One in so many of the cells that are not settled becomes a wall, and so does the cell opposite it.
const WALL_ODDS: usize = 10;

/// Adds walls where an earlier attempt was ambiguous, or else anywhere. It keeps the lamps that were certain, lights
/// the rest at random, and numbers every wall.
fn with_more_walls(size: usize, earlier: Option<&Candidates>, rng: &mut Rng) -> Akari {
    let known = earlier.map_or_else(|| Grid::filled(size, size, None), |earlier| earlier.map(|values| values.value()));
    let mut open: Vec<Cell> = known.only(Option::is_none).cells().collect();
    rng.shuffle(&mut open);
    let mut is_new_wall = Grid::filled(size, size, false);
    for &cell in &open[..open.len().div_ceil(WALL_ODDS)] {
        is_new_wall[cell] = true;
        is_new_wall[(size - 1 - cell.row(), size - 1 - cell.column())] = true;
    }
    let mut lamps = known.filter_map(|cell, value| (!is_new_wall[cell]).then_some(value.unwrap_or(0)));
    let mut order: Vec<Cell> = lamps.cells().collect();
    rng.shuffle(&mut order);
    for cell in order {
        let is_dark = in_sight(&lamps, cell).all(|&lamp| lamp == 0);
        lamps[cell] = is_dark.into();
    }
    let number = |wall| Some(lamps.neighbours(wall, Adjacency::Orthogonal).iter().sum());
    Akari { walls: Grid::with_holes(size, size, |cell| (!lamps.contains(cell)).then(|| number(cell))) }
}
