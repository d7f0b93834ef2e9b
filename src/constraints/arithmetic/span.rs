//! Intervals of magnitudes.

/// The integers from `low` to `high`. The ways to narrow it give `None` if nothing is left.
#[derive(Clone, Copy, Debug)]
pub(super) struct Span {
    pub(super) low: i64,
    pub(super) high: i64,
}

impl Span {
    pub(super) const EMPTY: Self = Self { low: i64::MAX, high: 0 };

    pub(super) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(super) fn value(self) -> Option<i64> {
        (self.low == self.high).then_some(self.low)
    }

    pub(super) fn hull(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub(super) fn within(&mut self, low: i64, high: i64) -> Option<()> {
        *self = Self { low: self.low.max(low), high: self.high.min(high) };
        (!self.is_empty()).then_some(())
    }

    pub(super) fn at_least(&mut self, low: i64) -> Option<()> {
        self.within(low, i64::MAX)
    }

    pub(super) fn at_most(&mut self, high: i64) -> Option<()> {
        self.within(0, high)
    }

    /// The least member that passes a test which all greater ones pass too, or else `high + 1`.
    pub(super) fn first(self, passes: impl Fn(i64) -> bool) -> i64 {
        let (mut low, mut beyond) = (self.low, self.high + 1);
        while low < beyond {
            let middle = low.midpoint(beyond);
            if passes(middle) { beyond = middle } else { low = middle + 1 }
        }
        low
    }
}
