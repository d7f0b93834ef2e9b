//! The list of the built-in kinds of puzzle, and the two enums that follow from it.

use std::fmt;
use std::str::FromStr;

use crate::grid::{Cell, Puzzle};
use crate::sudoku::{self, Rule};

/// Hands the list to another macro. A line has the kind, the type that holds it unless that is a sudoku's
/// `Variant`, its name, and the file of `kinds/` that describes it.
macro_rules! with_every_kind {
    ($define:ident) => {
        $define! {
            /// Classic sudoku, of any size.
            Sudoku(crate::sudoku::Board) = "sudoku" in sudoku,
            /// Sudoku with cages that have sums.
            Killer = "killer" in killer,
            /// Sudoku with irregular regions for boxes.
            Jigsaw = "jigsaw" in jigsaw,
            /// Sudoku with any other rules. As a puzzle, it also holds killers and jigsaws.
            Variant(crate::sudoku::Variant) = "variant" in variant,
            /// A Latin square with arithmetic cages.
            KenKen(crate::puzzles::KenKen) = "kenken" in kenken,
            /// A Latin square with inequalities.
            Futoshiki(crate::puzzles::Futoshiki) = "futoshiki" in futoshiki,
            /// A Latin square of heights, seen from its edges.
            Skyscrapers(crate::puzzles::Skyscrapers) = "skyscrapers" in skyscrapers,
            /// Crossing sums of distinct digits.
            Kakuro(crate::puzzles::Kakuro) = "kakuro" in kakuro,
            /// A picture given by the runs in its rows and columns.
            Nonogram(crate::puzzles::Nonogram) = "nonogram" in nonogram,
            /// Balanced zeros and ones, never three in a line.
            Binairo(crate::puzzles::Binairo) = "binairo" in binairo,
            /// Stars that do not touch, equally many in each row, column and region.
            StarBattle(crate::puzzles::StarBattle) = "star-battle" in star_battle,
            /// A loop along borders, with numbers that count its sides.
            Slitherlink(crate::puzzles::Slitherlink) = "slitherlink" in slitherlink,
            /// A loop through white and black pearls.
            Masyu(crate::puzzles::Masyu) = "masyu" in masyu,
            /// A loop through all but the shaded cells, which arrows count.
            Yajilin(crate::puzzles::Yajilin) = "yajilin" in yajilin,
            /// Islands joined by bridges.
            Hashi(crate::puzzles::Hashi) = "hashi" in hashi,
            /// Shaded cells in rooms.
            Heyawake(crate::puzzles::Heyawake) = "heyawake" in heyawake,
            /// Islands of given sizes in a connected sea.
            Nurikabe(crate::puzzles::Nurikabe) = "nurikabe" in nurikabe,
            /// Areas whose numbers are their sizes.
            Fillomino(crate::puzzles::Fillomino) = "fillomino" in fillomino,
        }
    };
}
pub(super) use with_every_kind;

macro_rules! define_enums {
    ($(#[doc = $doc:literal] $kind:ident $(($puzzle:ty))? = $name:literal in $file:ident,)*) => {
        /// A built-in kind of puzzle.
        ///
        /// ```
        /// use dwindle::formats::Kind;
        ///
        /// assert_eq!("star-battle".parse(), Ok(Kind::StarBattle));
        /// assert_eq!(Kind::KenKen.to_string(), "kenken");
        /// ```
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Kind {
            $(#[doc = $doc] $kind,)*
        }

        impl Kind {
            /// Every kind.
            pub const ALL: &[Kind] = &[$(Kind::$kind),*];

            /// The name that the command's `--puzzle` option takes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Kind::$kind => $name,)*
                }
            }
        }

        /// A puzzle of any built-in [`Kind`].
        ///
        /// ```
        /// use dwindle::formats::{AnyPuzzle, Kind};
        /// use dwindle::grid::{self, Generator};
        ///
        /// let puzzle = AnyPuzzle::generate(Kind::Sudoku, 4, &mut Generator::new(7), 0)?;
        /// let solution = grid::solve(puzzle.as_puzzle())?.expect("it was made from one");
        /// assert_eq!(puzzle.solution_line(&solution).len(), 16);
        /// # Ok::<(), Box<dyn std::error::Error>>(())
        /// ```
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub enum AnyPuzzle {
            $($(#[doc = $doc] $kind($puzzle),)?)*
        }

        impl AnyPuzzle {
            /// The puzzle, for a [`PuzzleSolver`](crate::grid::PuzzleSolver) or for drawing.
            pub fn as_puzzle(&self) -> &dyn Puzzle {
                match self {
                    $($(Self::$kind(puzzle) => puzzle as &$puzzle,)?)*
                }
            }

            /// The kind that the enum's variant is named after.
            pub(super) fn broad_kind(&self) -> Kind {
                match self {
                    $($(Self::$kind(puzzle) => {
                        let _: &$puzzle = puzzle;
                        Kind::$kind
                    })?)*
                }
            }
        }
    };
}
with_every_kind!(define_enums);

impl AnyPuzzle {
    /// The narrowest kind that describes the puzzle.
    pub fn kind(&self) -> Kind {
        match self {
            Self::Variant(variant) => kind_of(variant),
            _ => self.broad_kind(),
        }
    }
}

fn kind_of(variant: &sudoku::Variant) -> Kind {
    let (regions, shape) = (variant.regions(), variant.board().shape());
    // Regions are as large as boxes, so they are the boxes if no box is divided.
    let corner =
        |cell: Cell| (cell.row() - cell.row() % shape.box_height(), cell.column() - cell.column() % shape.box_width());
    let has_boxes = regions.iter().all(|(cell, region)| *region == regions[corner(cell)]);
    match variant.added_rules() {
        [] if has_boxes => Kind::Sudoku,
        [] => Kind::Jigsaw,
        rules if has_boxes && rules.iter().all(|rule| matches!(rule, Rule::Cage { .. })) => Kind::Killer,
        _ => Kind::Variant,
    }
}

impl Kind {
    /// Whether this is a sudoku, with or without further rules.
    pub(super) fn is_sudoku(self) -> bool {
        matches!(self, Self::Sudoku | Self::Killer | Self::Jigsaw | Self::Variant)
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = UnknownKind;

    fn from_str(name: &str) -> Result<Self, UnknownKind> {
        let mut kinds = Kind::ALL.iter().copied();
        kinds.find(|kind| kind.name().eq_ignore_ascii_case(name)).ok_or_else(|| UnknownKind(name.to_owned()))
    }
}

/// A name that is not that of a [`Kind`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a kind of puzzle")]
pub struct UnknownKind(String);
