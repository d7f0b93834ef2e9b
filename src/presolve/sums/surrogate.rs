//! Deriving long sums that are far from what their terms would come to by chance.
//!
//! Where sums cross each other and the houses, adding and subtracting a dozen of them can cancel most terms. What is
//! left says nothing new, but says it long before the houses are full. If its total is extreme, that prunes much.
//!
//! No order of growth finds these, so a *walk* looks for them: from one sum, it keeps adding or subtracting the sum or
//! house that leaves the fewest terms and the most extreme total, and may not take a step back at once.

use std::collections::BTreeMap;

use super::equation::Equation;
use crate::constraints::distinct_sum::MOST_TERMS;
use crate::engine::Var;
use crate::model::{Model, Term};

// These keep the pass to about a millisecond.
const MOST_ROWS: usize = 128;
const MOST_WALKS: usize = 40;
const WALKS_PER_SUM: usize = 4;
const STEPS: usize = 50;

/// For how many steps a walk leaves a row alone, once it has added or subtracted it.
const REST: usize = 6;

/// A step loses points for each term that it adds, and wins some for each standard deviation of one term by which
/// the total is then extreme. Up to 63 points of noise make walks differ.
const POINTS_PER_TERM: i64 = 16;
const POINTS_PER_DEVIATION: f64 = 8.0;

/// A total must be this many standard deviations from the mean. In ranking, each term takes a little from that.
const LEAST_TIGHTNESS: f64 = 2.0;
const PENALTY_OF_A_TERM: f64 = 0.15;

const MOST_KEPT: usize = 12;

/// A sum that has this share of another's terms adds too little to it.
const MOST_IN_COMMON: f64 = 0.8;

/// Tight sums that follow from these sums and houses.
pub(super) fn sums(model: &Model, sums: &[&Equation], houses: &[Equation]) -> Vec<Equation> {
    if sums.len() + houses.len() > MOST_ROWS {
        return Vec::new();
    }
    let rows = Rows::new(model, sums, houses);
    let mut found = BTreeMap::new();
    for number in 0..MOST_WALKS.min(WALKS_PER_SUM * sums.len()) {
        let mut walk = TabuSearch::from(&rows, number % sums.len(), number);
        while walk.step() {
            if walk.is_short() && !found.contains_key(&walk.coefficients) {
                found.insert(walk.coefficients.clone(), walk.sum());
            }
        }
    }
    let mut ranked: Vec<(f64, Equation)> = found.into_values().map(|sum| (tightness(model, &sum), sum)).collect();
    ranked.retain(|&(tightness, _)| tightness >= LEAST_TIGHTNESS);
    let rank = |(tightness, sum): &(f64, Equation)| tightness - PENALTY_OF_A_TERM * sum.terms.len() as f64;
    ranked.sort_by(|a, b| rank(b).total_cmp(&rank(a)));

    let mut kept: Vec<Equation> = Vec::new();
    for (_, sum) in ranked {
        let is_like = |other: &Equation| product(&sum, other).abs() as f64 >= MOST_IN_COMMON * other.terms.len() as f64;
        if kept.len() < MOST_KEPT && !kept.iter().chain(sums.iter().copied()).any(is_like) {
            kept.push(sum);
        }
    }
    kept
}

/// How far the total is above the mean, and the variance, were each term to take any value between its bounds.
fn excess_and_variance(model: &Model, sum: &Equation) -> (f64, f64) {
    let (mut mean, mut variance) = (0.0, 0.0);
    for term in &sum.terms {
        let domain = &model.domains[term.var.index()];
        let [min, max] = [domain.min(), domain.max()].map(|bound| f64::from(bound.unwrap_or(0)));
        mean += term.coefficient as f64 * (min + max) / 2.0;
        variance += (max - min) * (max - min + 2.0) / 12.0;
    }
    (sum.total as f64 - mean, variance)
}

/// How many standard deviations the total is from the mean.
fn tightness(model: &Model, sum: &Equation) -> f64 {
    let (excess, variance) = excess_and_variance(model, sum);
    excess.abs() / variance.sqrt()
}

/// The terms that two sums share with the same sign, less those that they share with opposite signs.
fn product(a: &Equation, b: &Equation) -> i64 {
    let in_b = |term: &Term| b.terms.binary_search_by_key(&term.var.index(), |other| other.var.index()).ok();
    a.terms.iter().filter_map(|term| Some(term.coefficient * b.terms[in_b(term)?].coefficient)).sum()
}

/// The sums and the houses.
struct Rows<'a> {
    equations: Vec<&'a Equation>,
    /// By two rows.
    products: Vec<Vec<i64>>,
    /// By row: how far its total is above the mean, in the points of a step.
    excesses: Vec<i64>,
    /// Every variable of a row, ascending; and by row, where its terms' are among them.
    vars: Vec<Var>,
    places: Vec<Vec<usize>>,
}

