//! The interval arithmetic of each operation. No magnitude passes 2^31, so products fit `i64`.

use super::function::Operation;
use super::span::Span;
use crate::engine::{Conflict, Store, Var};

#[derive(Clone)]
pub(super) struct Product;

impl Operation for Product {
    const KIND: &'static str = "product";

    fn apply(x: i64, y: i64) -> Option<i64> {
        Some(x * y)
    }

    fn narrow(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
        zero_unless(negative[2] == (negative[0] != negative[1]), result)?;
        result.within(x.low * y.low, x.high * y.high)?;
        narrow_factor(x, *y, *result)?;
        narrow_factor(y, *x, *result)
    }
}

fn narrow_factor(factor: &mut Span, other: Span, product: Span) -> Option<()> {
    let low = if other.high > 0 { divide_up(product.low, other.high) } else { 0 };
    factor.within(low, product.high.checked_div(other.low).unwrap_or(i64::MAX))
}

/// The product of a variable with itself.
#[derive(Clone)]
pub(super) struct Square;

impl Operation for Square {
    const KIND: &'static str = Product::KIND;

    fn apply(x: i64, y: i64) -> Option<i64> {
        Product::apply(x, y)
    }

    fn narrow(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
        (negative[0] == negative[1] && !negative[2]).then_some(())?;
        result.within(x.low * x.low, x.high * x.high)?;
        x.within((result.low - 1).checked_isqrt().map_or(0, |root| root + 1), result.high.isqrt())?;
        y.within(x.low, x.high)
    }
}

#[derive(Clone)]
pub(super) struct Quotient;

impl Operation for Quotient {
    const KIND: &'static str = "quotient";

    fn apply(x: i64, y: i64) -> Option<i64> {
        x.checked_div(y)
    }

    fn narrow_repeats(store: &mut Store, [x, y, result]: [Var; 3]) -> Result<(), Conflict> {
        if x == y { store.assign(result, 1) } else { Ok(()) }
    }

    fn narrow(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
        zero_unless(negative[2] == (negative[0] != negative[1]), result)?;
        y.at_least(1)?;
        result.within(x.low / y.high, x.high / y.low)?;
        x.within(result.low * y.low, (result.high + 1) * y.high - 1)?;
        y.within(x.low / (result.high + 1) + 1, x.high.checked_div(result.low).unwrap_or(i64::MAX))
    }
}

#[derive(Clone)]
pub(super) struct Remainder;

impl Operation for Remainder {
    const KIND: &'static str = "remainder";

    fn apply(x: i64, y: i64) -> Option<i64> {
        x.checked_rem(y)
    }

    fn narrow_repeats(store: &mut Store, [x, y, result]: [Var; 3]) -> Result<(), Conflict> {
        if y == result {
            return store.fail();
        }
        if x == y { store.assign(result, 0) } else { Ok(()) }
    }

    fn narrow(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
        zero_unless(negative[2] == negative[0], result)?;
        y.at_least(result.low + 1)?;
        result.at_most(x.high.min(y.high - 1))?;
        x.at_least(result.low)?;
        if x.low > result.high {
            y.at_most(x.high - result.low)?;
        }
        if let Some(divisor) = y.value() {
            // Move each bound inwards to the nearest number whose remainder is allowed.
            let is_allowed = |bound: i64| (result.low..=result.high).contains(&(bound % divisor));
            let up = if is_allowed(x.low) { 0 } else { (result.low - x.low).rem_euclid(divisor) };
            let down = if is_allowed(x.high) { 0 } else { (x.high - result.high).rem_euclid(divisor) };
            x.within(x.low + up, x.high - down)?;
        }
        let quotient = x.low / y.high;
        if quotient == x.high / y.low {
            result.within(x.low - quotient * y.high, x.high - quotient * y.low)?;
            x.within(result.low + quotient * y.low, result.high + quotient * y.high)?;
            if quotient > 0 {
                y.within(divide_up(x.low - result.high, quotient), (x.high - result.low) / quotient)?;
            }
        }
        Some(())
    }
}

#[derive(Clone)]
pub(super) struct Power;

impl Operation for Power {
    const KIND: &'static str = "power";

    fn apply(x: i64, y: i64) -> Option<i64> {
        match x {
            0 if y < 0 => None,
            -1 | 1 => Some(if y % 2 == 0 { 1 } else { x }),
            _ if y < 0 => Some(0),
            _ => x.checked_pow(y as u32),
        }
    }

    fn narrow(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
        (negative[0] || !negative[2]).then_some(())?;
        if negative[0] && (result.low > 0 || !negative[1]) {
            let parity = i64::from(negative[2]);
            y.within(y.low + (y.low + parity) % 2, y.high - (y.high + parity) % 2)?;
        }
        if negative[1] {
            // The result has magnitude 1 if the base has, and else is 0.
            result.within(i64::from(x.high == 1), i64::from(x.low <= 1))?;
            return x.within(if result.high == 0 { 2 } else { 1 }, if result.low == 1 { 1 } else { i64::MAX });
        }
        // A power grows with the exponent, unless the base is 0.
        let power = |x: i64, y: i64| x.saturating_pow(y as u32);
        let extremes = |x: i64| [power(x, y.low), power(x, y.high)];
        result.within(extremes(x.low).into_iter().min()?, extremes(x.high).into_iter().max()?)?;
        if result.low > 1 || result.high == 0 {
            y.at_least(1)?;
        }
        if y.low > 0 {
            x.within(x.first(|x| power(x, y.high) >= result.low), x.first(|x| power(x, y.low) > result.high) - 1)?;
        }
        if x.low > 0 {
            y.within(y.first(|y| power(x.high, y) >= result.low), y.first(|y| power(x.low, y) > result.high) - 1)?;
        }
        Some(())
    }
}

/// A result that has the wrong sign can only be 0.
fn zero_unless(sign_is_right: bool, result: &mut Span) -> Option<()> {
    if sign_is_right { Some(()) } else { result.at_most(0) }
}

fn divide_up(dividend: i64, divisor: i64) -> i64 {
    (dividend + divisor - 1).div_euclid(divisor)
}
