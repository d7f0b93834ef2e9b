//! Introduced variables that the model can do without.

use std::collections::HashMap;

use super::Views;
use super::patterns::equation;
use crate::flatzinc::program::{Id, Linear, Program, Rule, Test};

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
    /// Takes out the sums that nothing reads, the Booleans that only clauses read, and what is never used.
    pub(in crate::flatzinc) fn extract(program: &mut Program, views: &Views) -> Self {
        let mut definitions = Self { tests: HashMap::new(), is_gone: vec![false; program.variables.len()] };
        let mut uses = count_uses(program, views);
        let mut constraints = std::mem::take(&mut program.constraints);
        constraints.retain(|constraint| {
            let Some(equation) = equation(&constraint.rule) else { return true };
            let Some(unread) = unread_total(equation, program, views, &uses) else { return true };
            definitions.is_gone[unread] = true;
            equation.terms.iter().for_each(|&(_, id)| uses[views.root(id)].elsewhere -= 1);
            false
        });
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

/// A variable that appears only in this equation, and can satisfy it whatever the others are.
fn unread_total(equation: &Linear, program: &Program, views: &Views, uses: &[Uses]) -> Option<Id> {
    let is_unread = |id: Id| matches!(uses[id], Uses { in_clauses: 0, in_reified_clauses: 0, elsewhere: 1 });
    let &(sign, total) = equation.terms.iter().find(|&&(factor, id)| factor.abs() == 1 && is_unread(id))?;
    let (mut low, mut high) = (i128::from(equation.bound), i128::from(equation.bound));
    for &(factor, id) in equation.terms.iter().filter(|term| term.1 != total) {
        let ((root, offset), factor) = (views.get(id), i128::from(factor));
        let ends = [program.domain(root).min()?, program.domain(root).max()?];
        let [a, b] = ends.map(|end| factor * i128::from(offset + i64::from(end)));
        (low, high) = (low - a.max(b), high - a.min(b));
    }
    let [a, b] = [low, high].map(|end| end * i128::from(sign));
    let covers =
        |run: std::ops::RangeInclusive<i32>| a.min(b) >= (*run.start()).into() && a.max(b) <= (*run.end()).into();
    program.domain(total).ranges().any(covers).then_some(total)
}
