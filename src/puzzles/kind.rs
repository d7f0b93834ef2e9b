//! A kind of puzzle as a value, a list of kinds, and a puzzle of any kind.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use super::jigsaw::Jigsaw;
use super::killer::Killer;
use crate::grid::{GenerateError, Generator, Grid, MAX_SIDE, Puzzle, PuzzleError, TextError, TextReader};
use crate::notation::tatham::GameId;
use crate::notation::{Body, Genre};
use crate::sudoku::{Alphabet, Board, Rule, Variant};

/// A [`Genre`] as a value. Two are equal if they have the same name.
#[derive(Clone, Copy)]
pub struct Kind(&'static Methods);

/// The items of a [`Genre`] that need no puzzle.
struct Methods {
    names: &'static [&'static str],
    is_distinctive: bool,
    generated_size: Option<usize>,
    read: fn(&mut TextReader<'_>) -> Result<AnyPuzzle, TextError>,
    read_link: fn(&mut Body) -> Result<AnyPuzzle, PuzzleError>,
    read_id: fn(&GameId) -> Result<AnyPuzzle, PuzzleError>,
    generate: fn(usize, &mut Generator, u64) -> Result<AnyPuzzle, GenerateError>,
}

impl Kind {
    /// Classic sudoku, of any size: the kind of [`Board`].
    #[allow(non_upper_case_globals)] // It is named as `AnyPuzzle::Sudoku` is.
    pub const Sudoku: Self = Self::of::<Board>();

    /// The kind of a type of puzzle.
    pub const fn of<P: Genre + Into<AnyPuzzle>>() -> Self {
        Self(&Methods {
            names: P::NAMES,
            is_distinctive: P::IS_DISTINCTIVE,
            generated_size: P::GENERATED_SIZE,
            read: |text| P::read(text).map(P::into),
            read_link: |body| P::read_link(body).map(P::into),
            read_id: |id| P::read_id(id).map(P::into),
            generate: |size, generator, index| P::generate(size, generator, index).map(P::into),
        })
    }

    /// The name that is shown.
    pub fn name(self) -> &'static str {
        self.0.names[0]
    }

    /// Every name, the one that is shown first.
    pub fn names(self) -> &'static [&'static str] {
        self.0.names
    }

    /// Whether this is a sudoku, with or without further rules.
    pub fn is_sudoku(self) -> bool {
        [Self::Sudoku, Self::of::<Killer>(), Self::of::<Jigsaw>(), Self::of::<Variant>()].contains(&self)
    }

    /// See [`Genre::IS_DISTINCTIVE`].
    pub fn is_distinctive(self) -> bool {
        self.0.is_distinctive
    }

    /// The usual number of cells in a row, if puzzles of this kind can be [generated](AnyPuzzle::generate).
    pub fn generated_size(self) -> Option<usize> {
        self.0.generated_size
    }

    /// Reads a plain grid, and refuses any line that is left.
    pub fn read(self, text: &mut TextReader<'_>) -> Result<AnyPuzzle, TextError> {
        let puzzle = (self.0.read)(text)?;
        text.finish().map(|()| puzzle)
    }

    /// Reads a link's body, and refuses anything that is left of it.
    pub fn read_link(self, mut body: Body) -> Result<AnyPuzzle, PuzzleError> {
        let puzzle = (self.0.read_link)(&mut body)?;
        body.finish().map(|()| puzzle)
    }

    /// Reads a game ID.
    pub fn read_id(self, id: &GameId) -> Result<AnyPuzzle, PuzzleError> {
        (self.0.read_id)(id)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Kind {}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The kinds that a reader or a command knows.
///
/// ```
/// use dwindle::puzzles::{Kind, Kinds, StarBattle};
///
/// assert_eq!(Kinds::builtin().find("Star Battle"), Some(Kind::of::<StarBattle>()));
/// assert_eq!(Kinds::new().with::<StarBattle>().find("sudoku"), None);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Kinds(Vec<Kind>);

impl Kinds {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a kind, in place of any that has the same name.
    pub fn with<P: Genre + Into<AnyPuzzle>>(mut self) -> Self {
        self.0.retain(|&kind| kind != Kind::of::<P>());
        self.0.push(Kind::of::<P>());
        self
    }

    /// Every kind, in the order in which they were added.
    pub fn iter(&self) -> impl Iterator<Item = Kind> + Clone {
        self.0.iter().copied()
    }

    /// The last kind to be added that has this among its names. Case, spaces and hyphens do not matter.
    pub fn find(&self, name: &str) -> Option<Kind> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase())
        }
        self.0.iter().copied().rfind(|kind| kind.names().iter().any(|known| letters(known).eq(letters(name))))
    }
}

/// A puzzle of any [`Kind`].
///
/// ```
/// use dwindle::grid::{self, Generator};
/// use dwindle::puzzles::{AnyPuzzle, Kind, Masyu};
///
/// let puzzle = AnyPuzzle::generate(Kind::of::<Masyu>(), 4, &mut Generator::new(7), 0)?;
/// let solution = grid::solve(puzzle.as_puzzle())?.expect("it was made from one");
/// assert_eq!(puzzle.solution_line(&solution).len(), 16);
/// assert_eq!(puzzle.downcast_ref::<Masyu>().unwrap().pearls().size(), (4, 4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum AnyPuzzle {
    /// A classic sudoku.
    Sudoku(Board),
    /// A sudoku with other regions or more rules.
    Variant(Variant),
    /// Any other. [`downcast_ref`](Self::downcast_ref) gives its own type.
    Other(OtherPuzzle),
}

/// A puzzle whose type is known only when the program runs.
#[derive(Clone, Debug)]
pub struct OtherPuzzle(Arc<dyn Erased>);

