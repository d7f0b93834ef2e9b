use std::collections::HashMap;
use std::fmt;

use super::marks::{BLANK, Cells, Marks};
use super::{Alphabet, BoardError, Shape};
use crate::grid::Cell;

/// A sudoku of any size up to 64: blank, partly filled or solved.
///
/// A cell holds a value from 1 to the size, a blank, or pencil marks: the only values that it may
/// take. A board converts from and to arrays and nested vectors of integers, where 0 is a blank, and
/// [parses](#impl-FromStr-for-Board) from text.
///
/// ```
/// use dwindle::grid::Cell;
/// use dwindle::sudoku::Board;
///
/// let board = Board::try_from([[1, 0, 0, 0], [0, 0, 2, 0], [0, 3, 0, 0], [0, 0, 0, 4]])?;
/// assert_eq!(board.value(Cell::new(1, 2)), Some(2));
/// assert_eq!(board, "1... ..2. .3.. ...4".parse()?);
/// assert_eq!(Vec::<Vec<u8>>::from(&board)[2], [0, 3, 0, 0]);
/// # Ok::<(), dwindle::sudoku::BoardError>(())
/// ```
#[derive(Clone)]
pub struct Board {
    shape: Shape,
    alphabet: Alphabet,
    cells: Cells,
}

impl Board {
    /// A board with no givens.
    pub fn blank(shape: Shape) -> Self {
        Self::from_codes(shape, vec![BLANK; shape.area()])
    }

    /// A board from its cells in reading order, with 0 for a blank.
    pub fn from_values<T>(shape: Shape, values: impl IntoIterator<Item = T>) -> Result<Self, BoardError>
    where
        T: Copy + TryInto<i32> + fmt::Display,
    {
        let mut board = Self::blank(shape);
        let mut found = 0;
        for value in values {
            if found < shape.area() {
                match value.try_into() {
                    Ok(0) => {}
                    Ok(number) => board.set(shape.cell(found), number)?,
                    Err(_) => return Err(board.bad_value(shape.cell(found), value)),
                }
            }
            found += 1;
        }
        if found != shape.area() {
            return Err(BoardError::CellCount { found, expected: shape.area() });
        }
        Ok(board)
    }

    /// Each code is a value or [`BLANK`].
    pub(super) fn from_codes(shape: Shape, codes: Vec<u8>) -> Self {
        Self { shape, alphabet: Alphabet::FromOne, cells: Cells::new(shape.size(), codes) }
    }

    pub(super) fn from_marks(shape: Shape, alphabet: Alphabet, marks: impl IntoIterator<Item = Marks>) -> Self {
        let mut board = Self { alphabet, ..Self::blank(shape) };
        marks.into_iter().enumerate().for_each(|(position, marks)| board.cells.set(position, marks));
        board
    }

    /// The same cells, cut into other boxes.
    pub fn with_shape(self, shape: Shape) -> Result<Self, BoardError> {
        if shape.size() != self.size() {
            return Err(BoardError::RowCount { found: self.size(), expected: shape.size() });
        }
        Ok(Self { shape, ..self })
    }

    /// The size and the boxes.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of rows, of columns, of boxes and of values.
    pub fn size(&self) -> usize {
        self.shape.size()
    }

    /// The alphabet that the board was read in. It is printed in the same, as are its solutions.
    pub fn alphabet(&self) -> Alphabet {
        self.alphabet
    }

