//! Bounds, with the terms of each clique on different values.
//!
//! For a clique's least sum, each term in turn parks on the first free value from its minimum up.
//! Whatever the order, the same values get taken:
//!
//! ```text
//! value     1 2 3 4 5 6 7
//! minima    2 . . . 1 . .      how many terms have it
//! taken     x x . . x . .      least sum 8
//! ```
//!
//! Without one term, the others give up one of these values, at most the greatest. So no term
//! exceeds that value by more than the slack of the whole sum. The greatest sum mirrors this.

use super::terms::{Addend, Filtered, MOST_TERMS, Values};
use crate::engine::{Conflict, ones};

pub(super) fn filter(
    terms: &[Addend],
    cliques: &[u64],
    values: &mut Values,
    open: u64,
    total: i32,
) -> Result<Filtered, Conflict> {
    // By clique: the values taken for its least sum, and for its greatest.
    let mut parked = [(0, 0); MOST_TERMS];
    // How far the sum must rise above its least value, and fall below its greatest.
    let (mut rise, mut fall) = (total, -total);
    let cliques = cliques.iter().map(|clique| clique & open).filter(|&clique| clique != 0);
    for (clique, parked) in cliques.clone().zip(&mut parked) {
        let joint = ones(clique).fold(0, |joint, term| joint | values[term]);
        let mut low = 0;
        let mut high = 0;
        let mut free_low = joint;
        let mut free_high = joint;
        for term in ones(clique) {
            let up = free_low & (values[term] | values[term].wrapping_neg());
            let down = free_high & !0 >> values[term].leading_zeros();
            if up == 0 || down == 0 {
                return Err(Conflict);
            }
            free_low ^= 1 << up.trailing_zeros();
            low += up.trailing_zeros() as i32;
            free_high ^= 1 << down.ilog2();
            high += down.ilog2() as i32;
        }
        let (low, high) = if terms[clique.trailing_zeros() as usize].negative { (-high, -low) } else { (low, high) };
        rise -= low;
        fall += high;
        *parked = (joint ^ free_low, joint ^ free_high);
    }
    if rise < 0 || fall < 0 {
        return Err(Conflict);
    }
    let mut settled = true;
    for (clique, &(low, high)) in cliques.zip(&parked) {
        let (up, down) = if terms[clique.trailing_zeros() as usize].negative { (fall, rise) } else { (rise, fall) };
        let most = (low.ilog2() as i32 + up).min(63);
        let least = (high.trailing_zeros() as i32 - down).max(0);
        let allowed = !0 >> (63 - most) & !0 << least;
        for term in ones(clique) {
            settled &= values[term] & !allowed == 0;
            values[term] &= allowed;
        }
    }
    Ok(Filtered { needed: 0, settled })
}
