//! Shikaku, also called Rectangles.

use super::rectangle;
use crate::grid::{
    self, Borders, Cell, Direction, Grid, Picture, Polyomino, Puzzle, PuzzleError, TextError, TextReader, Violation,
};
use crate::notation::{Body, Codec, Genre, cells};
use crate::{Model, Var};

/// The grid is cut into rectangles. Each has one clue, which is its area.
///
/// A solution numbers the rectangles from 1, in the order of their first cells.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Shikaku;
///
/// let clues = Grid::from_rows([[None, None, Some(2)], [Some(4), None, None]])?.only(Option::is_some);
/// assert_eq!(grid::solve(&Shikaku::new(clues)?)?, Some(Grid::from_rows([[1, 1, 2], [1, 1, 2]])?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shikaku {
    areas: Grid<Option<i32>>,
}

impl Shikaku {
    /// The cells without a clue are holes. A clue is an area, or `None` for a rectangle of any.
    pub fn new(areas: Grid<Option<i32>>) -> Result<Self, PuzzleError> {
        grid::check_size(areas.height(), areas.width())?;
        areas.check_range(1..=rectangle::area(&areas))?;
        let puzzle = Self { areas };
        let sizes = puzzle.areas.cells().flat_map(|clue| puzzle.sizes(clue));
        rectangle::check_work(sizes.map(|(rows, columns)| rows * columns), "the rectangles that it may have")?;
        Ok(puzzle)
    }

    /// The clues, as [`new`](Self::new) takes them.
    pub fn areas(&self) -> &Grid<Option<i32>> {
        &self.areas
    }

    /// The rows and columns that a clue's rectangle may have, short of the next clue or the edge in each direction.
    fn sizes(&self, clue: Cell) -> impl Iterator<Item = (usize, usize)> {
        let is_blank = |cell: &Cell| {
            cell.row() < self.areas.height() && cell.column() < self.areas.width() && !self.areas.contains(*cell)
        };
        let [up, right, down, left] = Direction::ORTHOGONAL
            .map(|way| std::iter::successors(clue.step(way), |cell| cell.step(way)).take_while(is_blank).count());
        let sizes =
            (1..=up + 1 + down).flat_map(move |rows| (1..=left + 1 + right).map(move |columns| (rows, columns)));
        sizes.filter(move |(rows, columns)| self.areas[clue].is_none_or(|area| area as usize == rows * columns))
    }

    fn clues_in(&self, cells: &[Cell]) -> Vec<Option<i32>> {
        cells.iter().filter_map(|&cell| self.areas.get(cell).copied()).collect()
    }
}

impl Puzzle for Shikaku {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let (board, mut tiles) = (self.areas.whole(), Vec::new());
        for clue in self.areas.cells() {
            for (rows, columns) in self.sizes(clue) {
                let shape = Polyomino::rectangle(rows, columns);
                for tile in board.placements_over(clue, &shape).filter(|tile| self.clues_in(tile.cells()).len() == 1) {
                    let (is_used, corner) = (model.bool(), tile.cells()[0]);
                    let name = format_args!("the {rows}x{columns} rectangle at {corner}");
                    model.name_var(is_used, name, &["ruled out", "drawn"]);
                    tiles.push((tile, is_used));
                }
            }
        }
        Borders::tiling(model, &board, tiles).rooms(model)
    }

    fn check(&self, rooms: &Grid<i32>) -> Result<(), Violation> {
        rooms.verify_fills(&self.areas.whole(), 1..=rectangle::area(&self.areas))?;
        for (number, room) in (1..).zip(rooms.regions(rooms)) {
            let cells = room.cells();
            let first = room.cells()[0];
            let last = room.cells()[room.len() - 1];
            Violation::unless(rooms[first] == number, "rectangles are numbered in order", &[first])?;
            let columns = first.column()..last.column() + 1;
            let is_full = room.len() == (last.row() - first.row() + 1) * columns.len();
            let is_within = cells.iter().all(|cell| columns.contains(&cell.column()));
            Violation::unless(is_full && is_within, "each piece is a rectangle", cells)?;
            let fits =
                matches!(self.clues_in(cells)[..], [area] if area.is_none_or(|area| area as usize == room.len()));
            Violation::unless(fits, "a rectangle has one clue, which is its area", cells)?;
        }
        Ok(())
    }

    fn picture(&self, rooms: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::new(self.areas.height(), self.areas.width());
        picture.clues(&self.areas);
        if let Some(rooms) = rooms {
            picture.borders(&Borders::parting(rooms, &0));
        }
        picture
    }
}

/// A plain grid is one block of numbers, blanks, and `?` for a rectangle of any area.
impl Genre for Shikaku {
    const NAMES: &[&str] = &["shikaku", "rectangles"];

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        Ok(Self::new(cells::read_clues(text)?)?)
    }

    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        Self::new(body.read_clues(Codec::HEX)?)
    }

    fn to_link(&self) -> Option<Body> {
        Body::of_clues(Codec::HEX, &self.areas)
    }
}
