//! Comparisons and memberships, and their normal form.

use std::ops::Not;

use smallvec::SmallVec;

use super::{Expr, Term, kinds};
use crate::engine::{Domain, Var};

/// Something that is true or false of the variables, such as `x.less_than(y)`. `!` negates it.
///
/// It constrains nothing until it is given to [`Model::require`](crate::Model::require),
/// [`clause`](crate::Model::clause), [`implies`](crate::Model::implies),
/// [`iff`](crate::Model::iff) or [`reify`](crate::Model::reify).
#[derive(Clone, Debug)]
#[must_use = "a condition does nothing until it is posted, as with `model.require(..)`"]
pub struct Condition(pub(crate) Form);

#[derive(Clone, Debug)]
pub(crate) enum Form {
    /// A plain variable is in a set. Every condition on one variable takes this form.
    Member(Var, Domain),
    /// A comparison of two variables or more.
    Linear(Linear),
    Constant(bool),
    Overflowed,
}

/// `terms relation bound`. The variables differ, and the coefficients have no common divisor.
#[derive(Clone, Debug)]
pub(crate) struct Linear {
    pub(crate) terms: SmallVec<[Term; 2]>,
    pub(crate) relation: Relation,
    pub(crate) bound: i128,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Equal,
    NotEqual,
    AtMost,
}

impl Relation {
    /// The opposite of `sum self bound`: its relation, the sign that `sum` gets, and its bound.
    pub(crate) fn negate(self, bound: i128) -> (Self, i32, i128) {
        match self {
            Self::Equal => (Self::NotEqual, 1, bound),
            Self::NotEqual => (Self::Equal, 1, bound),
            Self::AtMost => (Self::AtMost, -1, -bound - 1),
        }
    }
}

impl Not for Linear {
    type Output = Self;

    fn not(mut self) -> Self {
        let (relation, sign, bound) = self.relation.negate(self.bound);
        self.terms.iter_mut().for_each(|term| term.coefficient *= i64::from(sign));
        Self { relation, bound, ..self }
    }
}

impl Condition {
    /// `expr = 0` if `exactly`, and otherwise `expr <= 0`.
    fn compare(expr: &Expr, exactly: bool) -> Self {
        let Some(mut terms) = expr.merged_terms() else { return Self(Form::Overflowed) };
        let bound = -i128::from(expr.constant());
        let divisor = terms.iter().fold(0, |divisor, term| gcd(divisor, term.coefficient.abs()));
        if divisor == 0 {
            return Self(Form::Constant(if exactly { bound == 0 } else { bound >= 0 }));
        } else if exactly && bound % i128::from(divisor) != 0 {
            return Self(Form::Constant(false));
        }
        terms.iter_mut().for_each(|term| term.coefficient /= divisor);
        let bound = bound.div_euclid(divisor.into());
        let [Term { coefficient: sign, var }] = terms[..] else {
            let relation = if exactly { Relation::Equal } else { Relation::AtMost };
            return Self(Form::Linear(Linear { terms, relation, bound }));
        };
        let limit = (bound * i128::from(sign)).clamp(i64::MIN.into(), i64::MAX.into()) as i64;
        let low = if exactly || sign < 0 { limit } else { i64::MIN };
        let high = if exactly || sign > 0 { limit } else { i64::MAX };
        Self(Form::Member(var, Domain::from_clipped([(low, high)])))
    }

    pub(crate) fn vars(&self) -> Vec<Var> {
        match &self.0 {
            Form::Member(var, _) => vec![*var],
            Form::Linear(linear) => linear.terms.iter().map(|term| term.var).collect(),
            Form::Constant(_) | Form::Overflowed => Vec::new(),
        }
    }

    pub(crate) fn kind(&self) -> &'static str {
        if matches!(self.0, Form::Member(..)) { "membership" } else { kinds::LINEAR }
    }
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Not for Condition {
    type Output = Self;

    fn not(self) -> Self {
        Self(match self.0 {
            Form::Member(var, set) => Form::Member(var, set.complement()),
            Form::Linear(linear) => Form::Linear(!linear),
            Form::Constant(truth) => Form::Constant(!truth),
            Form::Overflowed => Form::Overflowed,
        })
    }
}

impl From<bool> for Condition {
    fn from(truth: bool) -> Self {
        Self(Form::Constant(truth))
    }
}

macro_rules! comparisons {
    ($($type:ty),*) => {$(
        impl $type {
            /// `self = other`
            pub fn equals(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(&(Expr::from(self) - other), true)
            }

            /// `self != other`
            pub fn differs_from(self, other: impl Into<Expr>) -> Condition {
                !self.equals(other)
            }

            /// `self <= other`
            pub fn at_most(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(&(Expr::from(self) - other), false)
            }

            /// `self >= other`
            pub fn at_least(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(&(other.into() - self), false)
            }

            /// `self < other`
            pub fn less_than(self, other: impl Into<Expr>) -> Condition {
                !self.at_least(other)
            }

            /// `self > other`
            pub fn greater_than(self, other: impl Into<Expr>) -> Condition {
                !self.at_most(other)
            }
        }
    )*};
}

comparisons!(Var, Expr);

impl Var {
    /// The variable takes one of these values.
    pub fn is_in(self, values: impl Into<Domain>) -> Condition {
        let values = values.into().shifted(self.offset().saturating_neg());
        Condition(Form::Member(self.base(), values))
    }

    /// The Boolean is true: the variable is not 0.
    pub fn is_true(self) -> Condition {
        !self.is_false()
    }

    /// The Boolean is false: the variable is 0.
    pub fn is_false(self) -> Condition {
        self.is_in(0)
    }
}
