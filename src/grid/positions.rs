//! Picking out scattered items quickly.

/// The numbers below `count` that `accepts` accepts, in ascending order.
///
/// Which clues a generator has kept cannot be predicted, so a branch on each would be
/// slow. This gathers the answers into words instead, and visits the ones.
#[inline]
pub(super) fn positions_where(
    count: usize,
    accepts: impl Fn(usize) -> bool + Clone,
) -> impl Iterator<Item = usize> + Clone {
    let mut word = 0_u64;
    let mut first = 0;
    let mut end = 0;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            while word == 0 {
                (first, end) = (end, count.min(end + 64));
                if first == end {
                    return None;
                }
                word = (first..end).rev().fold(0, |word, number| word * 2 + u64::from(accepts(number)));
            }
            let bit = word.trailing_zeros() as usize;
            word &= word - 1;
            Some(first + bit)
        },
    )
}
