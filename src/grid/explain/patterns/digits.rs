//! Small sets of values.

use std::iter;
use std::ops::{BitAnd, BitOr, Sub};

/// A set of the values in some [`PencilMarks`](super::PencilMarks). One digit is a set of one.
///
/// Sets combine with `&`, `|` and `-`, and an iterator of them collects into their union.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Digits(pub(in crate::grid::explain) u64);

impl Digits {
    /// How many there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether all of the others are among these.
    pub fn contains(self, others: Self) -> bool {
        (others - self).is_empty()
    }

    /// Each digit, the least first.
    pub fn iter(self) -> impl Iterator<Item = Self> + Clone {
        let mut rest = self.0;
        iter::from_fn(move || {
            let least = rest & rest.wrapping_neg();
            rest ^= least;
            (least != 0).then_some(Self(least))
        })
    }
}

impl BitAnd for Digits {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Digits {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Digits {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl FromIterator<Digits> for Digits {
    fn from_iter<I: IntoIterator<Item = Digits>>(sets: I) -> Self {
        sets.into_iter().fold(Self::default(), BitOr::bitor)
    }
}
