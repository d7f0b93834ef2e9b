//! A rectangle of anything, perhaps with holes.

use std::ops::{Index, IndexMut};

use super::{Cell, MAX_SIDE, PuzzleError};

/// The most rows of a sudoku or another Latin square, whose model grows with the cube of its size. A later release may
/// raise it.
pub const MAX_LATIN_SIDE: usize = 64;

/// Refuses a size that is empty or beyond [`MAX_SIDE`]. Call it before building a grid of a size that a user chose.
pub fn check_size(rows: usize, columns: usize) -> Result<(), PuzzleError> {
    if (1..=MAX_SIDE).contains(&rows) && (1..=MAX_SIDE).contains(&columns) {
        Ok(())
    } else {
        Err(PuzzleError::Size { rows, columns })
    }
}

/// A rectangle of anything: givens, region ids, variables, a solution.
///
/// A grid may have *holes*, places that are not part of the puzzle, such as a kakuro's black cells.
/// Every iterator passes over them and [`map`](Self::map) keeps them, so code need not mention them.
/// A cell that is yet to be filled is not a hole: givens are a `Grid<Option<i32>>`.
///
/// ```
/// use dwindle::grid::{Cell, Grid};
///
/// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
/// assert_eq!(grid[Cell::new(1, 0)], 4);
/// assert_eq!(grid.column(2).to_vec(), [3, 6]);
///
/// let odd = grid.filter_map(|_, &value| (value % 2 == 1).then_some(value));
/// assert_eq!(odd.row(0).to_vec(), [1, 3]);
/// assert_eq!(odd.get((0, 1)), None);
/// # Ok::<(), dwindle::grid::PuzzleError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    height: usize,
    width: usize,
    /// Row by row; `None` is a hole.
    places: Vec<Option<T>>,
    /// What boxes and diagonals are measured from, if it is not the whole: a corner, rows and columns.
    pub(super) part: Option<(Cell, usize, usize)>,
}

impl<T> Grid<T> {
    /// A grid whose cells hold what `value` returns for each, in reading order.
    pub fn from_fn(rows: usize, columns: usize, mut value: impl FnMut(Cell) -> T) -> Self {
        Self::with_holes(rows, columns, |cell| Some(value(cell)))
    }

    /// A grid with the same value in every cell.
    pub fn filled(rows: usize, columns: usize, value: T) -> Self
    where
        T: Clone,
    {
        Self::from_fn(rows, columns, |_| value.clone())
    }

    /// A grid with a hole wherever `value` returns `None`.
    pub fn with_holes(rows: usize, columns: usize, mut value: impl FnMut(Cell) -> Option<T>) -> Self {
        let mut places = Vec::with_capacity(rows.saturating_mul(columns));
        for row in 0..rows {
            places.extend((0..columns).map(|column| value(Cell::new(row, column))));
        }
        Self { height: rows, width: columns, places, part: None }
    }

