//! What each propagator of a model stands for, for those who run them one at a time.

use crate::engine::Var;
use crate::model::ConstraintId;

/// A way of reasoning that the solver has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Technique {
    /// A constraint other than an all-different, taken alone.
    Alone,
    /// The same, of a constraint that is marked as [implied](crate::Posted::implied).
    Implied,
    /// A fixed variable's value leaves the rest of its group.
    Singleton,
    /// A value that a group needs has one place left.
    HiddenSingle,
    /// Some variables of a group have only as many values as they are, so the rest lose those.
    HallSet,
    /// One house has a value only where it overlaps another, so the rest of the other loses it.
    Overlap,
    /// A sum, together with the groups that make its terms differ from each other and from their neighbours.
    DistinctSum,
    /// The same, of a sum that is left when other sums are taken from the total of some houses.
    DerivedSum,
}

/// One [`Technique`] at one place in a model, which a [`Stepper`](crate::Stepper) can apply.
#[derive(Clone, Debug)]
pub struct Inference {
    pub(super) technique: Technique,
    pub(super) constraints: Vec<ConstraintId>,
    pub(super) scope: Vec<Var>,
}

impl Inference {
    /// How it reasons.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// What it follows from: one constraint, the two houses of an overlap, or the houses and sums of a derived sum.
    pub fn constraints(&self) -> &[ConstraintId] {
        &self.constraints
    }

    /// The variables whose narrowing may let it do more. Some may be Booleans that the solver added.
    pub fn scope(&self) -> &[Var] {
        &self.scope
    }
}
