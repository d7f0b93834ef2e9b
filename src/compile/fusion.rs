//! All-different groups that overlap: which to fuse into one network, and which to strengthen.

use fixedbitset::FixedBitSet;

use super::{Compiler, Method, in_force};
use crate::constraints::all_different;
use crate::constraints::network::{Group, Reasoning, Wiring};
use crate::engine::{Domain, Var};
use crate::model::{Body, Constraint, ConstraintId, Strength};

/// In overlapping houses larger than this, matching saves more search than it costs.
const LARGEST_PLAIN_HOUSE: usize = 16;

/// The groups that are fused, in order of posting, and their layout.
pub(super) struct Fusion {
    pub(super) constraints: Vec<ConstraintId>,
    pub(super) wiring: Wiring,
}

struct Candidate {
    id: ConstraintId,
    vars: Vec<Var>,
    values: Domain,
    reasoning: Reasoning,
}

impl Candidate {
    fn meets(&self, vars: &FixedBitSet) -> bool {
        self.vars.iter().any(|var| vars.contains(var.index()))
    }
}

impl Compiler<'_> {
    /// Strengthens the large houses, and returns the groups that need no propagators of their own.
    pub(super) fn fuse_groups(&mut self) -> Option<Fusion> {
        let mut candidates: Vec<Candidate> =
            in_force(self.model).filter_map(|(id, constraint)| self.candidate(id, constraint)).collect();
        self.strengthen_large_houses(&candidates);
        if !self.options.fuse || self.options.method == Method::Backtrack {
            return None;
        }

        // A group that overlaps no other has nothing to gain.
        let shared = shared_vars(&candidates);
        candidates.retain(|group| group.meets(&shared));

        // All the values must lie within one word; first come, first served.
        let mut all = Domain::default();
        candidates.retain(|group| {
            let widened = all.union(&group.values);
            fits_a_word(&widened).then(|| all = widened).is_some()
        });

        let base = all.min()?;
        let constraints = candidates.iter().map(|group| group.id).collect();
        let groups = candidates.into_iter().map(|Candidate { vars, values, reasoning, .. }| Group {
            vars,
            values: values.values().map(|value| 1 << (value - base)).sum(),
            reasoning,
        });
        Some(Fusion { constraints, wiring: Wiring::new(&groups.collect::<Vec<_>>(), base)? })
    }

    fn strengthen_large_houses(&mut self, groups: &[Candidate]) {
        let is_large = |group: &&Candidate| group.vars.len() > LARGEST_PLAIN_HOUSE;
        let houses = groups.iter().filter(|group| group.reasoning == Reasoning::Overlaps).filter(is_large);
        let shared = shared_vars(houses.clone());
        for house in houses.filter(|house| house.meets(&shared)) {
            self.emit(house.id, [all_different::matching(&house.vars)]);
        }
    }

    /// The constraint as a group, if the network can give it exactly the strength it should have.
    fn candidate(&self, id: ConstraintId, constraint: &Constraint) -> Option<Candidate> {
        let Body::AllDifferent { vars, exempt: None } = &constraint.body else { return None };
        // An offset that all share changes nothing.
        let offset = vars.get(1)?.offset();
        let vars: Vec<Var> =
            vars.iter().map(|var| (var.offset() == offset).then(|| var.base())).collect::<Option<_>>()?;
        let values = self.model.joint_domain(&vars);
        let spare_values = values.size().checked_sub(vars.len() as u64).filter(|_| fits_a_word(&values))?;
        if (1..vars.len()).any(|position| vars[..position].contains(&vars[position])) {
            return None;
        }
        let reasoning = match (self.options.chosen_strength(constraint.strength), spare_values) {
            (None, 0) if self.options.implied => Reasoning::Overlaps,
            (None | Some(Strength::HiddenSingles), 0) => Reasoning::HiddenSingles,
            (None | Some(Strength::Singleton), _) => Reasoning::NakedSingles,
            _ => return None,
        };
        Some(Candidate { id, vars, values, reasoning })
    }
}

/// The variables that are in more than one of these groups.
fn shared_vars<'a>(groups: impl IntoIterator<Item = &'a Candidate>) -> FixedBitSet {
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
