//! The vectors of an x86 CPU that has AVX2.
//!
//! This is the only module with `unsafe` code.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::traits::{Chunk, Kernel, SHORTS, ShortVector, Shorts, Vector};

/// Proof that the CPU has every feature that [`run`] enables.
#[derive(Clone, Copy, Debug)]
pub(super) struct Detected(());

impl Detected {
    pub(super) fn new() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        // SAFETY: `self` exists only if the features were detected.
        unsafe { run(kernel) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn run<K: Kernel>(kernel: K) -> K::Output {
    kernel.run::<Avx2>()
}

/// Private, so that only a kernel called by [`run`] can name it.
#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx2Short(__m256i);

macro_rules! avx2 {
    ($intrinsics:expr) => {
        // SAFETY: these types are used only within `run`, so the CPU has AVX2. No intrinsic here
        // touches memory, and any 32 bytes are a valid `Chunk`, `Shorts` and `__m256i`.
        unsafe { $intrinsics }
    };
}

operations! { Vector for Avx2:
    type Short = Avx2Short;
    fn load(chunk: &Chunk) -> Self = avx2!(Self(transmute::<Chunk, __m256i>(*chunk)));
    fn chunk(self) -> Chunk = avx2!(transmute::<__m256i, Chunk>(self.0));
    fn splat(word: u64) -> Self = avx2!(Self(_mm256_set1_epi64x(word.cast_signed())));
    fn and(self, other: Self) -> Self = avx2!(Self(_mm256_and_si256(self.0, other.0)));
    fn or(self, other: Self) -> Self = avx2!(Self(_mm256_or_si256(self.0, other.0)));
    fn without(self, other: Self) -> Self = avx2!(Self(_mm256_andnot_si256(other.0, self.0)));
    fn plus(self, other: Self) -> Self = avx2!(Self(_mm256_add_epi64(self.0, other.0)));
    fn minus(self, other: Self) -> Self = avx2!(Self(_mm256_sub_epi64(self.0, other.0)));
    fn halved(self) -> Self = avx2!(Self(_mm256_srli_epi64::<1>(self.0)));
    fn shifted_down(self, distances: Self) -> Self = avx2!(Self(_mm256_srlv_epi64(self.0, distances.0)));
    fn occupied_words(self) -> u64 = avx2!({
        let empty = _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256());
        u64::from(_mm256_movemask_pd(_mm256_castsi256_pd(empty)).cast_unsigned()) ^ 0b1111
    });
    fn is_zero(self) -> bool = avx2!(_mm256_testz_si256(self.0, self.0) == 1);
}

operations! { ShortVector for Avx2Short:
    fn load(shorts: &Shorts) -> Self = avx2!(Self(transmute::<Shorts, __m256i>(*shorts)));
    fn shorts(self) -> Shorts = avx2!(transmute::<__m256i, Shorts>(self.0));
    fn splat(short: u16) -> Self = Self::load(&Shorts([short; SHORTS]));
    fn and(self, other: Self) -> Self = avx2!(Self(_mm256_and_si256(self.0, other.0)));
    fn or(self, other: Self) -> Self = avx2!(Self(_mm256_or_si256(self.0, other.0)));
    fn without(self, other: Self) -> Self = avx2!(Self(_mm256_andnot_si256(other.0, self.0)));
    fn plus(self, other: Self) -> Self = avx2!(Self(_mm256_add_epi16(self.0, other.0)));
    fn minus(self, other: Self) -> Self = avx2!(Self(_mm256_sub_epi16(self.0, other.0)));
    fn min(self, other: Self) -> Self = avx2!(Self(_mm256_min_epu16(self.0, other.0)));
    fn max(self, other: Self) -> Self = avx2!(Self(_mm256_max_epu16(self.0, other.0)));
    fn where_equal(self, other: Self) -> Self = avx2!(Self(_mm256_cmpeq_epi16(self.0, other.0)));
    fn select(self, then: Self, otherwise: Self) -> Self =
        avx2!(Self(_mm256_blendv_epi8(otherwise.0, then.0, self.0)));
    fn is_zero(self) -> bool = avx2!(_mm256_testz_si256(self.0, self.0) == 1);

    // If `x` has one bit, `x ^ (x - 1)` is `2x - 1`, so subtracting `x - 1` leaves `x`. For any other `x` it is at most
    // `x - 1`, and the saturating subtraction leaves 0.
    fn singletons(self) -> Self = avx2!({
        let less_one = self.minus(Self::splat(1)).0;
        Self(_mm256_subs_epu16(_mm256_xor_si256(self.0, less_one), less_one))
    });

    // Looks up each half of each byte, and adds the four counts of a short.
    fn count_ones(self) -> Self = avx2!({
        let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
        let low = self.and(Self::splat(0x0f0f));
        let high = Self(_mm256_srli_epi16::<4>(self.0)).and(Self::splat(0x0f0f));
        let bytes = _mm256_add_epi8(_mm256_shuffle_epi8(counts, low.0), _mm256_shuffle_epi8(counts, high.0));
        Self(_mm256_maddubs_epi16(bytes, Self::splat(0x0101).0))
    });

    // AVX2 interleaves only within each half of a register. So the halves are paired up first, and three
    // perfect shuffles then transpose two squares of eight at once.
    fn transpose(from: &[Shorts; SHORTS], to: &mut [Shorts; SHORTS]) -> () = avx2!({
        let mut halves = [[Self::splat(0).0; 8]; 2];
        for row in 0..8 {
            let (upper, lower) = (Self::load(&from[row]).0, Self::load(&from[row + 8]).0);
            halves[0][row] = _mm256_permute2x128_si256::<0x20>(upper, lower);
            halves[1][row] = _mm256_permute2x128_si256::<0x31>(upper, lower);
        }
        for (mut rows, to) in halves.into_iter().zip(to.chunks_exact_mut(8)) {
            for _ in 0..3 {
                let before = rows;
                for row in 0..4 {
                    rows[2 * row] = _mm256_unpacklo_epi16(before[row], before[row + 4]);
                    rows[2 * row + 1] = _mm256_unpackhi_epi16(before[row], before[row + 4]);
                }
            }
            for row in 0..8 {
                to[row] = Self(rows[row]).shorts();
            }
        }
    });
}
