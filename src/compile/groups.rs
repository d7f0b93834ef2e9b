//! Compiling one all-different group.

use super::Compiler;
use crate::constraints::all_different;
use crate::engine::{Domain, Var};
use crate::model::{ConstraintId, Strength};

impl Compiler<'_> {
    pub(super) fn group(&mut self, id: ConstraintId, vars: &[Var], exempt: Option<i32>, strength: Option<Strength>) {
        let mut sorted = vars.to_vec();
        sorted.sort_unstable();
        let repeats = sorted.chunk_by(Var::eq).filter(|copies| copies.len() > 1);
        let repeated: Vec<Var> = repeats.map(|copies| copies[0]).collect();
        // A variable cannot differ from itself, so it must be exempt.
        for var in &repeated {
            self.require(id, &var.is_in(Domain::from_iter(exempt)), None);
        }
        let once = |var: &Var| repeated.binary_search(var).is_err();
        let vars: Vec<Var> = vars.iter().copied().filter(once).collect();

        let strength = self.options.chosen_strength(strength).unwrap_or_else(|| {
            let is_house = self.model.joint_domain(&vars).size() <= vars.len() as u64;
            if is_house && exempt.is_none() { Strength::HiddenSingles } else { Strength::Singleton }
        });
        self.emit(id, all_different::propagators(&vars, exempt, strength));
    }
}
