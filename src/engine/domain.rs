//! Sets of values, as users write and read them.

use std::fmt;
use std::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

use smallvec::SmallVec;

/// A set of `i32` values, kept as ranges.
///
/// ```
/// use dwindle::Domain;
///
/// let domain = Domain::from([7, 1, 2, 3]);
/// assert_eq!(domain.size(), 4);
/// assert_eq!(domain.to_string(), "{1..=3, 7}");
/// assert_eq!(domain.intersection(&(3..100).into()), [3, 7].into());
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Domain {
    /// Inclusive and ascending, with a gap between each and the next.
    runs: SmallVec<[(i32, i32); 2]>,
}

impl Domain {
    /// The union of some ranges, in any order.
    pub fn from_ranges(ranges: impl IntoIterator<Item = RangeInclusive<i32>>) -> Self {
        let mut runs = SmallVec::<[(i32, i32); 2]>::new();
        for (low, high) in ranges.into_iter().filter(|range| !range.is_empty()).map(RangeInclusive::into_inner) {
            match runs.last_mut() {
                // So that a long run which comes value by value takes no room.
                Some(last) if (last.0..=last.1.saturating_add(1)).contains(&low) => last.1 = last.1.max(high),
                _ => runs.push((low, high)),
            }
        }
        runs.sort_unstable();
        runs.dedup_by(|next, run| {
            let touches = next.0 <= run.1.saturating_add(1);
            if touches {
                run.1 = run.1.max(next.1);
            }
            touches
        });
        Self { runs }
    }

    /// The union of some inclusive ranges, less what `i32` cannot hold.
    pub(crate) fn from_clipped(ranges: impl IntoIterator<Item = (i64, i64)>) -> Self {
        Self::from_ranges(ranges.into_iter().filter_map(|(low, high)| {
            let low = i32::try_from(low.max(i32::MIN.into())).ok()?;
            Some(low..=i32::try_from(high.min(i32::MAX.into())).ok()?)
        }))
    }

    /// The longest runs of consecutive values, ascending.
    pub fn ranges(&self) -> impl DoubleEndedIterator<Item = RangeInclusive<i32>> + '_ {
        self.runs.iter().map(|&(low, high)| low..=high)
    }

    /// The values, ascending.
    pub fn values(&self) -> impl DoubleEndedIterator<Item = i32> + '_ {
        self.ranges().flatten()
    }

    /// How many values there are.
    pub fn size(&self) -> u64 {
        self.runs.iter().map(|&(low, high)| u64::from(high.abs_diff(low)) + 1).sum()
    }

    /// Whether there is no value.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The least value.
    pub fn min(&self) -> Option<i32> {
        self.runs.first().map(|run| run.0)
    }

    /// The greatest value.
    pub fn max(&self) -> Option<i32> {
        self.runs.last().map(|run| run.1)
    }

    /// The only value, if there is exactly one.
    pub fn value(&self) -> Option<i32> {
        if self.min() == self.max() { self.min() } else { None }
    }

    /// Whether `value` is in the set.
    pub fn contains(&self, value: i32) -> bool {
        self.run_from(value).is_some_and(|(low, _)| low <= value)
    }

    /// The first run that ends at or after `value`.
    pub(crate) fn run_from(&self, value: i32) -> Option<(i32, i32)> {
        self.runs.get(self.runs.partition_point(|run| run.1 < value)).copied()
    }

    /// The values in either set.
    pub fn union(&self, other: &Self) -> Self {
        Self::from_ranges(self.ranges().chain(other.ranges()))
    }

    /// The values in both sets.
    pub fn intersection(&self, other: &Self) -> Self {
        let within = |&(low, high): &(i32, i32)| {
            let reaching = &other.runs[other.runs.partition_point(|run| run.1 < low)..];
            reaching.iter().take_while(move |run| run.0 <= high).map(move |run| (run.0.max(low), run.1.min(high)))
        };
        Self { runs: self.runs.iter().flat_map(within).collect() }
    }

    /// Every `i32` that is not in the set.
    pub fn complement(&self) -> Self {
        let starts = [i64::MIN].into_iter().chain(self.runs.iter().map(|run| i64::from(run.1) + 1));
        let ends = self.runs.iter().map(|run| i64::from(run.0) - 1).chain([i64::MAX]);
        Self::from_clipped(starts.zip(ends))
    }

    /// The set with `distance` added to each value, less what then leaves `i32`.
    pub(crate) fn shifted(&self, distance: i64) -> Self {
        let moved = |value: i32| distance.saturating_add(value.into());
        Self::from_clipped(self.runs.iter().map(|run| (moved(run.0), moved(run.1))))
    }
}

impl FromIterator<i32> for Domain {
    fn from_iter<I: IntoIterator<Item = i32>>(values: I) -> Self {
        Self::from_ranges(values.into_iter().map(|value| value..=value))
    }
}

macro_rules! domain_from {
    ($($source:ident: $type:ty => $domain:expr;)*) => {$(
        impl From<$type> for Domain {
            fn from($source: $type) -> Self {
                $domain
            }
        }
    )*};
}

domain_from! {
    value: i32 => (value..=value).into();
    range: RangeInclusive<i32> => Self::from_ranges([range]);
    range: Range<i32> => Self::from_clipped([(range.start.into(), i64::from(range.end) - 1)]);
    range: RangeFrom<i32> => (range.start..=i32::MAX).into();
    range: RangeTo<i32> => (i32::MIN..range.end).into();
    range: RangeToInclusive<i32> => (i32::MIN..=range.end).into();
    _all: RangeFull => (i32::MIN..=i32::MAX).into();
    values: &[i32] => values.iter().copied().collect();
    values: &Vec<i32> => values.as_slice().into();
    values: Vec<i32> => values.into_iter().collect();
    domain: &Domain => domain.clone();
}

impl<const N: usize> From<[i32; N]> for Domain {
    fn from(values: [i32; N]) -> Self {
        values.into_iter().collect()
    }
}

impl fmt::Display for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("{")?;
        for (position, &(low, high)) in self.runs.iter().enumerate() {
            let comma = if position == 0 { "" } else { ", " };
            match high.abs_diff(low) {
                0 => write!(f, "{comma}{low}")?,
                1 => write!(f, "{comma}{low}, {high}")?,
                _ => write!(f, "{comma}{low}..={high}")?,
            }
        }
        f.write_str("}")
    }
}

impl fmt::Debug for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
