//! Shapes made of cells, and the places where they fit.

use std::collections::HashMap;

use super::{Cell, Grid, Group};

/// A shape made of cells, wherever it lies. Shapes are equal if one can be slid onto the other.
///
/// ```
/// use dwindle::grid::{Grid, Polyomino};
///
/// let tee = Polyomino::from_rows(["###", ".#."]);
/// let grid = Grid::filled(3, 3, ());
/// assert_eq!(grid.placements(&tee).count(), 2);
/// assert_eq!(tee.orientations().iter().flat_map(|turned| grid.placements(turned)).count(), 8);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Polyomino {
    /// In reading order, and slid as far up and to the left as they go.
    cells: Vec<Cell>,
}

impl Polyomino {
    /// The shape of these cells.
    pub fn new(cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        let top = cells.iter().map(|cell| cell.row()).min().unwrap_or(0);
        let left = cells.iter().map(|cell| cell.column()).min().unwrap_or(0);
        cells.iter_mut().for_each(|cell| *cell = Cell::new(cell.row() - top, cell.column() - left));
        cells.sort_unstable();
        cells.dedup();
        Self { cells }
    }

    /// The shape that these rows draw. Any character but `.` or a space is a cell.
    pub fn from_rows<'a>(rows: impl IntoIterator<Item = &'a str>) -> Self {
        let drawn = (0..).zip(rows).flat_map(|(row, text)| (0..).zip(text.chars()).map(move |(at, c)| (row, at, c)));
        Self::new(drawn.filter(|(.., symbol)| !matches!(symbol, '.' | ' ')).map(|(row, at, _)| Cell::new(row, at)))
    }

    /// A full rectangle.
    pub fn rectangle(rows: usize, columns: usize) -> Self {
        Self::new(Grid::filled(rows, columns, ()).cells())
    }

    /// Each different shape that turning and mirroring make of it, itself included.
    pub fn orientations(&self) -> Vec<Self> {
        let mut shapes = vec![self.clone()];
        // Flipping about the diagonal and about the middle row, in turn, passes through all eight.
        for step in 0..7 {
            let cells = shapes[step].cells.iter();
            shapes.push(Self::new(cells.map(|cell| match step % 2 {
                0 => Cell::new(cell.column(), cell.row()),
                _ => Cell::new(usize::MAX - cell.row(), cell.column()),
            })));
        }
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }

    /// Its cells when the one at `handle` is put on `target`, if `value` has something for them all.
    fn put<'a, T>(&self, handle: Cell, target: Cell, value: impl Fn(Cell) -> Option<&'a T>) -> Option<Group<'a, T>> {
        let down = target.row().wrapping_sub(handle.row());
        let right = target.column().wrapping_sub(handle.column());
        let moved = |cell: &Cell| cell.offset(down as isize, right as isize);
        // The last cell is the likeliest to stick out.
        value(moved(self.cells.last()?)?)?;
        let members = self.cells.iter().map(|cell| moved(cell).and_then(|cell| Some((cell, value(cell)?))));
        let members: Vec<(Cell, &T)> = members.collect::<Option<_>>()?;
        Some(Group::new(format!("the cells from {} to {}", members[0].0, members[members.len() - 1].0), members))
    }
}

/// A placement lists its cells in reading order. The shape is not turned: see [`Polyomino::orientations`].
impl<T> Grid<T> {
    /// Each place where a shape fits in the grid, over no hole.
    pub fn placements(&self, shape: &Polyomino) -> impl Iterator<Item = Group<'_, T>> {
        self.cells().filter_map(|first| shape.put(*shape.cells.first()?, first, |cell| self.get(cell)))
    }

    /// Each place where a shape fits in the grid and covers one cell.
    pub fn placements_over(&self, cell: Cell, shape: &Polyomino) -> impl Iterator<Item = Group<'_, T>> {
        shape.cells.iter().rev().filter_map(move |&handle| shape.put(handle, cell, |cell| self.get(cell)))
    }
}

impl<'a, T> Group<'a, T> {
    /// Each place where a shape fits within the group, as [`Grid::placements`] gives them.
    pub fn placements(&self, shape: &Polyomino) -> impl Iterator<Item = Group<'a, T>> {
        let values: HashMap<Cell, &T> = self.cells().iter().copied().zip(self.iter()).collect();
        let put = move |&first: &Cell| shape.put(*shape.cells.first()?, first, |cell| values.get(&cell).copied());
        self.cells().iter().filter_map(put)
    }
}
