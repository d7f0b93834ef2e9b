//! Choosing the all-different groups to fuse into one network.

use super::{Compiler, Method, in_force};
use crate::constraints::network::{Group, Reasoning, Wiring};
use crate::engine::{Domain, Var};
use crate::model::{Body, Constraint, ConstraintId, Strength};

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

impl Compiler<'_> {
    pub(super) fn fusion(&self) -> Option<Fusion> {
        if !self.options.fuse || self.options.method == Method::Backtrack {
            return None;
        }
        let mut candidates: Vec<Candidate> =
            in_force(self.model).filter_map(|(id, constraint)| self.candidate(id, constraint)).collect();

        // A group that overlaps no other has nothing to gain.
        let mut memberships = vec![0u32; self.model.vars.len()];
        candidates.iter().flat_map(|group| &group.vars).for_each(|var| memberships[var.index()] += 1);
        candidates.retain(|group| group.vars.iter().any(|var| memberships[var.index()] > 1));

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

fn fits_a_word(values: &Domain) -> bool {
    values.min().zip(values.max()).is_some_and(|(min, max)| max.abs_diff(min) < 64)
}
