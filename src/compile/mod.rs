//! From a model to propagators. Each [`Pass`] may claim some constraints and emit propagators for them, and whatever
//! is left is lowered one constraint at a time.

mod compiler;
mod conditions;
mod first_fixpoint;
mod groups;
mod inequalities;
mod inference;
mod lowering;
mod metadata;
mod options;
mod problem;
mod resources;

use crate::engine::Domain;
use crate::model::{Body, Condition, Constraint, Fault, Form, Model, ModelError, Strength};
pub(crate) use compiler::{Compiler, Inequality, Pass, in_force, plain_scope};
pub(crate) use first_fixpoint::first_fixpoint;
pub(crate) use groups::{BitsetGroup, Reasoning, fits_a_word, shared_vars};
pub use inference::{Inference, Technique};
pub(crate) use lowering::Lowering;
pub(crate) use metadata::{Metadata, PropagatorCost};
pub use options::{Method, Options};
pub(crate) use problem::{Problem, SEARCH_LEVEL};

/// Checks the model, and runs the passes in order. One of them must be [`Lowering`].
pub(crate) fn compile(model: &Model, options: &Options, passes: &mut [&mut dyn Pass]) -> Result<Problem, ModelError> {
    for (id, constraint) in in_force(model) {
        check(model, constraint).map_err(|fault| ModelError::new(model, id, fault))?;
    }
    if model.domains.iter().any(Domain::is_empty) {
        return Ok(Problem::without_solutions(Metadata::new(model, options)));
    }
    let is_left_out = |constraint: &Constraint| constraint.is_implied && !options.implied;
    let reduced =
        model.constraints.iter().any(is_left_out).then(|| model.filtered(|id| !is_left_out(model.constraint(id))));
    let mut compiler = Compiler::new(reduced.as_ref().unwrap_or(model), options, Metadata::new(model, options));
    passes.iter_mut().for_each(|pass| pass.run(&mut compiler));
    Ok(compiler.finish())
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
