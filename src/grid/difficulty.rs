//! Grades: ranges of the rating.

use std::fmt;
use std::ops::RangeBounds;
use std::str::FromStr;

use super::PuzzleError;

/// A rating in tenths.
pub(super) type Tenths = u8;

pub(super) fn tenths(rating: f64) -> Tenths {
    (rating * 10.0).round() as Tenths
}

/// A range of ratings. One with no upper bound is below `Tenths::MAX`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Ratings {
    pub(super) from: Tenths,
    pub(super) below: Tenths,
}

impl Ratings {
    /// Those of the scale, from 1 to 12, that a range holds.
    pub(super) fn of(range: impl RangeBounds<f64>) -> Self {
        let mut held = (10..=120).filter(|&tenths| range.contains(&(f64::from(tenths) / 10.0)));
        let from = held.next().unwrap_or(Tenths::MAX);
        let last = held.next_back().unwrap_or(from);
        Self { from, below: if last < 120 { last + 1 } else { Tenths::MAX } }
    }

    pub(super) fn is_empty(self) -> bool {
        self.from >= self.below
    }
}

/// A range of the [rating](super::Rating), and nothing else. The bounds are those of Sudoku Exchange.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// Below 1.5. In a sudoku, there is always a digit with one place left in a box.
    Easy,
    /// Below 2.5. A sudoku takes singles of every kind, but no pencil marks.
    Medium,
    /// Below 5. A sudoku takes pairs, triples, small fish, wings or unique rectangles.
    Hard,
    /// From 5 up. A sudoku takes larger patterns, or chains.
    Expert,
}

impl Difficulty {
    /// Every grade, the easiest first.
    pub const ALL: &'static [Self] = &[Self::Easy, Self::Medium, Self::Hard, Self::Expert];

    pub(super) fn ratings(self) -> Ratings {
        let (from, below) = match self {
            Self::Easy => (0, 15),
            Self::Medium => (15, 25),
            Self::Hard => (25, 50),
            Self::Expert => (50, Tenths::MAX),
        };
        Ratings { from, below }
    }

    pub(super) fn of(rating: Tenths) -> Self {
        Self::ALL.iter().copied().find(|grade| rating < grade.ratings().below).unwrap_or(Self::Expert)
    }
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