impl<'a> Rows<'a> {
    fn new(model: &Model, sums: &[&'a Equation], houses: &'a [Equation]) -> Self {
        let equations: Vec<&Equation> = sums.iter().copied().chain(houses).collect();
        let deviation = (excess_and_variance(model, &houses[0]).1 / houses[0].terms.len() as f64).sqrt();
        let excess =
            |row: &&Equation| i64::from((excess_and_variance(model, row).0 / deviation * POINTS_PER_DEVIATION) as i32);
        let excesses = equations.iter().map(excess).collect();
        let mut vars: Vec<Var> = equations.iter().flat_map(|row| &row.terms).map(|term| term.var).collect();
        vars.sort_unstable();
        vars.dedup();
        let place = |term: &Term| vars.partition_point(|var| var.index() < term.var.index());
        let places = equations.iter().map(|row| row.terms.iter().map(place).collect()).collect();
        let products = equations.iter().map(|a| equations.iter().map(|b| product(a, b)).collect()).collect();
        Self { equations, products, excesses, vars, places }
    }
}

/// Some rows, each added or subtracted once.
struct TabuSearch<'a> {
    rows: &'a Rows<'a>,
    first: usize,
    /// By row: 1, -1 or 0; its product with the whole; and the first step that may take it.
    signs: Vec<i64>,
    products: Vec<i64>,
    rested_at: Vec<usize>,
    /// By variable of the rows.
    coefficients: Vec<i64>,
    /// The sum of their squares, which is the number of terms if none is doubled.
    length: i64,
    excess: i64,
    steps: usize,
    seed: usize,
}

impl<'a> TabuSearch<'a> {
    /// Walks from one row differ by their seeds.
    fn from(rows: &'a Rows<'a>, first: usize, seed: usize) -> Self {
        let (zeros, coefficients) = (vec![0; rows.equations.len()], vec![0; rows.vars.len()]);
        let signs = zeros.clone();
        let products = zeros;
        let rested_at = vec![0; rows.equations.len()];
        let mut walk =
            Self { rows, first, signs, products, rested_at, coefficients, length: 0, excess: 0, steps: 0, seed };
        walk.add(first, 1);
        walk.rested_at[first] = usize::MAX;
        walk
    }

    /// Tells whether there was a step to take.
    fn step(&mut self) -> bool {
        let (mut best, mut most) = (None, i64::MIN);
        for (row, &product) in self.products.iter().enumerate() {
            let sign = if product == 0 { -self.signs[row] } else { -product.signum() };
            if sign != 0 && sign != self.signs[row] && self.rested_at[row] <= self.steps {
                let excess = self.excess + sign * self.rows.excesses[row];
                let points = excess.abs() - POINTS_PER_TERM * self.growth(row, sign) + self.noise(row);
                if points > most {
                    (best, most) = (Some((row, sign)), points);
                }
            }
        }
        let Some((row, sign)) = best.filter(|_| self.steps < STEPS) else { return false };
        self.add(row, sign);
        true
    }

    fn growth(&self, row: usize, sign: i64) -> i64 {
        self.rows.products[row][row] + 2 * sign * self.products[row]
    }

    /// Six bits of a multiplicative hash.
    fn noise(&self, row: usize) -> i64 {
        let key = ((self.seed * STEPS + self.steps) * MOST_ROWS + row) as u64;
        (key.wrapping_mul(key).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 58) as i64
    }

    fn add(&mut self, row: usize, sign: i64) {
        self.length += self.growth(row, sign);
        self.excess += sign * self.rows.excesses[row];
        self.signs[row] += sign;
        for (own, product) in self.products.iter_mut().zip(&self.rows.products[row]) {
            *own += sign * product;
        }
        for (&place, term) in self.rows.places[row].iter().zip(&self.rows.equations[row].terms) {
            self.coefficients[place] += sign * term.coefficient;
        }
        self.steps += 1;
        self.rested_at[row] = self.steps + REST;
    }

    /// Whether a propagator could take the sum that it has come to.
    fn is_short(&self) -> bool {
        (1..=MOST_TERMS as i64).contains(&self.length) && self.coefficients.iter().all(|times| times.abs() <= 1)
    }

    fn sum(&self) -> Equation {
        let terms = self.rows.vars.iter().zip(&self.coefficients).map(|(&var, &coefficient)| Term { coefficient, var });
        let total = self.rows.equations.iter().zip(&self.signs).map(|(row, &sign)| i128::from(sign) * row.total).sum();
        Equation::new(self.rows.equations[self.first].id, terms.filter(|term| term.coefficient != 0).collect(), total)
    }
}
