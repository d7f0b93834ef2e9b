//! The other built-in puzzles.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use dwindle::grid::{Cell, GenerateError, Generator, Grid, Puzzle, PuzzleError, Side};
use dwindle::puzzles::{Binairo, Futoshiki, Kakuro, KakuroCell, KenKen, Nonogram, Operation, Skyscrapers, StarBattle};

implements!(Binairo => Clone + Debug + Eq + Hash + PartialEq + Puzzle + Send + Sync);
methods! { Binairo;
    fn new(givens: Grid<Option<i32>>) -> Result<Binairo, PuzzleError>;
    fn with_unique_lines(it: Binairo) -> Binairo;
    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Binairo, GenerateError>;
    fn givens(it: &Binairo) -> &Grid<Option<i32>>;
    fn has_unique_lines(it: &Binairo) -> bool;
}

implements!(Futoshiki => Clone + Debug + Eq + Hash + PartialEq + Puzzle + Send + Sync);
methods! { Futoshiki;
    fn new(
        givens: Grid<Option<i32>>,
        less_than: impl IntoIterator<Item = (Cell, Cell)>,
    ) -> Result<Futoshiki, PuzzleError>;
    fn adjacent(
        givens: Grid<Option<i32>>,
        bars: impl IntoIterator<Item = (Cell, Cell)>,
    ) -> Result<Futoshiki, PuzzleError>;
    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Futoshiki, GenerateError>;
    fn givens(it: &Futoshiki) -> &Grid<Option<i32>>;
    fn signs(it: &Futoshiki) -> impl Iterator<Item = (Cell, Cell)>;
    fn is_adjacent(it: &Futoshiki) -> bool;
}

implements!(Kakuro => Clone + Debug + Eq + Hash + PartialEq + Puzzle + Send + Sync);
methods! { Kakuro;
    fn new(layout: Grid<KakuroCell>) -> Result<Kakuro, PuzzleError>;
    fn layout(it: &Kakuro) -> &Grid<KakuroCell>;
}

variants!(KakuroCell: White, Given(i32), Black, Sums { down: Option<i32>, across: Option<i32> }, ..);
implements!(KakuroCell => Clone + Copy + Debug + Eq + Hash + PartialEq + Send + Sync);

implements!(KenKen => Clone + Debug + Eq + Hash + PartialEq + Puzzle + Send + Sync);
methods! { KenKen;
    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<KenKen, GenerateError>;
    fn new(size: usize, cages: impl IntoIterator<Item = (Vec<Cell>, Operation, u64)>) -> Result<KenKen, PuzzleError>;
    fn size(it: &KenKen) -> usize;
    fn cages(it: &KenKen) -> impl Iterator<Item = (&[Cell], Operation, u64)>;
}

variants!(Operation: Add, Subtract, Multiply, Divide, ..);
implements!(Operation => Clone + Copy + Debug + Display + Eq + Hash + PartialEq + Send + Sync);

implements!(Nonogram => Clone + Debug + Eq + Hash + PartialEq + Puzzle + Send + Sync);
methods! { Nonogram;
    fn new(rows: Vec<Vec<usize>>, columns: Vec<Vec<usize>>) -> Result<Nonogram, PuzzleError>;
    fn with_givens(it: Nonogram, givens: Grid<Option<i32>>) -> Result<Nonogram, PuzzleError>;
    fn rows(it: &Nonogram) -> impl Iterator<Item = &[usize]>;
    fn columns(it: &Nonogram) -> impl Iterator<Item = &[usize]>;
    fn givens(it: &Nonogram) -> &Grid<Option<i32>>;
}

implements!(Skyscrapers => Clone + Debug + Eq + Hash + PartialEq + Puzzle + Send + Sync);
methods! { Skyscrapers;
    fn new(
        givens: Grid<Option<i32>>,
        views: impl IntoIterator<Item = (Side, usize, usize)>,
    ) -> Result<Skyscrapers, PuzzleError>;
    fn generate(size: usize, generator: &mut Generator, index: u64) -> Result<Skyscrapers, GenerateError>;
    fn givens(it: &Skyscrapers) -> &Grid<Option<i32>>;
    fn views(it: &Skyscrapers) -> impl Iterator<Item = (Side, usize, usize)>;
}

implements!(StarBattle => Clone + Debug + Eq + Hash + PartialEq + Puzzle + Send + Sync);
methods! { StarBattle;
    fn new[Id: Eq + Hash](ids: &Grid<Id>, stars: usize) -> Result<StarBattle, PuzzleError>;
    fn regions(it: &StarBattle) -> &Grid<usize>;
    fn stars(it: &StarBattle) -> usize;
}
