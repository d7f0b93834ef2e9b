//! From a model to propagators.

mod conditions;
mod fusion;
mod groups;
mod options;
mod sums;

use std::collections::HashMap;
use std::sync::Arc;

use crate::constraints::network::Network;
use crate::engine::{AnyPropagator, Domain, Engine, Setup, Store, Var};
use crate::model::{Body, Constraint, ConstraintId, Fault, Form, Model, ModelError, Strength};
use fusion::Fusion;
pub use options::{Method, Options};

/// A model made ready for search.
#[derive(Clone, Debug)]
pub(crate) struct Compiled {
    pub(crate) engine: Engine,
    pub(crate) layout: Arc<Layout>,
}

/// What search needs to know of the variables and the propagators.
#[derive(Debug, Default)]
pub(crate) struct Layout {
    /// The model's variables, then the Booleans that the compiler added. The former fix the latter.
    pub(crate) vars: Vec<Var>,
    /// By variable: how many constraints it is in.
    pub(crate) degrees: Vec<u32>,
    /// By propagator.
    pub(crate) origins: Vec<Origin>,
    /// The kinds of propagator in use.
    pub(crate) kinds: Vec<&'static str>,
    /// Some variable was declared without values.
    pub(crate) has_empty_domain: bool,
    /// The fused groups, which are propagator 0, and where each came from.
    pub(crate) network: Option<Network>,
    fused: Vec<Origin>,
}

impl Layout {
    /// The network, if it is the only propagator and has every variable.
    pub(crate) fn lone_network(&self) -> Option<&Network> {
        self.network.as_ref().filter(|_| self.origins.len() == 1 && self.origins[0].scope.len() == self.vars.len())
    }

    /// What to blame for the conflict that a propagator has just found.
    pub(crate) fn culprit(&self, propagator: usize, store: &Store) -> &Origin {
        self.fused.get(store.culprit).filter(|_| propagator == 0).unwrap_or(&self.origins[propagator])
    }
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

pub(crate) fn compile(model: &Model, options: &Options) -> Result<Compiled, ModelError> {
    for (id, constraint) in in_force(model) {
        check(model, constraint).map_err(|fault| ModelError::new(model, id, fault))?;
    }
    let is_left_out = |constraint: &Constraint| constraint.is_implied && !options.implied;
    let reduced =
        model.constraints.iter().any(is_left_out).then(|| model.filtered(|id| !is_left_out(model.constraint(id))));
    let model = reduced.as_ref().unwrap_or(model);
    let mut compiler = Compiler { model, options, vars: model.vars.to_vec(), propagators: Vec::new() };
    let fusion = compiler.fuse_groups();
    let is_fused = |id| fusion.as_ref().is_some_and(|fusion| fusion.constraints.binary_search(&id).is_ok());
    let sums = compiler.sums();
    for (id, constraint) in in_force(model).filter(|&(id, _)| !is_fused(id) && !sums.contains(id.index())) {
        match &constraint.body {
            Body::AllDifferent { vars, exempt } => compiler.group(id, vars, *exempt, constraint.strength),
            Body::Require(condition) => compiler.require(id, condition, constraint.strength),
            Body::Clause(conditions) => compiler.clause(id, conditions),
            Body::Equivalence(pair) => compiler.equivalence(id, &pair[0], &pair[1]),
            Body::Propagator(propagator) => compiler.emit(id, [propagator.clone()]),
            Body::Rejected { .. } => unreachable!("the check refuses it"),
        }
    }
    Ok(compiler.finish(fusion))
}

fn in_force(model: &Model) -> impl Iterator<Item = (ConstraintId, &Constraint)> {
    model.constraints.iter().filter(|constraint| constraint.in_force).map(|constraint| (constraint.id, constraint))
}

/// Each variable of a constraint once, and not as a view.
fn plain_scope(constraint: &Constraint) -> Vec<Var> {
    let mut vars: Vec<Var> = constraint.body.scope().into_iter().map(Var::base).collect();
    vars.sort_unstable();
    vars.dedup();
    vars
}

fn check(model: &Model, Constraint { body, strength, .. }: &Constraint) -> Result<(), Fault> {
    match (body, *strength) {
        (Body::Rejected { fault, .. }, _) => return Err(fault.clone()),
        (_, None) | (Body::AllDifferent { .. }, _) => {}
        (Body::Require(_), Some(Strength::Bounds | Strength::Domain)) => {}
        (_, Some(strength)) => return Err(Fault::UnsupportedStrength(strength)),
    }
    if body.conditions().iter().any(|condition| matches!(condition.0, Form::Overflowed)) {
        return Err(Fault::Overflow);
    }
    body.scope().into_iter().try_for_each(|var| model.check_var(var))
}

struct Compiler<'a> {
    model: &'a Model,
    options: &'a Options,
    vars: Vec<Var>,
    propagators: Vec<(ConstraintId, Box<dyn AnyPropagator>)>,
}

impl Compiler<'_> {
    /// Adds propagators, whose narrowings and failures are blamed on the constraint `id`.
    fn emit(&mut self, id: ConstraintId, new: impl IntoIterator<Item = Box<dyn AnyPropagator>>) {
        self.propagators.extend(new.into_iter().map(|propagator| (id, propagator)));
    }

    fn new_bool(&mut self) -> Var {
        let var = Var::fresh(self.vars.len());
        self.vars.push(var);
        var
    }

    fn finish(mut self, fusion: Option<Fusion>) -> Compiled {
        let mut layout = Layout { degrees: vec![0; self.vars.len()], vars: self.vars, ..Layout::default() };
        for (_, constraint) in in_force(self.model) {
            plain_scope(constraint).iter().for_each(|var| layout.degrees[var.index()] += 1);
        }
        if self.model.domains.iter().any(Domain::is_empty) {
            layout.has_empty_domain = true;
            return Compiled { engine: Engine::new(Store::new(&[])), layout: layout.into() };
        }

        let mut domains = self.model.domains.to_vec();
        domains.resize(layout.vars.len(), (0..=1).into());
        let mut engine = Engine::new(Store::new(&domains));
        engine.store.admit_only(&layout.vars);
        if self.options.method == Method::Backtrack {
            engine.store.use_forward_checking();
        }
        if let Some(Fusion { constraints, wiring }) = fusion {
            let network = Network::new(wiring, self.options.vectorize, &mut Setup(&mut engine.store));
            self.propagators.insert(0, (constraints[0], Box::new(network.propagator())));
            let origin = |constraint| Origin {
                constraint,
                kind: 0,
                scope: self.model.scope(constraint).into(),
                added: [].into(),
            };
            layout.fused = constraints.into_iter().map(origin).collect();
            layout.network = Some(network);
        }
        let mut model_scopes = HashMap::new();
        for (constraint, propagator) in self.propagators {
            let known = layout.kinds.iter().position(|&kind| kind == propagator.kind());
            let kind = known.unwrap_or(layout.kinds.len());
            layout.kinds.extend(known.is_none().then(|| propagator.kind()));
            let scope = propagator.scope();
            engine.add(propagator, &scope);
            let added: Box<[Var]> = scope.iter().copied().filter(|var| var.index() >= self.model.vars.len()).collect();
            let scope = match *added {
                [] => scope.into(),
                _ => Arc::clone(
                    model_scopes
                        .entry(constraint)
                        .or_insert_with(|| plain_scope(self.model.constraint(constraint)).into()),
                ),
            };
            layout.origins.push(Origin { constraint, kind, scope, added });
        }
        Compiled { engine, layout: layout.into() }
    }
}
