//! Constraints as the model holds them.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use super::{Combination, Condition, Fault, Resource, Strength, kinds};
use crate::engine::{AnyPropagator, Var};

/// Identifies a constraint within its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId {
    index: u32,
    /// Differs for every constraint posted, which tells the constraints of two models apart.
    stamp: u32,
}

impl ConstraintId {
    pub(super) fn fresh(index: usize) -> Self {
        static NEXT_STAMP: AtomicU32 = AtomicU32::new(0);
        let index = u32::try_from(index).expect("a model has fewer than 2^32 constraints");
        Self { index, stamp: NEXT_STAMP.fetch_add(1, Ordering::Relaxed) }
    }

    /// The constraint's number in order of posting, from 0.
    pub fn index(self) -> usize {
        self.index as usize
    }
}

/// A constraint just posted, which can still be given a name or a strength, or called implied.
#[derive(Debug)]
pub struct Posted<'a> {
    pub(super) constraint: &'a mut Constraint,
}

impl Posted<'_> {
    /// Names the constraint, for traces, explanations and errors.
    pub fn named(self, name: impl fmt::Display) -> Self {
        self.constraint.name = Some(name.to_string().into());
        self
    }

    /// Chooses the strength of an all-different, or of a [required](crate::Model::require)
    /// comparison. Any other constraint has one strength, and choosing is a [`Fault`].
    pub fn strength(self, strength: Strength) -> Self {
        self.constraint.strength = Some(strength);
        self
    }

    /// Says that the constraint follows from the others, and is there only to speed search up.
    /// [`Options::implied(false)`](crate::Options::implied) leaves it out, and so do a puzzle's easier grades.
    pub fn implied(self) -> Self {
        self.constraint.is_implied = true;
        self
    }

    /// The id by which observers and failures refer to the constraint.
    pub fn id(&self) -> ConstraintId {
        self.constraint.id
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Constraint {
    pub(crate) id: ConstraintId,
    pub(crate) body: Body,
    pub(crate) name: Option<Arc<str>>,
    pub(crate) strength: Option<Strength>,
    pub(crate) is_implied: bool,
    pub(crate) in_force: bool,
}

/// The compiler looks inside the constraints that it can combine or specialise. The rest are
/// already propagators.
#[derive(Clone, Debug)]
pub(crate) enum Body {
    AllDifferent { vars: Vec<Var>, exempt: Option<i32> },
    Require(Condition),
    Equivalence(Box<[Condition; 2]>),
    Combination(Box<Combination>),
    Resource(Box<Resource>),
    Propagator(Box<dyn AnyPropagator>),
    Parts { kind: &'static str, scope: Arc<[Var]>, parts: Arc<[Body]> },
    Rejected { kind: &'static str, fault: Fault },
}

impl Body {
    pub(crate) fn of(propagator: impl AnyPropagator) -> Self {
        Self::Propagator(Box::new(propagator))
    }

    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::AllDifferent { .. } => kinds::ALL_DIFFERENT,
            Self::Require(condition) => condition.kind(),
            Self::Equivalence(_) => "equivalence",
            Self::Combination(_) => kinds::COMBINATION,
            Self::Resource(resource) => resource.kind,
            Self::Propagator(propagator) => propagator.kind(),
            Self::Parts { kind, .. } | Self::Rejected { kind, .. } => kind,
        }
    }

    pub(crate) fn conditions(&self) -> &[Condition] {
        match self {
            Self::Require(condition) => std::slice::from_ref(condition),
            Self::Equivalence(pair) => &pair[..],
            _ => &[],
        }
    }

    pub(crate) fn scope(&self) -> Vec<Var> {
        match self {
            Self::AllDifferent { vars, .. } => vars.clone(),
            Self::Combination(combination) => combination.vars.clone(),
            Self::Resource(resource) => resource.scope(),
            Self::Propagator(propagator) => propagator.scope(),
            Self::Parts { scope, .. } => scope.to_vec(),
            _ => self.conditions().iter().flat_map(Condition::vars).collect(),
        }
    }
}
