//! The places in a grid other than cells, and what people call them.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Cell, Grid, PuzzleError, Side};

/// A point where the borders of cells meet.
///
/// ```
/// use dwindle::grid::Corner;
///
/// assert_eq!(Corner::new(2, 3).to_string(), "the bottom right corner of r2c3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Corner(
    /// The cell whose top left corner it is, which is its place in a grid of corners.
    pub(in crate::grid) Cell,
);

impl Corner {
    /// The corner that has so many rows above it, and so many columns to its left.
    pub const fn new(row: usize, column: usize) -> Self {
        Self(Cell::new(row, column))
    }

    /// How many rows lie above it.
    pub const fn row(self) -> usize {
        self.0.row()
    }

    /// How many columns lie to its left.
    pub const fn column(self) -> usize {
        self.0.column()
    }

    /// The cells that meet at it, in reading order, but for those that are outside every grid.
    pub(super) fn cells(self) -> impl Iterator<Item = Cell> {
        [(-1, -1), (-1, 0), (0, -1), (0, 0)].into_iter().filter_map(move |(down, right)| self.0.offset(down, right))
    }
}

impl fmt::Display for Corner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = if self.row() == 0 { Side::Top } else { Side::Bottom };
        let side = if self.column() == 0 { Side::Left } else { Side::Right };
        write!(f, "the {level} {side} corner of {}", Cell::new(self.row().max(1) - 1, self.column().max(1) - 1))
    }
}

/// One side of a cell, which it shares with its neighbour.
///
/// ```
/// use dwindle::grid::{Border, Cell, Side};
///
/// let border = Border::new(Cell::new(2, 2), Side::Top);
/// assert_eq!(border, Border::new(Cell::new(1, 2), Side::Bottom));
/// assert_eq!(border.to_string(), "the border below r2c3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Border(
    /// Its place in a grid of corners.
    pub(in crate::grid) Link,
);

impl Border {
    /// The border on one side of a cell.
    pub fn new(cell: Cell, side: Side) -> Self {
        let ends = match side {
            Side::Top => [(0, 0), (0, 1)],
            Side::Bottom => [(1, 0), (1, 1)],
            Side::Left => [(0, 0), (1, 0)],
            Side::Right => [(0, 1), (1, 1)],
        };
        Self(Link { cells: ends.map(|(down, right)| Cell::new(cell.row() + down, cell.column() + right)) })
    }

    /// The border that two cells share, if they are neighbours.
    pub fn between(a: Cell, b: Cell) -> Option<Self> {
        let link = Link::new(a, b).filter(|link| link.between().next().is_none())?;
        Some(Self::new(a.max(b), if link.is_upright() { Side::Top } else { Side::Left }))
    }

    /// Its ends, the upper or left one first.
    pub fn corners(self) -> [Corner; 2] {
        self.0.cells.map(Corner)
    }

    /// The cell above or left of it, unless that is outside every grid, and the cell below or right of it.
    pub fn cells(self) -> (Option<Cell>, Cell) {
        let second = self.0.cells[0];
        (if self.0.is_upright() { second.offset(0, -1) } else { second.offset(-1, 0) }, second)
    }

    /// What a grid has in those two [cells](Self::cells).
    pub(in crate::grid) fn sides<T>(self, grid: &Grid<T>) -> [Option<&T>; 2] {
        let (first, second) = self.cells();
        [first.and_then(|first| grid.get(first)), grid.get(second)]
    }

    /// A cell that has it, which is the earlier one if there is a choice, and the side that it is of that cell.
    pub(in crate::grid) fn as_side(self) -> (Cell, Side) {
        match (self.cells(), self.0.is_upright()) {
            ((Some(cell), _), false) => (cell, Side::Bottom),
            ((Some(cell), _), true) => (cell, Side::Right),
            ((None, cell), false) => (cell, Side::Top),
            ((None, cell), true) => (cell, Side::Left),
        }
    }
}