    /// The value of a cell, if it has just one.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn value(&self, cell: Cell) -> Option<i32> {
        self.marks_at(cell).value()
    }

    /// The values that a cell's own given or pencil marks allow, in ascending order: all, for a blank.
    ///
    /// # Panics
    /// If the cell is off the board.
    pub fn candidates(&self, cell: Cell) -> impl Iterator<Item = i32> + Clone + use<> {
        self.marks_at(cell).values()
    }

    /// Whether some cell is neither a given nor a blank.
    pub fn has_pencil_marks(&self) -> bool {
        self.cells.are_pencilled()
    }

    /// Gives a cell a value, or blanks it with 0.
    pub fn set(&mut self, cell: Cell, value: i32) -> Result<(), BoardError> {
        match value {
            0 => self.set_candidates(cell, 1..=self.shape.largest()),
            _ => self.set_candidates(cell, [value]),
        }
    }

    /// Pencils in the only values that a cell may take.
    pub fn set_candidates(&mut self, cell: Cell, values: impl IntoIterator<Item = i32>) -> Result<(), BoardError> {
        if !self.shape.contains(cell) {
            return Err(BoardError::OffGrid { cell });
        }
        let mut marks = Marks::NONE;
        for value in values {
            if !(1..=self.shape.largest()).contains(&value) {
                return Err(self.bad_value(cell, value));
            }
            marks = marks.with(value);
        }
        self.cells.set(cell.row() * self.shape.size() + cell.column(), marks);
        Ok(())
    }

    /// Two equal givens in one row, column or box, if there are any. Such a board has no solution.
    ///
    /// ```
    /// let board: dwindle::sudoku::Board = "1... .1.. .... ....".parse()?;
    /// assert_eq!(board.clash().unwrap().to_string(), "r1c1 and r2c2 both hold 1 in box 1");
    /// # Ok::<(), dwindle::sudoku::BoardError>(())
    /// ```
    pub fn clash(&self) -> Option<Clash> {
        let mut seen = HashMap::new();
        for cell in self.shape.cells() {
            let Some(value) = self.value(cell) else { continue };
            for house in [("row", cell.row()), ("column", cell.column()), ("box", self.shape.box_of(cell))] {
                if let Some(earlier) = seen.insert((house, value), cell) {
                    let label = self.label(value);
                    return Some(Clash { cells: [earlier, cell], value, label, house });
                }
            }
        }
        None
    }

    /// A board of this shape and alphabet with these values, which must be in range.
    pub(super) fn filled(&self, values: impl Iterator<Item = i32>) -> Self {
        Self::from_marks(self.shape, self.alphabet, values.map(Marks::only))
    }

    pub(super) fn keep_givens(&mut self, keep: impl Fn(Cell) -> bool) {
        for (position, _) in self.shape.cells().enumerate().filter(|&(_, cell)| !keep(cell)) {
            self.cells.set(position, Marks::blank(self.shape.size()));
        }
    }

    pub(super) fn marks(&self) -> impl Iterator<Item = Marks> {
        (0..self.shape.area()).map(|position| self.cells.get(position))
    }

    /// The position and the marks of each cell that is not blank.
    pub(super) fn marked(&self) -> impl Iterator<Item = (usize, Marks)> {
        self.cells.marked().map(|position| (position, self.cells.get(position)))
    }

    fn marks_at(&self, cell: Cell) -> Marks {
        assert!(self.shape.contains(cell), "{cell} is off the board");
        self.cells.get(cell.row() * self.size() + cell.column())
    }

    fn bad_value(&self, cell: Cell, found: impl fmt::Display) -> BoardError {
        BoardError::Value { cell, found: found.to_string(), size: self.size() }
    }
}

/// Boards are equal if their shapes and cells are, in whichever alphabets they were written.
impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, &self.cells) == (other.shape, &other.cells)
    }
}

impl Eq for Board {}

impl std::hash::Hash for Board {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        (self.shape, &self.cells).hash(state);
    }
}

/// Two equal givens that share a row, a column or a box. It displays as a sentence that names them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clash {
    cells: [Cell; 2],
    value: i32,
    label: String,
    house: (&'static str, usize),
}

impl Clash {
    /// The two cells, in reading order.
    pub fn cells(&self) -> [Cell; 2] {
        self.cells
    }

    /// The value that both hold.
    pub fn value(&self) -> i32 {
        self.value
    }
}

impl fmt::Display for Clash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { cells: [first, second], label, house: (kind, index), .. } = self;
        write!(f, "{first} and {second} both hold {label} in {kind} {}", index + 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clash_is_named_by_its_house() {
        let clash = |text: &str| text.parse::<Board>().unwrap().clash().map(|clash| clash.to_string());
        assert_eq!(clash(".... 2..2 .... ....").unwrap(), "r2c1 and r2c4 both hold 2 in row 2");
        assert_eq!(clash("...4 .... .... ...4").unwrap(), "r1c4 and r4c4 both hold 4 in column 4");
        assert_eq!(clash(".... .... ...C ..C.").unwrap(), "r3c4 and r4c3 both hold C in box 4");
        assert_eq!(clash("1... ..1. .1.. ...1"), None);
    }

    #[test]
    fn the_largest_board_holds_its_largest_value() {
        let (mut board, corner) = (Board::blank(Shape::of_size(64).unwrap()), Cell::new(63, 63));
        assert!(board.candidates(corner).eq(1..=64));
        board.set(corner, 64).unwrap();
        assert_eq!(board.value(corner), Some(64));
        assert!(matches!(board.set(corner, 65), Err(BoardError::Value { .. })));
        assert!(matches!(board.set(Cell::new(0, 64), 1), Err(BoardError::OffGrid { .. })));
    }
}
