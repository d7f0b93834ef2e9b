//! The kinds of puzzle that files can hold.

use std::fmt;
use std::str::FromStr;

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
    /// Classic sudoku, of any size.
    Sudoku,
    /// Sudoku with cages that have sums.
    Killer,
    /// Sudoku with irregular regions for boxes.
    Jigsaw,
    /// Sudoku with any other rules.
    Variant,
    /// A Latin square with arithmetic cages.
    KenKen,
    /// A Latin square with inequalities.
    Futoshiki,
    /// A Latin square of heights, seen from its edges.
    Skyscrapers,
    /// Crossing sums of distinct digits.
    Kakuro,
    /// A picture given by the runs in its rows and columns.
    Nonogram,
    /// Balanced zeros and ones, never three in a line.
    Binairo,
    /// Stars that do not touch, equally many in each row, column and region.
    StarBattle,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Kind] = &[
        Kind::Sudoku,
        Kind::Killer,
        Kind::Jigsaw,
        Kind::Variant,
        Kind::KenKen,
        Kind::Futoshiki,
        Kind::Skyscrapers,
        Kind::Kakuro,
        Kind::Nonogram,
        Kind::Binairo,
        Kind::StarBattle,
    ];

    /// The name that the command's `--puzzle` option takes.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Sudoku => "sudoku",
            Kind::Killer => "killer",
            Kind::Jigsaw => "jigsaw",
            Kind::Variant => "variant",
            Kind::KenKen => "kenken",
            Kind::Futoshiki => "futoshiki",
            Kind::Skyscrapers => "skyscrapers",
            Kind::Kakuro => "kakuro",
            Kind::Nonogram => "nonogram",
            Kind::Binairo => "binairo",
            Kind::StarBattle => "star-battle",
        }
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
