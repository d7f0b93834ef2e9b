//! Words as sets of bits.

use std::hint::select_unpredictable;

/// The positions of the set bits of a word, lowest first.
#[inline]
pub(crate) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        position
    })
}

/// Moves every bit up by `distance`, or down if it is negative. Bits that leave the word are lost.
#[inline]
pub(crate) fn shift(word: u64, distance: i64) -> u64 {
    let up = word.wrapping_shl(distance as u32);
    let down = word.wrapping_shr(distance.wrapping_neg() as u32);
    let shifted = select_unpredictable(distance < 0, down, up);
    select_unpredictable(distance.wrapping_add(63).cast_unsigned() < 127, shifted, 0)
}
