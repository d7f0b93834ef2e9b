//! The vectors of any CPU: plain arrays, which the compiler vectorises as far as it can.

use super::traits::{Chunk, SHORTS, ShortVector, Shorts, Vector};

impl Chunk {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

operations! { Vector for Chunk:
    type Short = Shorts;
    fn load(chunk: &Chunk) -> Self = *chunk;
    fn chunk(self) -> Chunk = self;
    fn splat(word: u64) -> Self = Self([word; 4]);
    fn and(self, other: Self) -> Self = self.zip(other, |a, b| a & b);
    fn or(self, other: Self) -> Self = self.zip(other, |a, b| a | b);
    fn without(self, other: Self) -> Self = self.zip(other, |a, b| a & !b);
    fn plus(self, other: Self) -> Self = self.zip(other, u64::wrapping_add);
    fn minus(self, other: Self) -> Self = self.zip(other, u64::wrapping_sub);
    fn halved(self) -> Self = self.zip(self, |a, _| a >> 1);
    fn shifted_down(self, distances: Self) -> Self = self.zip(distances, |a, b| a >> b);
    fn occupied_words(self) -> u64 = (0..4).map(|i| u64::from(self.0[i] != 0) << i).sum();
    fn is_zero(self) -> bool = self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0;
}

impl Shorts {
    #[inline]
    fn zip(mut self, other: Self, combine: impl Fn(u16, u16) -> u16) -> Self {
        for at in 0..SHORTS {
            self.0[at] = combine(self.0[at], other.0[at]);
        }
        self
    }
}

operations! { ShortVector for Shorts:
    fn load(shorts: &Shorts) -> Self = *shorts;
    fn shorts(self) -> Shorts = self;
    fn splat(short: u16) -> Self = Self([short; SHORTS]);
    fn and(self, other: Self) -> Self = self.zip(other, |a, b| a & b);
    fn or(self, other: Self) -> Self = self.zip(other, |a, b| a | b);
    fn without(self, other: Self) -> Self = self.zip(other, |a, b| a & !b);
    fn plus(self, other: Self) -> Self = self.zip(other, u16::wrapping_add);
    fn minus(self, other: Self) -> Self = self.zip(other, u16::wrapping_sub);
    fn min(self, other: Self) -> Self = self.zip(other, u16::min);
    fn max(self, other: Self) -> Self = self.zip(other, u16::max);
    fn count_ones(self) -> Self = self.zip(self, |a, _| a.count_ones() as u16);
    fn singletons(self) -> Self = self.and(self.without_lowest_bit().where_zero());
    fn where_equal(self, other: Self) -> Self = self.zip(other, |a, b| if a == b { !0 } else { 0 });
    fn select(self, then: Self, otherwise: Self) -> Self = then.and(self).or(otherwise.without(self));
    fn is_zero(self) -> bool = self.0 == [0; SHORTS];
    fn transpose(from: &[Shorts; SHORTS], to: &mut [Shorts; SHORTS]) -> () =
        for (at, to) in to.iter_mut().enumerate() {
            to.0 = std::array::from_fn(|row| from[row].0[at]);
        };
}
