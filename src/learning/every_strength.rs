//! The pass that gives a stepper each way of reasoning about an all-different, side by side.

use crate::compile::{Compiler, Pass, Technique, in_force};
use crate::constraints::all_different;
use crate::engine::AllDifferentByValue;
use crate::model::Strength;

pub(crate) struct EveryStrength;

impl Pass for EveryStrength {
    fn run(&mut self, compiler: &mut Compiler<'_>) {
        let model = compiler.model;
        for (id, group) in in_force(model).filter_map(|(id, _)| Some((id, model.group(id)?))) {
            let vars = compiler.without_repeats(id, &group);
            let exempt = group.exempt();
            let by_value = Box::new(AllDifferentByValue { vars: vars.clone(), exempt });
            compiler.derive(Technique::Singleton, &[id], |compiler| compiler.emit(id, [by_value as _]));
            // For two variables, that does all that the others would.
            if vars.len() > 2 {
                for (technique, strength) in
                    [(Technique::HiddenSingle, Strength::HiddenSingles), (Technique::HallSet, Strength::Domain)]
                {
                    let propagator = all_different::stronger(&vars, exempt, strength);
                    compiler.derive(technique, &[id], |compiler| compiler.emit(id, propagator));
                }
            }
            compiler.claim(id);
        }
    }
}
