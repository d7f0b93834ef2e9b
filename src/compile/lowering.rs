//! The pass that gives each constraint that is still unclaimed its own propagators.

use super::compiler::{Compiler, Pass, in_force};
use crate::constraints::all_different;
use crate::constraints::distinct_sum::DistinctSum;
use crate::engine::{AllDifferentByValue, Domain, Var};
use crate::model::{AllDifferent, Body, ConstraintId, Strength};

pub(crate) struct Lowering;

impl Pass for Lowering {
    fn run(&mut self, compiler: &mut Compiler<'_>) {
        let may_order = compiler.may_order();
        for (id, constraint) in in_force(compiler.model) {
            if !compiler.is_claimed(id) {
                compiler.lower(id, &constraint.body, constraint.strength, may_order);
            }
        }
    }
}

impl Compiler<'_> {
    fn lower(&mut self, id: ConstraintId, body: &Body, strength: Option<Strength>, may_order: bool) {
        match body {
            Body::AllDifferent { .. } => self.all_different(id, strength),
            Body::Require(condition) => self.require(id, condition, strength),
            Body::Equivalence(pair) => self.equivalence(id, &pair[0], &pair[1]),
            Body::Combination(combination) => self.emit(id, [Box::new(DistinctSum::of_combination(combination)) as _]),
            Body::Resource(resource) => self.resource(id, resource, may_order),
            Body::Propagator(propagator) => {
                for ([lesser, greater], condition) in propagator.orderings() {
                    self.note_at_most(id, lesser.into(), greater, condition);
                }
                self.emit(id, [propagator.clone()]);
            }
            Body::Parts { parts, .. } => parts.iter().for_each(|part| self.lower(id, part, None, may_order)),
            Body::Rejected { .. } => unreachable!("the check refuses it"),
        }
    }

    fn all_different(&mut self, id: ConstraintId, own_strength: Option<Strength>) {
        let group = self.model.group(id).expect("it is one");
        let vars = self.without_repeats(id, &group);
        let exempt = group.exempt();
        let usual = if group.is_house() { Strength::HiddenSingles } else { Strength::Singleton };
        let stronger =
            all_different::stronger(&vars, exempt, self.options.chosen_strength(own_strength).unwrap_or(usual));
        self.emit(id, [Box::new(AllDifferentByValue { vars, exempt }) as _]);
        self.emit(id, stronger);
    }

    /// The variables that a group has once. Any other cannot differ from itself, and is required to be exempt.
    pub(crate) fn without_repeats(&mut self, id: ConstraintId, group: &AllDifferent<'_>) -> Vec<Var> {
        let mut sorted = group.vars().to_vec();
        sorted.sort_unstable();
        let repeats = sorted.chunk_by(Var::eq).filter(|copies| copies.len() > 1);
        let repeated: Vec<Var> = repeats.map(|copies| copies[0]).collect();
        for var in &repeated {
            self.require(id, &var.is_in(Domain::from_iter(group.exempt())), None);
        }
        group.vars().iter().copied().filter(|var| repeated.binary_search(var).is_err()).collect()
    }
}
