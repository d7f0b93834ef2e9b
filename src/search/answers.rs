//! What a search returns.

use std::borrow::Borrow;
use std::fmt;
use std::sync::Arc;

use crate::engine::{Domain, Var};

/// A value for every variable of a model.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Solution {
    pub(crate) vars: Arc<Vec<Var>>,
    pub(crate) values: Vec<i32>,
}

impl Solution {
    /// The value of a variable, or of a view.
    ///
    /// # Panics
    /// If `var` belongs to another model, or is a view whose value `i32` cannot hold.
    #[inline]
    #[track_caller]
    pub fn value(&self, var: Var) -> i32 {
        var.assert_belongs_to(&self.vars);
        let value = var.offset().saturating_add(self.values[var.index()].into());
        i32::try_from(value).expect("the value of a view must fit `i32`")
    }

    /// The value of every variable of the model, by its [index](Var::index).
    #[inline]
    pub fn as_slice(&self) -> &[i32] {
        &self.values
    }

    /// The [`value`](Self::value) of each variable.
    pub fn values(&self, vars: impl IntoIterator<Item: Borrow<Var>>) -> Vec<i32> {
        vars.into_iter().map(|var| self.value(*var.borrow())).collect()
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.values).finish()
    }
}

/// A set of values for every variable of a model.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Domains {
    pub(crate) vars: Arc<Vec<Var>>,
    pub(crate) domains: Vec<Domain>,
}

impl Domains {
    /// The values of a variable. A view loses those that `i32` cannot hold.
    ///
    /// # Panics
    /// If `var` belongs to another model.
    #[track_caller]
    pub fn get(&self, var: Var) -> Domain {
        var.assert_belongs_to(&self.vars);
        self.domains[var.index()].shifted(var.offset())
    }
}

impl fmt::Debug for Domains {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Domains").field(&self.domains).finish()
    }
}

/// Whether there is no solution, one, or more. There is no fourth case, so the enum is exhaustive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Verdict<S = Solution> {
    /// There is no solution.
    None,
    /// This is the only solution.
    Unique(S),
    /// These are two of the solutions.
    Several(S, S),
}

impl<S> Verdict<S> {
    /// The first solution found.
    pub fn first(&self) -> Option<&S> {
        match self {
            Self::None => None,
            Self::Unique(first) | Self::Several(first, _) => Some(first),
        }
    }

    /// Whether there is exactly one solution.
    pub fn is_unique(&self) -> bool {
        matches!(self, Self::Unique(_))
    }

    /// The same verdict, with its solutions converted.
    pub fn map<T>(self, mut convert: impl FnMut(S) -> T) -> Verdict<T> {
        match self {
            Self::None => Verdict::None,
            Self::Unique(only) => Verdict::Unique(convert(only)),
            Self::Several(first, second) => Verdict::Several(convert(first), convert(second)),
        }
    }
}
