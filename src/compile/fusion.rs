//! All-different groups that overlap: what follows from that, and which to fuse into one network.

use std::collections::BTreeMap;

use fixedbitset::FixedBitSet;

use super::compiler::{Compiler, in_force};
use super::inference::Technique;
use super::layout::NarrowGroup;
use crate::constraints::all_different::{self, Overlap, Wing};
use crate::constraints::network::{Group, Reasoning, Wiring};
use crate::engine::{Domain, Var};
use crate::model::{Constraint, ConstraintId, Strength};

/// In overlapping houses larger than this, matching saves more search than it costs.
const LARGEST_PLAIN_HOUSE: usize = 16;

/// A variable's further houses are not searched for overlaps, so that a hub cannot make the pass quadratic.
const MOST_HOUSES_OF_A_VARIABLE: usize = 32;

/// The groups that are fused, in order of posting, and their layout.
pub(super) struct Fusion {
    pub(super) constraints: Vec<ConstraintId>,
    pub(super) wiring: Wiring,
    pub(super) groups: Vec<Group>,
}

/// A group of distinct plain variables, whose values fit a word.
struct Fusable {
    id: ConstraintId,
    vars: Vec<Var>,
    values: Domain,
    reasoning: Reasoning,
    is_chosen: bool,
}

impl Fusable {
    fn meets(&self, vars: &FixedBitSet) -> bool {
        self.vars.iter().any(|var| vars.contains(var.index()))
    }

    fn bits(&self, base: i32) -> u64 {
        self.values.values().map(|value| 1 << (value - base)).sum()
    }

    fn outside(&self, other: &Self) -> Wing {
        let base = self.values.min().expect("a house that overlaps has values");
        let vars = self.vars.iter().copied().filter(|var| !other.vars.contains(var)).collect();
        Wing { vars, base, values: self.bits(base) }
    }
}

impl Compiler<'_> {
    /// Adds the reasoning across groups, and returns those groups that need no propagators of their own.
    pub(super) fn fuse_groups(&mut self) -> Option<Fusion> {
        let groups: Vec<Fusable> =
            in_force(self.model).filter_map(|(id, constraint)| self.fusable(id, constraint)).collect();
        if !self.options.stepwise {
            self.strengthen_large_houses(&groups);
        }
        let narrow = |group: &Fusable| {
            let has_hidden_singles = group.reasoning > Reasoning::NakedSingles;
            Some(NarrowGroup { vars: group.vars.clone(), base: group.values.min()?, has_hidden_singles })
        };
        self.groups = groups.iter().filter_map(narrow).collect();
        let overlaps = overlaps(&groups);
        let fusion = self.options.may_fuse().then(|| fuse(&groups, &overlaps)).flatten();
        for [a, b] in overlaps.into_iter().map(|pair| pair.map(|group| &groups[group])) {
            if !fusion.as_ref().is_some_and(|fusion| fusion.has(a.id) && fusion.has(b.id)) {
                self.emit_as(Technique::Overlap, &[a.id, b.id], Box::new(Overlap([a.outside(b), b.outside(a)])));
            }
        }
        fusion
    }

    fn strengthen_large_houses(&mut self, groups: &[Fusable]) {
        let is_large = |group: &&Fusable| group.vars.len() > LARGEST_PLAIN_HOUSE;
        let houses = groups.iter().filter(|group| group.reasoning == Reasoning::Overlaps).filter(is_large);
        let shared = shared_vars(houses.clone());
        for house in houses.filter(|house| house.meets(&shared)) {
            self.emit(house.id, [all_different::matching(&house.vars)]);
        }
    }

    /// The constraint as a group, if the network can give it exactly the strength it should have.
    fn fusable(&self, id: ConstraintId, constraint: &Constraint) -> Option<Fusable> {
        let group = self.model.group(id).filter(|group| group.exempt().is_none())?;
        // An offset that all share changes nothing.
        let offset = group.vars().get(1)?.offset();
        let vars: Vec<Var> =
            group.vars().iter().map(|var| (var.offset() == offset).then(|| var.base())).collect::<Option<_>>()?;
        let values = group.values().shifted(-offset);
        let has_repeats = || (1..vars.len()).any(|position| vars[..position].contains(&vars[position]));
        if !fits_a_word(&values) || values.size() < vars.len() as u64 || has_repeats() {
            return None;
        }
        let chosen = self.options.chosen_strength(constraint.strength);
        let reasoning = match (chosen, group.is_house()) {
            (None, true) if self.options.implied => Reasoning::Overlaps,
            (None | Some(Strength::HiddenSingles), true) => Reasoning::HiddenSingles,
            (None | Some(Strength::Singleton), _) => Reasoning::NakedSingles,
            _ => return None,
        };
        Some(Fusable { id, vars, values, reasoning, is_chosen: chosen.is_some() })
    }
}

impl Fusion {
    pub(super) fn has(&self, id: ConstraintId) -> bool {
        self.constraints.binary_search(&id).is_ok()
    }
}

fn fuse(groups: &[Fusable], overlaps: &[[usize; 2]]) -> Option<Fusion> {
    // A group that meets no other has nothing to gain. All the values must lie within one word; first
    // come, first served.
    let (shared, mut all, mut fused) = (shared_vars(groups), Domain::default(), Vec::new());
    for (number, group) in groups.iter().enumerate().filter(|(_, group)| group.meets(&shared)) {
        let widened = all.union(&group.values);
        if fits_a_word(&widened) {
            all = widened;
            fused.push(number);
        }
    }
    let base = all.min()?;
    let wire = |group: &Fusable| Group {
        vars: group.vars.clone(),
        values: group.bits(base),
        reasoning: group.reasoning,
        is_chosen: group.is_chosen,
        overlaps: Vec::new(),
    };
    let mut wired: Vec<Group> = fused.iter().map(|&number| wire(&groups[number])).collect();
    for pair in overlaps {
        if let [Ok(a), Ok(b)] = pair.map(|number| fused.binary_search(&number)) {
            wired[a].overlaps.push(b);
            wired[b].overlaps.push(a);
        }
    }
    let constraints = fused.iter().map(|&number| groups[number].id).collect();
    Some(Fusion { constraints, wiring: Wiring::new(&wired, base)?, groups: wired })
}

/// The pairs of houses that share at least two variables. A house is in no more pairs than it has
/// variables, which is what a lane of the network has room for.
fn overlaps(groups: &[Fusable]) -> Vec<[usize; 2]> {
    let mut houses_of = BTreeMap::<Var, Vec<usize>>::new();
    let (mut pairs, mut room) = (Vec::new(), Vec::from_iter(groups.iter().map(|group| group.vars.len())));
    for (number, house) in groups.iter().enumerate().filter(|(_, group)| group.reasoning == Reasoning::Overlaps) {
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
                (room[number], room[other]) = (room[number] - 1, room[other] - 1);
                pairs.push([other, number]);
            }
        }
    }
    pairs
}

/// The variables that are in more than one of these groups.
fn shared_vars<'a>(groups: impl IntoIterator<Item = &'a Fusable>) -> FixedBitSet {
    let (mut once, mut twice) = (FixedBitSet::new(), FixedBitSet::new());
    for var in groups.into_iter().flat_map(|group| &group.vars) {
        let seen = if once.contains(var.index()) { &mut twice } else { &mut once };
        seen.grow_and_insert(var.index());
    }
    twice
}

fn fits_a_word(values: &Domain) -> bool {
    values.min().zip(values.max()).is_some_and(|(min, max)| max.abs_diff(min) < 64)
}
