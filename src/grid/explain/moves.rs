//! A step before it is put into words.

use crate::grid::difficulty::Tenths;
use crate::{ConstraintId, Domain, Var};

/// That a variable has one of some values.
pub(super) type Fact = (Var, Domain);

/// The conclusions follow from the premises by the rules alone, unless it is a guess or argues from uniqueness.
/// Its facts are about plain variables. A conclusion fills a variable in only if it names one value.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub(super) kind: Kind,
    pub(super) rating: Tenths,
    pub(super) conclusions: Vec<Fact>,
    pub(super) premises: Vec<Fact>,
    pub(super) rules: Vec<ConstraintId>,
    pub(super) reason: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A placed value leaves its units, which goes without saying.
    CrossingOut,
    /// One that solvers know by this name.
    Pattern(&'static str),
    Rule,
    Combinations,
    Total,
    ImpliedRule,
    Refutation,
    NestedRefutation,
    Guess,
}

impl Kind {
    pub(super) const NAKED_SINGLE: Self = Self::Pattern("naked single");

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::CrossingOut => "crossing out",
            Self::Pattern(name) => name,
            Self::Rule => "rule",
            Self::Combinations => "combinations",
            Self::Total => "total",
            Self::ImpliedRule => "implied rule",
            Self::Refutation => "refutation",
            Self::NestedRefutation => "nested refutation",
            Self::Guess => "guess",
        }
    }
}

/// A plain variable, with its values before and after something.
pub(super) struct Change {
    pub(super) var: Var,
    pub(super) before: Domain,
    pub(super) after: Domain,
}

impl Change {
    /// That the variable has its one value, or else that it lacks those that it has lost.
    pub(super) fn conclusion(&self) -> Fact {
        (self.var, if self.after.size() == 1 { self.after.clone() } else { self.lost().complement() })
    }

    pub(super) fn lost(&self) -> Domain {
        without(&self.before, &self.after)
    }
}

pub(super) fn without(values: &Domain, others: &Domain) -> Domain {
    values.intersection(&others.complement())
}

/// The same fact, of the variable that is viewed.
pub(super) fn of_base(var: Var, values: &Domain) -> Fact {
    (var.base(), shifted(values, -var.offset()))
}

pub(super) fn shifted(values: &Domain, offset: i64) -> Domain {
    let shift = |bound: i32| (i64::from(bound) + offset).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    Domain::from_ranges(values.ranges().map(|range| shift(*range.start())..=shift(*range.end())))
}
