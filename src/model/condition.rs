//! Comparisons and memberships, the ways to join them, and their normal form.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::syntax::Count;
use super::{Condition, Expr, Form, Linear, Relation, Term, kinds};
use crate::engine::{Domain, Var};

impl Count {
    /// The same comparison, with `truth` in the place of each counted condition.
    pub(crate) fn linear(&self, truth: impl FnMut(&Condition) -> Expr) -> Condition {
        let comparison = Condition::compare(self.sum.without_conditions(truth), self.exactly);
        if self.is_negated { !comparison } else { comparison }
    }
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
    /// Every one of the conditions holds. That is true of none.
    pub fn all(conditions: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self(Form::All(flatten(conditions, |form| match form {
            Form::All(parts) => Ok(parts),
            other => Err(other),
        })))
    }

    /// At least one of the conditions holds. That is false of none.
    pub fn any(conditions: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self(Form::Any(flatten(conditions, |form| match form {
            Form::Any(parts) => Ok(parts),
            other => Err(other),
        })))
    }

    /// How many of the conditions hold.
    pub fn count(conditions: impl IntoIterator<Item: Into<Self>>) -> Expr {
        conditions.into_iter().map(Into::<Self>::into).sum()
    }

    /// `expr = 0` if `exactly`, and otherwise `expr <= 0`.
    fn compare(expr: Expr, exactly: bool) -> Self {
        let Some(mut terms) = expr.merged_terms() else { return Self(Form::Overflowed) };
        if !expr.counted().is_empty() {
            return Self(Form::Count(Box::new(Count { sum: expr, exactly, is_negated: false })));
        }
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
            Form::Count(count) => count.sum.vars(),
            Form::All(parts) | Form::Any(parts) => parts.iter().flat_map(Self::vars).collect(),
            Form::Constant(_) | Form::Overflowed => Vec::new(),
        }
    }

    /// Whether a number in it is beyond 64 bits, or could be once its conditions are counted.
    pub(crate) fn has_overflowed(&self) -> bool {
        match &self.0 {
            Form::Count(count) => count.sum.may_overflow(),
            Form::All(parts) | Form::Any(parts) => parts.iter().any(Self::has_overflowed),
            form => matches!(form, Form::Overflowed),
        }
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self.0 {
            Form::Member(..) => "membership",
            Form::All(_) => "conjunction",
            Form::Any(_) => "clause",
            _ => kinds::LINEAR,
        }
    }
}

/// The conditions, with each that `open` accepts replaced by its parts.
fn flatten(
    conditions: impl IntoIterator<Item: Into<Condition>>,
    open: fn(Form) -> Result<Vec<Condition>, Form>,
) -> Vec<Condition> {
    let mut flat = Vec::new();
    for condition in conditions {
        match open(condition.into().0) {
            // A long chain of `&` or `|` then takes linear time.
            Ok(parts) if flat.is_empty() => flat = parts,
            Ok(parts) => flat.extend(parts),
            Err(form) => flat.push(Condition(form)),
        }
    }
    flat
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
            Form::Count(count) => Form::Count(Box::new(Count { is_negated: !count.is_negated, ..*count })),
            Form::All(parts) => Form::Any(parts.into_iter().map(Not::not).collect()),
            Form::Any(parts) => Form::All(parts.into_iter().map(Not::not).collect()),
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

impl From<Var> for Condition {
    fn from(boolean: Var) -> Self {
        boolean.is_true()
    }
}

impl From<&Var> for Condition {
    fn from(boolean: &Var) -> Self {
        boolean.is_true()
    }
}

impl From<&Condition> for Condition {
    fn from(condition: &Condition) -> Self {
        condition.clone()
    }
}

macro_rules! negations {
    ($($type:ty),*) => {$(
        impl Not for $type {
            type Output = Condition;

            fn not(self) -> Condition {
                !Condition::from(self)
            }
        }
    )*};
}

negations!(Var, &Var, &Condition);

macro_rules! connectives {
    ($($type:ty),*) => {$(
        impl<T: Into<Condition>> BitAnd<T> for $type {
            type Output = Condition;

            fn bitand(self, other: T) -> Condition {
                Condition::all([Condition::from(self), other.into()])
            }
        }

        impl<T: Into<Condition>> BitOr<T> for $type {
            type Output = Condition;

            fn bitor(self, other: T) -> Condition {
                Condition::any([Condition::from(self), other.into()])
            }
        }

        impl<T: Into<Condition>> BitXor<T> for $type {
            type Output = Condition;

            fn bitxor(self, other: T) -> Condition {
                Condition::count([Condition::from(self), other.into()]).equals(1)
            }
        }
    )*};
}

connectives!(Var, &Var, Condition, &Condition);

macro_rules! comparisons {
    ($($type:ty),*) => {$(
        impl $type {
            /// `self = other`
            pub fn equals(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(Expr::from(self) - other, true)
            }

            /// `self != other`
            pub fn differs_from(self, other: impl Into<Expr>) -> Condition {
                !self.equals(other)
            }

            /// `self <= other`
            pub fn at_most(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(Expr::from(self) - other, false)
            }

            /// `self >= other`
            pub fn at_least(self, other: impl Into<Expr>) -> Condition {
                Condition::compare(other.into() - self, false)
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
