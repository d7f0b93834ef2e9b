//! What is written in the cells of a board.

use std::collections::BTreeMap;

/// The values that a cell may take: bit 0 stands for 1. A given has one bit, and a blank has all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Marks(u64);

impl Marks {
    pub(super) const NONE: Self = Self(0);

    pub(super) fn blank(size: usize) -> Self {
        Self(u64::MAX >> (64 - size))
    }

    pub(super) fn with(self, value: i32) -> Self {
        Self(self.0 | 1 << (value - 1))
    }

    pub(super) fn only(value: i32) -> Self {
        Self::NONE.with(value)
    }

    pub(super) fn value(self) -> Option<i32> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as i32 + 1)
    }

    pub(super) fn values(self) -> impl Iterator<Item = i32> + Clone {
        let largest = 64 - self.0.leading_zeros() as i32;
        (1..=largest).filter(move |value| self.0 >> (value - 1) & 1 == 1)
    }
}

/// The marks of every cell. Pencil marks are rare, so a cell is one byte, and a large batch stays in the cache.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Cells {
    /// By position: a given value, [`BLANK`] or [`PENCILLED`].
    codes: Vec<u8>,
    pencilled: BTreeMap<usize, Marks>,
    blank: Marks,
}

pub(super) const BLANK: u8 = 0;
const PENCILLED: u8 = 127;

impl Cells {
    /// Each code is [`BLANK`], or a value of a board of this size. The size 1 has only blanks.
    pub(super) fn new(size: usize, codes: Vec<u8>) -> Self {
        debug_assert_eq!(codes.len(), size * size);
        Self { codes, pencilled: BTreeMap::new(), blank: Marks::blank(size) }
    }

    #[inline]
    pub(super) fn get(&self, position: usize) -> Marks {
        match self.codes[position] {
            BLANK => self.blank,
            PENCILLED => self.pencilled[&position],
            value => Marks::only(value.into()),
        }
    }

    #[inline]
    pub(super) fn set(&mut self, position: usize, marks: Marks) {
        if self.codes[position] == PENCILLED {
            self.pencilled.remove(&position);
        }
        self.codes[position] = match marks.value() {
            _ if marks == self.blank => BLANK,
            Some(value) => value as u8,
            None => {
                self.pencilled.insert(position, marks);
                PENCILLED
            }
        };
    }

    pub(super) fn are_pencilled(&self) -> bool {
        !self.pencilled.is_empty()
    }

    /// The positions that are not blank, ascending. They cannot be predicted, so there is no branch on each cell.
    #[inline]
    pub(super) fn marked(&self) -> impl Iterator<Item = usize> {
        self.codes.chunks(64).zip((0..).step_by(64)).flat_map(|(codes, first)| {
            let (eights, rest) = codes.as_chunks();
            let last = rest.iter().rev().fold(0, |word, &code| word << 1 | u64::from(code != BLANK));
            let mut word = eights.iter().rev().fold(last, |word, &eight| word << 8 | bits_of_the_marked(eight));
            std::iter::from_fn(move || {
                let bit = (word != 0).then(|| word.trailing_zeros())?;
                word &= word - 1;
                Some(first + bit as usize)
            })
        })
    }
}

/// A bit for each code that is not blank. Adding 127 carries into its top bit, and the product lines those bits up.
#[inline]
fn bits_of_the_marked(codes: [u8; 8]) -> u64 {
    let tops = (u64::from_le_bytes(codes) + u64::from_le_bytes([127; 8])) & u64::from_le_bytes([128; 8]);
    tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

#[cfg(test)]
mod tests {
    use super::{BLANK, Cells, Marks};
    use crate::Rng;

    #[test]
    fn cells_keep_what_was_last_written_at_every_size() {
        let mut rng = Rng::new(1);
        for size in [1, 2, 8, 9, 12, 64] {
            let (blank, area) = (Marks::blank(size), size * size);
            let (mut cells, mut written) = (Cells::new(size, vec![BLANK; area]), vec![blank; area]);
            for _ in 0..2 * area {
                let kinds = [blank, Marks::NONE, Marks::only(size as i32), Marks(rng.next_u64() & blank.0)];
                let (position, marks) = (rng.below(area as u64) as usize, kinds[rng.below(4) as usize]);
                cells.set(position, marks);
                written[position] = marks;
            }
            assert!((0..area).all(|position| cells.get(position) == written[position]));
            assert!(cells.marked().eq((0..area).filter(|&position| written[position] != blank)));
            (0..area).for_each(|position| cells.set(position, blank));
            assert!(cells == Cells::new(size, vec![BLANK; area]));
        }
    }
}
