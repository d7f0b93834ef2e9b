//! Whether a constraint is a group, or a house.

use super::Model;
use super::constraint::{Body, ConstraintId};
use crate::engine::{Domain, Var};

/// The variables of an all-different, from [`Model::group`].
#[derive(Clone, Debug)]
pub struct AllDifferent<'a> {
    vars: &'a [Var],
    exempt: Option<i32>,
    values: Domain,
}

impl Model {
    /// The constraint as a group, if it is an all-different.
    ///
    /// ```
    /// let mut model = dwindle::Model::new();
    /// let seats = model.vars(3, 1..=3);
    /// let (all, two) = (model.all_different(&seats).id(), model.all_different(&seats[1..]).id());
    /// assert!(model.group(all).is_some_and(|group| group.is_house()));
    /// assert!(model.group(two).is_some_and(|group| !group.is_house()));
    /// ```
    pub fn group(&self, id: ConstraintId) -> Option<AllDifferent<'_>> {
        let Body::AllDifferent { vars, exempt } = &self.constraint(id).body else { return None };
        let mut ranges = Vec::new();
        vars.iter().for_each(|&var| ranges.extend(self.domain(var).ranges()));
        Some(AllDifferent { vars, exempt: *exempt, values: Domain::from_ranges(ranges) })
    }
}

impl<'a> AllDifferent<'a> {
    /// The variables, as posted.
    pub fn vars(&self) -> &'a [Var] {
        self.vars
    }

    /// The value that any number of them may take, if there is one.
    pub fn exempt(&self) -> Option<i32> {
        self.exempt
    }

    /// The values that some of them was declared with.
    pub fn values(&self) -> &Domain {
        &self.values
    }

    /// Whether every value must be taken: none is exempt, and there are no more of them than variables.
    pub fn is_house(&self) -> bool {
        self.exempt.is_none() && self.values.size() <= self.vars.len() as u64
    }
}
