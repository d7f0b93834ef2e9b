use std::collections::HashSet;
use std::fmt;

use crate::grid::{Cell, Direction, Grid, PuzzleError, Side};

/// A rule of variant sudoku, which holds beside those of rows, columns and boxes.
///
/// Values may repeat along a line or in a sum, unless the rule or the ordinary rules forbid it.
/// *Neighbours* share a side.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)] // Each variant's description covers its fields.
pub enum Rule {
    /// No value repeats on the diagonal from the bottom left to the top right.
    RisingDiagonal,
    /// No value repeats on the diagonal from the top left to the bottom right.
    FallingDiagonal,
    /// No value repeats among the cells that have the same place in their boxes or regions.
    DisjointGroups,
    /// Cells a knight's move apart differ.
    AntiKnight,
    /// Cells a king's move apart differ.
    AntiKing,
    /// Neighbours with no Kropki dot between them do not differ by 1.
    NonConsecutive,
    /// Neighbours with no Kropki dot between them are not in this ratio, usually 2.
    NegativeRatio(i32),
    /// Neighbours with no X or V between them add up to neither 10 nor 5.
    NegativeXv,
    /// No value repeats in these cells.
    ExtraRegion(Vec<Cell>),
    /// A killer cage: no value repeats in `cells`, and they add up to `sum` if there is one.
    Cage { cells: Vec<Cell>, sum: Option<i32> },
    /// The cells from `start`, which is on an edge, along a diagonal `direction` add up to `sum`.
    LittleKiller { start: Cell, direction: Direction, sum: i32 },
    /// In the row or column `index` (from 0) that meets `side`, the values between 1 and the largest add up to `sum`.
    Sandwich { side: Side, index: usize, sum: i32 },
    /// The cell is odd.
    Odd(Cell),
    /// The cell is even.
    Even(Cell),
    /// The cell is less than each neighbour that is not a minimum too.
    Minimum(Cell),
    /// The cell is greater than each neighbour that is not a maximum too.
    Maximum(Cell),
    /// A white Kropki dot: the two `cells` differ `by` so much, usually 1.
    Difference { cells: [Cell; 2], by: i32 },
    /// A black Kropki dot: one of the two `cells` is so many `times` the other, usually 2.
    Ratio { cells: [Cell; 2], times: i32 },
    /// The two cells add up to 10.
    X([Cell; 2]),
    /// The two cells add up to 5.
    V([Cell; 2]),
    /// Values rise from the bulb, which is the first cell.
    Thermometer(Vec<Cell>),
    /// The `shaft` adds up to the `bulb`. Up to 9x9, a bulb of two to four cells spells a decimal number.
    Arrow { bulb: Vec<Cell>, shaft: Vec<Cell> },
    /// The line reads the same from both ends.
    Palindrome(Vec<Cell>),
    /// The values along the line lie strictly between those at its two ends.
    Between(Vec<Cell>),
    /// The cells hold consecutive values, in any order and without repeats.
    Renban(Vec<Cell>),
    /// Each cell of the `line` differs from the next by at least `gap`.
    Whispers { line: Vec<Cell>, gap: i32 },
    /// Each of `cells` equals the cell at the same place in `copy`.
    Clone { cells: Vec<Cell>, copy: Vec<Cell> },
    /// All of `values` occur in `cells`, repeats counted.
    Quadruple { cells: Vec<Cell>, values: Vec<i32> },
}

const LONGEST_BULB: usize = 4;

impl Rule {
    /// The cells that the rule names.
    pub(super) fn cells(&self) -> Vec<Cell> {
        match self {
            Self::RisingDiagonal
            | Self::FallingDiagonal
            | Self::DisjointGroups
            | Self::AntiKnight
            | Self::AntiKing
            | Self::NonConsecutive
            | Self::NegativeRatio(_)
            | Self::NegativeXv => Vec::new(),
            Self::Sandwich { side: Side::Left | Side::Right, index, .. } => vec![Cell::new(*index, 0)],
            Self::Sandwich { index, .. } => vec![Cell::new(0, *index)],
            Self::Odd(cell)
            | Self::Even(cell)
            | Self::Minimum(cell)
            | Self::Maximum(cell)
            | Self::LittleKiller { start: cell, .. } => vec![*cell],
            Self::Difference { cells, .. } | Self::Ratio { cells, .. } | Self::X(cells) | Self::V(cells) => {
                cells.to_vec()
            }
            Self::ExtraRegion(cells)
            | Self::Cage { cells, .. }
            | Self::Thermometer(cells)
            | Self::Palindrome(cells)
            | Self::Between(cells)
            | Self::Renban(cells)
            | Self::Whispers { line: cells, .. }
            | Self::Quadruple { cells, .. } => cells.clone(),
            Self::Arrow { bulb: first, shaft: second } | Self::Clone { cells: first, copy: second } => {
                [first.as_slice(), second].concat()
            }
        }
    }

    /// Whether the rule covers the whole board, and so names no cell.
    pub(super) fn is_global(&self) -> bool {
        use Rule::*;
        matches!(
            self,
            RisingDiagonal
                | FallingDiagonal
                | DisjointGroups
                | AntiKnight
                | AntiKing
                | NonConsecutive
                | NegativeRatio(_)
                | NegativeXv
        )
    }

