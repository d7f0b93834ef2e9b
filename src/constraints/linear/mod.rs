//! Linear comparisons.

mod long;
mod pair;
mod reason;
mod sum;
mod supports;
#[cfg(test)]
mod tests;
mod unequal;

use crate::engine::{AnyPropagator, Domain, Var};
use crate::model::{Expr, Fault, Linear, Model, Relation, Strength, Term, kinds};
use long::{LongSum, MOST_TO_ADD_UP};
use pair::Pair;
use sum::Sum;
use unequal::UnequalAtBounds;

use super::logic::Usage;

impl Model {
    /// A variable that equals the expression, for where a constraint or an objective wants one.
    ///
    /// If the expression could exceed `i32`, the solver reports [`Fault::ExpressionOutOfRange`].
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (x, y) = (model.var(0..=9), model.var(0..=9));
    /// model.require((2 * x + 3 * y).at_most(20));
    /// let profit = model.define(3 * x + 5 * y);
    /// let best = Solver::new(&model)?.search().maximize(profit).last().expect("there is one");
    /// assert_eq!(best.value(profit), 33);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn define(&mut self, expr: impl Into<Expr>) -> Var {
        let expr = expr.into();
        match self.range_of(&expr) {
            Ok(range) => {
                let var = self.var(range);
                self.require(expr.equals(var));
                var
            }
            Err(fault) => {
                self.reject(kinds::LINEAR, fault);
                self.constant(0)
            }
        }
    }

    fn range_of(&self, expr: &Expr) -> Result<Domain, Fault> {
        let terms = expr.merged_terms().ok_or(Fault::Overflow)?;
        terms.iter().try_for_each(|term| self.check_var(term.var))?;
        let constant = i128::from(expr.constant());
        let counted = expr.counted().iter().map(|&(weight, _)| (weight.min(0).into(), weight.max(0).into()));
        let (low, high) = terms
            .iter()
            .map(|term| self.term_range(term))
            .chain(counted)
            .fold((constant, constant), |sum, range| (sum.0 + range.0, sum.1 + range.1));
        let fit = |bound: i128| i32::try_from(bound).map_err(|_| Fault::ExpressionOutOfRange);
        Ok((fit(low)?..=fit(high)?).into())
    }

    /// The least and the greatest value of a term, by the declared domains. What the compiler adds is a Boolean.
    fn term_range(&self, term: &Term) -> (i128, i128) {
        let bounds =
            self.domains.get(term.var.index()).map_or([Some(0), Some(1)], |domain| [domain.min(), domain.max()]);
        let [a, b] = bounds.map(|bound| i128::from(bound.unwrap_or(0)) * i128::from(term.coefficient));
        (a.min(b), a.max(b))
    }
}

/// The propagators of a comparison, whose variables have the domains declared in `model`.
pub(crate) fn propagators(
    model: &Model,
    linear: &Linear,
    usage: Usage,
    strength: Option<Strength>,
) -> Vec<Box<dyn AnyPropagator>> {
    debug_assert!(strength.is_none() || matches!(usage, Usage::Always), "only what is required has a strength");
    if linear.relation == Relation::NotEqual && strength == Some(Strength::Bounds) {
        return vec![Box::new(UnequalAtBounds(Sum::new(linear)))];
    }
    let is_equality = linear.relation == Relation::Equal;
    let bounds_only = is_equality && strength == Some(Strength::Bounds);
    if !bounds_only && let Some(pair) = Pair::new(linear) {
        return vec![usage.of(pair)];
    }

    let ranges = linear.terms.iter().map(|term| model.term_range(term));
    let reach = ranges.map(|(low, high)| low.abs().max(high.abs())).sum::<i128>() + linear.bound.abs();
    // A quarter of the range leaves room for the differences of two sums.
    let fits_i64 = reach < (i64::MAX / 4).into();
    let is_long = linear.terms.len() > MOST_TO_ADD_UP && linear.relation != Relation::NotEqual;
    let mut propagators = vec![match usage {
        _ if !fits_i64 => usage.of(Sum::<i128>::new(linear)),
        Usage::Always if is_long => Box::new(LongSum::new(linear)),
        _ => usage.of(Sum::<i64>::new(linear)),
    }];
    if is_equality && strength == Some(Strength::Domain) {
        propagators.push(supports::propagator(model, linear));
    }
    propagators
}
