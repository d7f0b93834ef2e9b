//! Boards from and to arrays and nested vectors, where 0 is a blank.

use std::fmt::Display;

use super::{Board, BoardError, Shape};
use crate::grid::Cell;

fn from_rows<T>(rows: &[impl AsRef<[T]>]) -> Result<Board, BoardError>
where
    T: Copy + TryInto<i32> + Display,
{
    let lengths = || rows.iter().map(|row| row.as_ref().len());
    let expected = rows.len();
    let shape = Shape::of_size(expected)?;
    match lengths().enumerate().find(|&(_, length)| length != expected) {
        None => Board::from_values(shape, rows.iter().flat_map(|row| row.as_ref()).copied()),
        // Rows that agree with each other are not the ones at fault.
        Some((_, width)) if lengths().all(|length| length == width) => {
            Err(BoardError::RowCount { found: rows.len(), expected: width })
        }
        Some((row, found)) => Err(BoardError::RowLength { row, found, expected }),
    }
}

impl<T: Copy + TryInto<i32> + Display, const N: usize> TryFrom<[[T; N]; N]> for Board {
    type Error = BoardError;

    fn try_from(rows: [[T; N]; N]) -> Result<Self, BoardError> {
        from_rows(&rows)
    }
}

impl<T: Copy + TryInto<i32> + Display> TryFrom<&[Vec<T>]> for Board {
    type Error = BoardError;

    fn try_from(rows: &[Vec<T>]) -> Result<Self, BoardError> {
        from_rows(rows)
    }
}

impl<T: Copy + TryInto<i32> + Display> TryFrom<Vec<Vec<T>>> for Board {
    type Error = BoardError;

    fn try_from(rows: Vec<Vec<T>>) -> Result<Self, BoardError> {
        from_rows(&rows)
    }
}

fn number_at<T: From<u8>>(board: &Board, row: usize, column: usize) -> T {
    T::from(board.value(Cell::new(row, column)).unwrap_or(0) as u8)
}

/// A cell with pencil marks becomes a blank.
impl<T: From<u8>> From<&Board> for Vec<Vec<T>> {
    fn from(board: &Board) -> Self {
        let all = || 0..board.size();
        all().map(|row| all().map(|column| number_at(board, row, column)).collect()).collect()
    }
}

/// Fails if the board is of another size. A cell with pencil marks becomes a blank.
impl<T: From<u8>, const N: usize> TryFrom<&Board> for [[T; N]; N] {
    type Error = BoardError;

    fn try_from(board: &Board) -> Result<Self, BoardError> {
        if board.size() != N {
            return Err(BoardError::RowCount { found: board.size(), expected: N });
        }
        Ok(std::array::from_fn(|row| std::array::from_fn(|column| number_at(board, row, column))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arrays_and_vectors_of_any_integer_round_trip() {
        let mut rows = [[0_u8; 9]; 9];
        (rows[0][8], rows[7][1]) = (9, 4);
        let board = Board::try_from(rows).unwrap();
        assert_eq!(<[[u8; 9]; 9]>::try_from(&board), Ok(rows));
        assert_eq!(Board::try_from(Vec::<Vec<i64>>::from(&board)).as_ref(), Ok(&board));
        assert_eq!(Board::try_from(&Vec::<Vec<usize>>::from(&board)[..]).as_ref(), Ok(&board));
        assert!(<[[i32; 4]; 4]>::try_from(&board).is_err());
    }

    #[test]
    fn errors_say_where() {
        let message = |rows: Vec<Vec<i64>>| Board::try_from(rows).unwrap_err().to_string();
        assert_eq!(message(vec![]), "a board has 1 to 64 rows and columns, not 0");
        assert_eq!(message(vec![vec![0; 9]; 8]), "the grid has 8 rows, but needs 9");
        let mut rows = vec![vec![0; 9]; 9];
        for bad in [10, -1, 1 << 32] {
            rows[3][6] = bad;
            assert!(message(rows.clone()).starts_with(&format!("r4c7 holds \"{bad}\"")));
        }
        rows[5].pop();
        assert_eq!(message(rows), "row 6 has 8 cells, but needs 9");
    }
}
