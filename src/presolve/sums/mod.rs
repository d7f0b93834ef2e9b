//! Sums among all-different groups: telling each which of its terms differ, and deriving more.

mod equation;
mod implied;
mod peers;
mod region;
mod surrogate;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use crate::compile::{Compiler, Pass, Technique, in_force};
use crate::constraints::distinct_sum::DistinctSum;
use crate::model::Body;
use equation::{Equation, Group};
use peers::Peers;

/// Compiles the equalities that gain from the groups around them, and the sums that the houses imply.
pub(crate) struct Sums {
    /// A person is to follow the reasoning. The plain sums then stay beside the stronger ones, and no long sum is derived.
    pub(crate) is_for_explaining: bool,
}

impl Pass for Sums {
    fn run(&mut self, compiler: &mut Compiler<'_>) {
        let model = compiler.model;
        let (groups, equations) = groups_and_equations(compiler);
        if groups.is_empty() || equations.iter().all(|equation| equation.terms.len() < 2) {
            return;
        }
        let mut peers = Peers::new(model, &groups);
        for equation @ &Equation { id, .. } in equations.iter().filter(|equation| equation.has_like_terms()) {
            if let Some(sum) = peers.distinct_sum(equation).filter(DistinctSum::has_clique) {
                compiler.derive(Technique::DistinctSum, &[id], |compiler| compiler.emit(id, [Box::new(sum) as _]));
                if !self.is_for_explaining {
                    compiler.claim(id);
                }
            }
        }

        let houses: Vec<Equation> = groups.iter().filter_map(Equation::of_house).collect();
        if houses.is_empty() {
            return;
        }
        let sums: Vec<&Equation> = equations.iter().filter(|equation| equation.terms.len() > 1).collect();
        // Sums that lie within groups gain nothing from long ones.
        if !self.is_for_explaining && !sums.iter().all(|sum| peers.all_differ(sum)) {
            for equation in surrogate::sums(model, &sums, &houses) {
                compiler.emit(equation.id, peers.distinct_sum(&equation).map(|sum| Box::new(sum.lazy()) as _));
            }
        }
        let implied = implied::sums(model, &houses, &equations);
        let mut known: HashSet<_> = equations.iter().map(Equation::meaning).collect();
        for equation in implied.iter().filter(|equation| known.insert(equation.meaning())) {
            compiler.derive(Technique::DerivedSum, &equation.sources, |compiler| match peers.distinct_sum(equation) {
                Some(sum) => compiler.emit(equation.id, [Box::new(sum) as _]),
                None => compiler.require(equation.id, &equation.condition(), None),
            });
        }
    }
}

/// Lets each combination take the values that it needs from the variables around it.
pub(crate) struct Combinations;

impl Pass for Combinations {
    fn run(&mut self, compiler: &mut Compiler<'_>) {
        let (model, mut peers) = (compiler.model, None);
        for (id, constraint) in in_force(model) {
            if let Body::Combination(combination) = &constraint.body {
                let peers = peers.get_or_insert_with(|| Peers::new(model, &groups_and_equations(compiler).0));
                compiler.emit(id, [Box::new(peers.combination(combination)) as _]);
                compiler.claim(id);
            }
        }
    }
}

/// The constraints that have no strength of their own.
fn groups_and_equations<'a>(compiler: &Compiler<'a>) -> (Vec<Group<'a>>, Vec<Equation>) {
    let (mut groups, mut equations) = (Vec::new(), Vec::new());
    for (id, constraint) in in_force(compiler.model).filter(|(_, constraint)| constraint.strength.is_none()) {
        if let Some(group) = compiler.model.group(id).filter(|group| group.exempt().is_none()) {
            groups.push((id, group));
        } else if let Body::Require(condition) = &constraint.body {
            equations.extend(Equation::of(id, condition));
        }
    }
    (groups, equations)
}