    /// Refuses a rule that is malformed. One that merely cannot be met is well formed.
    pub(super) fn validate<T>(&self, board: &Grid<T>) -> Result<(), PuzzleError> {
        let cells = self.cells();
        board.check_cells(&cells)?;
        let Some(fault) = self.fault(&cells, board) else { return Ok(()) };
        let cause = format!("the {} {fault}", self.kind());
        Err(match cells.first() {
            Some(&cell) => PuzzleError::at(cell, cause),
            None => PuzzleError::Other(cause),
        })
    }

    fn fault<T>(&self, cells: &[Cell], board: &Grid<T>) -> Option<&'static str> {
        let size = board.height();
        let repeats = cells.iter().collect::<HashSet<_>>().len() < cells.len();
        let starts_diagonal = |start: Cell, direction: Direction| {
            let (down, right) = direction.offset();
            down != 0 && right != 0 && !start.offset(-down, -right).is_some_and(|before| board.contains(before))
        };
        Some(match self {
            _ if cells.is_empty() && !self.is_global() => "has no cells",
            Self::ExtraRegion(_) | Self::Cage { .. } | Self::Renban(_) | Self::Quadruple { .. } if repeats => {
                "names a cell twice"
            }
            Self::Difference { .. } | Self::Ratio { .. } | Self::X(_) | Self::V(_) if repeats => {
                "needs two different cells"
            }
            Self::Cage { sum: Some(..0), .. }
            | Self::LittleKiller { sum: ..0, .. }
            | Self::Sandwich { sum: ..0, .. }
            | Self::Difference { by: ..0, .. }
            | Self::Whispers { gap: ..0, .. } => "has a negative number",
            Self::Ratio { times: ..1, .. } | Self::NegativeRatio(..1) => "needs a ratio of 1 or more",
            Self::LittleKiller { start, direction, .. } if !starts_diagonal(*start, *direction) => {
                "must run diagonally from an edge"
            }
            Self::Arrow { bulb, shaft } if bulb.is_empty() || shaft.is_empty() => "needs a bulb and a shaft",
            Self::Arrow { bulb, .. } if bulb.len() > LONGEST_BULB => "has more than four cells in its bulb",
            Self::Arrow { bulb, .. } if bulb.len() > 1 && size > 9 => {
                "cannot spell a decimal number with values past 9"
            }
            Self::Between(line) if line.len() < 2 => "needs two ends",
            Self::Clone { cells, copy } if cells.len() != copy.len() => "and its copy differ in size",
            Self::Quadruple { values, .. } if values.iter().any(|value| !(1..=size as i32).contains(value)) => {
                "lists a value that the board does not have"
            }
            _ => return None,
        })
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::RisingDiagonal => "rising diagonal",
            Self::FallingDiagonal => "falling diagonal",
            Self::DisjointGroups => "disjoint groups rule",
            Self::AntiKnight => "anti-knight rule",
            Self::AntiKing => "anti-king rule",
            Self::NonConsecutive => "non-consecutive rule",
            Self::NegativeRatio(_) => "negative ratio rule",
            Self::NegativeXv => "negative XV rule",
            Self::ExtraRegion(_) => "extra region",
            Self::Cage { .. } => "cage",
            Self::LittleKiller { .. } => "little killer",
            Self::Sandwich { .. } => "sandwich",
            Self::Odd(_) => "odd cell",
            Self::Even(_) => "even cell",
            Self::Minimum(_) => "minimum",
            Self::Maximum(_) => "maximum",
            Self::Difference { .. } => "white dot",
            Self::Ratio { .. } => "black dot",
            Self::X(_) => "X",
            Self::V(_) => "V",
            Self::Thermometer(_) => "thermometer",
            Self::Arrow { .. } => "arrow",
            Self::Palindrome(_) => "palindrome",
            Self::Between(_) => "between line",
            Self::Renban(_) => "renban line",
            Self::Whispers { .. } => "whispers line",
            Self::Clone { .. } => "clone",
            Self::Quadruple { .. } => "quadruple",
        }
    }
}

/// What a person would call it, such as "the cage of 15 at r4c7".
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {}", self.kind())?;
        if let Self::Cage { sum: Some(sum), .. } | Self::LittleKiller { sum, .. } | Self::Sandwich { sum, .. } = self {
            write!(f, " of {sum}")?;
        }
        match (self, self.cells().as_slice()) {
            (Self::Sandwich { side: Side::Left | Side::Right, index, .. }, _) => {
                write!(f, " in row {}", *index as u128 + 1)
            }
            (Self::Sandwich { index, .. }, _) => write!(f, " in column {}", *index as u128 + 1),
            (Self::Difference { .. } | Self::Ratio { .. } | Self::X(_) | Self::V(_), [a, b]) => {
                write!(f, " between {a} and {b}")
            }
            (Self::Thermometer(_) | Self::Arrow { .. }, [first, .., last]) => write!(f, " from {first} to {last}"),
            (_, [first, ..]) => write!(f, " at {first}"),
            (_, []) => Ok(()),
        }
    }
}
