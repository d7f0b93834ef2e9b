//! Sums among all-different groups: telling each which of its terms differ, and deriving more.

mod equation;
mod implied;
mod peers;
mod region;
#[cfg(test)]
mod tests;
mod tight;

use std::collections::HashSet;

use fixedbitset::FixedBitSet;

use super::compiler::{Compiler, in_force};
use super::inference::Technique;
use crate::constraints::distinct_sum::DistinctSum;
use crate::model::Body;
use equation::{Equation, Group};
use peers::Peers;

impl<'a> Compiler<'a> {
    /// Compiles the equalities that gain from the groups, and the sums that the houses imply.
    /// Returns the numbers of the constraints that it has dealt with.
    pub(super) fn sums(&mut self) -> FixedBitSet {
        let mut compiled = FixedBitSet::new();
        let (groups, equations) = self.groups_and_equations();
        if groups.is_empty() || equations.iter().all(|equation| equation.terms.len() < 2) {
            return compiled;
        }
        let mut peers = Peers::new(self.model, &groups);
        for equation in equations.iter().filter(|equation| equation.has_like_terms()) {
            if let Some(sum) = peers.distinct_sum(equation).filter(DistinctSum::has_clique) {
                self.emit_as(Technique::DistinctSum, &[equation.id], Box::new(sum));
                compiled.grow_and_insert(equation.id.index());
            }
        }

        let houses: Vec<Equation> = groups.iter().filter_map(Equation::of_house).collect();
        if houses.is_empty() {
            return compiled;
        }
        let implied = implied::sums(self.model, &houses, &equations);
        let sums: Vec<&Equation> = equations.iter().filter(|equation| equation.terms.len() > 1).collect();
        // Sums that lie within groups gain nothing from long ones, and no person could follow those.
        if !self.options.stepwise && !sums.iter().all(|sum| peers.all_differ(sum)) {
            for equation in tight::sums(self.model, &sums, &houses) {
                self.emit(equation.id, peers.distinct_sum(&equation).map(|sum| Box::new(sum.lazy()) as _));
            }
        }
        if !implied.is_empty() {
            let mut known: HashSet<_> = equations.iter().map(Equation::meaning).collect();
            for equation in implied.iter().filter(|equation| known.insert(equation.meaning())) {
                let first = self.propagators.len();
                match peers.distinct_sum(equation) {
                    Some(sum) => self.emit(equation.id, [Box::new(sum) as _]),
                    None => self.require(equation.id, &equation.condition(), None),
                }
                self.describe(first, Technique::DerivedSum, &equation.sources);
            }
        }
        compiled
    }

    pub(super) fn combinations(&mut self) {
        let (model, mut peers) = (self.model, None);
        for (id, constraint) in in_force(model) {
            if let Body::Combination(combination) = &constraint.body {
                // A stepper takes each constraint alone.
                let groups = || if self.options.stepwise { Vec::new() } else { self.groups_and_equations().0 };
                let peers = peers.get_or_insert_with(|| Peers::new(model, &groups()));
                self.emit(id, [Box::new(peers.combination(combination)) as _]);
            }
        }
    }

    /// The constraints that the options and their own strengths leave to this pass.
    fn groups_and_equations(&self) -> (Vec<Group<'a>>, Vec<Equation>) {
        let (mut groups, mut equations) = (Vec::new(), Vec::new());
        if self.options.implied && self.options.chosen_strength(None).is_none() {
            for (id, constraint) in in_force(self.model).filter(|(_, constraint)| constraint.strength.is_none()) {
                if let Some(group) = self.model.group(id).filter(|group| group.exempt().is_none()) {
                    groups.push((id, group));
                } else if let Body::Require(condition) = &constraint.body {
                    equations.extend(Equation::of(id, condition));
                }
            }
        }
        (groups, equations)
    }
}