impl fmt::Display for Border {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_side() {
            (cell, Side::Top) => write!(f, "the border above {cell}"),
            (cell, Side::Bottom) => write!(f, "the border below {cell}"),
            (cell, side) => write!(f, "the border {side} of {cell}"),
        }
    }
}

/// The straight way between the middles of two cells of one row or one column.
///
/// ```
/// use dwindle::grid::{Cell, Link};
///
/// let link = Link::new(Cell::new(1, 3), Cell::new(1, 0)).expect("they share a row");
/// assert_eq!(link.to_string(), "the link from r2c1 to r2c4");
/// assert_eq!(link.between().count(), 2);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Link {
    cells: [Cell; 2],
}

impl Link {
    /// The link between two cells, in either order, if they differ and share a row or a column.
    pub fn new(a: Cell, b: Cell) -> Option<Self> {
        ((a.row() == b.row()) != (a.column() == b.column())).then(|| Self { cells: [a.min(b), a.max(b)] })
    }

    /// Its ends, the upper or left one first.
    pub fn cells(self) -> [Cell; 2] {
        self.cells
    }

    /// The cells that it passes over. A link between neighbours has none.
    pub fn between(self) -> impl Iterator<Item = Cell> {
        let [first, last] = self.cells;
        let in_column = (first.row() + 1..last.row()).map(move |row| Cell::new(row, first.column()));
        in_column.chain((first.column() + 1..last.column()).map(move |column| Cell::new(first.row(), column)))
    }

    pub(in crate::grid) fn is_upright(self) -> bool {
        self.cells[0].column() == self.cells[1].column()
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the link from {} to {}", self.cells[0], self.cells[1])
    }
}

/// Where a solver writes part of an answer: a value in a cell, or a line on a link or a border.
///
/// It displays as explanations call it. With `{:#}` it has a short form, from which it also parses: `r1c2` is a cell,
/// `r1c2-r1c3` a link, and `r1c2-top`, `r1c2-right` or `r1c2|r1c3` a border.
///
/// ```
/// use dwindle::grid::Place;
///
/// let place: Place = "r1c2|r1c3".parse()?;
/// assert_eq!(place.to_string(), "the border right of r1c2");
/// assert_eq!(format!("{place:#}"), "r1c2-right");
/// # Ok::<(), dwindle::grid::PuzzleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Place {
    Cell(Cell),
    Link(Link),
    Border(Border),
}

impl From<Cell> for Place {
    fn from(cell: Cell) -> Self {
        Self::Cell(cell)
    }
}

impl From<Link> for Place {
    fn from(link: Link) -> Self {
        Self::Link(link)
    }
}

impl From<Border> for Place {
    fn from(border: Border) -> Self {
        Self::Border(border)
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cell(cell) => cell.fmt(f),
            Self::Link(Link { cells: [first, last] }) if f.alternate() => write!(f, "{first}-{last}"),
            Self::Link(link) => link.fmt(f),
            Self::Border(border) if f.alternate() => {
                let (cell, side) = border.as_side();
                write!(f, "{cell}-{side}")
            }
            Self::Border(border) => border.fmt(f),
        }
    }
}

impl FromStr for Place {
    type Err = PuzzleError;

    fn from_str(text: &str) -> Result<Self, PuzzleError> {
        let Some((cell, rest)) = text.split_once(['-', '|']) else { return text.parse().map(Self::Cell) };
        let cell: Cell = cell.parse()?;
        if let Some(side) = Side::ALL.into_iter().find(|side| rest.eq_ignore_ascii_case(&side.to_string())) {
            return Ok(Border::new(cell, side).into());
        }
        let other: Cell = rest.parse()?;
        let (place, need) = if text.contains('|') {
            (Border::between(cell, other).map(Self::Border), "a border lies between two neighbours")
        } else {
            (Link::new(cell, other).map(Self::Link), "a link joins two cells of a row or a column")
        };
        place.ok_or_else(|| PuzzleError::other(format!("{need}, which {cell} and {other} are not")))
    }
}
