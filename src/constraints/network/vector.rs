//! Four words at once: with AVX2 where the CPU has it, and portably otherwise.
//!
//! This is the only module with `unsafe` code.
#![allow(unsafe_code)]

/// Four words in memory, aligned so that they share a cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(32))]
pub(super) struct Chunk(pub(super) [u64; 4]);

/// A [`Chunk`] in a register. Each operation acts on the four words separately.
pub(super) trait Vector: Copy {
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

/// A computation that is compiled once for each kind of [`Vector`]. All that it calls should be
/// `#[inline(always)]`, or it is compiled without the CPU's extra instructions.
pub(super) trait Kernel {
    type Output;

    fn run<V: Vector>(self) -> Self::Output;
}

/// Which instructions to use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cpu {
    #[cfg(target_arch = "x86_64")]
    has_avx2: bool,
}

impl Cpu {
    pub(super) fn detect(vectorize: bool) -> Self {
        #[cfg(not(target_arch = "x86_64"))]
        let _ = vectorize;
        Self {
            #[cfg(target_arch = "x86_64")]
            has_avx2: vectorize && avx2::is_available(),
        }
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2 {
            // SAFETY: `has_avx2` is set only when every feature that `avx2::run` enables was detected.
            return unsafe { avx2::run(kernel) };
        }
        kernel.run::<Chunk>()
    }
}

impl Chunk {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([combine(a, e), combine(b, f), combine(c, g), combine(d, h)])
    }
}

/// Implements [`Vector`] from one expression for each method.
macro_rules! vector {
    ($type:ty: $(fn $name:ident($($parameters:tt)*) -> $output:ty = $body:expr;)*) => {
        impl Vector for $type {
            $(#[inline(always)] fn $name($($parameters)*) -> $output { $body })*
        }
    };
}

vector! { Chunk:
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

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    use super::{Chunk, Kernel, Vector};

    pub(super) fn is_available() -> bool {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
    }

    #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
    pub(super) fn run<K: Kernel>(kernel: K) -> K::Output {
        kernel.run::<Avx2>()
    }

    /// Private, so that only a kernel called by [`run`] can name it.
    #[derive(Clone, Copy)]
    struct Avx2(__m256i);

    macro_rules! avx2 {
        ($intrinsics:expr) => {
            // SAFETY: `Avx2` is used only within `run`, so the CPU has AVX2. No intrinsic here
            // touches memory, and any 32 bytes are both a valid `Chunk` and a valid `__m256i`.
            unsafe { $intrinsics }
        };
    }

    vector! { Avx2:
        fn load(chunk: &Chunk) -> Self = avx2!(Self(transmute::<Chunk, __m256i>(*chunk)));
        fn chunk(self) -> Chunk = avx2!(transmute::<__m256i, Chunk>(self.0));
        fn splat(word: u64) -> Self = avx2!(Self(_mm256_set1_epi64x(word.cast_signed())));
        fn and(self, other: Self) -> Self = avx2!(Self(_mm256_and_si256(self.0, other.0)));
        fn or(self, other: Self) -> Self = avx2!(Self(_mm256_or_si256(self.0, other.0)));
        fn without(self, other: Self) -> Self = avx2!(Self(_mm256_andnot_si256(other.0, self.0)));
        fn plus(self, other: Self) -> Self = avx2!(Self(_mm256_add_epi64(self.0, other.0)));
        fn minus(self, other: Self) -> Self = avx2!(Self(_mm256_sub_epi64(self.0, other.0)));
        fn halved(self) -> Self = avx2!(Self(_mm256_srli_epi64::<1>(self.0)));
        fn shifted_down(self, distances: Self) -> Self =
            avx2!(Self(_mm256_srlv_epi64(self.0, distances.0)));
        fn occupied_words(self) -> u64 = avx2!({
            let empty = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
            u64::from(_mm256_movemask_pd(_mm256_castsi256_pd(empty)).cast_unsigned()) ^ 0b1111
        });
        fn is_zero(self) -> bool = avx2!(_mm256_testz_si256(self.0, self.0) == 1);
    }
}

#[cfg(test)]
mod tests {
    use super::{Chunk, Cpu, Kernel, Vector};
    use crate::Rng;

    struct EveryOperation(Chunk, Chunk);

    impl Kernel for EveryOperation {
        type Output = ([Chunk; 8], u64, bool);

        fn run<V: Vector>(self) -> Self::Output {
            let (a, b) = (V::load(&self.0), V::load(&self.1));
            let shifted = a.shifted_down(b.and(V::splat(63)));
            let results =
                [a.and(b), a.or(b), a.without(b), a.plus(b), a.minus(b), a.halved(), shifted, V::splat(self.0.0[1])];
            (results.map(V::chunk), a.occupied_words(), a.is_zero())
        }
    }

    #[test]
    fn the_vector_path_agrees_with_its_portable_twin() {
        let mut rng = Rng::new(1);
        let mut word = || [0, 0, !0, 1 << 63, rng.next_u64()][rng.below(5) as usize];
        for _ in 0..2000 {
            let [a, b] = [(); 2].map(|()| Chunk([word(), word(), word(), word()]));
            let [fast, portable] = [true, false].map(|on| Cpu::detect(on).run(EveryOperation(a, b)));
            assert_eq!(fast, portable, "{a:?} {b:?}");
        }
    }
}
