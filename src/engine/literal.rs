//! Statements about one variable.

use std::fmt;
use std::ops::Not;

use super::{Conflict, Event, Store, Var};

/// How a [`Literal`] compares its variable with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Test {
    /// `var = value`
    Equal,
    /// `var != value`
    NotEqual,
    /// `var <= value`
    AtMost,
    /// `var > value`
    Above,
}

/// A comparison of one variable with one value: what search decides, and refutes with `!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Literal {
    var: Var,
    test: Test,
    value: i32,
}

impl Literal {
    /// `var = value`
    pub fn equal(var: Var, value: i32) -> Self {
        Self { var, test: Test::Equal, value }
    }

    /// `var != value`
    pub fn not_equal(var: Var, value: i32) -> Self {
        !Self::equal(var, value)
    }

    /// `var <= value`
    pub fn at_most(var: Var, value: i32) -> Self {
        Self { var, test: Test::AtMost, value }
    }

    /// `var > value`
    pub fn above(var: Var, value: i32) -> Self {
        !Self::at_most(var, value)
    }

    /// The variable compared.
    pub fn var(self) -> Var {
        self.var
    }

    /// The comparison.
    pub fn test(self) -> Test {
        self.test
    }

    /// The value compared with.
    pub fn value(self) -> i32 {
        self.value
    }

    /// Whether the literal holds, once the domain settles that.
    #[inline(always)]
    pub(crate) fn truth(self, store: &Store) -> Option<bool> {
        let Self { var, test, value } = self;
        let (can_hold, can_fail) = match test {
            Test::Equal | Test::NotEqual => (store.contains(var, value), !store.is_fixed(var)),
            Test::AtMost | Test::Above => (store.min(var) <= value, store.max(var) > value),
        };
        (!can_hold || !can_fail).then_some(can_hold == matches!(test, Test::Equal | Test::AtMost))
    }

    #[inline]
    pub(crate) fn enforce(self, store: &mut Store) -> Result<(), Conflict> {
        match self.test {
            Test::Equal => store.assign(self.var, self.value),
            Test::NotEqual => store.remove(self.var, self.value),
            Test::AtMost => store.set_max(self.var, self.value),
            Test::Above => store.set_min(self.var, i64::from(self.value) + 1),
        }
    }

    /// The event that can make the literal false.
    pub(crate) fn falsified_by(self) -> Event {
        match self.test {
            Test::Equal => Event::Domain,
            Test::NotEqual => Event::Fixed,
            Test::AtMost => Event::Min,
            Test::Above => Event::Max,
        }
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        let test = match self.test {
            Test::Equal => Test::NotEqual,
            Test::NotEqual => Test::Equal,
            Test::AtMost => Test::Above,
            Test::Above => Test::AtMost,
        };
        Self { test, ..self }
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Equal => "=",
            Self::NotEqual => "!=",
            Self::AtMost => "<=",
            Self::Above => ">",
        })
    }
}

impl fmt::Display for Literal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.var, self.test, self.value)
    }
}
