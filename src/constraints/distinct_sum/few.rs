//! Up to three open terms: every value kept is part of a solution.

use std::hint::select_unpredictable;

use super::terms::{Addend, Filtered, Values};
use crate::engine::{Conflict, ones, shift};

#[inline(always)]
pub(super) fn one(terms: &[Addend], values: &mut Values, x: usize, total: i32) -> Result<Filtered, Conflict> {
    values[x] &= shift(1, (terms[x].sign() * total).into());
    exact(values[x], 0)
}

#[inline(always)]
pub(super) fn two(terms: &[Addend], values: &mut Values, [x, y]: [usize; 2], total: i32) -> Result<Filtered, Conflict> {
    let needed;
    ([values[x], values[y]], needed) = solve_pair(terms, [x, y], [values[x], values[y]], total);
    exact(values[x], needed)
}

/// Tries each value of the last term, and solves the other two as a pair.
#[inline(always)]
pub(super) fn three(terms: &[Addend], values: &mut Values, open: [usize; 3], total: i32) -> Result<Filtered, Conflict> {
    let [x, y, z] = open;
    let (mut kept, mut needed) = ([0; 3], !0);
    for value in ones(values[z]) {
        let left = [x, y].map(|term| values[term] & !((terms[z].differs >> term & 1) << value));
        let ([xs, ys], needed_by_pair) = solve_pair(terms, [x, y], left, total - terms[z].sign() * value as i32);
        if xs != 0 {
            kept = [kept[0] | xs, kept[1] | ys, kept[2] | 1 << value];
            needed &= 1 << value | needed_by_pair;
        }
    }
    [values[x], values[y], values[z]] = kept;
    exact(values[z], needed)
}

#[inline(always)]
fn exact(left: u64, needed: u64) -> Result<Filtered, Conflict> {
    if left == 0 { Err(Conflict) } else { Ok(Filtered { needed, settled: true }) }
}

/// The values with which two terms can make a total, and those that they need. The values of one are those of the other
/// shifted, and also mirrored if they have the same sign.
#[inline(always)]
fn solve_pair(terms: &[Addend], [x, y]: [usize; 2], [xs, ys]: [u64; 2], total: i32) -> ([u64; 2], u64) {
    let is_mirrored = terms[x].negative == terms[y].negative;
    let differ = terms[x].differs >> y & 1 == 1;
    let turned = |values: u64| if is_mirrored { values.reverse_bits() } else { values };
    let total = i64::from(terms[y].sign() * total);
    let distance = total - 63 * i64::from(is_mirrored);

    // The values of `y` whose partner is the same value.
    let half = shift((total % 2 == 0).into(), total / 2);
    let own_partners = select_unpredictable(is_mirrored, half, u64::from(total == 0).wrapping_neg());
    let ys = ys & shift(turned(xs), distance) & !(own_partners * u64::from(differ));
    let xs = turned(shift(ys, -distance));

    // Two terms that differ and have two values between them need both.
    let above_least = (xs | ys) & (xs | ys).wrapping_sub(1);
    ([xs, ys], if differ && above_least.is_power_of_two() { xs | ys } else { 0 })
}
