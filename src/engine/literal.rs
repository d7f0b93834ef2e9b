//! Statements about one variable.

use std::fmt;
use std::ops::Not;

use super::{Conflict, Event, Store, Var};

/// How a [`Literal`] compares its variable with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Comparison {
    /// `var = value`
    Equal,
    /// `var != value`
    NotEqual,
    /// `var <= value`
    AtMost,
    /// `var > value`
    GreaterThan,
}

/// A comparison of one variable with one value: what search decides, and refutes with `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    var: Var,
    comparison: Comparison,
    value: i32,
}

impl Literal {
    /// `var = value`
    pub fn equal(var: Var, value: i32) -> Self {
        Self { var, comparison: Comparison::Equal, value }
    }

    /// `var != value`
    pub fn not_equal(var: Var, value: i32) -> Self {
        !Self::equal(var, value)
    }

    /// `var <= value`
    pub fn at_most(var: Var, value: i32) -> Self {
        Self { var, comparison: Comparison::AtMost, value }
    }

    /// `var > value`
    pub fn greater_than(var: Var, value: i32) -> Self {
        !Self::at_most(var, value)
    }

    /// The variable compared.
    pub fn var(self) -> Var {
        self.var
    }

    /// The comparison.
    pub fn comparison(self) -> Comparison {
        self.comparison
    }

    /// The value compared with.
    pub fn value(self) -> i32 {
        self.value
    }

    /// Whether the literal holds, once the domain settles that.
    #[inline(always)]
    pub(crate) fn truth(self, store: &Store) -> Option<bool> {
        let Self { var, comparison, value } = self;
        let (can_hold, can_fail) = match comparison {
            Comparison::Equal | Comparison::NotEqual => (store.contains(var, value), !store.is_fixed(var)),
            Comparison::AtMost | Comparison::GreaterThan => (store.min(var) <= value, store.max(var) > value),
        };
        (!can_hold || !can_fail).then_some(can_hold == matches!(comparison, Comparison::Equal | Comparison::AtMost))
    }

    #[inline]
    pub(crate) fn enforce(self, store: &mut Store) -> Result<(), Conflict> {
        match self.comparison {
            Comparison::Equal => store.assign(self.var, self.value),
            Comparison::NotEqual => store.remove(self.var, self.value),
            Comparison::AtMost => store.set_max(self.var, self.value),
            Comparison::GreaterThan => store.set_min(self.var, i64::from(self.value) + 1),
        }
    }

    /// The event that can make the literal false.
    pub(crate) fn falsified_by(self) -> Event {
        match self.comparison {
            Comparison::Equal => Event::Value(self.value),
            Comparison::NotEqual => Event::Fixed,
            Comparison::AtMost => Event::Min,
            Comparison::GreaterThan => Event::Max,
        }
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let comparison = match self.comparison {
            Comparison::Equal => Comparison::NotEqual,
            Comparison::NotEqual => Comparison::Equal,
            Comparison::AtMost => Comparison::GreaterThan,
            Comparison::GreaterThan => Comparison::AtMost,
        };
        Self { comparison, ..self }
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::AtMost => "<=",
            Self::GreaterThan => ">",
        })
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.var, self.comparison, self.value)
    }
}
