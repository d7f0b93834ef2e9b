//! A solve told as steps that a person can follow, or the reason that there is no solution.
//!
//! | File | Job |
//! |---|---|
//! | `player` | Makes the easiest move there is, until the grid is full |
//! | `direct`, `patterns`, `totals`, `fish` | Find a move that supposes nothing |
//! | `refute`, `chain` | Find a refutation, and word it |
//! | `narrator`, `words` | Drop the moves that lead nowhere, and word the rest |
//! | `conflict`, `spare` | Find the clues that leave no solution, and those that are not needed |

mod chain;
mod conflict;
mod desk;
mod direct;
mod explanation;
mod fish;
mod hint;
mod moves;
mod narrator;
mod patterns;
mod player;
mod refute;
mod spare;
mod step;
#[cfg(test)]
mod tests;
mod totals;
mod words;

pub use conflict::ConflictingClues;
pub use explanation::Explanation;
pub use hint::Hint;
use moves::{Fact, Kind, Move};
use narrator::Knowledge;
use player::{Goal, Position};
pub use step::Step;
use words::Words;

use super::clues::Clue;
use super::instance::all;
use super::{Cell, Difficulty, Puzzle, PuzzleError, PuzzleSolver, SolveError};
use crate::{Budget, Limited, Options, Search, SearchTree, Solution, Stopped, Suspect, Verdict};

