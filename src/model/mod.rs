//! A problem as plain data: variables, expressions and posted constraints.

mod combination;
mod condition;
mod constraint;
mod error;
mod expr;
mod fault;
mod group;
pub(crate) mod kinds;
mod notes;
mod resource;
mod strength;
mod syntax;

use std::any::Any;
use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::Arc;

pub(crate) use combination::Combination;
pub(crate) use constraint::{Body, Constraint};
pub use constraint::{ConstraintId, Posted};
pub use error::ModelError;
pub use fault::Fault;
pub use group::AllDifferent;
pub(crate) use resource::{Amount, Resource, Task};
pub use strength::Strength;
pub use syntax::{Condition, Expr};
pub(crate) use syntax::{Form, Linear, Relation, Term};

use crate::engine::{Domain, Propagator, Var};

/// Variables, and the constraints on them.
///
/// Posting never fails: bad data is reported by [`Solver::new`](crate::Solver::new). Cloning is
/// cheap, and a clone accepts the variables made before it was cloned.
///
/// ```
/// use dwindle::{Model, Solver};
///
/// let mut model = Model::new();
/// let (hens, rabbits) = (model.var(0..=100), model.var(0..=100));
/// model.require((hens + rabbits).equals(35)).named("heads");
/// model.require((2 * hens + 4 * rabbits).equals(94)).named("legs");
///
/// let solution = Solver::new(&model)?.search().first().expect("there is one");
/// assert_eq!(solution.values([hens, rabbits]), [23, 12]);
/// # Ok::<(), dwindle::ModelError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Model {
    // Each is copied only when a clone changes it.
    pub(crate) vars: Arc<Vec<Var>>,
    pub(crate) domains: Arc<Vec<Domain>>,
    pub(crate) constraints: Arc<Vec<Constraint>>,
    notes: Arc<Notes>,
}

/// What a model carries for those who build on it.
#[derive(Clone, Debug, Default)]
struct Notes {
    names: BTreeMap<Var, (String, Vec<String>)>,
    stash: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Model {
    /// A model with no variables, which has one solution.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a variable that takes one of these values: a range, a list, or any [`Domain`].
    /// An empty domain leaves the model without a solution.
    pub fn var(&mut self, domain: impl Into<Domain>) -> Var {
        let var = Var::fresh(self.vars.len());
        Arc::make_mut(&mut self.vars).push(var);
        Arc::make_mut(&mut self.domains).push(domain.into());
        var
    }

    /// Adds `count` variables with the same domain.
    pub fn vars(&mut self, count: usize, domain: impl Into<Domain>) -> Vec<Var> {
        let domain = domain.into();
        (0..count).map(|_| self.var(&domain)).collect()
    }

    /// Adds a variable with one value, for where a constraint wants a variable.
    pub fn constant(&mut self, value: i32) -> Var {
        self.var(value)
    }

    /// Adds a Boolean: a variable that is 0 for false or 1 for true.
    pub fn bool(&mut self) -> Var {
        self.var(0..=1)
    }

    /// Adds `count` Booleans.
    pub fn bools(&mut self, count: usize) -> Vec<Var> {
        self.vars(count, 0..=1)
    }

    /// Adds a constraint of your own.
    pub fn post(&mut self, propagator: impl Propagator + Clone) -> Posted<'_> {
        self.add(Body::of(propagator))
    }

    /// The variables, in order of creation.
    pub fn variables(&self) -> &[Var] {
        &self.vars
    }

    /// The values that `var` was declared with. A view loses those that `i32` cannot hold.
    ///
    /// # Panics
    /// If `var` belongs to another model.
    #[track_caller]
    pub fn domain(&self, var: Var) -> Domain {
        var.assert_belongs_to(&self.vars);
        self.domains[var.index()].shifted(var.offset())
    }

    /// The constraints, in order of posting.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = ConstraintId> + DoubleEndedIterator + use<> {
        let constraints = Arc::clone(&self.constraints);
        (0..constraints.len()).map(move |index| constraints[index].id)
    }

    /// The name given with [`Posted::named`].
    ///
    /// # Panics
    /// If the constraint belongs to another model; so do the other methods that take an id.
    pub fn constraint_name(&self, id: ConstraintId) -> Option<&str> {
        self.constraint(id).name.as_deref()
    }

    /// What kind of constraint this is, such as `"all-different"` or `"linear"`. The built-in
    /// constraints keep their kinds in every release.
    pub fn constraint_kind(&self, id: ConstraintId) -> &'static str {
        self.constraint(id).body.kind()
    }

    /// What messages call a constraint: its name, or else its kind and number.
    pub fn constraint_label(&self, id: ConstraintId) -> String {
        let numbered = || format!("{} #{}", self.constraint_kind(id), id.index());
        self.constraint_name(id).map_or_else(numbered, str::to_owned)
    }

    /// The variables of a constraint.
    pub fn scope(&self, id: ConstraintId) -> Vec<Var> {
        self.constraint(id).body.scope()
    }

    /// A copy in which only the constraints that `keep` accepts are in force.
    /// Variables and constraint ids mean the same in both models.
    pub fn filtered(&self, mut keep: impl FnMut(ConstraintId) -> bool) -> Self {
        let mut model = self.clone();
        for constraint in Arc::make_mut(&mut model.constraints) {
            constraint.in_force &= keep(constraint.id);
        }
        model
    }

    #[track_caller]
    pub(crate) fn constraint(&self, id: ConstraintId) -> &Constraint {
        let own = self.constraints.get(id.index()).filter(|constraint| constraint.id == id);
        own.expect("the constraint belongs to another model")
    }

    pub(crate) fn add(&mut self, body: Body) -> Posted<'_> {
        let id = ConstraintId::fresh(self.constraints.len());
        let constraints = Arc::make_mut(&mut self.constraints);
        constraints.push(Constraint { id, body, name: None, strength: None, is_implied: false, in_force: true });
        Posted { constraint: &mut constraints[id.index()] }
    }

    /// Posts one constraint that is made of several, whose variables are all in `scope`.
    pub(crate) fn post_parts(&mut self, kind: &'static str, scope: Vec<Var>, parts: Vec<Body>) -> Posted<'_> {
        self.add(Body::Parts { kind, scope: scope.into(), parts: parts.into() })
    }

    /// Posts a constraint whose data is bad, for the solver to report under the name it is given.
    pub(crate) fn reject(&mut self, kind: &'static str, fault: Fault) -> Posted<'_> {
        self.add(Body::Rejected { kind, fault })
    }

    /// Checks that `var` is ours, and that all it can show is an `i32`.
    pub(crate) fn check_var(&self, var: Var) -> Result<(), Fault> {
        if !var.belongs_to(&self.vars) {
            return Err(Fault::ForeignVariable(var));
        }
        let domain = &self.domains[var.index()];
        let fits = |bound: i32| i32::try_from(var.offset().saturating_add(bound.into())).is_ok();
        let in_range = var.offset() == 0 || domain.min().into_iter().chain(domain.max()).all(fits);
        if in_range { Ok(()) } else { Err(Fault::ViewOutOfRange(var)) }
    }
}

/// Collects a scope, given as variables or as references to them.
pub(crate) fn collect_vars(vars: impl IntoIterator<Item: Borrow<Var>>) -> Vec<Var> {
    vars.into_iter().map(|var| *var.borrow()).collect()
}
