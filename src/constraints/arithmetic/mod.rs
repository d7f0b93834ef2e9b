//! Product, quotient, remainder and power.

mod division;
mod function;
mod operations;
mod span;

use crate::engine::Var;
use crate::model::{Model, Posted};
use division::DivisionByConstant;
use function::Function;
use operations::Operation;

impl Model {
    /// `x * y == result`.
    ///
    /// It narrows bounds by interval arithmetic, for each sign apart, and has domain strength once
    /// `x` and `y` have at most 100 pairs of values left.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (x, y, n) = (model.var(2..=100), model.var(2..=10_000), model.constant(8633));
    /// model.product(x, y, n);
    /// let solution = Solver::new(&model)?.search().first().expect("it is not a prime");
    /// assert_eq!(solution.value(x) + solution.value(y), 89 + 97);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn product(&mut self, x: Var, y: Var, result: Var) -> Posted<'_> {
        self.post(Function::new(if x == y { Operation::Square } else { Operation::Product }, x, y, result))
    }

    /// `x / y == result`, rounded towards zero as in Rust, and `y` is not 0.
    ///
    /// It has domain strength if `y` is a positive constant, and is otherwise as strong as [`product`](Self::product).
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (x, y, result) = (model.constant(-7), model.constant(2), model.var(-999..=999));
    /// model.quotient(x, y, result);
    /// let solution = Solver::new(&model)?.search().first().expect("there is one");
    /// assert_eq!(solution.value(result), -3);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn quotient(&mut self, x: Var, y: Var, result: Var) -> Posted<'_> {
        match self.check_var(y).ok().and_then(|()| self.domain(y).value()) {
            Some(divisor @ 1..) if x.base() != result.base() => self.post(DivisionByConstant {
                dividend: x,
                divisor: divisor.into(),
                quotient: result,
                kept: Vec::new(),
            }),
            _ => self.post(Function::new(Operation::Quotient, x, y, result)),
        }
    }

    /// `x % y == result`, which has the sign of `x` as in Rust, and `y` is not 0.
    ///
    /// As strong as [`product`](Self::product).
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (x, y, result) = (model.constant(-7), model.constant(2), model.var(-999..=999));
    /// model.remainder(x, y, result);
    /// let solution = Solver::new(&model)?.search().first().expect("there is one");
    /// assert_eq!(solution.value(result), -1);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn remainder(&mut self, x: Var, y: Var, result: Var) -> Posted<'_> {
        self.post(Function::new(Operation::Remainder, x, y, result))
    }

    /// `x` to the power `y` is `result`. Zero to the power 0 is 1. If `y` is negative, it means
    /// `1 / x.pow(-y)`, rounded towards zero, and `x` is not 0.
    ///
    /// As strong as [`product`](Self::product).
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let (x, y, result) = (model.constant(-2), model.constant(7), model.var(-999..=999));
    /// model.power(x, y, result);
    /// let solution = Solver::new(&model)?.search().first().expect("there is one");
    /// assert_eq!(solution.value(result), -128);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn power(&mut self, x: Var, y: Var, result: Var) -> Posted<'_> {
        self.post(Function::new(Operation::Power, x, y, result))
    }
}

#[cfg(test)]
mod tests;