impl PuzzleSolver {
    /// A minimal set of clues that conflict, or `None` if the puzzle has a solution.
    ///
    /// ```
    /// use dwindle::grid::PuzzleSolver;
    /// use dwindle::sudoku::Board;
    ///
    /// let board: Board = "1..1 .3.. ..2. ....".replace(' ', "").parse()?;
    /// let conflict = PuzzleSolver::new().conflict(&board)?.expect("it has no solution");
    /// assert_eq!(conflict.clues(), ["r1c1 = 1", "r1c4 = 1"]);
    /// assert_eq!(conflict.rules(), ["row 1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn conflict(&mut self, puzzle: &dyn Puzzle) -> Result<Option<ConflictingClues>, SolveError> {
        self.within_budget(puzzle, |solver, budget| conflict::find(puzzle, &solver.instance, &solver.options, budget))
    }

    /// Solves a puzzle as a person would, always with the easiest reasoning that makes progress, and grades it.
    ///
    /// ```
    /// use dwindle::grid::{Difficulty, PuzzleSolver};
    /// use dwindle::sudoku::Board;
    ///
    /// let board: Board = "1234 3412 2143 432.".replace(' ', "").parse()?;
    /// let explanation = PuzzleSolver::new().explain(&board)?;
    /// assert_eq!(explanation.steps()[0].to_string(), "r4c4 = 1: the only value left for it");
    /// assert_eq!(explanation.difficulty(), Some(Difficulty::Easy));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn explain(&mut self, puzzle: &dyn Puzzle) -> Result<Explanation, SolveError> {
        self.within_budget(puzzle, |solver, budget| solver.explain_within(puzzle, budget))
    }

    /// The grade that [`explain`](Self::explain) would give, at a fraction of the cost, if there is exactly one solution.
    pub fn difficulty(&mut self, puzzle: &dyn Puzzle) -> Result<Option<Difficulty>, SolveError> {
        self.within_budget(puzzle, |solver, budget| {
            solver.verdict_given(&[], budget)?.is_unique().then(|| solver.grade(&[], budget)).transpose()
        })
    }

    /// Only the steps that lead to the next cell, given what a player has entered; or the entries that are wrong.
    ///
    /// ```
    /// use dwindle::grid::{Cell, PuzzleSolver};
    /// use dwindle::sudoku::Board;
    ///
    /// let board: Board = "1234 3412 21.. 43.1".replace(' ', "").parse()?;
    /// let mut solver = PuzzleSolver::new();
    /// assert_eq!(solver.hint(&board, &[(Cell::new(2, 2), 4)])?.steps().len(), 1);
    /// assert_eq!(solver.hint(&board, &[(Cell::new(2, 2), 3)])?.to_string(), "The entry in r3c3 is wrong.\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint(&mut self, puzzle: &dyn Puzzle, entries: &[(Cell, i32)]) -> Result<Hint, SolveError> {
        self.within_budget(puzzle, |solver, budget| solver.hint_within(puzzle, entries, budget))
    }

    /// The clues, in words, of which any one could go and leave the solution unique; or `None` unless it is unique now.
    pub fn spare_clues(&mut self, puzzle: &dyn Puzzle) -> Result<Option<Vec<String>>, SolveError> {
        self.within_budget(puzzle, |solver, budget| {
            let is_unique = solver.verdict_given(&[], budget)?.is_unique();
            is_unique.then(|| spare::find(puzzle, &mut solver.instance, &solver.options, budget)).transpose()
        })
    }

    /// The search that reaches the verdict, as Graphviz DOT, with at most so many nodes.
    pub fn search_tree(&mut self, puzzle: &dyn Puzzle, most_nodes: usize) -> Result<String, SolveError> {
        let mut tree = SearchTree::new(most_nodes);
        _ = self.search(puzzle, None)?.0.observe(&mut tree).verdict()?;
        let words = Words::new(puzzle, &self.instance.clues);
        let var_name = |var| words.cell(var).map_or_else(|| format!("{var}"), |(cell, _)| cell.to_string());
        let value_name = |var, value: i32| match words.cell(var) {
            Some((_, view)) => words.value((i64::from(value) + view.offset()) as i32),
            None => value.to_string(),
        };
        Ok(tree.to_dot_with(self.instance.clues.model(), var_name, value_name))
    }

    /// Loads a puzzle, and answers a question that takes several searches, which share the limits.
    fn within_budget<T>(
        &mut self,
        puzzle: &dyn Puzzle,
        question: impl FnOnce(&mut Self, &mut Budget) -> Result<T, SolveError>,
    ) -> Result<T, SolveError> {
        let mut budget = Budget::new(self.limits.clone());
        self.instance.load(puzzle)?;
        let answer = question(self, &mut budget);
        self.total = Some(budget.spent().clone());
        answer
    }

    /// One search, under the clues and a player's entries.
    fn ask_given<T>(
        &mut self,
        options: &Options,
        entries: &[Fact],
        budget: &mut Budget,
        question: impl FnOnce(Search<'_, Limited>) -> Result<T, Stopped>,
    ) -> Result<T, SolveError> {
        let search = self.instance.search(options, all)?.0;
        let search = entries.iter().fold(search, |search, (var, values)| search.assume_in(*var, values));
        let answer = question(search.limit(budget.remaining()));
        self.instance.charge(budget);
        Ok(answer?)
    }

    fn verdict_given(&mut self, entries: &[Fact], budget: &mut Budget) -> Result<Verdict<Solution>, SolveError> {
        self.ask_given(&self.options.clone(), entries, budget, |search| search.verdict())
    }

    /// The easiest grade whose propagation fills every cell.
    fn grade(&mut self, entries: &[Fact], budget: &mut Budget) -> Result<Difficulty, SolveError> {
        let has_groups = self.instance.clues.all_different_groups().next().is_some();
        for &grade in Difficulty::ALL.iter().filter(|&&grade| grade == Difficulty::Easy || has_groups) {
            if let Some(options) = grade.options()
                && let Some(left) = self.ask_given(&options, entries, budget, |search| search.propagate())?
                && self.instance.clues.cells.values().all(|&var| left.get(var).size() == 1)
            {
                return Ok(grade);
            }
        }
        Ok(Difficulty::Expert)
    }

    /// Plays from the clues and some entries to a goal, and hands `tell` the moves that it takes.
    fn play<T>(
        &mut self,
        puzzle: &dyn Puzzle,
        (entries, verdict): (&[Fact], &Verdict<Solution>),
        goal: Goal,
        budget: &mut Budget,
        tell: impl FnOnce(&Position<'_>, &[Move]) -> T,
    ) -> Result<Option<T>, SolveError> {
        let Some(solution) = verdict.first() else { return Ok(None) };
        let is_unique = verdict.is_unique();
        let grade = if is_unique { self.grade(entries, budget)? } else { Difficulty::Expert };
        let givens = self.instance.clues.list.iter().filter_map(|clue| match clue {
            Clue::Given { var, value, .. } => Some((*var, (*value).into())),
            Clue::Allowed { var, values, .. } => Some((*var, values.clone())),
            Clue::Constraint { .. } => None,
        });
        let (words, givens) = (Words::new(puzzle, &self.instance.clues), givens.chain(entries.to_vec()).collect());
        let position = Position { words: &words, givens, solution, is_unique, grade };
        let moves = player::play(&position, goal, budget.remaining())?;
        Ok(Some(tell(&position, &narrator::trim(&position, moves, goal))))
    }

    fn explain_within(&mut self, puzzle: &dyn Puzzle, budget: &mut Budget) -> Result<Explanation, SolveError> {
        let verdict = self.verdict_given(&[], budget)?;
        let tell = |position: &Position<'_>, moves: &[Move]| (narrator::tell(position, moves), position.grade);
        let told = self.play(puzzle, (&[], &verdict), Goal::AllCells, budget, tell)?;
        let conflict = match told {
            Some(_) => None,
            None => conflict::find(puzzle, &self.instance, &self.options, budget)?,
        };
        let (steps, grade) = told.unwrap_or((Vec::new(), Difficulty::Easy));
        let verdict = verdict.map(|solution| self.instance.clues.read(&solution));
        Ok(Explanation { verdict, steps, grade, conflict })
    }

    fn hint_within(
        &mut self,
        puzzle: &dyn Puzzle,
        entries: &[(Cell, i32)],
        budget: &mut Budget,
    ) -> Result<Hint, SolveError> {
        let cells = self.instance.clues.cells.clone();
        let fact = |&(cell, value): &(Cell, i32)| Ok((self.instance.clues.var_at(cell.into())?, value.into()));
        let facts: Vec<Fact> = entries.iter().map(fact).collect::<Result<_, PuzzleError>>()?;
        let mut hint =
            Hint { steps: Vec::new(), candidates: None, mistakes: Vec::new(), is_each_wrong: true, conflict: None };
        let verdict = self.verdict_given(&facts, budget)?;
        let tell = |position: &Position<'_>, moves: &[Move]| {
            let mut known = Knowledge::at(position);
            let empty = cells.filter_map(|_, &var| (known.get(var).size() > 1).then_some(var));
            let crossed_out = moves.iter().take_while(|each| each.kind == Kind::CrossingOut);
            crossed_out.flat_map(|each| &each.conclusions).for_each(|fact| _ = known.learn(fact));
            (narrator::tell(position, moves), Some(empty.map(|&var| known.get(var))))
        };
        if let Some(told) = self.play(puzzle, (&facts, &verdict), Goal::NextCell, budget, tell)? {
            (hint.steps, hint.candidates) = told;
            return Ok(hint);
        }

        let verdict = self.verdict_given(&[], budget)?;
        let Some(solution) = verdict.first() else {
            return Ok(Hint { conflict: conflict::find(puzzle, &self.instance, &self.options, budget)?, ..hint });
        };
        for (&(cell, value), fact) in entries.iter().zip(&facts) {
            if solution.value(fact.0) != value
                && (verdict.is_unique() || self.verdict_given(std::slice::from_ref(fact), budget)?.first().is_none())
            {
                hint.mistakes.push(cell);
            }
        }
        if hint.mistakes.is_empty() {
            let suspects: Vec<_> = facts.iter().map(|(var, values)| Suspect::assumption("", *var, values)).collect();
            let guilty = self.ask_given(&self.options.clone(), &[], budget, |search| search.conflict(&suspects))?;
            hint.mistakes.extend(guilty.into_iter().flatten().map(|place| entries[place].0));
            hint.is_each_wrong = false;
        }
        Ok(hint)
    }
}
