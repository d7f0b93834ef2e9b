//! Picking out scattered items quickly.

/// The numbers below `count` that `accepts` accepts, in ascending order.
///
/// Which cells have clues cannot be predicted, so a branch on each would take a tenth of the time of an easy
/// puzzle. This gathers the answers into words instead, and visits the ones.
#[inline]
pub(crate) fn positions_where(count: usize, accepts: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
    (0..count).step_by(64).flat_map(move |first| {
        let mut word =
            (first..count.min(first + 64)).rev().fold(0, |word, number| word * 2 + u64::from(accepts(number)));
        (0..word.count_ones()).map(move |_| {
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            first + bit
        })
    })
}
