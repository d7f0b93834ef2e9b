//! What search needs to know of a compiled model.

use std::sync::Arc;

use smallvec::SmallVec;

use super::inference::Inference;
use crate::constraints::network::{Group, Network};
use crate::engine::{Reversible, Store, Var};
use crate::model::ConstraintId;

#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// The model's variables, then the Booleans that the compiler added. The former fix the latter.
    pub(crate) vars: Vec<Var>,
    /// By variable: how many constraints it is in.
    pub(crate) degrees: Vec<u32>,
    /// By propagator.
    pub(crate) origins: Vec<Origin>,
    /// By propagator, for a stepper. Otherwise there are none.
    pub(crate) inferences: Vec<Inference>,
    /// The kinds of propagator in use, in alphabetical order. Fusing does not change them.
    pub(crate) kinds: Vec<&'static str>,
    /// How many clauses the constraints have.
    pub(crate) clauses: usize,
    /// Some variable was declared without values.
    pub(crate) has_empty_domain: bool,
    pub(crate) fused: Option<Fused>,
    /// The groups whose values fit a word; and by variable, the numbers of those that it is in.
    groups: Vec<NarrowGroup>,
    memberships: Vec<SmallVec<[u32; 4]>>,
    /// Under forward checking: where search writes the index of the variable that it assigned last.
    pub(crate) assigned_last: Option<Reversible>,
}

/// A group of distinct plain variables, whose least value is `base`.
#[derive(Debug)]
pub(crate) struct NarrowGroup {
    pub(crate) vars: Vec<Var>,
    pub(crate) base: i32,
    /// It is a house, and no weaker strength was chosen.
    pub(crate) has_hidden_singles: bool,
}

/// The groups that are fused into one propagator.
#[derive(Debug)]
pub(crate) struct Fused {
    pub(crate) network: Network,
    pub(crate) groups: Vec<Group>,
    pub(super) propagator: usize,
    /// By group.
    pub(super) origins: Vec<Origin>,
}

/// Where a propagator came from.
#[derive(Debug)]
pub(crate) struct Origin {
    pub(crate) constraint: ConstraintId,
    /// A position in `Layout::kinds`.
    pub(crate) kind: usize,
    /// The model's variables. If the propagator also has `added` Booleans, all those of the constraint.
    pub(crate) scope: Arc<[Var]>,
    pub(crate) added: Box<[Var]>,
}

impl Layout {
    pub(super) fn new(vars: Vec<Var>, groups: Vec<NarrowGroup>, assigned_last: Option<Reversible>) -> Self {
        let mut memberships = vec![SmallVec::new(); if groups.is_empty() { 0 } else { vars.len() }];
        for (number, group) in (0..).zip(&groups) {
            group.vars.iter().for_each(|var| memberships[var.index()].push(number));
        }
        Self { degrees: vec![0; vars.len()], vars, groups, memberships, assigned_last, ..Self::default() }
    }

    pub(crate) fn groups_of(&self, var: Var) -> impl Iterator<Item = &NarrowGroup> {
        self.memberships.get(var.index()).into_iter().flatten().map(|&group| &self.groups[group as usize])
    }

    /// The network, if it is the only propagator and has every variable.
    pub(crate) fn lone_network(&self) -> Option<&Network> {
        let is_alone = |_: &&Fused| self.origins.len() == 1 && self.origins[0].scope.len() == self.vars.len();
        self.fused.as_ref().filter(is_alone).map(|fused| &fused.network)
    }

    /// What to blame for the conflict that a propagator has just found.
    pub(crate) fn culprit(&self, propagator: usize, store: &Store) -> &Origin {
        match &self.fused {
            Some(fused) if fused.propagator == propagator => &fused.origins[fused.network.culprit(store)],
            _ => &self.origins[propagator],
        }
    }
}
