//! The operations, and the interval arithmetic of each. No magnitude passes 2^31, so products fit `i64`.

use super::span::Span;

#[derive(Clone, Copy)]
pub(super) enum Operation {
    Product,
    /// The product of a variable with itself.
    Square,
    Quotient,
    Remainder,
    Power,
}

impl Operation {
    pub(super) fn kind(self) -> &'static str {
        match self {
            Self::Product | Self::Square => "product",
            Self::Quotient => "quotient",
            Self::Remainder => "remainder",
            Self::Power => "power",
        }
    }

    /// The result, unless it is undefined or overflows.
    #[inline]
    pub(super) fn apply(self, x: i64, y: i64) -> Option<i64> {
        match self {
            Self::Product | Self::Square => Some(x * y),
            Self::Quotient => x.checked_div(y),
            Self::Remainder => x.checked_rem(y),
            Self::Power if x.abs() == 1 => Some(if y % 2 == 0 { 1 } else { x }),
            Self::Power if y < 0 => (x != 0).then_some(0),
            Self::Power => x.checked_pow(y as u32),
        }
    }

    /// Narrows the magnitudes of `x`, `y` and the result, given which of them are negative.
    pub(super) fn narrow(self, negative: [bool; 3], magnitudes: &mut [Span; 3]) -> Option<()> {
        match self {
            Self::Product => narrow_product(negative, magnitudes),
            Self::Square => narrow_square(negative, magnitudes),
            Self::Quotient => narrow_quotient(negative, magnitudes),
            Self::Remainder => narrow_remainder(negative, magnitudes),
            Self::Power => narrow_power(negative, magnitudes),
        }
    }
}

fn narrow_product(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
    zero_unless(negative[2] == (negative[0] != negative[1]), result)?;
    result.within(x.low * y.low, x.high * y.high)?;
    narrow_factor(x, *y, *result)?;
    narrow_factor(y, *x, *result)
}

fn narrow_factor(factor: &mut Span, other: Span, product: Span) -> Option<()> {
    let low = if other.high > 0 { divide_up(product.low, other.high) } else { 0 };
    factor.within(low, product.high.checked_div(other.low).unwrap_or(i64::MAX))
}

fn narrow_square(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
    (negative[0] == negative[1] && !negative[2]).then_some(())?;
    result.within(x.low * x.low, x.high * x.high)?;
    x.within((result.low - 1).checked_isqrt().map_or(0, |root| root + 1), result.high.isqrt())?;
    y.within(x.low, x.high)
}

fn narrow_quotient(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
    zero_unless(negative[2] == (negative[0] != negative[1]), result)?;
    y.at_least(1)?;
    result.within(x.low / y.high, x.high / y.low)?;
    x.within(result.low * y.low, (result.high + 1) * y.high - 1)?;
    y.within(x.low / (result.high + 1) + 1, x.high.checked_div(result.low).unwrap_or(i64::MAX))
}

fn narrow_remainder(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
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

fn narrow_power(negative: [bool; 3], [x, y, result]: &mut [Span; 3]) -> Option<()> {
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

/// A result that has the wrong sign can only be 0.
fn zero_unless(sign_is_right: bool, result: &mut Span) -> Option<()> {
    if sign_is_right { Some(()) } else { result.at_most(0) }
}

fn divide_up(dividend: i64, divisor: i64) -> i64 {
    (dividend + divisor - 1).div_euclid(divisor)
}
