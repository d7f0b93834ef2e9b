//! Turning the engine's narrowings into steps.
//!
//! The narrator keeps what a person would know, and propagates that at each grade in turn until something is learnt.
//! It takes all that the easiest grade finds, but only one deduction of a harder one, and then starts again.

mod across;
mod totals;

use std::collections::HashSet;

use across::Across;

use super::Step;
use super::words::{Words, list};
use crate::grid::clues::Clue;
use crate::grid::{Cell, Clues, Difficulty, Grid, Puzzle, SolveError};
use crate::{Budget, ConstraintId, Domain, Observer, Solver, Store, Var};

pub(super) struct Narrator<'a> {
    clues: &'a Clues,
    words: Words<'a>,
    budget: &'a mut Budget,
    /// The constraints that make cells differ.
    groups: HashSet<ConstraintId>,
    solvers: Vec<(Difficulty, Solver)>,
    across: Option<Across>,
    known: Knowledge,
    steps: Vec<Step>,
}

/// The values left to each variable of the model.
#[derive(Clone)]
struct Knowledge(Vec<Domain>);

impl Knowledge {
    fn get(&self, var: Var) -> Domain {
        shifted(&self.0[var.index()], var.offset())
    }

    /// Keeps only these values of a variable, and tells whether that is news.
    fn narrow(&mut self, var: Var, values: &Domain) -> bool {
        let old = &mut self.0[var.index()];
        let new = old.intersection(&shifted(values, -var.offset()));
        std::mem::replace(old, new) != *old
    }
}

fn shifted(values: &Domain, offset: i64) -> Domain {
    let shift = |bound: i32| (i64::from(bound) + offset).clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    Domain::from_ranges(values.ranges().map(|range| shift(*range.start())..=shift(*range.end())))
}

/// What one constraint concluded in one go: variables, and the values left to them.
struct Deduction {
    cause: ConstraintId,
    narrowed: Vec<(Var, Domain)>,
}

/// Writes down the narrowings that are news.
struct Recorder {
    known: Knowledge,
    deductions: Vec<Deduction>,
}

impl Observer for Recorder {
    fn on_narrowing(&mut self, var: Var, cause: ConstraintId, store: &Store) {
        if !self.known.narrow(var, &store.domain(var)) {
            return;
        }
        let values = self.known.get(var);
        match self.deductions.last_mut().filter(|last| last.cause == cause) {
            Some(last) => {
                last.narrowed.retain(|&(earlier, _)| earlier != var);
                last.narrowed.push((var, values));
            }
            None => self.deductions.push(Deduction { cause, narrowed: vec![(var, values)] }),
        }
    }
}

/// All that a solver concludes from what is known.
fn deduce(solver: &mut Solver, known: &Knowledge, budget: &mut Budget) -> Result<Vec<Deduction>, SolveError> {
    let mut recorder = Recorder { known: known.clone(), deductions: Vec::new() };
    let vars = solver.model().variables().to_vec();
    let search =
        vars.into_iter().zip(&known.0).fold(solver.search(), |search, (var, left)| search.assume_in(var, left));
    let outcome = search.observe(&mut recorder).limit(budget.remaining()).propagate();
    budget.charge(solver.statistics());
    outcome?;
    Ok(recorder.deductions)
}

impl<'a> Narrator<'a> {
    pub(super) fn new(puzzle: &'a dyn Puzzle, clues: &'a Clues, budget: &'a mut Budget) -> Result<Self, SolveError> {
        let model = clues.model();
        let groups: HashSet<ConstraintId> = clues.all_different_groups().collect();
        let mut solvers = Vec::new();
        for &grade in Difficulty::ALL.iter().filter(|&&grade| grade == Difficulty::Easy || !groups.is_empty()) {
            if let Some(options) = grade.options() {
                solvers.push((grade, Solver::with_options(model, options)?));
            }
        }
        let mut known = Knowledge(model.variables().iter().map(|&var| model.domain(var)).collect());
        for clue in &clues.list {
            match clue {
                Clue::Given { var, value, .. } => known.narrow(*var, &(*value).into()),
                Clue::Allowed { var, values, .. } => known.narrow(*var, values),
                Clue::Constraint { .. } => false,
            };
        }
        Ok(Self {
            clues,
            words: Words::new(puzzle, clues),
            budget,
            groups,
            solvers,
            across: None,
            known,
            steps: Vec::new(),
        })
    }

    /// The steps that lead to a solution, and the hardest grade that they took.
    pub(super) fn tell(mut self, solution: &Grid<i32>) -> Result<(Vec<Step>, Difficulty), SolveError> {
        let mut hardest = Difficulty::Easy;
        loop {
            for deduction in deduce(&mut self.solvers[0].1, &self.known, self.budget)? {
                self.tell_easy(deduction);
            }
            let open = self.clues.cells.iter().map(|(cell, &var)| (self.known.get(var).size(), cell));
            let Some((_, cell)) = open.filter(|&(size, _)| size > 1).min() else {
                return Ok((self.steps, hardest));
            };
            let grade = self.tell_one_harder()?.unwrap_or_else(|| self.guess(cell, solution[cell]));
            hardest = hardest.max(grade);
        }
    }

