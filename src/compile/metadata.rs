//! What search needs to know of a compiled model, beside the engine. None of it changes.

use std::sync::Arc;

use smallvec::SmallVec;

use super::groups::BitsetGroup;
use super::inference::Technique;
use super::options::Options;
use crate::engine::{Cost, Reversible, Store, Var};
use crate::model::{ConstraintId, Model};

#[derive(Debug)]
pub(crate) struct Metadata {
    pub(crate) model: Model,
    pub(crate) options: Options,
    /// The model's variables, then the Booleans that the compiler added. The former fix the latter.
    pub(crate) vars: Vec<Var>,
    /// By variable: how many constraints it is in.
    pub(crate) degrees: Vec<u32>,
    /// By propagator.
    pub(crate) origins: Vec<Origin>,
    pub(crate) costs: Vec<PropagatorCost>,
    /// The kinds of propagator in use, in alphabetical order.
    pub(crate) kinds: Vec<&'static str>,
    groups: Arc<[BitsetGroup]>,
    /// By variable: the numbers of the groups that it is in.
    memberships: Vec<SmallVec<[u32; 4]>>,
}

/// Where a propagator came from.
#[derive(Debug)]
pub(crate) struct Origin {
    pub(crate) constraint: ConstraintId,
    /// The model's variables. If the propagator also has `added` Booleans, all those of the constraint.
    pub(crate) scope: Arc<[Var]>,
    pub(crate) added: Box<[Var]>,
    /// Unless it is the constraint taken alone: how it reasons, and from which constraints.
    pub(super) derivation: Option<Box<(Technique, Vec<ConstraintId>)>>,
    /// If it stands for several constraints: where it writes which of them has failed, and their origins.
    pub(super) parts: Option<Box<(Reversible, Vec<Origin>)>>,
}

/// What is counted for each run of a propagator. It is apart from the origin so as to stay in the CPU's cache.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PropagatorCost {
    /// A position in [`Metadata::kinds`].
    pub(crate) kind: u16,
    pub(crate) cost: Cost,
    /// About the number of domains that a run reads.
    pub(crate) ticks: u32,
}

impl Origin {
    pub(super) fn new(constraint: ConstraintId, scope: Arc<[Var]>) -> Self {
        Self { constraint, scope, added: [].into(), derivation: None, parts: None }
    }
}

impl PropagatorCost {
    pub(super) fn new(kind: usize, cost: Cost, arity: usize) -> Self {
        let ticks = match cost {
            Cost::Low => 6 + arity.min(16) + arity / 16,
            Cost::Medium => 16 + arity,
            Cost::High => 64 + 4 * arity,
        };
        let kind = kind.try_into().expect("there are fewer than 2^16 kinds of propagator");
        Self { kind, cost, ticks: ticks.try_into().unwrap_or(u32::MAX) }
    }
}

impl Metadata {
    pub(super) fn new(model: &Model, options: &Options) -> Self {
        Self {
            model: model.clone(),
            options: options.clone(),
            vars: model.vars.to_vec(),
            degrees: Vec::new(),
            origins: Vec::new(),
            costs: Vec::new(),
            kinds: Vec::new(),
            groups: [].into(),
            memberships: Vec::new(),
        }
    }

    pub(super) fn set_groups(&mut self, groups: Arc<[BitsetGroup]>) {
        self.memberships = vec![SmallVec::new(); if groups.is_empty() { 0 } else { self.vars.len() }];
        for (number, group) in (0..).zip(&*groups) {
            group.vars.iter().for_each(|var| self.memberships[var.index()].push(number));
        }
        self.groups = groups;
    }

    pub(crate) fn groups_of(&self, var: Var) -> impl Iterator<Item = &BitsetGroup> {
        self.memberships.get(var.index()).into_iter().flatten().map(|&group| &self.groups[group as usize])
    }

    /// What to blame for the conflict that a propagator has just found.
    pub(crate) fn culprit(&self, propagator: usize, store: &Store) -> &Origin {
        let origin = &self.origins[propagator];
        origin.parts.as_deref().map_or(origin, |(culprit, parts)| &parts[store.get(*culprit) as usize])
    }
}
