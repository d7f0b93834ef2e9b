//! From a model to propagators.

mod compiler;
mod conditions;
mod fusion;
mod groups;
mod inference;
mod layout;
mod options;
mod resources;
mod sums;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use crate::constraints::network::Network;
use crate::engine::{Domain, Engine, Memory, Setup, Store, Var};
use crate::model::{Body, Condition, Constraint, Fault, Form, Model, ModelError, Strength};
use compiler::{Compiler, in_force};
use fusion::Fusion;
pub use inference::{Inference, Technique};
use layout::{Fused, Origin};
pub(crate) use layout::{Layout, NarrowGroup};
pub use options::{Method, Options};

/// A model made ready for search.
#[derive(Clone, Debug)]
pub(crate) struct Compiled {
    pub(crate) engine: Engine,
    pub(crate) layout: Arc<Layout>,
}

pub(crate) fn compile(model: &Model, options: &Options) -> Result<Compiled, ModelError> {
    for (id, constraint) in in_force(model) {
        check(model, constraint).map_err(|fault| ModelError::new(model, id, fault))?;
    }
    let is_left_out = |constraint: &Constraint| constraint.is_implied && !options.implied;
    let reduced =
        model.constraints.iter().any(is_left_out).then(|| model.filtered(|id| !is_left_out(model.constraint(id))));
    let model = reduced.as_ref().unwrap_or(model);
    let mut memory = Memory::default();
    let assigned_last = options.checks_forward().then(|| memory.integer(-1));
    let mut compiler = Compiler {
        model,
        options,
        vars: model.vars.to_vec(),
        propagators: Vec::new(),
        ordered: HashSet::new(),
        groups: Vec::new(),
        assigned_last,
        memory,
        described: HashMap::new(),
    };
    let fusion = compiler.fuse_groups();
    let is_fused = |id| fusion.as_ref().is_some_and(|fusion| fusion.has(id));
    let sums = compiler.sums();
    compiler.combinations();
    for (id, constraint) in
        in_force(model).filter(|&(id, _)| !is_fused(id) && (options.stepwise || !sums.contains(id.index())))
    {
        match &constraint.body {
            Body::AllDifferent { .. } => compiler.group(id, &model.group(id).expect("it is one"), constraint.strength),
            Body::Require(condition) => compiler.require(id, condition, constraint.strength),
            Body::Equivalence(pair) => compiler.equivalence(id, &pair[0], &pair[1]),
            Body::Combination(_) => {}
            Body::Resource(resource) => compiler.resource(id, resource),
            Body::Propagator(propagator) => compiler.emit(id, [propagator.clone()]),
            Body::Parts { parts, .. } => compiler.emit(id, parts.iter().cloned()),
            Body::Rejected { .. } => unreachable!("the check refuses it"),
        }
    }
    Ok(compiler.finish(fusion))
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
        (Body::Require(condition), Some(Strength::Bounds | Strength::Domain))
            if !matches!(condition.0, Form::All(_) | Form::Any(_)) => {}
        (_, Some(strength)) => return Err(Fault::UnsupportedStrength(strength)),
    }
    if body.conditions().iter().any(Condition::has_overflowed) {
        return Err(Fault::Overflow);
    }
    body.scope().into_iter().try_for_each(|var| model.check_var(var))
}

impl Compiler<'_> {
    fn finish(mut self, fusion: Option<Fusion>) -> Compiled {
        let inferences = if self.options.stepwise { self.inferences() } else { Vec::new() };
        let mut layout = Layout::new(self.vars, self.groups, self.assigned_last);
        for (_, constraint) in in_force(self.model) {
            if let Body::Require(condition) = &constraint.body {
                layout.clauses += condition.clauses();
            }
            plain_scope(constraint).iter().for_each(|var| layout.degrees[var.index()] += 1);
        }
        if self.model.domains.iter().any(Domain::is_empty) {
            layout.has_empty_domain = true;
            return Compiled { engine: Engine::new(Store::new(&[])), layout: layout.into() };
        }

        layout.inferences = inferences;
        let mut domains = self.model.domains.to_vec();
        domains.resize(layout.vars.len(), (0..=1).into());
        let mut engine = Engine::new(Store::with_memory(&domains, self.memory));
        engine.store.admit_only(&layout.vars);
        if let Some(Fusion { constraints, wiring, groups }) = fusion {
            let network = Network::new(wiring, self.options.vectorize, &mut Setup(&mut engine.store));
            self.propagators.insert(0, (constraints[0], Box::new(network.propagator())));
            let origin = |constraint| Origin {
                constraint,
                kind: 0,
                scope: self.model.scope(constraint).into(),
                added: [].into(),
            };
            layout.fused =
                Some(Fused { network, groups, propagator: 0, origins: constraints.into_iter().map(origin).collect() });
        }
        let kinds: BTreeSet<&str> = self.propagators.iter().map(|(_, propagator)| propagator.kind()).collect();
        layout.kinds = kinds.into_iter().collect();
        let mut model_scopes = HashMap::new();
        for (constraint, propagator) in self.propagators {
            let kind = layout.kinds.binary_search(&propagator.kind()).expect("it was collected");
            let scope = propagator.inputs();
            engine.add(propagator);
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
        if self.options.checks_forward() {
            engine.mute();
        }
        Compiled { engine, layout: layout.into() }
    }
}
