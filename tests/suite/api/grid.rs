//! Grids, and reading them.

use std::borrow::Borrow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::iter::FusedIterator;
use std::ops::{Index, IndexMut, RangeInclusive};
use std::str::FromStr;

use dwindle::grid::{
    Adjacency, Cell, Direction, Grid, Group, GroupIter, MAX_LATIN_SIDE, MAX_SIDE, PuzzleError, Side, TextError,
    TextReader, Violation, check_size, number_or_blank,
};

variants!(Adjacency: Orthogonal, King, Knight, ..);
implements!(Adjacency => Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);

implements!(Cell => Clone + Copy + Debug + Display + Eq + From<(usize, usize)> + FromStr<Err = PuzzleError> + Hash);
implements!(Cell => Ord + PartialEq + PartialOrd + Send + Sync);
methods! { Cell;
    fn new(row: usize, column: usize) -> Cell;
    fn row(it: Cell) -> usize;
    fn column(it: Cell) -> usize;
    fn offset(it: Cell, down: isize, right: isize) -> Option<Cell>;
    fn step(it: Cell, direction: Direction) -> Option<Cell>;
}

variants!(Direction: Up, Down, Left, Right, UpLeft, UpRight, DownLeft, DownRight);
implements!(Direction => Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);
methods! { Direction;
    fn offset(it: Direction) -> (isize, isize);
}

variants!(Side: Top, Bottom, Left, Right);
const _: [Side; 4] = Side::ALL;
implements!(Side => Clone + Copy + Debug + Display + Eq + Hash + Ord + PartialEq + PartialOrd + Send + Sync);

