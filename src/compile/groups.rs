//! Compiling one all-different group.

use super::compiler::Compiler;
use super::inference::Technique;
use crate::constraints::all_different;
use crate::engine::{Domain, Var};
use crate::model::{AllDifferent, ConstraintId, Strength};

impl Compiler<'_> {
    pub(super) fn group(&mut self, id: ConstraintId, group: &AllDifferent<'_>, strength: Option<Strength>) {
        let mut sorted = group.vars().to_vec();
        sorted.sort_unstable();
        let repeats = sorted.chunk_by(Var::eq).filter(|copies| copies.len() > 1);
        let repeated: Vec<Var> = repeats.map(|copies| copies[0]).collect();
        // A variable cannot differ from itself, so it must be exempt.
        for var in &repeated {
            self.require(id, &var.is_in(Domain::from_iter(group.exempt())), None);
        }
        let once = |var: &Var| repeated.binary_search(var).is_err();
        let vars: Vec<Var> = group.vars().iter().copied().filter(once).collect();

        if self.options.stepwise {
            return self.group_stepwise(id, &vars, group.exempt());
        }
        let usual = if group.is_house() { Strength::HiddenSingles } else { Strength::Singleton };
        let strength = self.options.chosen_strength(strength).unwrap_or(usual);
        self.emit(id, all_different::propagators(&vars, group.exempt(), strength, self.assigned_last));
    }

    fn group_stepwise(&mut self, id: ConstraintId, vars: &[Var], exempt: Option<i32>) {
        let ways = [
            (Technique::Singleton, Strength::Singleton),
            (Technique::HiddenSingle, Strength::HiddenSingles),
            (Technique::HallSet, Strength::Domain),
        ];
        // For two variables, the first does all that the others would.
        for (technique, strength) in ways.into_iter().take(if vars.len() > 2 { ways.len() } else { 1 }) {
            let strongest = all_different::propagators(vars, exempt, strength, None).pop();
            self.emit_as(technique, &[id], strongest.expect("every strength has a propagator"));
        }
    }
}
