//! What the puzzles on a Latin square share: every row and column holds 1 to the size, once each.

use crate::grid::{Cell, Grid, Group, MAX_LATIN_SIDE, PuzzleError, Violation};
use crate::{Expr, Model, Var};

/// The most steps spent on listing the ways to make a product.
const LISTING_STEPS: usize = 20_000;

/// A square with no givens, unless the size is empty or too large.
pub(super) fn blank(size: usize) -> Result<Grid<Option<i32>>, PuzzleError> {
    if !(1..=MAX_LATIN_SIDE).contains(&size) {
        return Err(PuzzleError::other(format!("a Latin square has 1 to {MAX_LATIN_SIDE} rows, not {size}")));
    }
    Ok(Grid::filled(size, size, None))
}

/// Refuses givens that are not a whole square of values in range.
pub(super) fn check_givens(givens: &Grid<Option<i32>>) -> Result<(), PuzzleError> {
    let size = blank(givens.height())?.height();
    givens.check_shape(size, size)?;
    givens.check_range(1..=size as i32)
}

pub(super) fn rules(model: &mut Model, size: usize) -> Grid<Var> {
    let cells = Grid::from_fn(size, size, |_| model.var(1..=size as i32));
    for line in cells.lines() {
        model.all_different(&line).named(line.name());
    }
    cells
}

pub(super) fn verify<T>(solution: &Grid<i32>, shape: &Grid<T>) -> Result<(), Violation> {
    solution.verify_fills(shape, 1..=shape.height() as i32)?;
    solution.lines().try_for_each(|line| line.verify_distinct())
}

/// Requires that some cells of a square of this size multiply to `target`, which may be far beyond what a variable can
/// hold.
pub(super) fn require_product(model: &mut Model, cage: &Group<'_, Var>, size: i32, target: u64) {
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
