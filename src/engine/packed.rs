//! How the store holds a domain: as a bitset, or as an interval with holes if it is *wide*.
//!
//! ```text
//! bitset, max - min < 64:  {3, 4, 7}          min 3, max 7,   word 0b10011 (bit i: min + i)
//! wide:                    {0..=5, 9..=999}   min 0, max 999, word 997 (the size), holes [(6, 8)]
//! ```
//!
//! A wide domain becomes a bitset as soon as its bounds are close enough.

/// An inclusive range of missing values. A variable's holes are disjoint and ascending; they may
/// touch, and those outside the current bounds mean nothing.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hole {
    pub(crate) low: i32,
    pub(crate) high: i32,
    /// When it was made, if a log was being kept.
    pub(crate) made: u32,
}

/// The holes of one variable, as they were just before some time in the log.
#[derive(Clone, Copy)]
pub(crate) struct Holes<'a> {
    pub(super) all: &'a [Hole],
    pub(super) before: u32,
}

impl<'a> Holes<'a> {
    #[inline]
    pub(super) fn now(all: &'a [Hole]) -> Self {
        Self { all, before: u32::MAX }
    }

    /// Those that overlap `low..=high`, ascending.
    #[inline]
    pub(super) fn overlapping(self, low: i64, high: i64) -> impl Iterator<Item = &'a Hole> {
        let first = self.all.partition_point(|hole| i64::from(hole.high) < low);
        let near = self.all[first..].iter().take_while(move |hole| i64::from(hole.low) <= high);
        near.filter(move |hole| hole.made < self.before)
    }

    /// Those that begin at or before `value`, descending.
    #[inline]
    fn down_from(self, value: i32) -> impl Iterator<Item = &'a Hole> {
        let count = self.all.partition_point(|hole| hole.low <= value);
        self.all[..count].iter().rev().filter(move |hole| hole.made < self.before)
    }
}

/// A domain that is not empty, less the holes that a wide one keeps beside it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PackedDomain {
    pub(crate) min: i32,
    pub(crate) max: i32,
    pub(crate) word: u64,
}

impl PackedDomain {
    /// The domain of the values `base + i` for each bit `i` of `bits`, which is not 0.
    #[inline]
    pub(crate) fn from_bits(base: i32, bits: u64) -> Self {
        let lowest = bits.trailing_zeros();
        Self { min: base + lowest as i32, max: base + bits.ilog2() as i32, word: bits >> lowest }
    }

    /// The domain of `size` values from `min` to `max` that avoids `holes`.
    #[inline]
    pub(crate) fn new(min: i32, max: i32, size: u64, holes: Holes<'_>) -> Self {
        let wide = Self { min, max, word: size };
        if wide.is_bitset() { Self { min, max, word: wide.window(min.into(), holes) } } else { wide }
    }

    #[inline]
    pub(crate) fn is_bitset(self) -> bool {
        self.max.wrapping_sub(self.min).cast_unsigned() < 64
    }

    #[inline]
    pub(crate) fn size(self) -> u64 {
        if self.is_bitset() { self.word.count_ones().into() } else { self.word }
    }

    /// Bit `i` is set if a value that is `i` modulo 64 may be among those that one pruning took, to leave `new`.
    /// A wide domain either moves its bounds or gains holes, and does not say where.
    #[inline]
    pub(super) fn lost_residues(self, new: Self) -> u64 {
        let residues = |base: i32, bits: u64| bits.rotate_left(base.cast_unsigned());
        let run = |from: i32, to: i32| residues(from, !u64::MAX.unbounded_shl(to.abs_diff(from)));
        if self.is_bitset() {
            residues(self.min, self.word) & !residues(new.min, new.word)
        } else if (self.min, self.max) == (new.min, new.max) {
            u64::MAX
        } else {
            run(self.min, new.min) | run(new.max, self.max).rotate_left(1)
        }
    }

    /// Bit `i` tells whether `base + i` is within the bounds and in no hole.
    pub(crate) fn window(self, base: i64, holes: Holes<'_>) -> u64 {
        let near = holes.overlapping(base, base.saturating_add(63));
        near.fold(span(base, self.min.into(), self.max.into()), |bits, hole| {
            bits & !span(base, hole.low.into(), hole.high.into())
        })
    }

    /// The first run of consecutive values that are `from` or more.
    #[inline]
    pub(crate) fn run_from(self, from: i64, holes: Holes<'_>) -> Option<(i32, i32)> {
        let mut low = from.max(self.min.into());
        if low > self.max.into() {
            return None;
        }
        if self.is_bitset() {
            let rest = self.word >> (low - i64::from(self.min));
            let gap = rest.trailing_zeros();
            let low = low as i32 + gap as i32;
            return Some((low, low + ((rest >> gap).trailing_ones() - 1) as i32));
        }
        for hole in holes.overlapping(low, self.max.into()) {
            if i64::from(hole.low) > low {
                return Some((low as i32, self.max.min(hole.low - 1)));
            }
            low = i64::from(hole.high) + 1;
        }
        Some((low as i32, self.max))
    }

    /// What lies in `low..=high`, if anything does.
    pub(crate) fn within(self, low: i64, high: i64, holes: Holes<'_>) -> Option<Self> {
        if self.is_bitset() {
            let bits = self.word & span(self.min.into(), low, high);
            return (bits != 0).then(|| Self::from_bits(self.min, bits));
        }
        let (min, _) = self.run_from(low, holes).filter(|run| i64::from(run.0) <= high)?;
        let max = Self::last_up_to(high.min(self.max.into()) as i32, holes);
        Some(Self::new(min, max, Self::count(min, max, holes), holes))
    }

    /// The greatest value of a wide domain up to `limit`, which is within the bounds.
    pub(crate) fn last_up_to(mut limit: i32, holes: Holes<'_>) -> i32 {
        for hole in holes.down_from(limit) {
            if hole.high < limit {
                break;
            }
            limit = hole.low - 1;
        }
        limit
    }

    /// How many values of `low..=high` are in no hole. Neither end is in one.
    #[inline]
    pub(crate) fn count(low: i32, high: i32, holes: Holes<'_>) -> u64 {
        let length = |low: i32, high: i32| u64::from(high.abs_diff(low)) + 1;
        let inside = holes.overlapping(low.into(), high.into());
        length(low, high) - inside.map(|hole| length(hole.low, hole.high)).sum::<u64>()
    }
}

/// Bit `i` tells whether `base + i` is in `low..=high`.
#[inline]
pub(crate) fn span(base: i64, low: i64, high: i64) -> u64 {
    let from = |value: i64| u64::MAX.unbounded_shl(value.saturating_sub(base).clamp(0, 64) as u32);
    from(low) & !from(high.saturating_add(1))
}
