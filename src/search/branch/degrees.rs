//! Dynamic and weighted degrees (Boussemart, Hemery, Lecoutre and Sais, 2004). A constraint counts towards a variable's
//! degree only while another of its variables is unfixed too.

use crate::compile::{in_force, plain_scope};
use crate::engine::Var;
use crate::model::ConstraintId;
use crate::search::brancher::Node;

#[derive(Clone, Debug, Default)]
pub(super) struct Degrees {
    /// By constraint: its variables, and its weight, which starts at 1.
    constraints: Vec<(Vec<Var>, f64)>,
}

impl Degrees {
    pub(super) fn new(node: &Node<'_>) -> Self {
        let (model, options) = (&node.metadata.model, &node.metadata.options);
        let mut constraints = vec![(Vec::new(), 1.0); model.constraints.len()];
        for (id, constraint) in in_force(model).filter(|(_, constraint)| options.implied || !constraint.is_implied) {
            constraints[id.index()].0 = plain_scope(constraint);
        }
        Self { constraints }
    }

    pub(super) fn note_failure(&mut self, constraint: ConstraintId) {
        self.constraints[constraint.index()].1 += 1.0;
    }

    /// Passes on each unfixed variable of each constraint that has several, with that constraint's weight.
    pub(super) fn add_up(&self, node: &Node<'_>, mut add: impl FnMut(Var, f64)) {
        for (scope, weight) in &self.constraints {
            let unfixed = scope.iter().filter(|&&var| !node.is_fixed(var));
            if unfixed.clone().nth(1).is_some() {
                unfixed.for_each(|&var| add(var, *weight));
            }
        }
    }
}
