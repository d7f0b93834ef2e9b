//! Kakuro, also called cross sums.

use crate::grid::{
    self, Cell, Clues, Direction, Grid, Picture, Puzzle, PuzzleError, TextError, TextReader, Violation, number_or_blank,
};
use crate::notation::{Body, Codec, Genre, cells};
use crate::{Expr, Model, Var};

/// A crossword of the digits 1 to 9. Each run of white cells adds up to its clue, and repeats no digit.
///
/// A solution has holes where the cells are not white.
///
/// ```
/// use dwindle::grid::{self, Grid};
/// use dwindle::puzzles::Kakuro;
/// use dwindle::puzzles::KakuroCell::{Black, Sums, White};
///
/// let down = |sum| Sums { down: Some(sum), across: None };
/// let across = |sum| Sums { down: None, across: Some(sum) };
/// let puzzle = Kakuro::new(Grid::from_rows([
///     [Black, down(4), down(6)],
///     [across(3), White, White],
///     [across(7), White, White],
/// ])?)?;
/// let solution = grid::solve(&puzzle)?.expect("it has a solution");
/// assert_eq!(solution.row(2).to_vec(), [3, 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Kakuro {
    layout: Grid<KakuroCell>,
    /// The white cells.
    givens: Grid<Option<i32>>,
}

/// What is printed in a cell of a [`Kakuro`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum KakuroCell {
    /// A cell to fill.
    White,
    /// A white cell whose digit is given.
    Given(i32),
    /// A black cell.
    Black,
    /// A black cell with clues.
    Sums {
        /// The sum of the run below it.
        down: Option<i32>,
        /// The sum of the run to its right.
        across: Option<i32>,
    },
}

impl Kakuro {
    /// A puzzle laid out like this. A run may lack a sum, but a sum must have a run.
    pub fn new(layout: Grid<KakuroCell>) -> Result<Self, PuzzleError> {
        grid::check_size(layout.height(), layout.width())?;
        let givens = layout.filter_map(|_, &cell| match cell {
            KakuroCell::White => Some(None),
            KakuroCell::Given(digit) => Some(Some(digit)),
            KakuroCell::Black | KakuroCell::Sums { .. } => None,
        });
        givens.check_range(1..=9)?;
        let puzzle = Self { layout, givens };
        if let Some((cell, way, ..)) = puzzle.sums().find(|(_, _, _, run)| run.is_empty()) {
            return Err(PuzzleError::at(cell, format!("no white cell follows the sum {way}")));
        }
        if puzzle.givens.cells().next().is_none() {
            return Err(PuzzleError::other("a kakuro needs a white cell"));
        }
        Ok(puzzle)
    }

    /// What is printed in each cell.
    pub fn layout(&self) -> &Grid<KakuroCell> {
        &self.layout
    }

    /// Each sum: its cell, the word for its way, its number and its run. Those across come first, as the runs do.
    fn sums(&self) -> impl Iterator<Item = (Cell, &str, i32, Vec<Cell>)> {
        [("across", Direction::Right), ("down", Direction::Down)].into_iter().flat_map(move |(way, direction)| {
            self.layout.iter().filter_map(move |(cell, &printed)| {
                let KakuroCell::Sums { down, across } = printed else { return None };
                let sum = if direction == Direction::Down { down? } else { across? };
                Some((cell, way, sum, self.givens.beyond(cell, direction).cells().to_vec()))
            })
        })
    }
}

impl Puzzle for Kakuro {
    fn rules(&self, model: &mut Model) -> Grid<Var> {
        let digits = self.givens.map(|_| model.var(1..=9));
        for run in digits.runs() {
            model.all_different(&run).named(run.name());
        }
        digits
    }

    fn clues(&self, clues: &mut Clues) {
        for (cell, way, sum, run) in self.sums() {
            clues.constraint_on(cell, format_args!("the sum {sum} {way} from {}", run[0]), |model, digits| {
                model.require(digits.at(&run).iter().sum::<Expr>().equals(sum));
            });
        }
        clues.givens(&self.givens);
    }

    fn check(&self, solution: &Grid<i32>) -> Result<(), Violation> {
        solution.verify_fills(&self.givens, 1..=9)?;
        solution.verify_keeps(&self.givens)?;
        solution.runs().try_for_each(|run| run.verify_distinct())?;
        self.sums().try_for_each(|(_, _, sum, run)| {
            Violation::unless(solution.at(&run).iter().sum::<i32>() == sum, "a run adds up to its clue", &run)
        })
    }

    fn picture(&self, solution: Option<&Grid<i32>>) -> Picture {
        let mut picture = Picture::shaped_like(&self.layout);
        for (cell, &printed) in self.layout.iter() {
            match printed {
                KakuroCell::White => {}
                KakuroCell::Given(digit) => picture.given(cell, digit),
                KakuroCell::Black => picture.black(cell),
                KakuroCell::Sums { down, across } => picture.sums(cell, down, across),
            }
        }
        picture.solution(solution);
        picture
    }
}

