use crate::grid::{Cell, Direction, Side};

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
    /// Values never fall from the bulb, which is the first cell.
    SlowThermometer(Vec<Cell>),
    /// No two of the cells are equal or consecutive.
    Nabner(Vec<Cell>),
    /// Any three cells in a row hold a low, a middle and a high value: on a 9x9, one each of 1-3, 4-6 and 7-9.
    Entropic(Vec<Cell>),
    /// Any three cells in a row leave different remainders when divided by 3.
    Modular(Vec<Cell>),
    /// Each stretch of the line within one box or region has the same sum. A line that ends on its first cell is a loop.
    RegionSum(Vec<Cell>),
    /// Cells equally far from the middle of the line have the same sum, which is the middle cell if there is one.
    Zipper(Vec<Cell>),
    /// The two ends of the line add up to the cells between.
    DoubleArrow(Vec<Cell>),
    /// Seen from `side`, the first X cells of the row or column `index` (from 0) add up to `sum`, where X is the first.
    XSum { side: Side, index: usize, sum: i32 },
    /// From `side`, so many values of the row or column `index` (from 0) are `seen`: larger than all before them.
    Skyscraper { side: Side, index: usize, seen: i32 },
    /// If the cell is in row R and holds V, then row V of its column holds R.
    RowIndexer(Cell),
    /// If the cell is in column C and holds V, then column V of its row holds C.
    ColumnIndexer(Cell),
    /// If the cell is the P-th of its box or region in reading order, and holds V, then the V-th holds P.
    BoxIndexer(Cell),
}
