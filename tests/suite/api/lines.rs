//! Graph constraints, borders and links, and the puzzles that are made of them.

use std::any::Any;
use std::borrow::Borrow;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::Index;
use std::sync::Arc;

use dwindle::grid::{
    Badge, Border, Borders, Cell, Clues, Corner, Direction, GenerateError, Generator, Grid, Kept, Link, Links, Picture,
    Puzzle, PuzzleError, PuzzleSolver, Ruling, Side, SolveError, Violation, model,
};
use dwindle::puzzles::{Fillomino, Hashi, Heyawake, Masyu, Nurikabe, Pearl, Slitherlink, Yajilin, YajilinCell};
use dwindle::{Condition, Domain, Limited, Model, Posted, Rng, Search, Var};

methods! { Model;
    fn connected_by(it: &mut Model, nodes: usize, edges: impl IntoIterator<Item = (usize, usize, Var)>) -> Posted<'_>;
    fn connected_up_to(
        it: &mut Model,
        chosen: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
        most: Var,
    ) -> Posted<'_>;
    fn single_loop(
        it: &mut Model,
        visited: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize, Var)>,
    ) -> Posted<'_>;
    fn single_path(
        it: &mut Model,
        visited: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize, Var)>,
        from: usize,
        to: usize,
    ) -> Posted<'_>;
    fn areas(
        it: &mut Model,
        sizes: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
    ) -> Posted<'_>;
    fn areas_around(
        it: &mut Model,
        owners: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
        centres: impl IntoIterator<Item = (usize, Var)>,
    ) -> Posted<'_>;
    fn islands(
        it: &mut Model,
        owners: impl IntoIterator<Item: Borrow<Var>>,
        edges: impl IntoIterator<Item = (usize, usize)>,
        centres: impl IntoIterator<Item = (usize, Var)>,
    ) -> Posted<'_>;
    fn name_var(it: &mut Model, var: Var, name: impl Display, values: &[&str]);
    fn var_name(it: &Model, var: Var) -> Option<&str>;
    fn value_name(it: &Model, var: Var, value: i32) -> Option<&str>;
    fn stash[T: Any + Send + Sync](it: &mut Model, value: T);
    fn stashed[T: Any + Send + Sync](it: &Model) -> Option<Arc<T>>;
}

const _: ([Direction; 4], Direction) = (Direction::ORTHOGONAL, Direction::Up.opposite());
const _: (usize, usize) = (Corner::new(0, 1).row(), Corner::new(0, 1).column());
implements!(Corner => Clone + Copy + Debug + Display + Eq + Hash + Ord + Send + Sync);

implements!(Border => Clone + Copy + Debug + Display + Eq + Hash + Ord + Send + Sync);
methods! { Border;
    fn new(cell: Cell, side: Side) -> Border;
    fn corners(it: Border) -> [Corner; 2];
    fn cells(it: Border) -> (Option<Cell>, Cell);
}

implements!(Link => Clone + Copy + Debug + Display + Eq + Hash + Ord + Send + Sync);
methods! { Link;
    fn new(a: Cell, b: Cell) -> Option<Link>;
    fn cells(it: Link) -> [Cell; 2];
    fn between(it: Link) -> impl Iterator<Item = Cell>;
}

implements!(Borders<i32> => Clone + Debug + Eq + Index<Border, Output = i32> + Send + Sync);
methods! { Borders<_>;
    fn from_fn[T, U](grid: &Grid<U>, value: impl FnMut(Border) -> T) -> Borders<T>;
    fn iter[T](it: &Borders<T>) -> impl Iterator<Item = (Border, &T)>;
    fn get[T](it: &Borders<T>, border: Border) -> Option<&T>;
    fn around[T](it: &Borders<T>, cell: Cell) -> impl Iterator<Item = &T>;
    fn corners[T](it: &Borders<T>) -> impl Iterator<Item = Corner>;
    fn at[T](it: &Borders<T>, corner: Corner) -> impl Iterator<Item = &T>;
    fn bools[U](model: &mut Model, grid: &Grid<U>) -> Borders<Var>;
    fn edges(it: &Borders<Var>) -> impl Iterator<Item = (usize, usize, Var)>;
    fn single_loop(it: &Borders<Var>, model: &mut Model) -> Grid<Var>;
    fn parting[U: PartialEq](grid: &Grid<U>, outside: &U) -> Borders<bool>;
    fn verify_single_loop(it: &Borders<bool>) -> Result<(), Violation>;
}

