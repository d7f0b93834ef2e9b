//! The all-different groups whose values fit a word, and how they overlap. Accelerators and branchers build on these.

use std::collections::HashMap;

use fixedbitset::FixedBitSet;

use super::options::Options;
use crate::engine::{Domain, Var};
use crate::model::{Constraint, ConstraintId, Model, Strength};

/// A variable's further houses are not searched for overlaps, so that a hub cannot make that quadratic.
const MOST_HOUSES_OF_A_VARIABLE: usize = 32;

/// A group of distinct plain variables, whose values fit a word.
#[derive(Debug)]
pub(crate) struct BitsetGroup {
    pub(crate) id: ConstraintId,
    pub(crate) vars: Vec<Var>,
    pub(crate) values: Domain,
    /// The least of the values.
    pub(crate) base: i32,
    pub(crate) reasoning: Reasoning,
    /// Whether that was asked for, so that nothing may add to it.
    pub(crate) is_chosen: bool,
}

/// What is deduced from a group. Each level includes those before; all but the first need a house.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Reasoning {
    NakedSingles,
    HiddenSingles,
    /// A value that one house has only where it overlaps another leaves the rest of the other.
    LockedCandidates,
}

impl BitsetGroup {
    /// The constraint as such a group, if its strength is one of those levels of reasoning.
    pub(super) fn of(constraint: &Constraint, model: &Model, options: &Options) -> Option<Self> {
        let group = model.group(constraint.id).filter(|group| group.exempt().is_none())?;
        // An offset that all share changes nothing.
        let offset = group.vars().get(1)?.offset();
        let vars: Vec<Var> =
            group.vars().iter().map(|var| (var.offset() == offset).then(|| var.base())).collect::<Option<_>>()?;
        let values = group.values().shifted(-offset);
        let has_repeats = || (1..vars.len()).any(|position| vars[..position].contains(&vars[position]));
        if !fits_a_word(&values) || values.size() < vars.len() as u64 || has_repeats() {
            return None;
        }
        let chosen = options.chosen_strength(constraint.strength);
        let reasoning = match (chosen, group.is_house()) {
            (None, true) if options.implied => Reasoning::LockedCandidates,
            (None | Some(Strength::HiddenSingles), true) => Reasoning::HiddenSingles,
            (None | Some(Strength::Singleton), _) => Reasoning::NakedSingles,
            _ => return None,
        };
        Some(Self { id: constraint.id, vars, base: values.min()?, values, reasoning, is_chosen: chosen.is_some() })
    }

    /// It is a house, and no weaker strength was chosen.
    pub(crate) fn has_hidden_singles(&self) -> bool {
        self.reasoning > Reasoning::NakedSingles
    }

    pub(crate) fn meets(&self, vars: &FixedBitSet) -> bool {
        self.vars.iter().any(|var| vars.contains(var.index()))
    }

    /// The values, as bits from `base`.
    pub(crate) fn bits(&self, base: i32) -> u64 {
        self.values.values().map(|value| 1 << (value - base)).sum()
    }
}

/// The pairs of houses that share at least two variables. A house is in no more pairs than it has
/// variables, which is what a lane of a bitboard has room for.
pub(super) fn overlaps(groups: &[BitsetGroup]) -> Vec<[usize; 2]> {
    let mut houses_of = HashMap::<Var, Vec<usize>>::new();
    let mut pairs = Vec::new();
    let mut room = Vec::from_iter(groups.iter().map(|group| group.vars.len()));
    for (number, house) in groups.iter().enumerate().filter(|(_, group)| group.reasoning == Reasoning::LockedCandidates)
    {
        let mut met = Vec::new();
        for &var in &house.vars {
            let earlier = houses_of.entry(var).or_default();
            met.extend_from_slice(earlier);
            if earlier.len() < MOST_HOUSES_OF_A_VARIABLE {
                earlier.push(number);
            }
        }
        met.sort_unstable();
        for shared in met.chunk_by(usize::eq) {
            let other = shared[0];
            let is_useful = (2..house.vars.len().max(groups[other].vars.len())).contains(&shared.len());
            if is_useful && room[number] > 0 && room[other] > 0 {
                room[number] -= 1;
                room[other] -= 1;
                pairs.push([other, number]);
            }
        }
    }
    pairs
}

/// The variables that are in more than one of these groups.
pub(crate) fn shared_vars<'a>(groups: impl IntoIterator<Item = &'a BitsetGroup>) -> FixedBitSet {
    let (mut once, mut twice) = (FixedBitSet::new(), FixedBitSet::new());
    for var in groups.into_iter().flat_map(|group| &group.vars) {
        let seen = if once.contains(var.index()) { &mut twice } else { &mut once };
        seen.grow_and_insert(var.index());
    }
    twice
}

pub(crate) fn fits_a_word(values: &Domain) -> bool {
    values.min().zip(values.max()).is_some_and(|(min, max)| max.abs_diff(min) < 64)
}
