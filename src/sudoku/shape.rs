use super::BoardError;
use crate::grid::{Cell, MAX_LATIN_SIDE};

/// The size of a board, and how it is cut into boxes.
///
/// ```
/// use dwindle::sudoku::Shape;
///
/// let shape = Shape::of_size(6)?;
/// assert_eq!((shape.box_height(), shape.box_width()), (2, 3));
/// # Ok::<(), dwindle::sudoku::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    box_height: u8,
    box_width: u8,
}

impl Shape {
    /// Nine rows of nine, in boxes of three by three.
    pub const CLASSIC: Self = Self { box_height: 3, box_width: 3 };

    /// The board whose boxes have so many rows and columns. Its size is their product.
    pub fn new(box_height: usize, box_width: usize) -> Result<Self, BoardError> {
        match box_height.saturating_mul(box_width) {
            1..=MAX_LATIN_SIDE => Ok(Self { box_height: box_height as u8, box_width: box_width as u8 }),
            size => Err(BoardError::Size { size }),
        }
    }

    /// The usual board of a size: its boxes are as square as they can be, and wider than tall.
    /// For a prime size they are the rows.
    pub fn of_size(size: usize) -> Result<Self, BoardError> {
        let heights = 1..=size.min(MAX_LATIN_SIDE).isqrt();
        let height = heights.rev().find(|&height| size.is_multiple_of(height)).unwrap_or(1);
        Self::new(height, size / height)
    }

    /// The number of rows, of columns, of boxes and of values.
    pub fn size(self) -> usize {
        self.box_height() * self.box_width()
    }

    /// The number of rows in a box.
    pub fn box_height(self) -> usize {
        self.box_height.into()
    }

    /// The number of columns in a box.
    pub fn box_width(self) -> usize {
        self.box_width.into()
    }

    /// The box that a cell lies in, counted from 0 in reading order.
    pub fn box_of(self, cell: Cell) -> usize {
        cell.row() / self.box_height() * self.box_height() + cell.column() / self.box_width()
    }

    pub(super) fn area(self) -> usize {
        self.size() * self.size()
    }

    pub(super) fn largest(self) -> i32 {
        self.size() as i32
    }

    pub(super) fn contains(self, cell: Cell) -> bool {
        cell.row() < self.size() && cell.column() < self.size()
    }

    pub(super) fn cell(self, index: usize) -> Cell {
        Cell::new(index / self.size(), index % self.size())
    }

    pub(super) fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        let size = self.size();
        (0..size).flat_map(move |row| (0..size).map(move |column| Cell::new(row, column)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn boxes_are_as_square_as_the_size_allows() {
        for (size, height, width) in [(1, 1, 1), (7, 1, 7), (8, 2, 4), (12, 3, 4), (64, 8, 8)] {
            assert_eq!(Shape::of_size(size), Shape::new(height, width));
        }
    }

    #[test]
    fn sizes_past_the_limits_are_refused() {
        for size in [0, 65, 81, usize::MAX] {
            assert_eq!(Shape::of_size(size), Err(BoardError::Size { size }));
        }
        assert!(Shape::new(usize::MAX, 2).is_err());
    }
}