/// A plain grid is one block: `0` for a white cell, a digit for a given, `-` for a black cell, and `DOWN,ACROSS`.
impl Genre for Kakuro {
    const NAMES: &[&str] = &["kakuro"];
    const IS_DISTINCTIVE: bool = true;

    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
        let layout = text.grid(read_cell)?;
        if !layout.values().any(|cell| matches!(cell, KakuroCell::Sums { .. })) {
            return Err(PuzzleError::other("the kakuro has no sums").into());
        }
        Ok(Self::new(layout)?)
    }

    /// A link's size leaves out the top row and the left column. Their sums come last, one for each run that they start.
    fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
        let (inner, (rows, columns)): (Grid<KakuroCell>, _) = (body.read_grid(LINKED_CELLS)?, body.size());
        let printed = |cell: Cell| cell.offset(-1, -1).map_or(KakuroCell::Black, |cell| inner[cell]);
        let mut layout = Grid::from_fn(rows + 1, columns + 1, printed);
        for column in (0..columns).filter(|&column| inner[(0, column)] == KakuroCell::White) {
            layout[(0, column + 1)] = sums(read_sum(body)?, None);
        }
        for row in (0..rows).filter(|&row| inner[(row, 0)] == KakuroCell::White) {
            layout[(row + 1, 0)] = sums(None, read_sum(body)?);
        }
        Self::new(layout)
    }

    fn to_link(&self) -> Option<Body> {
        let is_edge = |cell: &Cell| cell.row() == 0 || cell.column() == 0;
        if self.givens.cells().any(|white| is_edge(&white)) {
            return None;
        }
        let (rows, columns) = self.layout.size();
        let inner = self.layout.cells().filter(|cell| !is_edge(cell)).map(|cell| self.layout[cell]);
        let top = (1..columns).filter(|&column| self.givens.contains((1, column))).map(|column| (0, column));
        let left = (1..rows).filter(|&row| self.givens.contains((row, 1))).map(|row| (row, 0));
        let edge = top.chain(left).map(|cell| match self.layout[cell] {
            KakuroCell::Sums { down, across } => down.or(across),
            _ => None,
        });
        Body::new((rows - 1, columns - 1)).with_list(LINKED_CELLS, inner)?.with_list(LINKED_SUMS, edge)
    }
}

fn read_cell(text: &str) -> Result<KakuroCell, &'static str> {
    let cell = match text.split_once([',', '\\']) {
        Some((down, across)) => {
            cells::positive(down).and_then(|down| Ok(KakuroCell::Sums { down, across: cells::positive(across)? }))
        }
        None => number_or_blank(text).map(|number| match number {
            None => KakuroCell::Black,
            Some(0) => KakuroCell::White,
            Some(digit) => KakuroCell::Given(digit),
        }),
    };
    cell.map_err(|_| "expected 0 for a white cell, - for a black one, or DOWN,ACROSS")
}

fn sums(down: Option<i32>, across: Option<i32>) -> KakuroCell {
    if down.or(across).is_some() { KakuroCell::Sums { down, across } } else { KakuroCell::Black }
}

/// In a link, `k` to `z` are 1 to 16 white cells, `.` is a black one, and any other has two sums.
const LINKED_CELLS: Codec<KakuroCell> = Codec::new(
    |body, list| {
        match body.peek() {
            Some('k'..='z') => list.extend(vec![KakuroCell::White; body.read_digits(1, 36)? as usize - 19]),
            Some('.') => list.push(body.read_symbol().map(|_| KakuroCell::Black)?),
            _ => list.push(sums(read_sum(body)?, read_sum(body)?)),
        }
        Ok(())
    },
    |cells| match cells[0] {
        KakuroCell::White => {
            let count = cells.iter().take(16).take_while(|&&cell| cell == KakuroCell::White).count();
            Some((char::from_digit(19 + count as u32, 36)?.into(), count))
        }
        KakuroCell::Black => Some((".".into(), 1)),
        KakuroCell::Sums { down, across } => Some((write_sum(down)? + &write_sum(across)?, 1)),
        KakuroCell::Given(_) => None,
    },
);

const LINKED_SUMS: Codec<Option<i32>> =
    Codec::new(|body, list| read_sum(body).map(|sum| list.push(sum)), |sums| Some((write_sum(sums[0])?, 1)));

/// The sums from 0 to 45 in a link. The editor writes a missing one as `0` or `-`.
const SUMS: &str = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

fn read_sum(body: &mut Body) -> Result<Option<i32>, PuzzleError> {
    let symbol = body.read_symbol()?;
    let sum = if symbol == '-' { Some(0) } else { SUMS.find(symbol) };
    let sum = sum.ok_or_else(|| PuzzleError::other(format!("{symbol:?} is not a sum in a link")))?;
    Ok((sum > 0).then_some(sum as i32))
}

fn write_sum(sum: Option<i32>) -> Option<String> {
    SUMS.chars().nth(usize::try_from(sum.unwrap_or(0)).ok()?).map(String::from)
}
