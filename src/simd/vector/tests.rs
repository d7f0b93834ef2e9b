//! The CPU's vectors agree with their portable twins.

use std::array::from_fn;

use super::{Chunk, Cpu, Kernel, SHORTS, ShortVector, Shorts, Vector};
use crate::Rng;

struct OnWords(Chunk, Chunk);

impl Kernel for OnWords {
    type Output = ([Chunk; 8], u64, bool);

    fn run<V: Vector>(self) -> Self::Output {
        let (a, b) = (V::load(&self.0), V::load(&self.1));
        let shifted = a.shifted_down(b.and(V::splat(63)));
        let results =
            [a.and(b), a.or(b), a.without(b), a.plus(b), a.minus(b), a.halved(), shifted, V::splat(self.0.0[1])];
        (results.map(V::chunk), a.occupied_words(), a.is_zero())
    }
}

struct OnShorts([Shorts; SHORTS]);

impl Kernel for OnShorts {
    type Output = ([[Shorts; 5]; 2], [bool; 2], [Shorts; SHORTS]);

    fn run<V: Vector>(self) -> Self::Output {
        let [a, b, c] = from_fn(|row| V::Short::load(&self.0[row]));
        let results = [
            [a.and(b), a.or(b), a.without(b), a.plus(b), a.minus(b)],
            [a.min(b), a.max(b), a.count_ones(), a.where_equal(b), a.where_zero().select(b, c)],
        ];
        let mut transposed = self.0;
        V::Short::transpose(&self.0, &mut transposed);
        let zeros = [a.is_zero(), a.and(b).and(c).is_zero()];
        (results.map(|results| results.map(V::Short::shorts)), zeros, transposed)
    }
}

struct Singletons(Shorts);

impl Kernel for Singletons {
    type Output = Shorts;

    fn run<V: Vector>(self) -> Shorts {
        V::Short::load(&self.0).singletons().shorts()
    }
}

fn word(rng: &mut Rng) -> u64 {
    [0, 0, !0, 1 << 63, rng.next_u64()][rng.below(5) as usize]
}

#[test]
fn on_words() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let [a, b] = from_fn(|_| Chunk(from_fn(|_| word(&mut rng))));
        let [fast, portable] = [true, false].map(|on| Cpu::detect(on).run(OnWords(a, b)));
        assert_eq!(fast, portable, "{a:?} {b:?}");
    }
}

#[test]
fn on_shorts() {
    let mut rng = Rng::new(2);
    for _ in 0..500 {
        let rows = from_fn(|_| Shorts(from_fn(|_| (word(&mut rng) >> 48) as u16)));
        let [fast, portable] = [true, false].map(|on| Cpu::detect(on).run(OnShorts(rows)));
        assert_eq!(fast, portable, "{rows:?}");
    }
}

#[test]
fn singletons_are_the_powers_of_two() {
    for short in 0..=u16::MAX {
        let expected = if short.is_power_of_two() { short } else { 0 };
        let found = [true, false].map(|on| Cpu::detect(on).run(Singletons(Shorts([short; SHORTS]))));
        assert_eq!(found, [Shorts([expected; SHORTS]); 2]);
    }
}
