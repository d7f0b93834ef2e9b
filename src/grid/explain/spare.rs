//! The clues that a puzzle could do without.

use super::words::Words;
use crate::grid::clues::Clue;
use crate::grid::instance::Instance;
use crate::grid::{Puzzle, SolveError};
use crate::{Budget, Domain, Options};

/// The puzzle must have exactly one solution.
pub(super) fn find(
    puzzle: &dyn Puzzle,
    instance: &mut Instance,
    options: &Options,
    budget: &mut Budget,
) -> Result<Vec<String>, SolveError> {
    let mut spare = Vec::new();
    for (number, clue) in instance.clues.list.clone().into_iter().enumerate() {
        let search = instance.search(options, |other| other != number)?.0.limit(budget.remaining());
        // A second solution would have to break the clue, and saying so spares search from finding the first again.
        let is_spare = match &clue {
            Clue::Given { var, value, .. } => {
                search.assume_in(*var, Domain::from(*value).complement()).first().map(|other| other.is_none())
            }
            Clue::Allowed { var, values, .. } => {
                search.assume_in(*var, values.complement()).first().map(|other| other.is_none())
            }
            Clue::Constraint { .. } => search.verdict().map(|verdict| verdict.is_unique()),
        };
        instance.charge(budget);
        if is_spare? {
            spare.push(clue);
        }
    }
    let words = Words::new(puzzle, &instance.clues);
    Ok(spare.iter().map(|clue| words.clue(clue)).collect())
}
