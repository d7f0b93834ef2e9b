//! Masyu, also called Pearl.

use super::random_loop::{is_inside, patch};
use super::rectangle;
use crate::grid::{
    self, Cell, Clues, Direction, GenerateError, Generator, Grid, Links, Picture, Puzzle, PuzzleError, RulesKey,
    TextError, TextReader, Violation, is_blank,
};
use crate::notation::{Body, Codec, Genre};
use crate::{Budget, Model, Rng, Var};

/// A clue of a [`Masyu`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pearl {
    /// The loop goes straight through it, and turns in at least one of the two cells next to it.
    White,
    /// The loop turns on it, and goes straight through both cells next to it.
    Black,
}

/// One loop through the middles of cells, and through every [`Pearl`].
///
/// A solution has each cell's [exits](Links::exits).
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::{Masyu, Pearl};
///
/// let mut pearls = Grid::filled(3, 3, None);
/// (pearls[(0, 0)], pearls[(2, 1)]) = (Some(Pearl::Black), Some(Pearl::White));
/// let solution = grid::solve(&Masyu::new(pearls)?)?;
/// assert_eq!(solution, Some(Grid::from_rows([[6, 10, 12], [5, 0, 5], [3, 10, 9]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Masyu {
    pearls: Grid<Option<Pearl>>,
}

/// The exits of a cell that the loop goes straight through, and of one where it turns.
const STRAIGHT: [i32; 2] = [5, 10];
const TURNING: [i32; 4] = [3, 6, 9, 12];

impl Masyu {
    /// A rectangle with pearls.
    pub fn new(pearls: Grid<Option<Pearl>>) -> Result<Self, PuzzleError> {
        rectangle::check(&pearls)?;
        Ok(Self { pearls })
    }

    /// As [`Genre::generate`], for any rectangle.
    pub fn generate(rows: usize, columns: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        grid::check_size(rows, columns)?;
        if rows.min(columns) < 2 {
            return Err(GenerateError::NoSolution);
        }
        let budget = generator.budget();
        let (full, kept) =
            generator.generate_from(index, |rng| Self { pearls: random_pearls(rows, columns, rng, &budget) })?;
        Ok(Self { pearls: kept.of(&full.pearls) })
    }

    /// The pearl in each cell that has one.
    pub fn pearls(&self) -> &Grid<Option<Pearl>> {
        &self.pearls
    }
}

/// The pearl that a loop with these exits allows in a cell, if it allows one.
fn fitting_pearl(exits: impl Fn(Cell) -> i32, cell: Cell) -> Option<Pearl> {
    let own = exits(cell);
    let ways = Direction::ORTHOGONAL.into_iter().enumerate().filter(|(bit, _)| own >> bit & 1 == 1);
    let goes_on = ways.filter_map(|(_, way)| cell.step(way)).all(|next| STRAIGHT.contains(&exits(next)));
    if goes_on {
        TURNING.contains(&own).then_some(Pearl::Black)
    } else {
        STRAIGHT.contains(&own).then_some(Pearl::White)
    }
}

/// Every pearl of a random loop that allows many. The loop is the outline of a patch of the gaps between four cells.
fn random_pearls(rows: usize, columns: usize, rng: &mut Rng, budget: &Budget) -> Grid<Option<Pearl>> {
    let exits = |inside: &Grid<bool>, cell: Cell| {
        let gaps = [(-1, -1), (-1, 0), (0, 0), (0, -1)].map(|step| is_inside(inside, cell, step));
        (0..4).map(|bit| i32::from(gaps[bit] != gaps[(bit + 1) % 4]) << bit).sum()
    };
    let inside = patch(rows - 1, columns - 1, rng, budget, |inside, gap| {
        let near = (-1..3).flat_map(|down| (-1..3).filter_map(move |right| gap.offset(down, right)));
        let worth = |cell| match fitting_pearl(|cell| exits(inside, cell), cell) {
            Some(Pearl::Black) => 4,
            Some(Pearl::White) => 2,
            None => i32::from(exits(inside, cell) != 0),
        };
        near.map(worth).sum()
    });
    Grid::from_fn(rows, columns, |cell| fitting_pearl(|cell| exits(&inside, cell), cell))
}

impl Puzzle for Masyu {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let lines = Links::bools(model, &self.pearls);
        lines.single_loop(model);
        lines.exits(model, |_| [0, 2].into())
    }

    fn clues(&self, clues: &mut Clues) {
        let lines = clues.links();
        let goes_on = |cell: Cell, way| cell.step(way).map_or(false.into(), |next| lines.leaves(next, way));
        for (cell, pearl) in self.pearls.filled_cells() {
            match pearl {
                Pearl::White => clues.constraint_on(cell, format_args!("the white pearl at {cell}"), |model, exits| {
                    model.require(exits[cell].is_in(STRAIGHT));
                    for way in [Direction::Up, Direction::Left] {
                        model.implies(lines.leaves(cell, way), !goes_on(cell, way) | !goes_on(cell, way.opposite()));
                    }
                }),
                Pearl::Black => clues.constraint_on(cell, format_args!("the black pearl at {cell}"), |model, exits| {
                    model.require(exits[cell].is_in(TURNING));
                    for way in Direction::ORTHOGONAL {
                        model.implies(lines.leaves(cell, way), goes_on(cell, way));
                    }
                }),
            }
        }
    }

    fn check(&self, exits: &Grid<i32>) -> Result<(), Violation> {
        exits.verify_fills(&self.pearls, 0..=15)?;
        Links::from_exits(exits)?.verify_single_loop()?;
        self.pearls.filled_cells().try_for_each(|(cell, &pearl)| {
            let rule = match pearl {
                Pearl::White => "the loop goes straight through a white pearl, and turns next to it",
                Pearl::Black => "the loop turns on a black pearl, and goes straight on both sides",
            };
            Violation::unless(fitting_pearl(|cell| exits[cell], cell) == Some(pearl), rule, &[cell])
        })
    }

    fn picture(&self, exits: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.pearls);
        self.pearls.filled_cells().for_each(|(cell, &pearl)| picture.pearl(cell, pearl == Pearl::Black));
        picture.exits(exits);
        picture
    }

    fn rules_key(&self) -> Option<RulesKey> {
        Some(RulesKey::of::<Self>(self.pearls.size()))
    }

    fn value_name(&self, exits: i32) -> String {
        Links::exits_name(exits)
    }
}

/// By their numbers in a link.
const PEARLS: [Option<Pearl>; 3] = [None, Some(Pearl::White), Some(Pearl::Black)];

/// A plain grid is one block of blanks, and `w` or `b` for a pearl.
impl Genre for Masyu {
    const NAMES: &[&str] = &["masyu", "mashu", "pearl"];
    const IS_DISTINCTIVE: bool = true;
    const GENERATED_SIZE: Option<usize> = Some(10);

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        let pearls = text.grid(|cell| match cell {
            "w" | "W" | "○" => Ok(Some(Pearl::White)),
            "b" | "B" | "●" => Ok(Some(Pearl::Black)),
            _ if is_blank(cell) => Ok(None),
            _ => Err("expected w or b for a pearl, or - for a blank"),
        })?;
        Ok(Self::new(pearls)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        Self::new(body.read_grid(Codec::TERNARY)?.map(|&number: &usize| PEARLS[number]))
    }

    fn to_link(&self) -> Option<Body> {
        let number = |pearl| PEARLS.iter().take_while(|&other| other != pearl).count() as i32;
        Body::of_grid(Codec::TERNARY, &self.pearls.map(number))
    }

    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        Self::generate(size, size, generator, index)
    }
}
