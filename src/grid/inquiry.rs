//! Several searches about one puzzle, as it takes to explain it or to make it.

use super::clues::Clue;
use super::instance::Instance;
use super::{Clues, SolveError};
use crate::{Budget, Limited, Limits, Options, Search, StopReason, Stopped};

/// Searches that share a budget, under those of a puzzle's clues that are in force.
pub(super) struct Inquiry<'a> {
    pub(super) instance: &'a mut Instance,
    pub(super) budget: &'a mut Budget,
    pub(super) options: Options,
    /// By the number of the clue.
    pub(super) in_force: Vec<bool>,
}

impl<'a> Inquiry<'a> {
    /// About the puzzle that is loaded, with all its clues.
    pub(super) fn new(instance: &'a mut Instance, budget: &'a mut Budget, options: Options) -> Self {
        Self { in_force: vec![true; instance.clues.list.len()], instance, budget, options }
    }

    pub(super) fn clues(&self) -> &Clues {
        &self.instance.clues
    }

    pub(super) fn ask<T>(
        &mut self,
        question: impl FnOnce(Search<'_, Limited>, &Clues) -> Result<T, Stopped>,
    ) -> Result<T, SolveError> {
        self.ask_within(self.budget.remaining(), question)
    }

    /// The answer, unless it takes more dead ends than this.
    pub(super) fn ask_briefly<T>(
        &mut self,
        failures: u64,
        question: impl FnOnce(Search<'_, Limited>, &Clues) -> Result<T, Stopped>,
    ) -> Result<Option<T>, SolveError> {
        let before = self.budget.spent().failures();
        let answer = self.ask_within(self.budget.clone().at_most_failures(failures).remaining(), question);
        // A search that stopped sooner met the user's limit, which must not change the result.
        let was_cut_short = self.budget.spent().failures() - before >= failures;
        match answer {
            Err(SolveError::Stopped(stopped)) if was_cut_short && stopped.reason() == StopReason::Failures => Ok(None),
            answer => answer.map(Some),
        }
    }

    fn ask_within<T>(
        &mut self,
        limits: Limits,
        question: impl FnOnce(Search<'_, Limited>, &Clues) -> Result<T, Stopped>,
    ) -> Result<T, SolveError> {
        let (search, clues) = self.instance.search(&self.options, |number| self.in_force[number])?;
        let answer = question(search.limit(limits), clues);
        self.instance.charge(self.budget);
        Ok(answer?)
    }
}

/// Whether a search has only the one solution that it would have with a further clue. A second would have to break
/// the clue, and looking for that is much quicker than finding the first again.
pub(super) fn is_spare(search: Search<'_, Limited>, clue: &Clue) -> Result<bool, Stopped> {
    Ok(match clue {
        Clue::Given { var, value, .. } => search.assume_not(*var, *value).first()?.is_none(),
        Clue::Allowed { var, values, .. } => search.assume_in(*var, values.complement()).first()?.is_none(),
        Clue::Constraint { .. } => search.verdict()?.is_unique(),
    })
}