implements!(Links<i32> => Clone + Debug + Eq + Index<Link, Output = i32> + Send + Sync);
methods! { Links<_>;
    fn from_fn[T, U](grid: &Grid<U>, value: impl FnMut(Link) -> T) -> Links<T>;
    fn over_holes[T, U](grid: &Grid<U>, value: impl FnMut(Link) -> T) -> Links<T>;
    fn iter[T](it: &Links<T>) -> impl Iterator<Item = (Link, &T)>;
    fn get[T](it: &Links<T>, link: Link) -> Option<&T>;
    fn towards[T](it: &Links<T>, cell: Cell, direction: Direction) -> Option<&T>;
    fn at[T](it: &Links<T>, cell: Cell) -> impl Iterator<Item = &T>;
    fn crossings[T](it: &Links<T>) -> impl Iterator<Item = (Link, Link)>;
    fn bools[U](model: &mut Model, grid: &Grid<U>) -> Links<Var>;
    fn leaves(it: &Links<Var>, cell: Cell, direction: Direction) -> Condition;
    fn edges(it: &Links<Var>) -> impl Iterator<Item = (usize, usize, Var)>;
    fn single_loop(it: &Links<Var>, model: &mut Model) -> Grid<Var>;
    fn exits(it: &Links<Var>, model: &mut Model, degrees: impl Fn(Cell) -> Domain) -> Grid<Var>;
    fn from_exits(exits: &Grid<i32>) -> Result<Links<bool>, Violation>;
    fn exits_name(exits: i32) -> String;
    fn verify_single_loop(it: &Links<bool>) -> Result<(), Violation>;
    fn areas(it: &Links<bool>) -> impl Iterator<Item = Vec<Cell>>;
}

methods! { Grid<_>;
    fn nodes[T](it: &Grid<T>) -> Grid<usize>;
    fn filled_cells[T](it: &Grid<Option<T>>) -> impl Iterator<Item = (Cell, &T)> + Clone;
}

methods! { Clues;
    fn constraint_on(it: &mut Clues, cell: Cell, name: impl Display, post: impl FnOnce(&mut Model, &Grid<Var>));
    fn stashed[T: Any + Send + Sync](it: &Clues) -> Arc<T>;
}

variants!(Badge: Ring, ..);
variants!(Ruling: Usual, Dots, Bare, ..);
implements!(Ruling => Clone + Copy + Debug + Eq + Hash + Send + Sync);
methods! { Picture;
    fn ruling(it: &mut Picture, ruling: Ruling);
    fn sign(it: &mut Picture, cell: Cell, sign: char);
    fn pearl(it: &mut Picture, cell: Cell, is_black: bool);
    fn arrow(it: &mut Picture, cell: Cell, direction: Direction, clue: i32);
    fn link(it: &mut Picture, link: Link, strands: usize);
    fn exits(it: &mut Picture, solution: Option<&Grid<i32>>);
    fn borders(it: &mut Picture, lines: &Borders<bool>);
}

methods! { Generator;
    fn generate_from[P: Puzzle](
        it: &mut Generator,
        index: u64,
        with_every_clue: impl FnMut(&mut Rng) -> P,
    ) -> Result<(P, Kept), GenerateError>;
}

methods! { Kept;
    fn of[T: Clone](it: &Kept, printed: &Grid<Option<T>>) -> Grid<Option<T>>;
}