implements!(for[T: Send] Grid<T> => Send);
implements!(for[T: Sync] Grid<T> => Sync);
implements!(for[T: Clone] Grid<T> => Clone);
implements!(for[T: Debug] Grid<T> => Debug);
implements!(for[T: PartialEq] Grid<T> => PartialEq);
implements!(for[T: Eq] Grid<T> => Eq);
implements!(for[T: Hash] Grid<T> => Hash);
implements!(for[T, C: Into<Cell>] Grid<T> => Index<C, Output = T> + IndexMut<C>);
methods! { Grid<T>;
    fn check_cells[T](it: &Grid<T>, cells: impl IntoIterator<Item: Borrow<Cell>>) -> Result<(), PuzzleError>;
    fn check_shape[T](it: &Grid<T>, rows: usize, columns: usize) -> Result<(), PuzzleError>;
    fn from_fn[T](rows: usize, columns: usize, value: impl FnMut(Cell) -> T) -> Grid<T>;
    fn filled[T: Clone](rows: usize, columns: usize, value: T) -> Grid<T>;
    fn with_holes[T](rows: usize, columns: usize, value: impl FnMut(Cell) -> Option<T>) -> Grid<T>;
    fn from_rows[T](rows: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Result<Grid<T>, PuzzleError>;
    fn height[T](it: &Grid<T>) -> usize;
    fn width[T](it: &Grid<T>) -> usize;
    fn size[T](it: &Grid<T>) -> (usize, usize);
    fn contains[T](it: &Grid<T>, cell: impl Into<Cell>) -> bool;
    fn get[T](it: &Grid<T>, cell: impl Into<Cell>) -> Option<&T>;
    fn get_mut[T](it: &mut Grid<T>, cell: impl Into<Cell>) -> Option<&mut T>;
    fn iter[T](it: &Grid<T>) -> impl Iterator<Item = (Cell, &T)> + Clone;
    fn cells[T](it: &Grid<T>) -> impl Iterator<Item = Cell> + Clone;
    fn values[T](it: &Grid<T>) -> impl Iterator<Item = &T> + Clone;
    fn map['a, T, U](it: &'a Grid<T>, convert: impl FnMut(&'a T) -> U) -> Grid<U>;
    fn filter_map['a, T, U](it: &'a Grid<T>, convert: impl FnMut(Cell, &'a T) -> Option<U>) -> Grid<U>;
    fn within[T: Clone](it: &Grid<T>, top_left: Cell, rows: usize, columns: usize) -> Grid<T>;
    fn at[T](it: &Grid<T>, cells: impl IntoIterator<Item: Borrow<Cell>>) -> Group<'_, T>;
    fn row[T](it: &Grid<T>, row: usize) -> Group<'_, T>;
    fn column[T](it: &Grid<T>, column: usize) -> Group<'_, T>;
    fn rows[T](it: &Grid<T>) -> impl Iterator<Item = Group<'_, T>>;
    fn columns[T](it: &Grid<T>) -> impl Iterator<Item = Group<'_, T>>;
    fn lines[T](it: &Grid<T>) -> impl Iterator<Item = Group<'_, T>>;
    fn diagonals[T](it: &Grid<T>) -> [Group<'_, T>; 2];
    fn boxes[T](it: &Grid<T>, rows: usize, columns: usize) -> impl Iterator<Item = Group<'_, T>>;
    fn windows[T](it: &Grid<T>, rows: usize, columns: usize) -> impl Iterator<Item = Group<'_, T>>;
    fn regions['it, T, Id: Eq + Hash](
        it: &'it Grid<T>,
        ids: &Grid<Id>,
    ) -> impl Iterator<Item = Group<'it, T>> + use<'it, T, Id>;
    fn areas[T](it: &Grid<T>, adjacency: Adjacency) -> impl Iterator<Item = Group<'_, T>>;
    fn neighbours[T](it: &Grid<T>, cell: Cell, adjacency: Adjacency) -> Group<'_, T>;
    fn pairs[T](it: &Grid<T>, adjacency: Adjacency) -> impl Iterator<Item = (Cell, Cell)>;
    fn edges[T](it: &Grid<T>, adjacency: Adjacency) -> impl Iterator<Item = (usize, usize)>;
    fn ray[T](it: &Grid<T>, start: Cell, direction: Direction) -> Group<'_, T>;
    fn seen_from[T](it: &Grid<T>, side: Side, index: usize) -> Group<'_, T>;
}
methods! { Grid<Option<i32>>;
    fn check_range(it: &Grid<Option<i32>>, values: RangeInclusive<i32>) -> Result<(), PuzzleError>;
}
methods! { Grid<i32>;
    fn verify_fills[T](it: &Grid<i32>, shape: &Grid<T>, values: RangeInclusive<i32>) -> Result<(), Violation>;
    fn verify_keeps(it: &Grid<i32>, givens: &Grid<Option<i32>>) -> Result<(), Violation>;
}

const _: usize = MAX_LATIN_SIDE;

const _: usize = MAX_SIDE;

function! {
    fn check_size(rows: usize, columns: usize) -> Result<(), PuzzleError>;
}

variants! { PuzzleError:
    Size { rows: usize, columns: usize, .. }, RowLength { row: usize, found: usize, expected: usize, .. },
    Shape { found: (usize, usize), expected: (usize, usize), .. }, CellName(String), OffGrid(Cell),
    Value { cell: Cell, value: i64, min: i32, max: i32, .. },
    RegionSize { cell: Cell, found: usize, expected: usize, .. }, MissingClue(Cell), TwoClues(Cell, Cell),
    At { cell: Cell, cause: String, .. }, Other(String), ..
}
implements!(PuzzleError => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);
methods! { PuzzleError;
    fn at(cell: Cell, cause: impl Into<String>) -> PuzzleError;
    fn cell(it: &PuzzleError) -> Option<Cell>;
}

implements!(Violation => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);
methods! { Violation;
    fn new(rule: impl Display, cells: &[Cell]) -> Violation;
    fn unless(holds: bool, rule: impl Display, cells: &[Cell]) -> Result<(), Violation>;
    fn rule(it: &Violation) -> &str;
    fn cells(it: &Violation) -> &[Cell];
}

implements!(for['a, T: Sync] Group<'a, T> => Send + Sync);
implements!(for['a, T: Clone] Group<'a, T> => Clone);
implements!(for['a, T: Debug] Group<'a, T> => Debug);
implements!(for['a, T: PartialEq] Group<'a, T> => PartialEq);
implements!(for['a, T: Eq] Group<'a, T> => Eq);
implements!(for['a, T] Group<'a, T> => IntoIterator<Item = &'a T, IntoIter = GroupIter<'a, T>>);
implements!(for['a, T] &Group<'a, T> => IntoIterator<Item = &'a T, IntoIter = GroupIter<'a, T>>);
methods! { Group<'_, i32>;
    fn verify_distinct(it: &Group<'_, i32>) -> Result<(), Violation>;
}
methods! { Group<'a, T>;
    fn name['it, 'a, T](it: &'it Group<'a, T>) -> &'it str;
    fn cells['it, 'a, T](it: &'it Group<'a, T>) -> &'it [Cell];
    fn iter['a, T](it: &Group<'a, T>) -> GroupIter<'a, T>;
    fn to_vec['a, T: Clone](it: &Group<'a, T>) -> Vec<T>;
    fn len['a, T](it: &Group<'a, T>) -> usize;
    fn is_empty['a, T](it: &Group<'a, T>) -> bool;
}

implements!(for['a, T: Sync] GroupIter<'a, T> => Send + Sync);
implements!(for['a, T: Debug] GroupIter<'a, T> => Debug);
implements!(for[T] GroupIter<'_, T> => Clone + DoubleEndedIterator + ExactSizeIterator + FusedIterator);
implements!(for['a, T] GroupIter<'a, T> => Iterator<Item = &'a T>);

implements!(TextError => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);
methods! { TextError;
    fn line(it: &TextError) -> u64;
    fn cause(it: &TextError) -> &str;
}

implements!(for['a] TextReader<'a> => Clone + Debug + Send + Sync);
methods! { TextReader<'a>;
    fn new['a](text: &'a str) -> TextReader<'a>;
    fn without_comments['a](text: &'a str) -> TextReader<'a>;
    fn peek['a](it: &TextReader<'a>) -> Option<&'a str>;
    fn line['a](it: &mut TextReader<'a>) -> Result<&'a str, TextError>;
    fn size['a](it: &mut TextReader<'a>) -> Result<(usize, usize), TextError>;
    fn row['a, T, E: Display](
        it: &mut TextReader<'a>,
        length: usize,
        parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Vec<T>, TextError>;
    fn block['a, T, E: Display](
        it: &mut TextReader<'a>,
        rows: usize,
        columns: usize,
        parse: impl FnMut(&'a str) -> Result<T, E>,
    ) -> Result<Grid<T>, TextError>;
    fn finish['a](it: &mut TextReader<'a>) -> Result<(), TextError>;
    fn error['a](it: &TextReader<'a>, cause: impl Display) -> TextError;
    fn locate['a](it: &TextReader<'a>, block: usize, error: &PuzzleError) -> TextError;
}

function! {
    fn number_or_blank(word: &str) -> Result<Option<i32>, &'static str>;
}
