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
    let pair = Pair::new(terms, x, y);
    values[y] &= pair.partners(pair.facing(values[x]), total);
    values[x] = pair.originals(values[y], total);
    exact(values[x], pair.needed(values[x], values[y]))
}

/// Tries each value of the last term, and solves the other two as a pair.
#[inline(always)]
pub(super) fn three(terms: &[Addend], values: &mut Values, open: [usize; 3], total: i32) -> Result<Filtered, Conflict> {
    let [x, y, z] = open;
    let pair = Pair::new(terms, x, y);
    let (facing, rivals) = (pair.facing(values[x]), terms[z].differs);
    let (mut facing_xs, mut ys, mut zs, mut needed) = (0, 0, 0, !0);
    for value in ones(values[z]) {
        let rest = total - terms[z].sign() * value as i32;
        let taken_from = |term: usize| (rivals >> term & 1) << value;
        let facing = facing & !((rivals >> x & 1) << if pair.mirrored { 63 - value } else { value });
        let fitting = values[y] & !taken_from(y) & pair.partners(facing, rest);
        let facing_fitting = shift(fitting, -pair.distance(rest));
        (facing_xs, ys, zs) = (facing_xs | facing_fitting, ys | fitting, zs | u64::from(fitting != 0) << value);
        if needed != 0 && fitting != 0 {
            needed &= 1 << value | pair.needed(pair.facing(facing_fitting), fitting);
        }
    }
    (values[x], values[y], values[z]) = (pair.facing(facing_xs), ys, zs);
    exact(zs, needed)
}

#[inline(always)]
fn exact(left: u64, needed: u64) -> Result<Filtered, Conflict> {
    if left == 0 { Err(Conflict) } else { Ok(Filtered { needed, settled: true }) }
}

/// Two terms `x` and `y`. Given their sum, one set of values is the other shifted, and also
/// mirrored if they have the same sign.
struct Pair {
    mirrored: bool,
    differ: bool,
    sign_of_y: i32,
}

impl Pair {
    #[inline]
    fn new(terms: &[Addend], x: usize, y: usize) -> Self {
        let (mirrored, differ) = (terms[x].negative == terms[y].negative, terms[x].differs >> y & 1 == 1);
        Self { mirrored, differ, sign_of_y: terms[y].sign() }
    }

    /// Turns values of `x` to run the same way as their partners.
    #[inline]
    fn facing(&self, xs: u64) -> u64 {
        if self.mirrored { xs.reverse_bits() } else { xs }
    }

    #[inline]
    fn distance(&self, total: i32) -> i64 {
        (self.sign_of_y * total - 63 * i32::from(self.mirrored)).into()
    }

    /// The values of `y` that complete one of `x`.
    #[inline]
    fn partners(&self, facing: u64, total: i32) -> u64 {
        let half = shift(u64::from(total % 2 == 0), (self.sign_of_y * total / 2).into());
        let equal =
            select_unpredictable(self.mirrored, half, u64::from(total == 0).wrapping_neg()) * u64::from(self.differ);
        shift(facing, self.distance(total)) & !equal
    }

    /// The values of `x` that these partners complete.
    #[inline]
    fn originals(&self, ys: u64, total: i32) -> u64 {
        self.facing(shift(ys, -self.distance(total)))
    }

    /// Two terms that differ and have two values between them need both.
    #[inline]
    fn needed(&self, xs: u64, ys: u64) -> u64 {
        let both = xs | ys;
        let above_least = both & both.wrapping_sub(1);
        if self.differ && above_least & above_least.wrapping_sub(1) == 0 { both } else { 0 }
    }
}
