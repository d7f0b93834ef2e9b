//! Grades, defined by the reasoning that a puzzle needs.

use std::fmt;
use std::str::FromStr;

use super::PuzzleError;
use crate::{Options, Strength};

/// The hardest reasoning that a puzzle needs. Each grade includes those before it.
///
/// The grades differ in what is concluded from a group of cells that must all differ. Every other rule is applied, one
/// at a time, at every grade; so a puzzle with no such group is either `Easy` or `Expert`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Naked singles: a cell has one value left.
    Easy,
    /// Hidden singles: a value has one place left in a group.
    Medium,
    /// All that follows from one group alone: naked and hidden pairs, triples and so on.
    Hard,
    /// Those run out: it takes several rules at once, or a guess.
    Expert,
}

impl Difficulty {
    /// Every grade, the easiest first.
    pub const ALL: &'static [Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    /// The options under which propagation reasons exactly so far. No propagation goes as far as search.
    pub(super) fn options(self) -> Option<Options> {
        let strength = match self {
            Self::Easy => Strength::Singleton,
            Self::Medium => Strength::HiddenSingles,
            Self::Hard => Strength::Domain,
            Self::Expert => return None,
        };
        Some(exactly(strength))
    }

    pub(super) fn easier(self) -> Option<Self> {
        Self::ALL.iter().copied().rfind(|&other| other < self)
    }
}

/// Options that owe nothing to how the defaults are tuned, or to the strengths that a puzzle chose for speed.
pub(super) fn exactly(strength: Strength) -> Options {
    Options::new().every_all_different(strength).implied(false)
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
            Self::Expert => "expert",
        })
    }
}

impl FromStr for Difficulty {
    type Err = PuzzleError;

    fn from_str(name: &str) -> Result<Self, PuzzleError> {
        by_name("difficulty", Self::ALL, name)
    }
}

/// The choice that displays as `name`, in either case.
pub(super) fn by_name<T: Copy + fmt::Display>(what: &str, choices: &[T], name: &str) -> Result<T, PuzzleError> {
    let names: Vec<String> = choices.iter().map(T::to_string).collect();
    let place = names.iter().position(|known| known.eq_ignore_ascii_case(name));
    let unknown = || PuzzleError::Other(format!("{name:?} is not a {what}: choose from {}", names.join(", ")));
    place.map(|place| choices[place]).ok_or_else(unknown)
}
