//! What the passes share: the model, the options, and the engine that they are filling.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use fixedbitset::FixedBitSet;
use smallvec::SmallVec;

use super::groups::{self, BitsetGroup};
use super::inference::Technique;
use super::metadata::{Metadata, Origin, PropagatorCost};
use super::options::Options;
use super::problem::Problem;
use crate::engine::{AnyPropagator, Engine, Literal, Reversible, Setup, Store, Var};
use crate::model::{Amount, Constraint, ConstraintId, Model, Term};

/// One step of compiling. This is how an accelerator adds propagators, or takes the place of the usual ones.
pub(crate) trait Pass {
    fn run(&mut self, compiler: &mut Compiler<'_>);
}

/// `terms <= bound`, if the condition holds.
#[derive(Clone, Debug)]
pub(crate) struct Inequality {
    pub(crate) id: ConstraintId,
    pub(crate) condition: Option<Literal>,
    pub(crate) terms: SmallVec<[Term; 3]>,
    pub(crate) bound: i128,
}

pub(crate) struct Compiler<'a> {
    pub(crate) model: &'a Model,
    pub(crate) options: &'a Options,
    pub(crate) groups: Arc<[BitsetGroup]>,
    /// The pairs of those groups that are houses and share at least two variables.
    pub(crate) overlaps: Arc<[[usize; 2]]>,
    /// The pairs of tasks, as starts and durations, that have a Boolean for their order.
    pub(super) ordered: HashSet<[(Var, Amount); 2]>,
    /// The short ones over wide domains that have been lowered.
    pub(crate) inequalities: Vec<Inequality>,
    engine: Engine,
    metadata: Metadata,
    /// By constraint: whether a pass has given it all the propagators that it needs.
    claimed: FixedBitSet,
    /// The scopes that several propagators of one constraint share.
    scopes: HashMap<ConstraintId, Arc<[Var]>>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(model: &'a Model, options: &'a Options, metadata: Metadata) -> Self {
        let groups: Arc<[BitsetGroup]> =
            in_force(model).filter_map(|(_, constraint)| BitsetGroup::of(constraint, model, options)).collect();
        Self {
            model,
            options,
            overlaps: groups::overlaps(&groups).into(),
            groups,
            ordered: HashSet::new(),
            inequalities: Vec::new(),
            engine: Engine::new(Store::new(&model.domains)),
            metadata,
            claimed: FixedBitSet::with_capacity(model.constraints.len()),
            scopes: HashMap::new(),
        }
    }

    pub(crate) fn claim(&mut self, id: ConstraintId) {
        self.claimed.insert(id.index());
    }

    pub(crate) fn is_claimed(&self, id: ConstraintId) -> bool {
        self.claimed.contains(id.index())
    }

    /// For allocating reversible state.
    pub(crate) fn setup(&mut self) -> Setup<'_> {
        Setup(&mut self.engine.store)
    }

    /// Adds propagators, whose prunings and failures are blamed on the constraint `id`.
    pub(crate) fn emit(&mut self, id: ConstraintId, propagators: impl IntoIterator<Item = Box<dyn AnyPropagator>>) {
        for propagator in propagators {
            let inputs = propagator.inputs();
            let added: Box<[Var]> = inputs.iter().copied().filter(|var| var.index() >= self.model.vars.len()).collect();
            let whole_scope = || plain_scope(self.model.constraint(id)).into();
            let scope = if added.is_empty() {
                inputs.into()
            } else {
                Arc::clone(self.scopes.entry(id).or_insert_with(whole_scope))
            };
            self.metadata.origins.push(Origin { added, ..Origin::new(id, scope) });
            self.engine.add(propagator);
        }
    }

    /// Records the technique of the propagators that `emit` adds, and the constraints that they follow from.
    pub(crate) fn derive(&mut self, technique: Technique, sources: &[ConstraintId], emit: impl FnOnce(&mut Self)) {
        let first = self.metadata.origins.len();
        emit(self);
        for origin in &mut self.metadata.origins[first..] {
            origin.derivation = Some(Box::new((technique, sources.to_vec())));
        }
    }

    /// Adds one propagator in the place of several constraints. When it fails, it writes the position of the one at
    /// fault to `culprit`.
    pub(crate) fn emit_for_all(
        &mut self,
        ids: &[ConstraintId],
        culprit: Reversible,
        propagator: Box<dyn AnyPropagator>,
    ) {
        self.emit(ids[0], [propagator]);
        ids.iter().for_each(|&id| self.claim(id));
        let parts = ids.iter().map(|&id| Origin::new(id, self.model.scope(id).into())).collect();
        self.metadata.origins.last_mut().expect("it was just added").parts = Some(Box::new((culprit, parts)));
    }

    pub(super) fn new_bool(&mut self) -> Var {
        let var = Var::added(self.metadata.vars.len());
        self.metadata.vars.push(var);
        self.engine.store.add_var(&(0..=1).into());
        var
    }

    pub(super) fn finish(self) -> Problem {
        let Self { model, groups, mut engine, mut metadata, .. } = self;
        engine.store.admit_only(&metadata.vars);
        metadata.set_groups(groups);
        metadata.degrees.resize(metadata.vars.len(), 0);
        for (_, constraint) in in_force(model) {
            plain_scope(constraint).iter().for_each(|var| metadata.degrees[var.index()] += 1);
        }
        for propagator in &engine.propagators {
            if let Err(position) = metadata.kinds.binary_search(&propagator.kind()) {
                metadata.kinds.insert(position, propagator.kind());
            }
        }
        for (propagator, origin) in engine.propagators.iter().zip(&metadata.origins) {
            let kind = metadata.kinds.binary_search(&propagator.kind()).expect("it was collected");
            metadata.costs.push(PropagatorCost::new(kind, propagator.cost(), origin.scope.len()));
        }
        Problem::new(engine, metadata)
    }
}

pub(crate) fn in_force(model: &Model) -> impl Iterator<Item = (ConstraintId, &Constraint)> {
    model.constraints.iter().filter(|constraint| constraint.in_force).map(|constraint| (constraint.id, constraint))
}

/// Each variable of a constraint once, and not as a view.
pub(crate) fn plain_scope(constraint: &Constraint) -> Vec<Var> {
    let mut vars: Vec<Var> = constraint.body.scope().into_iter().map(Var::base).collect();
    vars.sort_unstable();
    vars.dedup();
    vars
}
