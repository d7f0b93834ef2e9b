//! Intervals of integers, which may have no end.

use std::ops::RangeInclusive;

use crate::Domain;

/// A `high` this great, or a `low` this far below zero, is no bound. The product of two still fits `i128`.
pub(super) const FAR: i128 = 1 << 62;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Span {
    pub(super) low: i128,
    pub(super) high: i128,
}

impl Span {
    pub(super) const ALL: Self = Self { low: -FAR, high: FAR };
    pub(super) const EMPTY: Self = Self { low: FAR, high: -FAR };

    pub(super) fn new(low: i128, high: i128) -> Self {
        Self { low: low.clamp(-FAR, FAR), high: high.clamp(-FAR, FAR) }
    }

    pub(super) fn around_zero(size: i128) -> Self {
        Self::new(-size, size)
    }

    pub(super) fn of(domain: &Domain) -> Self {
        Self::holding(domain.min().into_iter().chain(domain.max()).map(i128::from))
    }

    pub(super) fn holding(values: impl IntoIterator<Item = i128>) -> Self {
        let Self { low, high } = values
            .into_iter()
            .fold(Self::EMPTY, |span, value| Self { low: span.low.min(value), high: span.high.max(value) });
        Self::new(low, high)
    }

    /// The values in both, if there are any.
    pub(super) fn overlap(self, other: Self) -> Option<Self> {
        Some(Self::new(self.low.max(other.low), self.high.min(other.high))).filter(|both| both.low <= both.high)
    }

    /// The value, if there is only one.
    pub(super) fn value(self) -> Option<i128> {
        (self.low == self.high && self.size() < FAR).then_some(self.low)
    }

    /// The greatest absolute value.
    pub(super) fn size(self) -> i128 {
        self.low.abs().max(self.high.abs())
    }

    /// The least absolute value.
    pub(super) fn least_size(self) -> i128 {
        self.low.max(-self.high).max(0)
    }

    /// Whether every value has 32 bits.
    pub(super) fn fits(self) -> bool {
        self.edges().next().is_none()
    }

    /// Whether none has.
    pub(super) fn misses(self) -> bool {
        self.low > i32::MAX.into() || self.high < i32::MIN.into()
    }

    /// The ends of `i32` that it goes past.
    pub(super) fn edges(self) -> impl Iterator<Item = i32> {
        let below = (self.low < i32::MIN.into()).then_some(i32::MIN);
        below.into_iter().chain((self.high > i32::MAX.into()).then_some(i32::MAX))
    }

    /// With each value beyond 32 bits moved to the nearest end of `i32`.
    pub(super) fn clamped(self) -> RangeInclusive<i32> {
        let clamp = |bound: i128| bound.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        clamp(self.low)..=clamp(self.high)
    }

    /// The values that [`clamped`](Self::clamped) moves into `min..=max`.
    pub(super) fn unclamped(min: i32, max: i32) -> Self {
        Self {
            low: if min == i32::MIN { -FAR } else { min.into() },
            high: if max == i32::MAX { FAR } else { max.into() },
        }
    }
}
