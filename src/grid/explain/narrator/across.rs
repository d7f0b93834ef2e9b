//! Reasoning that spans several rules, which is tried before a guess.

use std::collections::HashSet;

use super::totals::post_totals;
use super::{Knowledge, Narrator, deduce};
use crate::grid::explain::words::plain;
use crate::grid::{Cell, Difficulty, SolveError};
use crate::{ConstraintId, Domain, Solver, Var};

/// Cells that must all differ.
pub(super) struct Distinct {
    id: ConstraintId,
    pub(super) name: String,
    pub(super) cells: Vec<(Cell, Var)>,
    /// If there are only as many values as cells, the group is a *house*, and these must all occur in it.
    pub(super) needs: Option<Domain>,
}

impl Distinct {
    pub(super) fn has(&self, cell: Cell) -> bool {
        self.cells.iter().any(|&(own, _)| own == cell)
    }
}

/// What it takes, made only if a puzzle gets so far.
pub(super) struct Across {
    groups: Vec<Distinct>,
    /// Knows which terms of a sum differ, and has the puzzle's implied constraints.
    combinations: Solver,
    /// Also has the sums that houses imply, each named by its reason.
    totals: Solver,
}

impl Narrator<'_> {
    /// Takes one such step, and tells whether there was any.
    pub(super) fn tell_across(&mut self) -> Result<bool, SolveError> {
        let mut across = self.across.take().map_or_else(|| self.prepare(), Ok)?;
        let found = self.find(&mut across)?;
        self.across = Some(across);
        Ok(found.map(|(narrowed, reason)| self.learn(&narrowed, Difficulty::Expert, &reason)).is_some())
    }

    fn prepare(&self) -> Result<Across, SolveError> {
        let model = self.clues.model();
        let distinct = |id| {
            let cells = self.cells_of(id)?;
            let values = cells.iter().fold(Domain::default(), |values, &(_, var)| values.union(&model.domain(var)));
            let needs = (values.size() == cells.len() as u64).then_some(values);
            Some(Distinct { id, name: self.words.constraint(id), cells, needs })
        };
        let groups: Vec<Distinct> = self.clues.all_different_groups().filter_map(distinct).collect();
        // Given the houses, the engine would derive sums of its own, and could not say how.
        let houses: HashSet<_> = groups.iter().filter(|group| group.needs.is_some()).map(|house| house.id).collect();
        let mut model = model.filtered(|id| !houses.contains(&id));
        let combinations = Solver::new(&model)?;
        post_totals(&mut model, self.clues, &groups);
        Ok(Across { groups, combinations, totals: Solver::new(&model)? })
    }

    fn find(&mut self, across: &mut Across) -> Result<Option<Finding>, SolveError> {
        // What is learnt of hidden variables is not kept, or an easier step would get the credit for it.
        let mut deductions = deduce(&mut across.combinations, &self.known, self.budget)?;
        let origin = deductions.first().map(|first| self.words.constraint(first.cause));
        deductions.iter_mut().for_each(|each| each.narrowed.retain(|&(var, _)| self.words.cell(var).is_some()));
        if let Some(first) = deductions.into_iter().find(|deduction| !deduction.narrowed.is_empty()) {
            let rule = self.words.constraint(first.cause);
            let reason = match origin.filter(|origin| *origin != rule) {
                Some(origin) => format!("several rules together, from {origin} to {rule}"),
                None => format!("the combinations left for {rule}"),
            };
            return Ok(Some((first.narrowed, reason)));
        }
        if let Some(first) = deduce(&mut across.totals, &self.known, self.budget)?.into_iter().next() {
            let reason = plain(&across.totals.model().constraint_label(first.cause));
            return Ok(Some((first.narrowed, reason)));
        }
        Ok(across.groups.iter().find_map(|house| self.find_overlap(house, &across.groups)))
    }

    /// If a house has room for a value only where another group overlaps it, the rest of that group loses the value.
    fn find_overlap(&self, house: &Distinct, groups: &[Distinct]) -> Option<Finding> {
        house.needs.as_ref()?.values().find_map(|value| {
            let inside: Vec<Cell> = places(house, value, &self.known).map(|(cell, _)| cell).collect();
            // Singles have seen to a value with one place.
            let overlaps = |other: &&Distinct| inside.len() > 1 && inside.iter().all(|&cell| other.has(cell));
            groups.iter().filter(overlaps).find_map(|other| {
                let losers = places(other, value, &self.known).filter(|(cell, _)| !inside.contains(cell));
                let narrowed: Vec<_> = losers.map(|(_, var)| (var, Domain::from(value).complement())).collect();
                let reason = || format!("the {} of {} must go in {}", self.words.value(value), house.name, other.name);
                (!narrowed.is_empty()).then(|| (narrowed, reason()))
            })
        })
    }
}

/// Variables with the values left to them, and why.
type Finding = (Vec<(Var, Domain)>, String);

fn places(group: &Distinct, value: i32, known: &Knowledge) -> impl Iterator<Item = (Cell, Var)> {
    group.cells.iter().copied().filter(move |&(_, var)| known.get(var).contains(value))
}