    /// A grid of these rows, which must be equally long and within [`MAX_SIDE`].
    pub fn from_rows(rows: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Result<Self, PuzzleError> {
        let mut grid = Self { height: 0, width: 0, places: Vec::new(), part: None };
        for (row, values) in rows.into_iter().enumerate() {
            grid.places.extend(values.into_iter().map(Some));
            let found = grid.places.len() - row * grid.width;
            if row > 0 && found != grid.width {
                let expected = grid.width;
                return Err(PuzzleError::RowLength { row, found, expected });
            }
            grid.height = row + 1;
            grid.width = found;
        }
        check_size(grid.height, grid.width)?;
        Ok(grid)
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The numbers of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        (self.height, self.width)
    }

    /// Whether the cell is inside the grid and not a hole.
    pub fn contains(&self, cell: impl Into<Cell>) -> bool {
        self.get(cell).is_some()
    }

    /// What a cell holds, or `None` for a hole or a cell outside the grid.
    pub fn get(&self, cell: impl Into<Cell>) -> Option<&T> {
        self.places[self.position(cell.into())?].as_ref()
    }

    /// Like [`get`](Self::get), to change the value.
    pub fn get_mut(&mut self, cell: impl Into<Cell>) -> Option<&mut T> {
        let position = self.position(cell.into())?;
        self.places[position].as_mut()
    }

    /// Every cell with its value, in reading order.
    pub fn iter(&self) -> impl Iterator<Item = (Cell, &T)> + Clone {
        let (mut next, width) = (Cell::new(0, 0), self.width);
        self.places.iter().filter_map(move |place| {
            // Counting along is several times as fast as dividing by the width.
            let cell = next;
            next = if cell.column() + 1 < width {
                Cell::new(cell.row(), cell.column() + 1)
            } else {
                Cell::new(cell.row() + 1, 0)
            };
            Some((cell, place.as_ref()?))
        })
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.iter().map(|(cell, _)| cell)
    }

    /// Every value, in reading order.
    pub fn values(&self) -> impl Iterator<Item = &T> + Clone {
        self.places.iter().flatten()
    }

    /// Every place in reading order, with `None` for a hole.
    pub(crate) fn places(&self) -> &[Option<T>] {
        &self.places
    }

    /// A grid of the same shape, holes included, with each value converted.
    pub fn map<'a, U>(&'a self, mut convert: impl FnMut(&'a T) -> U) -> Grid<U> {
        let places = self.places.iter();
        Grid {
            height: self.height,
            width: self.width,
            places: places.map(|place| Some(convert(place.as_ref()?))).collect(),
            part: self.part,
        }
    }

    /// Like [`map`](Self::map), but `convert` is told the cell, and makes a hole by returning `None`.
    pub fn filter_map<'a, U>(&'a self, mut convert: impl FnMut(Cell, &'a T) -> Option<U>) -> Grid<U> {
        Grid { part: self.part, ..Grid::with_holes(self.height, self.width, |cell| convert(cell, self.get(cell)?)) }
    }

    /// The rectangle of the same size, with no holes and nothing in its cells.
    pub fn whole(&self) -> Grid<()> {
        Grid::filled(self.height, self.width, ())
    }

    /// The cells whose values `keep` accepts, with holes for the others.
    #[must_use]
    pub fn only(&self, keep: impl Fn(&T) -> bool) -> Self
    where
        T: Clone,
    {
        self.filter_map(|_, value| keep(value).then(|| value.clone()))
    }

    /// A grid of the same shape without holes, which has the first of these values.
    pub(super) fn refilled<U: Copy>(&self, values: &[U]) -> Grid<U> {
        let places = values[..self.places.len()].iter().copied().map(Some).collect();
        Grid { height: self.height, width: self.width, places, part: self.part }
    }

    fn position(&self, cell: Cell) -> Option<usize> {
        (cell.row() < self.height && cell.column() < self.width).then(|| cell.row() * self.width + cell.column())
    }
}

impl<T> Grid<Option<T>> {
    /// Every cell that is not blank, with what it holds, in reading order.
    pub fn filled_cells(&self) -> impl Iterator<Item = (Cell, &T)> + Clone {
        self.iter().filter_map(|(cell, value)| Some((cell, value.as_ref()?)))
    }
}

/// Indexes by a [`Cell`] or by `(row, column)`, and panics on a hole or outside the grid.
impl<T, C: Into<Cell>> Index<C> for Grid<T> {
    type Output = T;

    #[track_caller]
    fn index(&self, cell: C) -> &T {
        let cell = cell.into();
        let Some(value) = self.get(cell) else { panic!("{}", PuzzleError::OffGrid(cell)) };
        value
    }
}

impl<T, C: Into<Cell>> IndexMut<C> for Grid<T> {
    #[track_caller]
    fn index_mut(&mut self, cell: C) -> &mut T {
        let cell = cell.into();
        let Some(value) = self.get_mut(cell) else { panic!("{}", PuzzleError::OffGrid(cell)) };
        value
    }
}