impl PartialEq for OtherPuzzle {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

/// The items of a [`Genre`] that need a puzzle.
trait Erased: Puzzle + Any + fmt::Debug + Send + Sync {
    fn kind(&self) -> Kind;
    fn line(&self) -> Option<String>;
    fn link(&self) -> Option<String>;
    fn equals(&self, other: &dyn Any) -> bool;
}

impl<P: Genre + Puzzle> Erased for P {
    fn kind(&self) -> Kind {
        Kind::of::<P>()
    }

    fn line(&self) -> Option<String> {
        self.to_line()
    }

    fn link(&self) -> Option<String> {
        Some(format!("https://puzz.link/p?{}/{}", P::LINK_NAME, self.to_link()?))
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }
}

impl<P: Genre + Puzzle> From<P> for AnyPuzzle {
    fn from(puzzle: P) -> Self {
        let any: &dyn Any = &puzzle;
        match (any.downcast_ref::<Board>(), any.downcast_ref::<Variant>()) {
            (Some(board), _) => Self::Sudoku(board.clone()),
            (_, Some(variant)) if *variant == Variant::new(variant.board().clone()) => {
                Self::Sudoku(variant.board().clone())
            }
            (_, Some(variant)) => Self::Variant(variant.clone()),
            _ => Self::Other(OtherPuzzle(Arc::new(puzzle))),
        }
    }
}

impl From<Killer> for AnyPuzzle {
    fn from(killer: Killer) -> Self {
        killer.0.into()
    }
}

impl From<Jigsaw> for AnyPuzzle {
    fn from(jigsaw: Jigsaw) -> Self {
        jigsaw.0.into()
    }
}

impl AnyPuzzle {
    /// Wraps a puzzle. A [`Variant`] that adds nothing to its board becomes that board.
    pub fn new(puzzle: impl Into<Self>) -> Self {
        puzzle.into()
    }

    /// Makes the generator's puzzle number `index`, with `size` cells in a row.
    ///
    /// # Errors
    ///
    /// If the request cannot be met, or the kind has no [`generated_size`](Kind::generated_size).
    pub fn generate(kind: Kind, size: usize, generator: &mut Generator, index: u64) -> Result<Self, GenerateError> {
        if !(1..=MAX_SIDE).contains(&size) {
            return Err(PuzzleError::other(format!("the size must be from 1 to {MAX_SIDE}")).into());
        }
        (kind.0.generate)(size, generator, index)
    }

    fn erased(&self) -> &dyn Erased {
        match self {
            Self::Sudoku(board) => board,
            Self::Variant(variant) => variant,
            Self::Other(other) => &*other.0,
        }
    }

    /// The puzzle, for a [`PuzzleSolver`](crate::grid::PuzzleSolver) or for drawing.
    pub fn as_puzzle(&self) -> &dyn Puzzle {
        self.erased()
    }

    /// The puzzle, if it is of this type.
    pub fn downcast_ref<P: Genre + Puzzle>(&self) -> Option<&P> {
        (self.erased() as &dyn Any).downcast_ref()
    }

    /// The narrowest kind that describes the puzzle.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Sudoku(_) => Kind::Sudoku,
            Self::Variant(variant) => kind_of(variant),
            Self::Other(other) => other.0.kind(),
        }
    }

    /// The puzzle as a line that reads back: a sudoku's cells, a game ID or a link.
    pub fn to_line(&self) -> Option<String> {
        self.erased().line().or_else(|| self.to_link())
    }

    /// The puzzle as a link to puzz.link, if one can hold it.
    pub fn to_link(&self) -> Option<String> {
        self.erased().link()
    }

    /// A solution's cells, row by row, one character each: `0` to `9`, then `A` to `Z`, unless a sudoku
    /// has another alphabet. A hole is `.`. If the values outgrow the alphabet, they are numbers with
    /// commas between.
    pub fn solution_line(&self, solution: &Grid<i32>) -> String {
        let alphabet = match self {
            Self::Sudoku(board) => board.alphabet(),
            _ => Alphabet::FromOne,
        };
        if alphabet != Alphabet::FromOne {
            return spell(solution, alphabet);
        }
        // Digits need no branch: anything else becomes a byte that is not UTF-8.
        let digit = |place: &Option<i32>| match place.unwrap_or(-1) {
            value @ 0..=9 => b'0' + value as u8,
            _ => u8::MAX,
        };
        // With room for what a caller is likely to append.
        let mut line = Vec::with_capacity(solution.places().len() + 16);
        line.extend(solution.places().iter().map(digit));
        String::from_utf8(line).unwrap_or_else(|_| spell(solution, alphabet))
    }
}

/// Writes out a solution that has holes, letters or large values.
fn spell(solution: &Grid<i32>, alphabet: Alphabet) -> String {
    let values = solution.places().iter().map(Option::as_ref);
    let symbol = |value: Option<&i32>| match value {
        None => Some('.'),
        Some(0) => Some('0'),
        Some(&value) => alphabet.symbol(value),
    };
    let number = |value: Option<&i32>| value.map_or(".".into(), i32::to_string);
    let symbols: Option<String> = values.clone().map(symbol).collect();
    symbols.unwrap_or_else(|| values.map(number).collect::<Vec<_>>().join(","))
}

fn kind_of(variant: &Variant) -> Kind {
    let has_boxes = variant.has_boxes();
    match variant.added_rules() {
        [] if has_boxes => Kind::Sudoku,
        [] => Kind::of::<Jigsaw>(),
        rules if has_boxes && rules.iter().all(|rule| matches!(rule, Rule::Cage { .. })) => Kind::of::<Killer>(),
        _ => Kind::of::<Variant>(),
    }
}
