//! Sudoku and its variants.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::str::FromStr;

use dwindle::grid::{Cell, Direction, GenerateError, Generator, Grid, Picture, Puzzle, PuzzleError, Side, Violation};
use dwindle::sudoku::{Alphabet, Board, BoardError, Clash, CustomRule, Rule, Shape, Variant, rules};
use dwindle::{Method, Model, Var, Verdict};

variants!(Alphabet: FromOne, FromZero, Letters, LowerFromOne, LowerFromZero, LowerLetters, ..);
implements!(Alphabet => Clone + Copy + Debug + Default + Eq + Hash + PartialEq + Send + Sync);
methods! { Alphabet;
    fn symbol(it: Alphabet, value: i32) -> Option<char>;
}

implements!(Board => Clone + Debug + Display + Eq + FromStr<Err = BoardError> + Hash + PartialEq + Puzzle + Send);
implements!(Board => Sync);
implements!(for[T: Copy + TryInto<i32> + Display, const N: usize] Board => TryFrom<[[T; N]; N], Error = BoardError>);
implements!(for['r, T: Copy + TryInto<i32> + Display] Board => TryFrom<&'r [Vec<T>], Error = BoardError>);
implements!(for[T: Copy + TryInto<i32> + Display] Board => TryFrom<Vec<Vec<T>>, Error = BoardError>);
implements!(for['r, T: From<u8>] Vec<Vec<T>> => From<&'r Board>);
implements!(for['r, T: From<u8>, const N: usize] [[T; N]; N] => TryFrom<&'r Board, Error = BoardError>);
methods! { Board;
    fn blank(shape: Shape) -> Board;
    fn from_values[T: Copy + TryInto<i32> + Display](
        shape: Shape,
        values: impl IntoIterator<Item = T>,
    ) -> Result<Board, BoardError>;
    fn with_shape(it: Board, shape: Shape) -> Result<Board, BoardError>;
    fn shape(it: &Board) -> Shape;
    fn size(it: &Board) -> usize;
    fn alphabet(it: &Board) -> Alphabet;
    fn value(it: &Board, cell: Cell) -> Option<i32>;
    fn candidates(it: &Board, cell: Cell) -> impl Iterator<Item = i32> + Clone + use<>;
    fn set(it: &mut Board, cell: Cell, value: i32) -> Result<(), BoardError>;
    fn set_candidates(it: &mut Board, cell: Cell, values: impl IntoIterator<Item = i32>) -> Result<(), BoardError>;
    fn clash(it: &Board) -> Option<Clash>;
    fn generate(shape: Shape, generator: &mut Generator, index: u64) -> Result<Board, GenerateError>;
    fn solve(it: &Board) -> Option<Board>;
    fn solve_with(it: &Board, method: Method) -> Option<Board>;
    fn verdict(it: &Board) -> Verdict<Board>;
    fn verdicts(boards: &[Board]) -> Vec<Verdict<Board>>;
    fn count(it: &Board) -> u64;
    fn solutions(it: &Board) -> impl Iterator<Item = Board> + use<>;
    fn to_line(it: &Board) -> String;
}

implements!(Clash => Clone + Debug + Display + Eq + PartialEq + Send + Sync);
methods! { Clash;
    fn cells(it: &Clash) -> [Cell; 2];
    fn value(it: &Clash) -> i32;
}

variants! { BoardError:
    Size { size: usize, .. }, RowCount { found: usize, expected: usize, .. },
    RowLength { row: usize, found: usize, expected: usize, .. }, CellCount { found: usize, expected: usize, .. },
    Value { cell: Cell, found: String, size: usize, .. }, OffGrid { cell: Cell, .. },
    PencilMark { cell: Cell, found: char, place: i32, .. }, TrailingText, IrregularBars,
    AmbiguousZero { largest: char, .. }, ..
}
implements!(BoardError => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);

function! {
    fn rules(model: &mut Model, shape: Shape) -> Grid<Var>;
}

const _: Shape = Shape::CLASSIC;
implements!(Shape => Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);
methods! { Shape;
    fn new(box_height: usize, box_width: usize) -> Result<Shape, BoardError>;
    fn of_size(size: usize) -> Result<Shape, BoardError>;
    fn size(it: Shape) -> usize;
    fn box_height(it: Shape) -> usize;
    fn box_width(it: Shape) -> usize;
    fn box_of(it: Shape, cell: Cell) -> usize;
}

implementable! { CustomRule;
    required {
        fn name(&self) -> String;
        fn post(&self, model: &mut Model, cells: &Grid<Var>);
        fn check(&self, solution: &Grid<i32>) -> Result<(), Violation>;
    }
    provided {
        fn draw(&self, picture: &mut Picture);
    }
}

variants! { Rule:
    RisingDiagonal, FallingDiagonal, DisjointGroups, AntiKnight, AntiKing, NonConsecutive, NegativeRatio(i32),
    NegativeXv, ExtraRegion(Vec<Cell>), Cage { cells: Vec<Cell>, sum: Option<i32> },
    LittleKiller { start: Cell, direction: Direction, sum: i32 }, Sandwich { side: Side, index: usize, sum: i32 },
    Odd(Cell), Even(Cell), Minimum(Cell), Maximum(Cell), Difference { cells: [Cell; 2], by: i32 },
    Ratio { cells: [Cell; 2], times: i32 }, X([Cell; 2]), V([Cell; 2]), Thermometer(Vec<Cell>),
    Arrow { bulb: Vec<Cell>, shaft: Vec<Cell> }, Palindrome(Vec<Cell>), Between(Vec<Cell>), Renban(Vec<Cell>),
    Whispers { line: Vec<Cell>, gap: i32 }, Clone { cells: Vec<Cell>, copy: Vec<Cell> },
    Quadruple { cells: Vec<Cell>, values: Vec<i32> }, SlowThermometer(Vec<Cell>), Nabner(Vec<Cell>),
    Entropic(Vec<Cell>), Modular(Vec<Cell>), RegionSum(Vec<Cell>), Zipper(Vec<Cell>), DoubleArrow(Vec<Cell>),
    XSum { side: Side, index: usize, sum: i32 }, Skyscraper { side: Side, index: usize, seen: i32 }, RowIndexer(Cell),
    ColumnIndexer(Cell), BoxIndexer(Cell), ..
}
implements!(Rule => Clone + Debug + Display + Eq + Hash + PartialEq + Send + Sync);

implements!(Variant => Clone + Debug + Eq + From<Board> + Hash + PartialEq + Puzzle + Send + Sync);
methods! { Variant;
    fn new(board: Board) -> Variant;
    fn set_regions[Id: Eq + Hash](it: &mut Variant, ids: &Grid<Id>) -> Result<(), PuzzleError>;
    fn add(it: &mut Variant, rule: Rule) -> Result<(), PuzzleError>;
    fn add_custom(it: &mut Variant, rule: impl CustomRule);
    fn board(it: &Variant) -> &Board;
    fn regions(it: &Variant) -> &Grid<usize>;
    fn added_rules(it: &Variant) -> &[Rule];
    fn decorations(it: &Variant) -> &[String];
    fn generate(it: &Variant, generator: &mut Generator, index: u64) -> Result<Variant, GenerateError>;
}

implements!(Box<dyn CustomRule> => CustomRule);

methods! { Board;
    fn generate_each(
        shape: Shape,
        generator: &mut Generator,
        indices: impl IntoIterator<Item = u64>,
    ) -> Vec<Result<Board, GenerateError>>;
}
