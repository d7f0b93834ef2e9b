//! The `solve` item: the goal, and the search annotations.

use flatzinc::{AnnExpr, Annotation, Expr, Goal, OptimizationType, SolveItem};

use crate::flatzinc::program::{Hint, Phase, Program, Value};
use crate::flatzinc::{Cause, heuristics};
use crate::{Restarts, ValueChoice, VarChoice};

impl Program {
    pub(super) fn set_goal(&mut self, SolveItem { goal, annotations }: SolveItem) -> Result<(), Cause> {
        annotations.into_iter().try_for_each(|annotation| self.follow(annotation))?;
        let (direction, objective): (_, Expr) = match goal {
            Goal::Satisfy => return Ok(()),
            Goal::OptimizeBool(direction, objective) => (direction, objective.into()),
            Goal::OptimizeInt(direction, objective) => (direction, objective.into()),
            Goal::OptimizeFloat(..) => return Err(Cause::Float),
            Goal::OptimizeSet(..) => return Err(Cause::SetVariable),
        };
        let objective = self.evaluate(objective)?;
        self.objective = Some((self.id(&objective)?, direction == OptimizationType::Maximize));
        Ok(())
    }

    /// Sequences have been flattened, so each annotation comes after those before it.
    fn follow(&mut self, Annotation { id: name, expressions }: Annotation) -> Result<(), Cause> {
        match (name.as_str(), &expressions[..]) {
            ("int_search" | "bool_search", [array, variable, value, ..]) => {
                let array = self.argument(array)?;
                let phase = Phase {
                    ids: self.id_array(&array)?,
                    variable: self
                        .choice(variable, heuristics::variable)?
                        .unwrap_or(|branch| branch.variable(VarChoice::ConflictScore)),
                    value: self.choice(value, heuristics::value)?.unwrap_or(|branch| branch.value(ValueChoice::Min)),
                    tries_every_value: matches!(value, AnnExpr::Expr(Expr::VarParIdentifier(name)) if name == "indomain"),
                };
                self.phases.push(phase);
            }
            ("warm_start" | "warm_start_in_turn", [array, values]) => {
                let turn = if name == "warm_start" { 0 } else { self.phases.len() };
                let (array, values) = (self.argument(array)?, self.argument(values)?);
                // A hint that cannot be read, as for a set, is no reason to refuse the model.
                match (self.id_array(&array), values.small_ints()) {
                    (Ok(ids), Ok(values)) => self.hints.extend(ids.iter().zip(&*values).map(|(&id, &value)| Hint {
                        id,
                        value: value as i32,
                        turn,
                    })),
                    _ => self.warn("a `warm_start` that is not of integers or Booleans is ignored".into()),
                }
            }
            ("relax_and_reconstruct", [array, percent]) => {
                let array = self.argument(array)?;
                self.neighbourhoods = Some((self.id_array(&array)?, self.scale(percent)?.min(100)));
            }
            ("restart_none", []) => self.restarts = Some(Restarts::never()),
            ("restart_luby", [scale]) => self.restarts = Some(Restarts::luby(self.scale(scale)?)),
            ("restart_linear", [scale]) => self.restarts = Some(Restarts::linear(self.scale(scale)?)),
            ("restart_constant", [scale]) => self.restarts = Some(Restarts::geometric(self.scale(scale)?, 1.0)),
            ("restart_geometric", [base, scale]) => {
                let base = match *base {
                    AnnExpr::Expr(Expr::Float(base)) => base,
                    _ => self.scale(base)? as f64,
                };
                self.restarts = Some(Restarts::geometric(self.scale(scale)?, base));
            }
            _ => self.warn(format!("the annotation `{name}` is ignored")),
        }
        Ok(())
    }

    fn argument(&mut self, argument: &AnnExpr) -> Result<Value, Cause> {
        let AnnExpr::Expr(expr) = argument else { return Err(Cause::Expected("a value as the annotation's argument")) };
        self.evaluate(expr.clone())
    }

    fn scale(&mut self, argument: &AnnExpr) -> Result<u64, Cause> {
        self.argument(argument)?.int::<i64>()?.try_into().or(Err(Cause::Expected("a scale that is not negative")))
    }

    fn choice<T>(&mut self, argument: &AnnExpr, named: fn(&str) -> Option<T>) -> Result<Option<T>, Cause> {
        let AnnExpr::Expr(Expr::VarParIdentifier(name)) = argument else {
            return Err(Cause::Expected("the name of a heuristic"));
        };
        let choice = named(name);
        if choice.is_none() {
            self.warn(format!("the heuristic `{name}` is not supported, so a default takes its place"));
        }
        Ok(choice)
    }

    /// A sequence may repeat an annotation thousands of times, and a few warnings are enough.
    fn warn(&mut self, warning: String) {
        if self.warnings.len() < 10 && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
