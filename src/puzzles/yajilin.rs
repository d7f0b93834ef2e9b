//! Yajilin, also called Arrow Ring.

use super::rectangle;
use crate::grid::{
    Adjacency, Cell, Clues, Direction, Grid, Links, Picture, Puzzle, PuzzleError, TextError, TextReader, Violation,
    is_blank,
};
use crate::notation::{Body, Codec, Entry, Genre};
use crate::{Condition, Model, Var};

/// A cell of a [`Yajilin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum YajilinCell {
    /// It is to be shaded, or on the loop.
    Open,
    /// It counts the shaded cells in one direction, up to the grid's edge.
    Arrow(Direction, i32),
    /// A clue that says nothing. Like an arrow, it is neither shaded nor on the loop.
    Mute,
}

/// Each open cell is shaded, or on the one loop. Shaded cells share no side, and an arrow counts those that it points at.
///
/// A solution has each cell's [exits](Links::exits). The shaded cells are the open ones that have none.
///
/// ```
/// use dwindle::grid::{self, Direction, Grid};
/// use dwindle::puzzles::{Yajilin, YajilinCell};
///
/// let mut cells = Grid::filled(2, 3, YajilinCell::Open);
/// cells[(0, 0)] = YajilinCell::Arrow(Direction::Down, 1);
/// assert_eq!(grid::solve(&Yajilin::new(cells)?)?, Some(Grid::from_rows([[0, 6, 12], [0, 3, 9]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Yajilin {
    cells: Grid<YajilinCell>,
}

impl Yajilin {
    /// A rectangle whose arrows point along a row or a column.
    pub fn new(cells: Grid<YajilinCell>) -> Result<Self, PuzzleError> {
        rectangle::check(&cells)?;
        let puzzle = Self { cells };
        let fault = puzzle.arrows().find(|(_, way, count)| !Direction::ORTHOGONAL.contains(way) || *count < 0);
        match fault {
            Some((cell, ..)) => Err(PuzzleError::at(cell, "an arrow counts 0 or more cells of a row or a column")),
            None => Ok(puzzle),
        }
    }

    /// What each cell is.
    pub fn cells(&self) -> &Grid<YajilinCell> {
        &self.cells
    }

    fn arrows(&self) -> impl Iterator<Item = (Cell, Direction, i32)> {
        self.cells.iter().filter_map(|(cell, &content)| match content {
            YajilinCell::Arrow(direction, count) => Some((cell, direction, count)),
            _ => None,
        })
    }

    /// The open cells, with holes for the clues.
    fn open(&self) -> Grid<YajilinCell> {
        self.cells.only(|&content| content == YajilinCell::Open)
    }
}

impl Puzzle for Yajilin {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let lines = Links::bools(model, &self.open());
        let on_loop = lines.single_loop(model);
        on_loop.iter().for_each(|(cell, &var)| model.name_var(var, cell, &["shaded", "on the loop"]));
        model.require(on_loop.map(|cell| !cell).apart(Adjacency::Orthogonal)).named("keeping shaded cells apart");
        let exits = lines.exits(model, |_| [0, 2].into());
        self.cells.filter_map(|cell, _| exits.get(cell).copied().or_else(|| Some(model.constant(0))))
    }

    fn clues(&self, clues: &mut Clues) {
        let on_loop = clues.on_loop();
        for (cell, direction, count) in self.arrows() {
            clues.constraint_on(cell, format_args!("the {count} at {cell}"), |model, _| {
                let ahead = self.cells.beyond(cell, direction);
                let shaded = ahead.cells().iter().filter_map(|&cell| Some(!on_loop.get(cell)?));
                model.require(Condition::count(shaded).equals(count));
            });
        }
    }

    fn check(&self, exits: &Grid<i32>) -> Result<(), Violation> {
        exits.verify_fills(&self.cells, 0..=15)?;
        Links::from_exits(exits)?.verify_single_loop()?;
        for (cell, &content) in self.cells.iter() {
            Violation::unless(content == YajilinCell::Open || exits[cell] == 0, "the loop avoids the clues", &[cell])?;
        }
        let shaded = self.open().filter_map(|cell, _| (exits[cell] == 0).then_some(()));
        shaded.verify_apart(Adjacency::Orthogonal, "shaded cells share no side")?;
        self.arrows().try_for_each(|(cell, direction, count)| {
            let seen = exits.beyond(cell, direction).cells().iter().filter(|&&cell| shaded.contains(cell)).count();
            Violation::unless(seen == count as usize, "an arrow counts the shaded cells that it points at", &[cell])
        })
    }

    fn picture(&self, exits: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.cells);
        for (cell, &content) in self.cells.iter() {
            match content {
                YajilinCell::Arrow(direction, count) => picture.arrow(cell, direction, count),
                YajilinCell::Mute => picture.sign(cell, '?'),
                YajilinCell::Open if exits.is_some_and(|exits| exits[cell] == 0) => picture.black(cell),
                YajilinCell::Open => {}
            }
        }
        picture.exits(exits);
        picture
    }

    fn value_name(&self, exits: i32) -> String {
        if exits == 0 { "shaded".to_owned() } else { Links::exits_name(exits) }
    }
}

/// A plain grid is one block of blanks, arrows such as `2n`, and `x` for a clue that says nothing.
impl Genre for Yajilin {
    const NAMES: &[&str] = &["yajilin", "yajirin"];
    const IS_DISTINCTIVE: bool = true;

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(text.grid(read_cell)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        // This flag only greys the clues.
        body.take_flag('b');
        let arrows: Grid<(Option<Direction>, Entry)> = body.read_grid(Codec::ARROWS)?;
        let mut cells = arrows.map(|_| YajilinCell::Open);
        for (cell, &arrow) in arrows.iter() {
            cells[cell] = match arrow {
                (_, Entry::Blank) => YajilinCell::Open,
                (_, Entry::Unknown) => YajilinCell::Mute,
                (Some(direction), Entry::Number(count)) => YajilinCell::Arrow(direction, count),
                (None, Entry::Number(count)) => return Err(PuzzleError::at(cell, format!("the {count} has no arrow"))),
            };
        }
        Self::new(cells)
    }

    fn to_link(&self) -> Option<Body> {
        let arrows = self.cells.map(|&cell| match cell {
            YajilinCell::Open => (None, Entry::Blank),
            YajilinCell::Mute => (None, Entry::Unknown),
            YajilinCell::Arrow(direction, count) => (Some(direction), Entry::Number(count)),
        });
        Body::of_grid(Codec::ARROWS, &arrows)
    }
}

fn read_cell(text: &str) -> Result<YajilinCell, &'static str> {
    let ways = [['n', 'N', '↑'], ['e', 'E', '→'], ['s', 'S', '↓'], ['w', 'W', '←']];
    let arrow =
        |(signs, way): ([char; 3], Direction)| Some(YajilinCell::Arrow(way, text.strip_suffix(signs)?.parse().ok()?));
    match text {
        "x" | "X" | "?" => Ok(YajilinCell::Mute),
        _ if is_blank(text) => Ok(YajilinCell::Open),
        _ => (ways.into_iter().zip(Direction::ORTHOGONAL).find_map(arrow))
            .ok_or("expected a number and its arrow (n, e, s or w), x for a clue that says nothing, or - for a blank"),
    }
}