methods! { PuzzleSolver;
    fn search_for['a](
        it: &'a mut PuzzleSolver,
        puzzle: &dyn Puzzle,
    ) -> Result<(Search<'a, Limited>, &'a Grid<Var>), SolveError>;
}

function! {
    fn model(puzzle: &dyn Puzzle) -> Result<(Model, Grid<Var>), PuzzleError>;
}

implements!(Slitherlink => Clone + Debug + Eq + Hash + Puzzle + Send + Sync);
methods! { Slitherlink;
    fn new(numbers: Grid<Option<i32>>) -> Result<Slitherlink, PuzzleError>;
    fn generate(rows: usize, columns: usize, generator: &mut Generator, index: u64) -> Result<Slitherlink, GenerateError>;
    fn numbers(it: &Slitherlink) -> &Grid<Option<i32>>;
}

variants!(Pearl: White, Black);
implements!(Pearl => Clone + Copy + Debug + Eq + Hash + Send + Sync);
implements!(Masyu => Clone + Debug + Eq + Hash + Puzzle + Send + Sync);
methods! { Masyu;
    fn new(pearls: Grid<Option<Pearl>>) -> Result<Masyu, PuzzleError>;
    fn generate(rows: usize, columns: usize, generator: &mut Generator, index: u64) -> Result<Masyu, GenerateError>;
    fn pearls(it: &Masyu) -> &Grid<Option<Pearl>>;
}

variants!(YajilinCell: Open, Arrow(Direction, i32), Mute, ..);
implements!(YajilinCell => Clone + Copy + Debug + Eq + Hash + Send + Sync);
implements!(Yajilin => Clone + Debug + Eq + Hash + Puzzle + Send + Sync);
methods! { Yajilin;
    fn new(cells: Grid<YajilinCell>) -> Result<Yajilin, PuzzleError>;
    fn cells(it: &Yajilin) -> &Grid<YajilinCell>;
}

implements!(Hashi => Clone + Debug + Eq + Hash + Puzzle + Send + Sync);
methods! { Hashi;
    fn new(islands: Grid<Option<i32>>) -> Result<Hashi, PuzzleError>;
    fn islands(it: &Hashi) -> &Grid<Option<i32>>;
}

implements!(Heyawake => Clone + Debug + Eq + Hash + Puzzle + Send + Sync);
methods! { Heyawake;
    fn new[Id: Eq + Hash](numbers: Grid<Option<i32>>, ids: &Grid<Id>) -> Result<Heyawake, PuzzleError>;
    fn numbers(it: &Heyawake) -> &Grid<Option<i32>>;
    fn rooms(it: &Heyawake) -> &Grid<usize>;
}

implements!(Nurikabe => Clone + Debug + Eq + Hash + Puzzle + Send + Sync);
methods! { Nurikabe;
    fn new(islands: Grid<Option<i32>>) -> Result<Nurikabe, PuzzleError>;
    fn islands(it: &Nurikabe) -> &Grid<Option<i32>>;
}

implements!(Fillomino => Clone + Debug + Eq + Hash + Puzzle + Send + Sync);
methods! { Fillomino;
    fn new(givens: Grid<Option<i32>>) -> Result<Fillomino, PuzzleError>;
    fn givens(it: &Fillomino) -> &Grid<Option<i32>>;
}

#[cfg(feature = "formats")]
mod kinds {
    use dwindle::formats::{AnyPuzzle, Kind};

    use super::*;

    variants!(Kind: Slitherlink, Masyu, Yajilin, Hashi, Heyawake, Nurikabe, Fillomino, ..);
    variants!(AnyPuzzle: Slitherlink(Slitherlink), Masyu(Masyu), Yajilin(Yajilin), Hashi(Hashi), ..);
    variants!(AnyPuzzle: Heyawake(Heyawake), Nurikabe(Nurikabe), Fillomino(Fillomino), ..);
}
