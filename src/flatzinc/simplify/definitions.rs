//! Introduced variables that the model can do without.

use std::collections::HashMap;

use super::Views;
use crate::flatzinc::program::{Id, Program, Rule, Test};

/// The roots that are gone.
pub(in crate::flatzinc) struct Definitions {
    /// What each Boolean stood for, which takes its place in clauses.
    tests: HashMap<Id, Test>,
    is_gone: Vec<bool>,
}

/// How often a root appears.
#[derive(Clone, Copy, Default, PartialEq)]
struct Uses {
    in_clauses: usize,
    in_reified_clauses: usize,
    elsewhere: usize,
}

impl Definitions {
    /// Takes out the Booleans that only clauses read, and what is never used.
    pub(in crate::flatzinc) fn extract(program: &mut Program, views: &Views) -> Self {
        let mut definitions = Self { tests: HashMap::new(), is_gone: vec![false; program.variables.len()] };
        let uses = count_uses(program, views);
        let mut constraints = std::mem::take(&mut program.constraints);
        constraints.retain(|constraint| {
            let Rule::Iff(control, test @ (Test::Linear(_) | Test::Member(..))) = &constraint.rule else { return true };
            let root = views.root(*control);
            let Uses { in_clauses, in_reified_clauses, elsewhere } = uses[root];
            // A test of one variable is free. Any other is a propagator, which must not be repeated.
            let is_cheap = test.ids().len() <= 1 || in_clauses <= 1 && in_reified_clauses == 0;
            let can_go = elsewhere == 1 && is_cheap && program.domain(root).size() == 2;
            if can_go {
                definitions.is_gone[root] = true;
                definitions.tests.insert(root, test.clone());
            }
            !can_go
        });
        program.constraints = constraints;
        // Most of these are constants that sums have absorbed.
        for id in program.ids().filter(|&id| views.root(id) == id && uses[id] == Uses::default()) {
            definitions.is_gone[id] |= !program.domain(id).is_empty();
        }
        definitions
    }

    pub(in crate::flatzinc) fn is_gone(&self, root: Id) -> bool {
        self.is_gone[root]
    }

    pub(in crate::flatzinc) fn test(&self, root: Id) -> Option<&Test> {
        self.tests.get(&root)
    }
}

/// To be the user's own variable, or a visible one, counts as a use.
fn count_uses(program: &Program, views: &Views) -> Vec<Uses> {
    let mut uses = vec![Uses::default(); program.variables.len()];
    let declared = program.ids().filter(|&id| !program.variables[id].is_introduced);
    declared.chain(program.visible()).for_each(|id| uses[views.root(id)].elsewhere += 1);
    for constraint in &program.constraints {
        match &constraint.rule {
            Rule::Holds(Test::Any(literals)) => {
                literals.iter().for_each(|literal| uses[views.root(literal.id)].in_clauses += 1);
            }
            Rule::Iff(control, Test::Any(literals) | Test::All(literals)) => {
                uses[views.root(*control)].elsewhere += 1;
                literals.iter().for_each(|literal| uses[views.root(literal.id)].in_reified_clauses += 1);
            }
            rule => rule.ids().into_iter().for_each(|id| uses[views.root(id)].elsewhere += 1),
        }
    }
    uses
}
