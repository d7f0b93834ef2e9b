//! Heyawake.

use std::hash::Hash;

use super::rectangle;
use crate::grid::{
    Adjacency, Cell, Clues, Grid, Group, Picture, Puzzle, PuzzleError, TextError, TextReader, Violation,
    number_or_blank,
};
use crate::notation::{Body, Codec, Entry, Genre, cells};
use crate::{Expr, Model, Var};

/// A number counts the shaded cells (1) of its room. Shaded cells share no side, the white ones are connected, and no
/// straight run of white cells crosses two borders of rooms.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Heyawake;
///
/// let (rooms, mut numbers) = (Grid::from_rows(["aaa"; 3].map(str::chars))?, Grid::filled(3, 3, None));
/// numbers[(0, 0)] = Some(5);
/// let solution = grid::solve(&Heyawake::new(numbers, &rooms)?)?;
/// assert_eq!(solution, None, "five shaded cells would cut the white ones off");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Heyawake {
    numbers: Grid<Option<i32>>,
    rooms: Grid<usize>,
}

impl Heyawake {
    /// Cells with the same id are a room. A room may have a number, in any one of its cells.
    pub fn new<Id: Eq + Hash>(numbers: Grid<Option<i32>>, ids: &Grid<Id>) -> Result<Self, PuzzleError> {
        rectangle::check(&numbers)?;
        ids.check_shape(numbers.height(), numbers.width())?;
        numbers.check_range(0..=rectangle::area(&numbers))?;
        for room in ids.regions(ids) {
            let mut numbered = room.cells().iter().filter(|&&cell| numbers[cell].is_some());
            if let (Some(first), Some(&second)) = (numbered.next(), numbered.next()) {
                return Err(PuzzleError::at(second, format!("its room already has a number, at {first}")));
            }
        }
        Ok(Self { numbers, rooms: ids.region_numbers() })
    }

    /// The number in each cell that has one.
    pub fn numbers(&self) -> &Grid<Option<i32>> {
        &self.numbers
    }

    /// The room of each cell, numbered from 0 in the order of their first cells.
    pub fn rooms(&self) -> &Grid<usize> {
        &self.rooms
    }

    /// Each room that has a number, the cell that it is in, and the number.
    fn counted<'a, T>(&'a self, grid: &'a Grid<T>) -> impl Iterator<Item = (Group<'a, T>, Cell, i32)> {
        grid.regions(&self.rooms).filter_map(|room| {
            let (cell, number) = room.cells().iter().find_map(|&cell| Some((cell, self.numbers[cell]?)))?;
            Some((room, cell, number))
        })
    }
}

/// A room with this many shaded cells is also counted block by block.
const CROWDED: i32 = 4;

/// Implied: a 2x2 block has at most two shaded cells, on a diagonal, and the blocks add up, two parts at a time. What
/// search learns of a part then holds however its shaded cells lie.
fn count_by_blocks(model: &mut Model, shaded: &Grid<Var>, room: &[Cell], number: i32) {
    let left = room.iter().map(|cell| cell.column()).min().unwrap_or(0);
    let corner = |cell: &Cell| Cell::new((cell.row() - room[0].row()) / 2, (cell.column() - left) / 2);
    let mut cornered: Vec<(Cell, Cell)> = room.iter().map(|cell| (corner(cell), *cell)).collect();
    cornered.sort_unstable();
    let blocks = cornered.chunk_by(|a, b| a.0 == b.0).map(|block| Vec::from_iter(block.iter().map(|&(_, cell)| cell)));
    let mut total = |parts: &[Var], most: i32| {
        let total = model.var(0..=most);
        model.require(parts.iter().sum::<Expr>().equals(total)).implied();
        total
    };
    let has_diagonal =
        |block: &[Cell]| block.iter().any(|a| block.iter().any(|b| a.row() < b.row() && a.column() != b.column()));
    let totals = blocks.map(|block| total(&shaded.at(&block).to_vec(), 1 + i32::from(has_diagonal(&block))));
    let mut parts: Vec<Var> = totals.collect();
    while parts.len() > 2 {
        parts = parts.chunks(2).map(|pair| total(pair, number)).collect();
    }
    model.require(parts.iter().sum::<Expr>().equals(number)).implied();
}

impl Puzzle for Heyawake {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let shaded = self.rooms.map(|_| model.bool());
        model.require(shaded.apart(Adjacency::Orthogonal)).named("keeping shaded cells apart");
        shaded.map(|cell| !cell).connected(model).named("keeping white cells connected");
        for line in shaded.lines() {
            let stretches: Vec<&[Cell]> = line.cells().chunk_by(|&a, &b| self.rooms[a] == self.rooms[b]).collect();
            for [before, middle, after] in stretches.array_windows() {
                let (first, last) = (before[before.len() - 1], after[0]);
                let run = middle.iter().chain([&first, &last]).map(|&cell| shaded[cell]);
                model.clause(run).named(format_args!("no white run from {first} to {last}"));
            }
        }
        shaded
    }

    fn clues(&self, clues: &mut Clues) {
        for (room, cell, number) in self.counted(&self.rooms) {
            clues.constraint_on(cell, format_args!("the {number} at {cell}"), |model, shaded| {
                model.require(shaded.at(room.cells()).count_true().equals(number));
                if number >= CROWDED {
                    count_by_blocks(model, shaded, room.cells(), number);
                }
            });
        }
    }

    fn check(&self, shaded: &Grid<i32>) -> Result<(), Violation> {
        shaded.verify_fills(&self.rooms, 0..=1)?;
        shaded.only(|&value| value == 1).verify_apart(Adjacency::Orthogonal, "shaded cells share no side")?;
        for (room, cell, number) in self.counted(shaded) {
            Violation::unless(room.iter().sum::<i32>() == number, "a number counts its room's shaded cells", &[cell])?;
        }
        for line in shaded.lines() {
            for run in line.cells().split(|&cell| shaded[cell] == 1) {
                let borders = run.windows(2).filter(|pair| self.rooms[pair[0]] != self.rooms[pair[1]]).count();
                Violation::unless(borders < 2, "no run of white cells crosses two borders", run)?;
            }
        }
        shaded.only(|&value| value == 0).verify_connected("the white cells are connected")
    }

    fn picture(&self, shaded: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.rooms);
        picture.regions(&self.rooms);
        picture.givens(&self.numbers);
        picture.shading(shaded);
        picture
    }

    fn value_name(&self, value: i32) -> String {
        if value == 1 { "shaded" } else { "white" }.to_owned()
    }
}

/// A plain grid is a block of numbers and blanks, and then a block of rooms.
impl Genre for Heyawake {
    const NAMES: &[&str] = &["heyawake", "heyawacky"];

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(text.grid(number_or_blank)?, &text.grid(cells::region)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        let rooms = body.read_rooms()?;
        let mut numbers = rooms.map(|_| None);
        let listed: Vec<Entry> = body.read_list(Codec::HEX, rooms.regions(&rooms).count())?;
        for (room, entry) in rooms.regions(&rooms).zip(listed) {
            numbers[room.cells()[0]] = entry.number();
        }
        Self::new(numbers, &rooms)
    }

    fn to_link(&self) -> Option<Body> {
        let numbers = self.numbers.regions(&self.rooms).map(|room| room.iter().find_map(|&number| number));
        Body::new(self.rooms.size()).with_rooms(&self.rooms)?.with_list(Codec::HEX, numbers)
    }
}
