//! Arithmetic on every lane of a vector at once.

use super::layout::BitLayout;
use crate::simd::vector::Vector;

#[derive(Clone, Copy)]
pub(super) struct Lanes<V> {
    /// The lowest bit of each lane, the highest, and all but the highest.
    starts: V,
    ends: V,
    bodies: V,
    end_to_start: V,
}

impl<V: Vector> Lanes<V> {
    #[inline(always)]
    pub(super) fn new(layout: &BitLayout) -> Self {
        let starts = layout.lane_starts;
        let distance = layout.lane_width as u64 - 1;
        let ends = starts << distance;
        Self {
            starts: V::splat(starts),
            ends: V::splat(ends),
            bodies: V::splat(ends - starts),
            end_to_start: V::splat(distance),
        }
    }

    /// The lowest bit of each lane whose highest bit is set.
    #[inline(always)]
    pub(super) fn starts_of(self, bits: V) -> V {
        bits.and(self.ends).shifted_down(self.end_to_start)
    }

    /// The highest bit of each empty lane. Adding ones to a body carries unless it is empty.
    #[inline(always)]
    pub(super) fn ends_of_empty(self, bits: V) -> V {
        self.ends.without(bits.and(self.bodies).plus(self.bodies).or(bits))
    }

    /// The whole of each lane that has one bit; and bits that fill the first empty lane of each
    /// word, but never the end of a lane before it. The former is right if no lane is empty.
    #[inline(always)]
    pub(super) fn single_or_empty(self, bits: V) -> (V, V) {
        let less_one = bits.minus(self.starts);
        // Without its lowest bit a lane can be halved, which frees its end to catch a borrow.
        let rest = bits.and(less_one).halved();
        let ends = self.ends.minus(rest).and(self.ends);
        (ends.or(ends.minus(ends.shifted_down(self.end_to_start))), less_one.without(bits))
    }
}
