//! A cage's product, which may be far beyond what a variable can hold.

use crate::grid::{Cell, Group};
use crate::{Expr, Model, Var};

/// The most steps spent on listing the ways to fill a cage.
const LISTING_STEPS: usize = 20_000;

/// Requires that a cage's values, each from 1 to `size`, multiply to `target`.
pub(super) fn require(model: &mut Model, cage: &Group<'_, Var>, size: i32, target: u64) {
    match fillings(cage.cells(), size, target) {
        Some(rows) => _ = model.table(cage, rows),
        None => by_prime_factors(model, cage, size, target),
    }
}

/// Every way to fill the cells that repeats no value in a row or column, unless there are too many to list.
fn fillings(cells: &[Cell], size: i32, target: u64) -> Option<Vec<Vec<i32>>> {
    let mut rows = Vec::new();
    // The first few values, and what the rest must multiply to.
    let mut unfinished = vec![(Vec::new(), target)];
    for _ in 0..LISTING_STEPS {
        let Some((values, rest)) = unfinished.pop() else { return Some(rows) };
        let Some(next) = cells.get(values.len()) else {
            rows.push(values);
            continue;
        };
        let most_after = (size as u64).saturating_pow((cells.len() - values.len() - 1) as u32);
        let is_in_line = |cell: &Cell| cell.row() == next.row() || cell.column() == next.column();
        for value in 1..=size {
            let after = rest / value as u64;
            let is_repeat = || cells.iter().zip(&values).any(|(cell, &earlier)| earlier == value && is_in_line(cell));
            if rest.is_multiple_of(value as u64) && (1..=most_after).contains(&after) && !is_repeat() {
                unfinished.push(([&values[..], &[value]].concat(), after));
            }
        }
    }
    None
}

/// The values have each prime as a factor as often as the target has, and the target has no other factor.
fn by_prime_factors(model: &mut Model, cage: &Group<'_, Var>, size: i32, target: u64) {
    let mut rest = target;
    for prime in (2..=size as u64).filter(|&number| (2..number).all(|factor| number % factor != 0)) {
        let exponents: Vec<i32> = (1..=size as u64).map(|value| exponent(prime, value) as i32).collect();
        let mut total = Expr::from(0);
        for &value in cage {
            let times = model.var(0..=size.ilog2() as i32);
            model.element(value - 1, exponents.clone(), times);
            total += times;
        }
        model.require(total.equals(exponent(prime, target) as i32));
        rest /= prime.pow(exponent(prime, target));
    }
    model.require(rest == 1);
}

/// How many times `prime` divides `number`.
fn exponent(prime: u64, number: u64) -> u32 {
    let divides = |&times: &u32| prime.checked_pow(times).is_some_and(|power| number.is_multiple_of(power));
    (1..).take_while(divides).count() as u32
}
