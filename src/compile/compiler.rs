//! What the passes share: the model, the options, and the propagators made so far.

use std::collections::{HashMap, HashSet};

use super::inference::{Inference, Technique};
use super::layout::NarrowGroup;
use super::options::Options;
use crate::engine::{AnyPropagator, Memory, Reversible, Var};
use crate::model::{Amount, Constraint, ConstraintId, Model};

pub(super) struct Compiler<'a> {
    pub(super) model: &'a Model,
    pub(super) options: &'a Options,
    /// The model's variables, then the Booleans that have been added.
    pub(super) vars: Vec<Var>,
    pub(super) propagators: Vec<(ConstraintId, Box<dyn AnyPropagator>)>,
    /// The pairs of tasks, as starts and durations, that have a Boolean for their order.
    pub(super) ordered: HashSet<[(Var, Amount); 2]>,
    pub(super) groups: Vec<NarrowGroup>,
    /// See [`Layout::assigned_last`](super::Layout::assigned_last).
    pub(super) assigned_last: Option<Reversible>,
    /// Reversible state that is needed before there is a store.
    pub(super) memory: Memory,
    /// By propagator, for a stepper.
    pub(super) described: HashMap<usize, Inference>,
}

impl Compiler<'_> {
    /// Adds propagators, whose narrowings and failures are blamed on the constraint `id`.
    pub(super) fn emit(&mut self, id: ConstraintId, new: impl IntoIterator<Item = Box<dyn AnyPropagator>>) {
        self.propagators.extend(new.into_iter().map(|propagator| (id, propagator)));
    }

    /// Says what the propagators from number `first` on stand for, unless that is one constraint alone.
    pub(super) fn describe(&mut self, first: usize, technique: Technique, constraints: &[ConstraintId]) {
        if self.options.stepwise {
            for (number, (_, propagator)) in self.propagators.iter().enumerate().skip(first) {
                let inference = Inference { technique, constraints: constraints.to_vec(), scope: propagator.inputs() };
                self.described.insert(number, inference);
            }
        }
    }

    /// Adds a propagator, which is blamed on the first of the constraints that it follows from.
    pub(super) fn emit_as(&mut self, technique: Technique, from: &[ConstraintId], propagator: Box<dyn AnyPropagator>) {
        self.emit(from[0], [propagator]);
        self.describe(self.propagators.len() - 1, technique, from);
    }

    /// By propagator.
    pub(super) fn inferences(&mut self) -> Vec<Inference> {
        let inference = |(number, (id, propagator)): (usize, &(ConstraintId, Box<dyn AnyPropagator>))| {
            let mut inference = self.described.remove(&number).unwrap_or_else(|| Inference {
                technique: Technique::Alone,
                constraints: vec![*id],
                scope: propagator.inputs(),
            });
            if inference.technique != Technique::DerivedSum && self.model.constraint(*id).is_implied {
                inference.technique = Technique::Implied;
            }
            inference
        };
        self.propagators.iter().enumerate().map(inference).collect()
    }

    pub(super) fn new_bool(&mut self) -> Var {
        let var = Var::added(self.vars.len());
        self.vars.push(var);
        var
    }
}

pub(super) fn in_force(model: &Model) -> impl Iterator<Item = (ConstraintId, &Constraint)> {
    model.constraints.iter().filter(|constraint| constraint.in_force).map(|constraint| (constraint.id, constraint))
}
