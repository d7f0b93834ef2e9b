//! The `solve` item: the goal, and the search annotations.

use flatzinc::{AnnExpr, Annotation, Expr, Goal, OptimizationType, SolveItem};

use crate::Restarts;
use crate::flatzinc::Cause;
use crate::flatzinc::heuristics::{self, Heuristic};
use crate::flatzinc::program::{Phase, Program, Value};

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
                let ids = self.id_array(&array)?;
                let tries_every_value =
                    matches!(value, AnnExpr::Expr(Expr::VarParIdentifier(name)) if name == "indomain");
                let variable = self.choice(variable, heuristics::variable, "dom_w_deg")?;
                let value = self.choice(value, heuristics::value, "indomain_min")?;
                self.phases.push(Phase { ids, variable, value, tries_every_value, hints: Vec::new() });
            }
            ("warm_start" | "warm_start_in_turn", [array, values]) => {
                let (array, values) = (self.argument(array)?, self.argument(values)?);
                // A hint that cannot be read, as for a set, is no reason to refuse the model.
                let (Ok(ids), Ok(values)) = (self.id_array(&array), values.small_ints()) else {
                    self.warn("a `warm_start` that is not of integers or Booleans is ignored".into());
                    return Ok(());
                };
                let latest_phase = self.phases.last_mut().filter(|_| name == "warm_start_in_turn");
                let hints = latest_phase.map_or(&mut self.hints, |phase| &mut phase.hints);
                hints.extend(ids.iter().zip(&*values).map(|(&id, &value)| (id, value as i32)));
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

    fn choice(
        &mut self,
        argument: &AnnExpr,
        named: fn(&str) -> Option<Heuristic>,
        usual: &str,
    ) -> Result<Heuristic, Cause> {
        let AnnExpr::Expr(Expr::VarParIdentifier(name)) = argument else {
            return Err(Cause::Expected("the name of a heuristic"));
        };
        if named(name).is_none() {
            self.warn(format!("the heuristic `{name}` is not supported, so a default takes its place"));
        }
        Ok(named(name).or(named(usual)).expect("the default is supported"))
    }

    /// A sequence may repeat an annotation thousands of times, and a few warnings are enough.
    fn warn(&mut self, warning: String) {
        if self.warnings.len() < 10 && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }
}
