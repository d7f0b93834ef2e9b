//! Conditions put to work: required, joined in clauses, or tied to one another.

mod clause;
mod member;
mod relation;
#[cfg(test)]
mod tests;

pub(crate) use clause::Clause;
pub(crate) use member::{Member, MemberAtBounds};
pub(crate) use relation::{Enforced, Filter, Usage};

use crate::engine::Var;
use crate::model::{Body, Condition, Model, Posted};

impl Model {
    /// The condition holds.
    ///
    /// A membership, an inequality, a `differs_from` and an equality of the form `x ± y = c` reach
    /// domain strength. Other equalities have bounds strength (over the reals), unless
    /// [`Strength::Domain`](crate::Strength::Domain) is chosen.
    ///
    /// A run costs one pass over the terms. A sum of more than 64 terms costs one step for each change, until it comes
    /// near its bound.
    ///
    /// ```
    /// use dwindle::{Expr, Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let dice = model.vars(3, 1..=6);
    /// model.require(dice.iter().sum::<Expr>().at_least(17));
    /// model.require(dice[0].is_in([2, 4, 6]));
    /// assert_eq!(Solver::new(&model)?.search().count(), 3);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn require(&mut self, condition: impl Into<Condition>) -> Posted<'_> {
        self.add(Body::Require(condition.into()))
    }

    /// At least one of the conditions holds. When all but one are false, that one is enforced.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// // Two tasks, of lengths 2 and 3, that must not overlap.
    /// let mut model = Model::new();
    /// let (a, b) = (model.var(0..=3), model.var(0..=2));
    /// model.clause([(a + 2).at_most(b), (b + 3).at_most(a)]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 2);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn clause(&mut self, conditions: impl IntoIterator<Item: Into<Condition>>) -> Posted<'_> {
        self.require(Condition::any(conditions))
    }

    /// If `premise` holds, so does `conclusion`.
    ///
    /// It enforces the conclusion once the premise is true, and the opposite of the premise once the conclusion is
    /// false.
    pub fn implies(&mut self, premise: impl Into<Condition>, conclusion: impl Into<Condition>) -> Posted<'_> {
        self.require(!premise.into() | conclusion)
    }

    /// Both conditions hold, or neither does.
    ///
    /// It enforces either side once the other is decided.
    pub fn iff(&mut self, left: impl Into<Condition>, right: impl Into<Condition>) -> Posted<'_> {
        self.add(Body::Equivalence(Box::new([left.into(), right.into()])))
    }

    /// A new Boolean that is 1 exactly when the condition holds, for where a constraint wants a variable.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// let mut model = Model::new();
    /// let dice = model.vars(2, 1..=6);
    /// let is_double = model.reify(dice[0].equals(dice[1]));
    /// assert_eq!(Solver::new(&model)?.search().assume(is_double, 1).count(), 6);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn reify(&mut self, condition: impl Into<Condition>) -> Var {
        let truth = self.bool();
        self.iff(truth, condition);
        truth
    }
}
