//! Random data for a constraint, drawn so that it shrinks.

use std::ops::RangeInclusive;

use crate::{Domain, Rng};

/// The source of a constraint's random data, for [`Check::with_data`](super::Check::with_data).
///
/// When a case fails, each draw shrinks towards its simplest outcome.
#[derive(Debug)]
pub struct Draw<'a> {
    tape: std::slice::Iter<'a, u8>,
    /// Takes over where the tape ends. Its draws do not shrink.
    overflow: Rng,
    domains: &'a [Domain],
}

impl<'a> Draw<'a> {
    pub(super) fn new(tape: &'a [u8], seed: u64, domains: &'a [Domain]) -> Self {
        Self { tape: tape.iter(), overflow: Rng::new(seed), domains }
    }

    /// The domain at each position of the scope.
    pub fn domains(&self) -> &'a [Domain] {
        self.domains
    }

    /// The length of the scope.
    pub fn arity(&self) -> usize {
        self.domains.len()
    }

    /// A number in `0..bound`, or 0 if `bound` is 0.
    pub fn below(&mut self, bound: usize) -> usize {
        self.rank(bound as u64) as usize
    }

    /// True or false.
    pub fn flip(&mut self) -> bool {
        self.rank(2) == 1
    }

    /// A number in the range. It shrinks towards 0, or else to the start.
    ///
    /// # Panics
    /// If the range is empty.
    pub fn number(&mut self, range: RangeInclusive<i32>) -> i32 {
        assert!(!range.is_empty(), "cannot draw from the empty range {range:?}");
        let (start, end) = (i64::from(*range.start()), i64::from(*range.end()));
        let size = end - start + 1;
        let simplest = if range.contains(&0) { -start } else { 0 };
        (start + (simplest + self.rank(size as u64) as i64) % size) as i32
    }

    /// One of the items. It shrinks towards the first.
    ///
    /// # Panics
    /// If there is none.
    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// A value of the variable at this position of the scope, or now and then one next to it.
    ///
    /// # Panics
    /// If the scope has no such position.
    pub fn value_at(&mut self, position: usize) -> i32 {
        let values: Vec<i32> = self.domains[position].values().collect();
        self.pick(&values).saturating_add(self.pick(&[0, 0, 0, 0, 0, 0, 1, -1]))
    }

    /// As [`value_at`](Self::value_at), for any position. A small number if the scope is empty.
    pub fn value(&mut self) -> i32 {
        let position = self.below(self.arity());
        if self.domains.is_empty() { self.number(-2..=2) } else { self.value_at(position) }
    }

    /// A list, with a length in the range, of what `item` draws.
    pub fn list<T>(&mut self, length: RangeInclusive<usize>, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        let length = *length.start() + self.below(length.count());
        (0..length).map(|_| item(self)).collect()
    }

    fn rank(&mut self, bound: u64) -> u64 {
        // A byte more than the bound needs makes the chances near enough equal.
        let bytes = if bound <= 16 { 1 } else { (bound - 1).ilog2() / 8 + 2 };
        let mut byte = || self.tape.next().copied().unwrap_or_else(|| self.overflow.next_u64() as u8);
        let bytes = bytes.min(8);
        let fraction = (0..bytes).fold(0, |fraction, _| fraction << 8 | u128::from(byte()));
        ((fraction * u128::from(bound)) >> (8 * bytes)) as u64
    }
}
