//! Places in a grid, and the ways to move between them.

use std::fmt;

/// The most rows, and the most columns, that a puzzle may have. A later release may raise it.
pub const MAX_SIDE: usize = 256;

/// A place in a grid. Code counts from 0; people count from 1.
///
/// ```
/// use dwindle::grid::Cell;
///
/// assert_eq!(Cell::new(3, 6).to_string(), "r4c7");
/// assert_eq!("R4C7".parse(), Ok(Cell::new(3, 6)));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    row: usize,
    column: usize,
}

impl Cell {
    /// The cell in this row and column, both counted from 0.
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The row, counted from 0 at the top.
    pub const fn row(self) -> usize {
        self.row
    }

    /// The column, counted from 0 at the left.
    pub const fn column(self) -> usize {
        self.column
    }

    /// The cell so many rows down and columns to the right, unless that is above or left of every grid.
    pub fn offset(self, down: isize, right: isize) -> Option<Self> {
        Some(Self::new(self.row.checked_add_signed(down)?, self.column.checked_add_signed(right)?))
    }

    /// The next cell in a direction, unless that is above or left of every grid.
    pub fn step(self, direction: Direction) -> Option<Self> {
        let (down, right) = direction.offset();
        self.offset(down, right)
    }
}

impl From<(usize, usize)> for Cell {
    fn from((row, column): (usize, usize)) -> Self {
        Self::new(row, column)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row as u128 + 1, self.column as u128 + 1)
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One of the eight ways out of a cell. There can be no others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
    UpLeft,
    UpRight,
    DownLeft,
    DownRight,
}

impl Direction {
    /// Up, right, down and left, in that order.
    pub const ORTHOGONAL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The way back.
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
            Self::UpLeft => Self::DownRight,
            Self::UpRight => Self::DownLeft,
            Self::DownLeft => Self::UpRight,
            Self::DownRight => Self::UpLeft,
        }
    }

    pub(super) const fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Down => "down",
            Self::Left => "left",
            Self::Right => "right",
            Self::UpLeft => "up and left",
            Self::UpRight => "up and right",
            Self::DownLeft => "down and left",
            Self::DownRight => "down and right",
        }
    }

    /// One step, as rows down and columns to the right.
    pub const fn offset(self) -> (isize, isize) {
        match self {
            Self::Up => (-1, 0),
            Self::Down => (1, 0),
            Self::Left => (0, -1),
            Self::Right => (0, 1),
            Self::UpLeft => (-1, -1),
            Self::UpRight => (-1, 1),
            Self::DownLeft => (1, -1),
            Self::DownRight => (1, 1),
        }
    }
}

/// One of the four edges of a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    /// Top, bottom, left and right, in that order.
    pub const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Top => "top",
            Self::Bottom => "bottom",
            Self::Left => "left",
            Self::Right => "right",
        })
    }
}

/// Which cells count as a cell's neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Adjacency {
    /// The four that share a side with it.
    Orthogonal,
    /// The eight that share a side or a corner with it.
    King,
    /// The eight that are a knight's move away.
    Knight,
}

impl Adjacency {
    /// The steps to each neighbour, in reading order.
    #[rustfmt::skip]
    pub(super) fn offsets(self) -> &'static [(isize, isize)] {
        match self {
            Self::Orthogonal => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::King => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            Self::Knight => &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)],
        }
    }
}
