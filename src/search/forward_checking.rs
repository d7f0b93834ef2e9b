//! All-different under forward checking: only the variable that search has just assigned takes its value from the
//! others. The engine's propagator would pass a forced value on too. Chronological backtracking only looks for a clash.

use crate::compile::{Compiler, Method, Pass, in_force};
use crate::constraints::all_different;
use crate::engine::{Conflict, Cost, Propagator, Reversible, Store, Var};
use crate::model::kinds;

#[derive(Default)]
pub(crate) struct ForwardChecking {
    /// Where search is to write the index of the variable that it has just assigned.
    pub(crate) assigned_last: Reversible,
}

impl Pass for ForwardChecking {
    fn run(&mut self, compiler: &mut Compiler<'_>) {
        let model = compiler.model;
        let assigned_last = compiler.setup().reversible(-1);
        self.assigned_last = assigned_last;
        let looks_ahead = compiler.options.method == Method::Backtrack;
        for (id, constraint) in in_force(model) {
            let Some(group) = model.group(id) else { continue };
            let vars = compiler.without_repeats(id, &group);
            let exempt = group.exempt();
            let strength = compiler.options.chosen_strength(constraint.strength).filter(|_| looks_ahead);
            let stronger = strength.and_then(|strength| all_different::stronger(&vars, exempt, strength));
            compiler.emit(id, [Box::new(Forward { vars, exempt, assigned_last, looks_ahead }) as _]);
            compiler.emit(id, stronger);
            compiler.claim(id);
        }
    }
}

#[derive(Clone)]
struct Forward {
    vars: Vec<Var>,
    exempt: Option<i32>,
    assigned_last: Reversible,
    looks_ahead: bool,
}

impl Propagator for Forward {
    fn scope(&self) -> Vec<Var> {
        self.vars.clone()
    }

    fn propagate(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let assigned = store.get(self.assigned_last);
        for &var in self.vars.iter().filter(|var| var.index() as i64 == assigned) {
            let value = store.min(var);
            for &other in self.vars.iter().filter(|&&other| other != var && Some(value) != self.exempt) {
                if self.looks_ahead || store.is_fixed(other) {
                    store.remove(other, value)?;
                }
            }
        }
        Ok(())
    }

    fn cost(&self) -> Cost {
        Cost::Low
    }

    fn kind(&self) -> &'static str {
        kinds::ALL_DIFFERENT
    }
}
