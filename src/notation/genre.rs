//! What there is to say about a kind of puzzle, beyond its rules.

use std::fmt::{Debug, Display};

use super::Body;
use super::tatham::GameId;
use crate::grid::{GenerateError, Generator, Grid, PuzzleError, TextError, TextReader};

/// A kind of puzzle: its names, and how it is read, written and generated.
///
/// Only [`NAMES`](Self::NAMES) and [`read`](Self::read) are required. Whatever a method leaves unread of its cursor is
/// refused, so none needs to check for that.
///
/// The type is usually a [`Puzzle`](crate::grid::Puzzle) too. One that is only another way to write some puzzles, as
/// [`Killer`](crate::puzzles::Killer) is, converts into an [`AnyPuzzle`](crate::puzzles::AnyPuzzle) instead.
///
/// ```
/// use dwindle::grid::{Clues, Grid, Puzzle, PuzzleError, TextError, TextReader};
/// use dwindle::notation::{Body, Codec, Genre, cells};
/// use dwindle::puzzles::AnyPuzzle;
/// use dwindle::{Model, Var};
///
/// #[derive(Debug, PartialEq)]
/// struct LatinSquare(Grid<Option<i32>>);
///
/// impl Puzzle for LatinSquare {
///     fn rules(&self, model: &mut Model) -> Grid<Var> {
///         let cells = self.0.map(|_| model.var(1..=self.0.height() as i32));
///         cells.lines().for_each(|line| _ = model.all_different(&line));
///         cells
///     }
///
///     fn clues(&self, clues: &mut Clues) {
///         clues.givens(&self.0);
///     }
/// }
///
/// impl Genre for LatinSquare {
///     const NAMES: &[&str] = &["latin"];
///
///     fn read(text: &mut TextReader<'_>) -> Result<Self, TextError> {
///         cells::read_numbers(text).map(Self)
///     }
///
///     fn read_link(body: &mut Body) -> Result<Self, PuzzleError> {
///         body.read_grid(Codec::HEX).map(Self)
///     }
///
///     fn to_link(&self) -> Option<Body> {
///         Body::of_grid(Codec::HEX, &self.0)
///     }
/// }
///
/// let puzzle = LatinSquare::read(&mut TextReader::new("2 2\n1 -\n- -"))?;
/// assert_eq!(AnyPuzzle::new(puzzle).to_link().unwrap(), "https://puzz.link/p?latin/2/2/1i");
/// # Ok::<(), TextError>(())
/// ```
pub trait Genre: Debug + PartialEq + Send + Sync + Sized + 'static {
    /// What a grid's header, a link or `--puzzle` may call it. The first is the one that is shown, and there must be
    /// one. Case, spaces and hyphens do not matter.
    const NAMES: &[&str];

    /// The name in the links that are written.
    const LINK_NAME: &str = Self::NAMES[0];

    /// Whether a grid that names no kind may be taken for this one. Set it only if [`read`](Self::read) refuses the
    /// grids of other kinds, by their symbols or their number of rows.
    const IS_DISTINCTIVE: bool = false;

    /// The usual number of cells in a row, if there is a [generator](Self::generate).
    const GENERATED_SIZE: Option<usize> = None;

    /// Reads a plain grid.
    fn read(text: &mut TextReader<'_>) -> Result<Self, TextError>;

    /// Reads the body of a link to puzz.link.
    fn read_link(_body: &mut Body) -> Result<Self, PuzzleError> {
        Err(PuzzleError::other(format!("a {} cannot be read from a link", Self::NAMES[0])))
    }

    /// Writes what [`read_link`](Self::read_link) reads, if a link can hold this puzzle.
    fn to_link(&self) -> Option<Body> {
        None
    }

    /// Reads a game ID of Simon Tatham's collection.
    fn read_id(_id: &GameId) -> Result<Self, PuzzleError> {
        Err(GameId::of_another_game())
    }

    /// The puzzle as one line that reads back, where that is not to be its link: a game ID, or a grid on
    /// [`one_line`]. A kind that has a generator needs this or [`to_link`](Self::to_link).
    fn to_line(&self) -> Option<String> {
        None
    }

    /// Makes the generator's puzzle number `index`, with `size` cells in a row. It has one solution.
    ///
    /// ```
    /// use dwindle::grid::{self, Generator};
    /// use dwindle::notation::Genre;
    /// use dwindle::puzzles::Futoshiki;
    ///
    /// let puzzle = Futoshiki::generate(4, &mut Generator::new(7), 0)?;
    /// assert!(grid::verdict(&puzzle)?.is_unique());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn generate(_size: usize, _generator: &mut Generator, _index: u64) -> Result<Self, GenerateError> {
        Err(PuzzleError::other(format!("there is no generator for {}", Self::NAMES[0])).into())
    }
}

/// A plain grid of one block, written on one line. A blank or a hole is a `.`.
///
/// ```
/// use dwindle::grid::Grid;
///
/// let givens = Grid::from_rows([[Some(1), None], [None, Some(3)]])?;
/// assert_eq!(dwindle::notation::one_line("fillomino", &givens), "fillomino 2x2: 1 . / . 3");
/// # Ok::<(), dwindle::grid::PuzzleError>(())
/// ```
pub fn one_line(name: &str, grid: &Grid<Option<impl Display>>) -> String {
    let (rows, columns) = grid.size();
    let cell = |place| grid.get(place).and_then(Option::as_ref).map_or(".".into(), ToString::to_string);
    let row = |row| Vec::from_iter((0..columns).map(|column| cell((row, column)))).join(" ");
    format!("{name} {rows}x{columns}: {}", Vec::from_iter((0..rows).map(row)).join(" / "))
}
