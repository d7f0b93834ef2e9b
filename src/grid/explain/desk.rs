//! What every way of finding a step works with.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::moves::{Fact, shifted};
use super::words::Words;
use crate::{AllDifferent, ConstraintId, Deduction, Inference, Solution, Stepper, Var};

/// For a variable without a name: the latest rule with a name that has narrowed it.
pub(super) type Behind = HashMap<Var, ConstraintId>;

pub(super) struct Desk<'a> {
    /// Outside a trial, it holds what is known.
    pub(super) stepper: Stepper,
    pub(super) words: &'a Words<'a>,
    pub(super) groups: BTreeMap<ConstraintId, AllDifferent<'a>>,
    /// Where the steps lead. It tells what to guess and what is not worth supposing, and is never a reason.
    pub(super) solution: &'a Solution,
    pub(super) behind: Behind,
}

impl Desk<'_> {
    pub(super) fn inference(&self, number: usize) -> &Inference {
        &self.stepper.inferences()[number]
    }

    /// All that is known of a variable.
    pub(super) fn fact(&self, var: Var) -> Fact {
        (var, self.stepper.domain(var))
    }

    /// A constraint without a name usually just defines a variable. Then the rule that narrowed that is the one to name.
    pub(super) fn to_blame(&self, id: ConstraintId, premises: &[Fact], behind: &Behind) -> ConstraintId {
        let source = |(var, _): &Fact| behind.get(var).or(self.behind.get(var)).copied();
        premises.iter().find_map(source).filter(|_| self.words.name(id).is_none()).unwrap_or(id)
    }

    /// What a narrowing adds to [`Behind`], if anything.
    pub(super) fn source(&self, var: Var, id: ConstraintId) -> Option<(Var, ConstraintId)> {
        (!self.words.is_named(var) && self.words.name(id).is_some()).then_some((var, id))
    }

    /// The variables that the latest trial has narrowed, each once, in the order that it first did.
    pub(super) fn narrowed(&self) -> Vec<Var> {
        let mut seen = HashSet::new();
        self.stepper.narrowed(0).filter(|&var| seen.insert(var)).collect()
    }

    /// The value of a house that a deduction's premises deny to all its variables but the one that is narrowed.
    pub(super) fn homeless_value(&self, house: ConstraintId, deduction: &Deduction) -> Option<i32> {
        let house = self.groups.get(&house).filter(|group| group.is_house())?;
        let narrowed = deduction.removed().map(|(var, _)| var);
        let mut homeless = house.values().clone();
        for &var in house.vars() {
            let excluded = match deduction.removed() {
                Some((_, lost)) if narrowed == Some(var.base()) => shifted(lost, var.offset()),
                _ => match deduction.premises().iter().find(|(cited, _)| *cited == var.base()) {
                    Some((_, values)) => shifted(values, var.offset()),
                    None => self.words.declared(var),
                },
            };
            homeless = homeless.intersection(&excluded.complement());
        }
        homeless.min()
    }
}
