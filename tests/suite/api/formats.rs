//! Puzzle files and batches.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Read;
use std::ops::ControlFlow;
use std::str::FromStr;

use dwindle::formats::limits::{LINE_BYTES, NESTING, RECORD_BYTES, RULE_CELLS};
use dwindle::formats::{AnyPuzzle, Batch, Cause, Kind, ReadError, Reader, Record, UnknownKind};
use dwindle::grid::{GenerateError, Generator, Grid, Puzzle, TextError};
use dwindle::puzzles::{Binairo, Futoshiki, Kakuro, KenKen, Nonogram, Skyscrapers, StarBattle};
use dwindle::sudoku::{Board, BoardError, Shape, Variant};

const _: usize = LINE_BYTES;

const _: usize = RECORD_BYTES;

const _: usize = NESTING;

const _: usize = RULE_CELLS;

variants! { AnyPuzzle:
    Sudoku(Board), Variant(Variant), KenKen(KenKen), Futoshiki(Futoshiki), Skyscrapers(Skyscrapers), Kakuro(Kakuro),
    Nonogram(Nonogram), Binairo(Binairo), StarBattle(StarBattle), ..
}
implements!(AnyPuzzle => Clone + Debug + Eq + PartialEq + Send + Sync);
methods! { AnyPuzzle;
    fn generate(kind: Kind, size: usize, generator: &mut Generator, index: u64) -> Result<AnyPuzzle, GenerateError>;
    fn kind(it: &AnyPuzzle) -> Kind;
    fn as_puzzle(it: &AnyPuzzle) -> &dyn Puzzle;
    fn to_line(it: &AnyPuzzle) -> Option<String>;
    fn solution_line(it: &AnyPuzzle, solution: &Grid<i32>) -> String;
}

implements!(Batch => Clone + Debug + Default + Send + Sync);
methods! { Batch;
    fn new() -> Batch;
    fn threads(it: Batch, threads: usize) -> Batch;
    fn run[T: Send, S, R: Send, E: Send](
        it: &Batch,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, T) -> R + Sync,
        deliver: impl FnMut(Vec<R>) -> Result<(), E> + Send,
    ) -> Result<(), E>;
    fn run_together[T: Send, S, R: Send, E: Send](
        it: &Batch,
        items: impl IntoIterator<Item = T, IntoIter: Send>,
        start: impl Fn() -> S + Sync,
        work: impl Fn(&mut S, &[T], &mut dyn FnMut(R) -> ControlFlow<()>) -> ControlFlow<()> + Sync,
        deliver: impl FnMut(Vec<R>) -> Result<(), E> + Send,
    ) -> Result<(), E>;
}

variants! { Cause:
    Malformed(String), WrongCount { what: &'static str, expected: usize, found: usize, .. }, BadPuzzle(String),
    UnknownRule(String), Ambiguous(Vec<Kind>), SpreadsheetDamage(String),
    TooLarge { what: &'static str, limit: usize, .. }, Io(String), ..
}
implements!(Cause => Clone + Debug + Display + Eq + From<BoardError> + PartialEq + Send + Sync + std::error::Error);

implements!(ReadError => Clone + Debug + Display + Eq + From<TextError> + PartialEq + Send + Sync + std::error::Error);
methods! { ReadError;
    fn line(it: &ReadError) -> u64;
    fn cause(it: &ReadError) -> &Cause;
}

variants! { Kind:
    Sudoku, Killer, Jigsaw, Variant, KenKen, Futoshiki, Skyscrapers, Kakuro, Nonogram, Binairo, StarBattle, ..
}
const _: &[Kind] = Kind::ALL;
implements!(Kind => Clone + Copy + Debug + Display + Eq + FromStr<Err = UnknownKind> + Hash + PartialEq + Send + Sync);
methods! { Kind;
    fn name(it: Kind) -> &'static str;
    fn generated_size(it: Kind) -> Option<usize>;
}

implements!(UnknownKind => Clone + Debug + Display + Eq + PartialEq + Send + Sync + std::error::Error);

implements!(for[R: Send] Reader<R> => Send);
implements!(for[R: Sync] Reader<R> => Sync);
implements!(for[R: Read] Reader<R> => Iterator<Item = Record>);
implements!(for[R] Reader<R> => Debug);
methods! { Reader<R>;
    fn new[R: Read](input: R) -> Reader<R>;
    fn kind[R: Read](it: Reader<R>, kind: Kind) -> Reader<R>;
    fn boxes[R: Read](it: Reader<R>, shape: Shape) -> Reader<R>;
    fn skipped_lines[R: Read](it: &Reader<R>) -> &[u64];
}

implements!(Record => Clone + Debug + Send + Sync);
methods! { Record;
    fn line(it: &Record) -> u64;
    fn title(it: &Record) -> Option<&str>;
    fn puzzle(it: &Record) -> Result<AnyPuzzle, ReadError>;
}

methods! { Batch;
    fn least_share(it: Batch, least_share: usize) -> Batch;
}

implements!(Record => std::panic::UnwindSafe + std::panic::RefUnwindSafe);
implements!(Reader<std::fs::File> => std::panic::UnwindSafe + std::panic::RefUnwindSafe);
