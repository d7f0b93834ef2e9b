//! What a vector can do.

/// Four words in memory, aligned so that they share a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(crate) struct Chunk(pub(crate) [u64; 4]);

/// A [`Chunk`] in a register. Each operation acts on the four words separately.
pub(crate) trait Vector: Copy {
    /// The same kind of register, cut finer.
    type Short: ShortVector;

    fn load(chunk: &Chunk) -> Self;
    fn chunk(self) -> Chunk;
    fn splat(word: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn halved(self) -> Self;
    /// Each distance is below 64.
    fn shifted_down(self, distances: Self) -> Self;
    /// Bit `i` tells whether word `i` is not 0.
    fn occupied_words(self) -> u64;
    fn is_zero(self) -> bool;
}

/// How many shorts a vector holds.
pub(crate) const SHORTS: usize = 16;

/// Sixteen shorts in memory, aligned as a [`Chunk`] is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(crate) struct Shorts(pub(crate) [u16; SHORTS]);

/// [`Shorts`] in a register. Each operation acts on the sixteen shorts separately, and arithmetic wraps.
/// A test gives a *mask*, whose shorts are all ones where it holds and 0 elsewhere.
pub(crate) trait ShortVector: Copy {
    fn load(shorts: &Shorts) -> Self;
    fn shorts(self) -> Shorts;
    fn splat(short: u16) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn without(self, other: Self) -> Self;
    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;
    fn count_ones(self) -> Self;
    /// Keeps the shorts that have one bit, and makes the others 0.
    fn singletons(self) -> Self;
    fn where_equal(self, other: Self) -> Self;
    /// Takes from `then` where this mask holds, and from `otherwise` elsewhere.
    fn select(self, then: Self, otherwise: Self) -> Self;
    fn is_zero(self) -> bool;
    /// Short `i` of `from[j]` becomes short `j` of `to[i]`.
    fn transpose(from: &[Shorts; SHORTS], to: &mut [Shorts; SHORTS]);

    #[inline(always)]
    fn where_zero(self) -> Self {
        self.where_equal(Self::splat(0))
    }

    #[inline(always)]
    fn where_at_least(self, other: Self) -> Self {
        self.max(other).where_equal(self)
    }

    #[inline(always)]
    fn without_lowest_bit(self) -> Self {
        self.and(self.minus(Self::splat(1)))
    }
}

/// A computation that is compiled once for each kind of [`Vector`]. All that it calls should be
/// `#[inline(always)]`, or it is compiled without the CPU's extra instructions.
pub(crate) trait Kernel {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}
