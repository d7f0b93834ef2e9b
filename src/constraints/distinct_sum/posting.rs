//! Posting a combination.

use std::borrow::Borrow;

use crate::engine::{Domain, Var};
use crate::model::{Body, Combination, Fault, Model, Posted, collect_vars, kinds};

impl Model {
    /// The values of `vars` all differ, and together are one of these sets.
    ///
    /// It places the naked and hidden singles of each set. A value that is in every set left also leaves the variables
    /// that differ from all its places, unless [implied reasoning](crate::Options::implied) is off.
    ///
    /// It is a [`Fault`] unless there are 1 to 16 variables, none repeated or a view, and all their values are among
    /// 16 consecutive ones.
    ///
    /// ```
    /// use dwindle::{Model, Solver};
    ///
    /// // Three consecutive values, in any order.
    /// let mut model = Model::new();
    /// let run = model.vars(3, 1..=5);
    /// model.combination(&run, [1..=3, 2..=4, 3..=5]);
    /// assert_eq!(Solver::new(&model)?.search().count(), 18);
    /// # Ok::<(), dwindle::ModelError>(())
    /// ```
    pub fn combination(
        &mut self,
        vars: impl IntoIterator<Item: Borrow<Var>>,
        sets: impl IntoIterator<Item: Into<Domain>>,
    ) -> Posted<'_> {
        match self.checked_combination(collect_vars(vars), sets.into_iter().map(Into::into)) {
            Ok(combination) => self.add(Body::Combination(combination.into())),
            Err(fault) => self.reject(kinds::COMBINATION, fault),
        }
    }

    /// Drops the sets that the variables could never take.
    fn checked_combination(&self, vars: Vec<Var>, sets: impl Iterator<Item = Domain>) -> Result<Combination, Fault> {
        vars.iter().try_for_each(|&var| self.check_var(var))?;
        let is_new_and_plain = |at: usize| vars[at].offset() == 0 && !vars[..at].contains(&vars[at]);
        if !(1..=u16::BITS as usize).contains(&vars.len()) || !(0..vars.len()).all(is_new_and_plain) {
            return Err(Fault::UnfitForCombination);
        }
        let values = vars.iter().fold(Domain::default(), |values, &var| values.union(&self.domain(var)));
        let (base, greatest) = values.min().zip(values.max()).unwrap_or_default();
        if greatest.abs_diff(base) >= u16::BITS {
            return Err(Fault::UnfitForCombination);
        }
        let possible = sets.filter(|set| set.size() == vars.len() as u64 && set.intersection(&values) == *set);
        let mut sets: Vec<u16> = possible.map(|set| set.values().map(|value| 1 << (value - base)).sum()).collect();
        sets.sort_unstable();
        Ok(Combination { vars, base, sets })
    }
}
