//! One form for all the sudokus that are the same puzzle in disguise.

mod least;

use super::{Board, Shape};

impl Board {
    /// The least form of a 9x9: the same board for all that differ only by renaming the digits, by reordering the
    /// bands, the stacks or the lines within them, or by swapping rows with columns. Forms are compared cell by cell
    /// in reading order, and a blank is least. The board need not have a solution.
    ///
    /// It is `None` for a board that has another shape, or pencil marks.
    ///
    /// ```
    /// use dwindle::sudoku::Board;
    ///
    /// let board: Board = format!("{:.<81}", "7..4").parse()?;
    /// assert_eq!(board.canonical().unwrap().to_line(), format!("{:.>81}", "1..2"));
    /// # Ok::<(), dwindle::sudoku::BoardError>(())
    /// ```
    pub fn canonical(&self) -> Option<Self> {
        if self.shape() != Shape::CLASSIC {
            return None;
        }
        let mut rows = least::Rows::default();
        for (position, marks) in self.marked() {
            let cell = self.shape().cell(position);
            rows[cell.row()][cell.column()] = marks.value()? as u8;
        }
        Self::from_values(Shape::CLASSIC, least::least_form(&rows).into_iter().flatten()).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::least::{Rows, least_form};
    use super::*;
    use crate::Rng;
    use crate::grid::Cell;

    const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

    /// One of the 1,296 orders of the rows, or of the columns.
    fn order(number: usize) -> [usize; 9] {
        let digit = |place: usize| ORDERS[number / 6_usize.pow(place as u32) % 6];
        std::array::from_fn(|line| 3 * digit(3)[line / 3] + digit(line / 3)[line % 3])
    }

    fn transposed(rows: &Rows) -> Rows {
        std::array::from_fn(|column| rows.map(|row| row[column]))
    }

    /// About so many cells of a solved grid, and perhaps one that clashes.
    fn sample(givens: u64, rng: &mut Rng) -> Rows {
        let solved = "534678912672195348198342567859761423426853791713924856961537284287419635345286179".as_bytes();
        let mut cell = |position: usize| if rng.below(81) < givens { solved[position] - b'0' } else { 0 };
        let mut rows: Rows = std::array::from_fn(|row| std::array::from_fn(|column| cell(9 * row + column)));
        rows[4][4] = rng.below(10) as u8;
        rows
    }

    #[test]
    fn no_disguise_changes_the_form() {
        let mut rng = Rng::new(1);
        for givens in (0..=81).step_by(3).chain((5..40).cycle().take(200)) {
            let rows = sample(givens, &mut rng);
            let mut names = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
            rng.shuffle(&mut names[1..]);
            let [down, across] = [(); 2].map(|()| order(rng.below(1296) as usize));
            let source = if rng.below(2) == 0 { rows } else { transposed(&rows) };
            let disguised = down.map(|row| across.map(|column| names[usize::from(source[row][column])]));
            assert_eq!(least_form(&disguised), least_form(&rows), "{rows:?}");
        }
    }

    #[test]
    fn the_form_is_the_least_of_all() {
        let rows = sample(30, &mut Rng::new(2));
        let form = least_form(&rows);
        let (least, orders) = (form.as_flattened(), Vec::from_iter((0..1296).map(order)));
        let mut is_reached = false;
        for source in [rows, transposed(&rows)] {
            for (down, across) in orders.iter().flat_map(|down| orders.iter().map(move |across| (down, across))) {
                let (mut names, mut named, mut position) = ([0; 10], 0, 0);
                while position < 81 {
                    let digit = source[down[position / 9]][across[position % 9]] as usize;
                    if digit != 0 && names[digit] == 0 {
                        named += 1;
                        names[digit] = named;
                    }
                    if names[digit] != least[position] {
                        assert!(names[digit] > least[position], "{down:?} {across:?}");
                        break;
                    }
                    position += 1;
                }
                is_reached |= position == 81;
            }
        }
        assert!(is_reached);
    }

    #[test]
    fn only_a_plain_9x9_has_one() {
        let mut board = Board::blank(Shape::CLASSIC);
        assert_eq!(board.canonical(), Some(board.clone()));
        board.set_candidates(Cell::new(0, 0), [1, 2]).unwrap();
        assert_eq!(board.canonical(), None);
        assert_eq!(Board::blank(Shape::new(1, 9).unwrap()).canonical(), None);
    }
}
