//! What the passes share: the model, the options, and the propagators made so far.

use std::collections::HashSet;

use super::options::Options;
use crate::engine::{AnyPropagator, Reversible, Var};
use crate::model::{Amount, Constraint, ConstraintId, Model};

pub(super) struct Compiler<'a> {
    pub(super) model: &'a Model,
    pub(super) options: &'a Options,
    /// The model's variables, then the Booleans that have been added.
    pub(super) vars: Vec<Var>,
    pub(super) propagators: Vec<(ConstraintId, Box<dyn AnyPropagator>)>,
    /// The pairs of tasks, as starts and durations, that have a Boolean for their order.
    pub(super) ordered: HashSet<[(Var, Amount); 2]>,
    /// See [`Layout::assigned_last`](super::Layout::assigned_last).
    pub(super) assigned_last: Option<Reversible>,
}

impl Compiler<'_> {
    /// Adds propagators, whose narrowings and failures are blamed on the constraint `id`.
    pub(super) fn emit(&mut self, id: ConstraintId, new: impl IntoIterator<Item = Box<dyn AnyPropagator>>) {
        self.propagators.extend(new.into_iter().map(|propagator| (id, propagator)));
    }

    pub(super) fn new_bool(&mut self) -> Var {
        let var = Var::fresh(self.vars.len());
        self.vars.push(var);
        var
    }
}

pub(super) fn in_force(model: &Model) -> impl Iterator<Item = (ConstraintId, &Constraint)> {
    model.constraints.iter().filter(|constraint| constraint.in_force).map(|constraint| (constraint.id, constraint))
}