    fn tell_easy(&mut self, deduction: Deduction) {
        if !self.groups.contains(&deduction.cause) {
            return self.tell_plainly(&deduction, Difficulty::Easy);
        }
        // Crossing a placed value out of its group goes without saying, until it leaves a cell one value.
        let scope = self.clues.model().scope(deduction.cause);
        let (mut singles, open): (Vec<_>, Vec<_>) =
            deduction.narrowed.into_iter().partition(|(_, left)| left.size() == 1);
        while !singles.is_empty() {
            // One single may follow from another, and the engine reports them in any order.
            let placed: Domain = scope.iter().filter_map(|&var| self.known.get(var).value()).collect();
            let is_due = |(var, _): &(Var, Domain)| self.known.get(*var).intersection(&placed.complement()).size() == 1;
            let single = singles.remove(singles.iter().position(is_due).unwrap_or(0));
            self.learn(&[single], Difficulty::Easy, "the only value left for it");
        }
        for (var, values) in open {
            self.known.narrow(var, &values);
        }
    }

    /// Takes one step of the easiest grade above the first that has any, and returns the grade.
    fn tell_one_harder(&mut self) -> Result<Option<Difficulty>, SolveError> {
        for solver in 1..self.solvers.len() {
            let grade = self.solvers[solver].0;
            if let Some(deduction) = deduce(&mut self.solvers[solver].1, &self.known, self.budget)?.first() {
                let told = match grade {
                    Difficulty::Medium => self.tell_hidden_single(deduction),
                    _ => self.tell_set(deduction),
                };
                if told.is_none() {
                    self.tell_plainly(deduction, grade);
                }
                return Ok(Some(grade));
            }
        }
        Ok(self.tell_across()?.then_some(Difficulty::Expert))
    }

    fn tell_plainly(&mut self, deduction: &Deduction, grade: Difficulty) {
        self.learn(&deduction.narrowed, grade, &self.words.constraint(deduction.cause));
    }

    fn tell_hidden_single(&mut self, deduction: &Deduction) -> Option<()> {
        let cells = self.cells_of(deduction.cause)?;
        let (var, value) = deduction.narrowed.iter().find_map(|(var, values)| {
            let (var, value) = (self.words.cell(*var)?.1, values.value()?);
            let value = shifted(&value.into(), var.offset()).value()?;
            let places = cells.iter().filter(|&&(_, other)| self.known.get(other).contains(value));
            (places.count() == 1).then_some((var, value))
        })?;
        let group = self.words.constraint(deduction.cause);
        let reason = format!("the only place for {} in {group}", self.words.value(value));
        self.learn(&[(var, value.into())], Difficulty::Medium, &reason);
        Some(())
    }

    /// Once a group is fully filtered, a value that left a cell is shared among some cells that have as many values
    /// as they are cells. Those are found by following shared values, and are the reason to give.
    fn tell_set(&mut self, deduction: &Deduction) -> Option<()> {
        let cells = self.cells_of(deduction.cause)?;
        let mut after = self.known.clone();
        for (var, values) in &deduction.narrowed {
            after.narrow(*var, values);
        }
        let lost = |&(_, var): &(Cell, Var)| self.known.get(var).intersection(&after.get(var).complement()).min();
        let mut values = Domain::from(cells.iter().find_map(lost)?);
        let shares = |var: Var, values: &Domain, known: &Knowledge| !known.get(var).intersection(values).is_empty();
        for _ in &cells {
            let holders = cells.iter().filter(|&&(_, var)| shares(var, &values, &after));
            values = holders.fold(values.clone(), |values, &(_, var)| values.union(&after.get(var)));
        }
        let (inside, outside): (Vec<_>, Vec<_>) = cells.iter().partition(|&&(_, var)| shares(var, &values, &after));
        if values.size() != inside.len() as u64 {
            return None;
        }
        let losers = outside.into_iter().filter(|&&(_, var)| shares(var, &values, &self.known));
        let narrowed: Vec<(Var, Domain)> = losers.map(|&(_, var)| (var, values.complement())).collect();
        let (group, holders) = (self.words.constraint(deduction.cause), inside.iter().map(|&&(cell, _)| cell));
        let reason = format!("in {group}, {} must go in {}", self.words.values(&values, "and"), list(holders, "and"));
        self.learn(&narrowed, Difficulty::Hard, &reason);
        Some(())
    }

    fn guess(&mut self, cell: Cell, value: i32) -> Difficulty {
        let var = self.clues.cells[cell];
        let reason = format!("a guess, out of {}", self.words.values(&self.known.get(var), "and"));
        self.learn(&[(var, value.into())], Difficulty::Expert, &reason);
        self.steps.last_mut().expect("a cell was filled").is_guess = true;
        Difficulty::Expert
    }

    /// A group's cells, if it is a group of cells and nothing else.
    fn cells_of(&self, group: ConstraintId) -> Option<Vec<(Cell, Var)>> {
        let scope = self.groups.contains(&group).then(|| self.clues.model().scope(group))?;
        scope.into_iter().map(|var| self.words.cell(var).filter(|&(_, shown)| shown == var)).collect()
    }

    /// Narrows what is known, and makes a step of what that means for the cells.
    fn learn(&mut self, narrowed: &[(Var, Domain)], difficulty: Difficulty, reason: &str) {
        let mut news: Vec<(Cell, Domain)> = Vec::new();
        for (var, values) in narrowed {
            self.known.narrow(*var, values);
            news.extend(self.words.cells(*var).map(|(cell, shown)| (cell, self.known.get(shown))));
        }
        news.sort_by_key(|&(cell, _)| cell);
        let placed = news.iter().filter_map(|(cell, values)| Some((*cell, values.value()?))).collect();
        let mut statements = Vec::new();
        while let Some((_, values)) = news.first().cloned() {
            let alike: Vec<Cell> = news.extract_if(.., |(_, own)| *own == values).map(|(cell, _)| cell).collect();
            statements.push(self.words.statement(&alike, &values));
        }
        if !statements.is_empty() {
            self.steps.push(Step {
                text: format!("{}: {reason}", statements.join("; ")),
                difficulty,
                placed,
                is_guess: false,
            });
        }
    }
}
